"""One look for every figure, and showing a figure with a text alternative."""

import base64
import html
import io
import re
from functools import cache
from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.font_manager import get_font_names
from matplotlib.text import Text

# Okabe and Ito's palette, which stays distinct under every common kind of colour blindness.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, YELLOW, INK = "#CC79A7", "#56B4E9", "#F0E442", "#222222"
GREY = "#8A8A8A"
COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, INK, YELLOW)
MARKERS = ("o", "^", "s", "D", "v", "P", "X", "*", "<", ">")


@cache
def use_style() -> None:
    """Set matplotlib's defaults. An opaque white ground keeps figures readable in a dark theme."""
    settings: dict[Any, Any] = {
        "axes.prop_cycle": cycler(color=COLOURS),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlelocation": "left",
        "axes.titlesize": 11,
        "axes.titleweight": "bold",
        "figure.constrained_layout.h_pad": 0.07,
        "figure.constrained_layout.w_pad": 0.07,
        "figure.constrained_layout.use": True,
        "figure.dpi": 100,
        "figure.facecolor": "white",
        "figure.figsize": (6.4, 3.8),
        "figure.titlesize": 11,
        "figure.titleweight": "bold",
        "font.size": 10,
        "legend.edgecolor": "none",
        "legend.fontsize": 9,
        "lines.linewidth": 2,
    }
    mpl.rcParams.update(settings)


def as_typed(text: Text) -> None:
    """Draw a learner's label as it is: `$5 to $10` is no formula, and 红酒 needs another font."""
    text.set_parse_math(False)
    if not text.get_text().isascii():
        wide = re.compile("CJK|YaHei|PingFang|Hiragino Sans GB|WenQuanYi|Malgun|Arial Unicode")
        text.set_fontfamily(
            [*text.get_fontfamily(), *sorted(filter(wide.search, get_font_names()))]
        )


def show(alt: str) -> None:
    """Show the current figure, like `plt.show()`. `alt` says in words what it shows."""
    import matplotlib.pyplot as plt
    from IPython.display import display

    figure = plt.gcf()
    png = io.BytesIO()
    figure.savefig(png, format="png", metadata={"Software": None})
    plt.close(figure)
    data, metadata = picture(png.getvalue(), alt)
    # JupyterLab drops the `alt` of an image output, and keeps that of an <img> tag.
    source = f"data:image/png;base64,{data['image/png']}"
    data["text/html"] = f'<img alt="{html.escape(alt)}" src="{source}" style="max-width:100%">'
    display(data, metadata=metadata, raw=True)


def picture(png: bytes, alt: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the data and metadata of a notebook output that holds a picture."""
    data = {"image/png": base64.b64encode(png).decode(), "text/plain": alt}
    return data, {"image/png": {"alt": alt}}
