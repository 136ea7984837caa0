"""Formgrader on a course folder of ours, in a real browser."""

import os
import secrets
import socket
import subprocess
import time
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from grader.driver import grade
from tests.grading.helpers import (
    FULL,
    PROGRAMS,
    TOPIC,
    WEEK,
    WITHOUT_COST,
    code,
    command,
    feedback,
    master,
    plus,
    scores,
    slipped,
    solved,
    table,
    text,
    write,
)

pytestmark = pytest.mark.browser

RAN = "window.ran = true"
HTML = f'<script>{RAN}</script><img src="x" onerror="{RAN}">'
ESSAY = text("A model answer", grade=True, solution=True, grade_id="why", points=3)


def scripted():
    """A hand-in with scripts wherever a notebook can hold them."""
    kinds = {"text/html": HTML, "application/javascript": RAN, "image/png": f'">{HTML}'}
    kinds |= {"image/svg+xml": f"<svg>{HTML}</svg>", "text/markdown": HTML, "text/plain": HTML}
    outputs = [{"output_type": "display_data", "data": {kind: x}} for kind, x in kinds.items()]
    essay = ESSAY | {"source": f"Rounder contours.\n```\n{HTML}"}
    raw = text(HTML) | {"cell_type": "raw"}
    return plus(slipped(), essay, code("x = 1") | {"outputs": outputs}, text(HTML), raw)


@pytest.fixture(scope="module")
def formgrader(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formgrader")
    course = folder / "course"
    grade(course, WEEK)
    with master(course) as notebook:
        notebook["cells"] += [text("Why scale?") | {"id": "ask"}, ESSAY | {"id": "why"}]
    hand_ins = {"li[1].ipynb": scripted(), "张 三.ipynb": solved()}
    grade(course, WEEK, write(folder / "inbox", hand_ins))

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    token = secrets.token_hex()
    private = {f"JUPYTER_{kind}_DIR": str(folder / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    options += ["--LabApp.extension_manager=readonly"]
    environment = os.environ | private | {"JUPYTER_TOKEN": token}
    with subprocess.Popen([PROGRAMS / "jupyter-lab", *options], cwd=course, env=environment) as lab:
        try:
            while lab.poll() is None and not any(folder.glob("RUNTIME/jpserver-*.json")):
                time.sleep(0.1)
            yield SimpleNamespace(course=course, url=f"http://127.0.0.1:{port}", token=token)
        finally:
            lab.terminate()


@pytest.fixture
def visit(page, formgrader):
    # Formgrader asks the internet for MathJax.
    page.route(lambda url: not url.startswith(formgrader.url), lambda route: route.abort())
    page.goto(f"{formgrader.url}/api/status?token={formgrader.token}")  # signs in
    return lambda path: page.goto(f"{formgrader.url}/formgrader/{path}")


def test_a_mark_given_in_formgrader_reaches_the_sheet_and_the_export(page, visit, formgrader):
    visit(f"gradebook/{WEEK}/{TOPIC}")
    expect(page.locator("#main-table tr")).to_have_count(2)
    row = page.locator("#main-table tr", has_text=f"{WITHOUT_COST} / {FULL + 3}")
    row.locator("a.name-hidden").click()

    expect(page.locator("#check_linear_cost")).to_have_attribute("placeholder", "0")
    expect(page.get_by_role("main")).to_contain_text("Rounder contours.")
    expect(page.get_by_role("main")).to_contain_text(HTML)
    assert page.evaluate("window.ran") is None
    for field, value in [("check_linear_cost", "1"), ("why", "2.5"), ("why-comment", "Well put")]:
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.fill(f"#{field}", value)
            page.locator(f"#{field}").blur()

    course = formgrader.course
    roster = write(course.parent, {"a.csv": "Student,ID,Section\nLi 1,5,A\n"}) / "a.csv"
    command("mlcourse", "export", WEEK, roster, "--course", course)
    assert scores(course)["li[1]"] == WITHOUT_COST + 3.5
    assert float(table(course / "grades" / f"{WEEK}-canvas.csv")[1][WEEK]) == WITHOUT_COST + 3.5
    assert "Well put" in feedback(course, "li[1]")


def test_formgraders_autograde_button_uses_our_marking(page, visit, formgrader):
    write(formgrader.course / "submitted", {f"new/{WEEK}/x (1).ipynb": slipped()})
    visit(f"manage_submissions/{WEEK}")
    rows = page.locator("#main-table tr")
    expect(rows.filter(has_text="needs autograding")).to_have_count(1)
    rows.filter(has_text="needs autograding").locator(".autograde a").click()
    expect(page.locator("#success-modal")).to_be_visible(timeout=60_000)
    assert scores(formgrader.course)["new"] == WITHOUT_COST
