"""Every explorer, driven over the ends and the middle of each control."""

import itertools
import pkgutil
import re
from importlib import import_module

import ipywidgets as widgets
import numpy as np
import pytest

from course_utils import explorers

WEEKS = [
    m.name for m in pkgutil.iter_modules(explorers.__path__) if re.fullmatch(r"week\d\d", m.name)
]


def positions(control):
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    if isinstance(control, widgets.Dropdown):
        return list(control.options)
    stops = [control.min, (control.min + control.max) / 2, control.max]
    return [10**stop for stop in stops] if isinstance(control, widgets.FloatLogSlider) else stops


def pixels(explorer):
    return np.array(explorer.canvas.figure.canvas.buffer_rgba(), dtype=np.int16)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("index", range(3))
@pytest.mark.parametrize("week", WEEKS)
def test_an_explorer_works_at_every_setting(week, index):
    module = import_module(f"course_utils.explorers.{week}")
    assert len(module.__all__) == 3
    explorer = getattr(module, module.__all__[index])()
    defaults = {name: control.value for name, control in explorer.controls.items()}
    first = pixels(explorer)
    assert explorer._repr_mimebundle_()[0]["image/png"]

    def view(settings):
        explorer.set(**settings)
        assert explorer.caption and not re.search(r"\b(nan|inf)\b", explorer.caption), settings
        return explorer.caption, explorer.image.value

    stops = {name: positions(control) for name, control in explorer.controls.items()}
    for name, control in explorer.controls.items():
        assert control.description
        views = {view(defaults | {name: value}) for value in stops[name]}
        assert len(views) > 1, f"{name} changes nothing"
    for corner in itertools.product(*([each[0], each[-1]] for each in stops.values())):
        view(dict(zip(stops, corner, strict=True)))

    view(defaults)
    moved = np.abs(pixels(explorer) - first).max(axis=2) > 32
    assert moved.mean() < 0.001, "the picture depends on where the controls have been"
