"""Driving `mlcourse lab` in a real Chromium, for the slider benchmark and the browser tests."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Locator, Page, expect, sync_playwright

MLCOURSE = Path(sys.executable).with_name("mlcourse")
QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


@contextmanager
def chromium_page() -> Iterator[Page]:
    """Open the Chromium on PATH, or the one that the variable CHROMIUM names."""
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        page = browser.new_page(viewport={"width": 1300, "height": 950})
        page.set_default_timeout(60_000)
        yield page
        browser.close()


@dataclass(frozen=True)
class Lab:
    url: str
    token: str

    def open(self, page: Page, notebook: str) -> None:
        page.goto(f"{self.url}lab/tree/{notebook}?reset&token={self.token}")
        wait_until_idle(page)


@contextmanager
def running_lab(folder: Path, command: Path = MLCOURSE) -> Iterator[Lab]:
    """Run `mlcourse lab` on a folder, apart from the settings of whoever runs this."""
    with tempfile.TemporaryDirectory() as home:
        settings = Path(home, "settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings")
        settings.parent.mkdir(parents=True)
        settings.write_text('{"windowingMode": "none"}', encoding="utf-8")  # every cell in the page
        environment = os.environ | {
            "JUPYTER_CONFIG_DIR": f"{home}/config",
            "JUPYTER_DATA_DIR": f"{home}/data",
            "JUPYTER_RUNTIME_DIR": f"{home}/runtime",
            "JUPYTERLAB_SETTINGS_DIR": f"{home}/settings",
            "JUPYTERLAB_WORKSPACES_DIR": f"{home}/workspaces",
        }
        log = Path(home, "log")
        with log.open("wb") as output:
            arguments = [str(command), "lab", str(folder), "--no-browser", "--port=0"]
            server = subprocess.Popen(arguments, env=environment, stdout=output, stderr=output)
        try:
            while b"Control-C" not in log.read_bytes() or not _records(home):
                if server.poll() is not None:
                    raise RuntimeError(log.read_text(encoding="utf-8"))
                time.sleep(0.1)
            record = json.loads(_records(home)[0])
            yield Lab(record["url"], record["token"])
        finally:
            server.terminate()
            server.wait()


def _records(home: str) -> list[bytes]:
    texts = [path.read_bytes() for path in Path(home, "runtime").glob("jpserver-*.json")]
    return [text for text in texts if text.endswith(b"}")]


def wait_until_idle(page: Page) -> None:
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
    expect(page.locator(".jp-InputPrompt", has_text="[*]")).to_have_count(0)


def run_all(page: Page) -> None:
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    last = page.locator(".jp-CodeCell:visible .jp-InputPrompt").last
    expect(last).to_have_text(re.compile(r"\[\d+\]"))
    wait_until_idle(page)


def cell_with(page: Page, code: str) -> Locator:
    editor = page.locator(".jp-InputArea-editor", has_text=code)
    return page.locator(".jp-CodeCell").filter(has=editor).first
