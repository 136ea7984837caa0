"""From a click on a slider to the new picture in Chromium, beside `interact` and scikit-learn."""

import random
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from playwright.sync_api import Page, expect

from benchmarks.browser import Lab, chromium_page, run_all, running_lab, wait_until_idle
from benchmarks.measure import duration, table
from grader.build.source import KERNEL

# Each row: the control, its explorer, and its place among that explorer's sliders.
SLIDERS = [
    ("α", "week02", "learning_rate", 0),
    ("λ, 2-D network", "week05", "boundary", 0),
    ("λ, digit network", "week05", "training", 0),
    ("C, linear", "week07", "outlier", 0),
    ("C, Gaussian", "week07", "c_and_sigma", 0),
    ("σ", "week07", "c_and_sigma", 1),
    ("K, colours", "week08", "photo_colours", 0),
]
MOVES = 14

# Notes the time of each click, and of each new picture once it is decoded and about to be painted.
STOPWATCH = """() => {
    document.addEventListener("mousedown", () => {
        window.clicked = performance.now();
        window.shown = [];
    }, true);
    const seen = new WeakMap();
    new MutationObserver(() => {
        const picture = document.querySelector(".jp-OutputArea img");
        if (!picture || seen.get(picture) === picture.src) return;
        seen.set(picture, picture.src);
        picture.decode().then(() => requestAnimationFrame(
            () => window.shown?.push(performance.now() - window.clicked)), () => {});
    }).observe(document.querySelector(".jp-Notebook"),
               {subtree: true, childList: true, attributeFilter: ["src"]});
}"""
SETTLED = "() => performance.now() - clicked > (shown.at(-1) ?? 3000) + 500"


def main() -> None:
    header = ["Slider", "First picture", "Slowest", "Final picture", "`interact`", "Speed-up"]
    with tempfile.TemporaryDirectory() as folder, running_lab(Path(folder)) as lab:
        rows = _rows(lab, Path(folder))
        table(f"Slider to picture, up to {MOVES} new values", [*header, "To the final"], rows)


def _rows(lab: Lab, folder: Path) -> Iterator[list[str]]:
    places = [(k + 0.5) / MOVES for k in range(MOVES)]
    random.Random(0).shuffle(places)
    with chromium_page() as ours:
        assert ours.context.browser
        theirs = ours.context.browser.new_page(viewport=ours.viewport_size)
        for row, (label, week, name, index) in enumerate(SLIDERS):
            explorer = f"from course_utils.explorers.{week} import {name}\n{name}()"
            usual = f"from benchmarks.sliders_rivals import *\nwith_interact({week!r}, {name!r})"
            _show(ours, lab, folder / f"{row}-ours.ipynb", explorer)
            _show(theirs, lab, folder / f"{row}-theirs.ipynb", usual)
            # The two take turns, so that a change in the machine's speed affects both alike.
            moves = [(_move(ours, index, place), _move(theirs, index, place)) for place in places]
            measured = [(a[0], a[-1], b[-1]) for a, b in moves if a and b]
            firsts, finals, rivals = zip(*measured, strict=True)
            first, final, rival = map(statistics.median, (firsts, finals, rivals))
            times = map(duration, (first, max(firsts), final, rival))
            yield [label, *times, f"{rival / first:.1f}×", f"{rival / final:.1f}×"]


def _show(page: Page, lab: Lab, path: Path, code: str) -> None:
    cells = [nbformat.v4.new_code_cell(code)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL}), path)
    lab.open(page, path.name)
    run_all(page)
    expect(page.locator(".jp-OutputArea img")).to_be_visible()
    page.evaluate(STOPWATCH)


def _move(page: Page, index: int, place: float) -> list[float]:
    """Click at a place along a slider, and return the time until each new picture, if any."""
    box = page.locator(".noUi-base").nth(index).bounding_box()
    knob = page.locator(".noUi-handle").nth(index).bounding_box()
    assert box and knob
    x = box["x"] + box["width"] * place
    if knob["x"] - 3 < x < knob["x"] + knob["width"] + 3:
        return []  # a click on the handle moves nothing
    page.mouse.click(x, box["y"] + box["height"] / 2)
    page.wait_for_function(SETTLED, polling=200)
    wait_until_idle(page)
    return [milliseconds / 1000 for milliseconds in page.evaluate("shown")]
