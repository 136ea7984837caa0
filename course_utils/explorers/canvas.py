"""A persistent figure that repaints only what moves."""

import io
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from PIL import Image

from course_utils.figures.style import use_style


class Canvas:
    """Artists made with `animated=True` are painted on every frame, over a saved background.

    Changing anything else, such as axis limits, works too, but repaints the whole figure.
    """

    def __init__(self, size: tuple[float, float]) -> None:
        use_style()
        self.figure = Figure(figsize=size)
        self._agg = FigureCanvasAgg(self.figure)
        self._background: Any = None
        self._moving: list[Artist] = []

    def paint(self) -> None:
        if self._background is None or self.figure.stale:
            self._paint_background()
        else:
            self._agg.restore_region(self._background)
        for artist in self._moving:
            self.figure.draw_artist(artist)
        self.figure.stale = False

    def encode(self, kind: str) -> bytes:
        """Return the last frame as "png", or as "jpeg", which is several times quicker to make."""
        size = self._agg.get_width_height()
        image = Image.frombuffer("RGBX", size, self._agg.buffer_rgba(), "raw", "RGBX", 0, 1)
        file = io.BytesIO()
        if kind == "jpeg":
            image.save(file, kind, quality=92, subsampling="4:4:4")
        else:
            image.convert("RGB").save(file, kind)
        return file.getvalue()

    def _paint_background(self) -> None:
        if self._background is None:
            # Laid out once, so that nothing jumps about as a slider moves.
            self.figure.get_layout_engine().execute(self.figure)  # type: ignore[union-attr]
            self.figure.set_layout_engine("none")
            for legend in self.figure.findobj(Legend):
                for sample in legend.findobj() if not legend.get_animated() else ():
                    sample.set_animated(False)  # copied from the artist that it stands for
        self._moving = sorted(self.figure.findobj(Artist.get_animated), key=Artist.get_zorder)
        # Matplotlib would paint animated images into the background, so they are hidden meanwhile.
        images = [image for ax in self.figure.axes for image in ax.images if image in self._moving]
        shown = [image for image in images if image.get_visible()]
        for image in shown:
            image.set_visible(False)
        self._agg.draw()
        for image in shown:
            image.set_visible(True)
        self._background = self._agg.copy_from_bbox(self.figure.bbox)
