"""The mechanism behind every explorer: controls in, a picture and a caption out."""

import asyncio
import html
from collections.abc import Callable, Iterator
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure
from traitlets import Unicode

from course_utils.explorers.canvas import Canvas
from course_utils.figures.style import picture

Draw = Callable[[Any], str]
"""Moves a figure's artists to show a computed state, and returns the caption."""


class _Picture(widgets.Image):
    # The browser side reads `description` before it sets a tooltip, and fails if there is none.
    description = Unicode("").tag(sync=True)


class Explorer:
    """A picture that follows its controls. It appears when it is the last line of a cell.

    alt: what the picture shows, in words.
    controls: widgets, by the name of the argument of `compute` that they set.
    compute: returns a state. A slow one yields better and better states instead.
    setup: draws what never changes on a figure, and returns the `Draw` for the rest.
    play: the name of an integer slider that gets a play button.
    """

    def __init__(
        self,
        alt: str,
        controls: dict[str, Any],
        compute: Callable[..., Any],
        setup: Callable[[Figure], Draw],
        *,
        size: tuple[float, float] = (8.4, 3.7),
        play: str | None = None,
    ) -> None:
        self.alt, self.controls, self.compute, self.setup = alt, controls, compute, setup
        self.canvas = Canvas(size)
        self.caption = ""
        self._draw = setup(self.canvas.figure)
        self._states: Iterator[Any] = iter(())
        self.image = _Picture(format="jpeg", tooltip=alt, layout={"max_width": "100%"})
        self._words = widgets.HTML()
        self._view = self._arrange(play)
        self._restart()
        while self._advance():
            pass
        for control in controls.values():
            control.observe(self._on_change, "value")

    def set(self, **values: Any) -> None:
        """Move controls, as in `explorer.set(alpha=0.3)`."""
        for name, value in values.items():
            self.controls[name].value = value

    def _arrange(self, play: str | None) -> Any:
        row = list(self.controls.values())
        if play:
            steps = self.controls[play]
            button = widgets.Play(steps.value, steps.min, steps.max, interval=450)
            widgets.jslink((button, "value"), (steps, "value"))
            row.insert(row.index(steps), button)
        bar = widgets.Box(row, layout={"flex_flow": "row wrap", "grid_gap": "0 20px"})
        return widgets.VBox([bar, self.image, self._words], layout={"align_items": "flex-start"})

    def _restart(self) -> None:
        result = self.compute(**{name: control.value for name, control in self.controls.items()})
        self._states = result if isinstance(result, Iterator) else iter([result])

    def _advance(self) -> bool:
        """Show the next state, if there is one."""
        for state in self._states:
            self.caption = self._draw(state)
            self.canvas.paint()
            self.image.value = self.canvas.encode("jpeg")
            look = "line-height:1.45;max-width:60em;min-height:2.9em;margin:4px 0 0"
            self._words.value = f'<p role="status" style="{look}">{html.escape(self.caption)}</p>'
            return True
        return False

    def _on_change(self, _change: Any) -> None:
        self._restart()
        self._refine(self._states)

    def _refine(self, states: Iterator[Any]) -> None:
        """Show `states` one by one, until a control moves again and replaces them."""
        while states is self._states and self._advance():
            try:
                # Handing back to the kernel between frames lets the next slider move through.
                asyncio.get_running_loop().call_later(0.005, self._refine, states)
                return
            except RuntimeError:  # no kernel, so nothing to wait for
                continue

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # The PNG is what static views show, such as the book or a notebook viewer.
        data, metadata = picture(self.canvas.encode("png"), self.alt)
        return self._view._repr_mimebundle_() | data, metadata
