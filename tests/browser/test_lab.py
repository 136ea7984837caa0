"""The course as a learner meets it: `mlcourse lab`, in a real browser."""

import json
import re
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.browser import cell_with, run_all, running_lab, wait_until_idle
from course_utils.workspace.lessons import lessons
from grader.demo import notebook_with
from grader.reference import reference

pytestmark = pytest.mark.browser

WEEK_2 = "week02/multivariate_regression.ipynb"
SCREENSHOTS = Path("build/screenshots")
COST = "def linear_cost(X, y, theta): m = len(y); return np.sum((X @ theta - y) ** 2) {}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("work")


@pytest.fixture(scope="module")
def lab(folder):
    with running_lab(folder) as lab:
        yield lab


def answer_and_check(page, code):
    cell_with(page, "def linear_cost(").locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)
    page.keyboard.press("Control+Enter")
    check = cell_with(page, "check(linear_cost)")
    check.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    return check


def move(page, explorer):
    """Move an explorer's first slider, and wait for a new picture."""
    picture = explorer.locator("img.widget-image")
    expect(picture).to_be_visible()
    before = picture.screenshot()
    source = picture.get_attribute("src")
    handle = explorer.locator(".noUi-handle").first
    at_top = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
    track = explorer.locator(".noUi-base").first
    width = track.bounding_box()["width"]
    near_top = at_top or handle.bounding_box()["x"] - track.bounding_box()["x"] > 0.7 * width
    track.click(position={"x": width * (0.1 if near_top else 0.95), "y": 1})
    expect(picture).not_to_have_attribute("src", source)
    wait_until_idle(page)
    assert picture.screenshot() != before


def test_lab_is_private_and_opens_on_the_start_page(page, lab):
    assert lab.url.startswith("http://127.0.0.1:") and len(lab.token) >= 32
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{lab.url}api/contents")
    page.goto(f"{lab.url}?token={lab.token}")
    expect(page.get_by_role("heading", level=1).first).to_contain_text("Machine learning")
    wait_until_idle(page)
    run_all(page)
    expect(page.locator(".jp-OutputArea")).to_contain_text("Next exercise: line")
    expect(page.get_by_role("menuitem", name="Nbgrader")).to_have_count(0)
    expect(page.locator("[title*='Create Assignment' i]")).to_have_count(0)
    assert page.request.get(f"{lab.url}formgrader").status == 404
    page.screenshot(path=SCREENSHOTS / "start.png")
    page.get_by_role("link", name="Week 1", exact=True).click()
    expect(page.get_by_role("heading", name=re.compile("^Week 1"))).to_be_visible()


def test_a_learner_moves_alpha_goes_wrong_and_puts_it_right(page, lab):
    lab.open(page, WEEK_2)
    run_all(page)
    alpha = cell_with(page, "explore.learning_rate(")
    move(page, alpha)
    expect(alpha).to_contain_text("Diverging: J rose at step 1")

    check = answer_and_check(page, COST.format("/2*m"))
    expect(check).to_contain_text("You multiply by m where you should divide by it.")
    expect(check).not_to_contain_text("Traceback")
    check.screenshot(path=SCREENSHOTS / "diagnosis.png")
    expect(answer_and_check(page, COST.format("/ (2*m)"))).to_contain_text("✓ linear_cost")


@pytest.mark.parametrize(
    ("solved", "verdict"), [(True, "passes all the tests"), (False, "not started yet")]
)
def test_the_validate_button(page, lab, folder, solved, verdict):
    answers = dict(reference("week02").answers)
    if not solved:
        del answers["normal_equation"]
    (folder / f"{solved}.ipynb").write_text(json.dumps(notebook_with("week02", answers)))
    lab.open(page, f"{solved}.ipynb")
    page.get_by_role("button", name="Validate").click()
    expect(page.locator(".jp-Dialog")).to_contain_text(verdict)


@pytest.mark.parametrize("lesson", lessons()[1:], ids=lambda lesson: lesson.parent.name)
def test_an_untouched_week_runs_and_its_explorers_move(page, lab, lesson):
    lab.open(page, lesson.as_posix())
    run_all(page)
    expect(page.locator(".jp-Notebook")).not_to_contain_text("Traceback")
    expect(page.locator("mjx-merror")).to_have_count(0)
    maths = page.locator("mjx-container mjx-assistive-mml").all_text_contents()
    assert maths and not [text for text in maths if re.search(r"^[\d,]{4,}.*[a-z]{12}", text)]
    explorers = page.locator(".jp-OutputArea").filter(has=page.locator("img.widget-image"))
    expect(explorers).to_have_count(3)
    for index, explorer in enumerate(explorers.all()):
        if explorer.locator(".noUi-handle").count():
            move(page, explorer)
        explorer.screenshot(path=SCREENSHOTS / f"{lesson.parent.name}-{index + 1}.png")
    for session in page.request.get(f"{lab.url}api/sessions").json():
        page.request.delete(f"{lab.url}api/sessions/{session['id']}?token={lab.token}")
