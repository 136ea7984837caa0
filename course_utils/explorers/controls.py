"""The controls of an explorer. Each function returns a labelled widget."""

import math
from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets


def slider(label: str, low: float, high: float, start: float, step: float = 1) -> Any:
    """Return a slider. It gives integers if `step` is one."""
    if isinstance(step, int):
        return widgets.IntSlider(start, low, high, step, **_look(label))
    decimals = max(0, math.ceil(-math.log10(step)))
    return widgets.FloatSlider(
        start, min=low, max=high, step=step, readout_format=f".{decimals}f", **_look(label)
    )


def log_slider(label: str, low: float, high: float, start: float) -> Any:
    """Return a slider on which every step multiplies the value by the same factor."""
    return widgets.FloatLogSlider(
        start,
        min=math.log10(low),
        max=math.log10(high),
        step=0.05,
        readout_format=".3r" if low >= 1e-4 else ".1e",
        **_look(label),
    )


def switch(label: str, start: bool = False) -> Any:
    return widgets.Checkbox(start, description=label, indent=False, layout={"width": "auto"})


def choice(label: str, options: Sequence[str], start: str | None = None) -> Any:
    look = _look(label) | {"layout": {"width": "auto"}}
    return widgets.Dropdown(options=options, value=start or options[0], **look)


def _look(label: str) -> dict[str, Any]:
    style = {"description_width": "initial"}
    return {"description": label, "style": style, "layout": {"width": "390px"}}
