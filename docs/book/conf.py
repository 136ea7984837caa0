"""Sphinx's settings for `make book`, which renders the executed solutions with answers folded."""

import json
import re
from typing import Any

project = html_title = "mlcourse"
extensions = ["myst_nb", "sphinx-mathjax-offline"]
root_doc = "start"
include_patterns = ["start.md", "week*/*.ipynb"]
myst_enable_extensions = ["dollarmath"]
nb_execution_mode = "off"
nb_code_prompt_show = "Show the answer"
nb_code_prompt_hide = "Hide the answer"
highlight_language = "python"
html_theme = "furo"
html_show_copyright = html_copy_source = False
templates_path = ["."]
html_additional_pages = {"index": "index.html"}


def _for_reading(app: Any, name: str, source: list[str]) -> None:
    if name == root_doc:
        prose = source[0].partition("## Your progress")[0] + source[0].rpartition("\n\n")[2]
        source[0] = prose + "\n```{toctree}\n:hidden:\n:glob:\n\nweek*/*\n```\n"
        return
    notebook = json.loads(source[0].replace("start.ipynb", "start.md"))
    notebook["metadata"]["language_info"] = {"name": "python", "pygments_lexer": "python"}
    for cell in notebook["cells"]:
        if cell["metadata"].get("nbgrader", {}).get("solution"):
            cell["metadata"]["tags"] = ["hide-input"]
            cell["source"] = re.sub(r" *### \w+ SOLUTION\n?", "", "".join(cell["source"]))
    source[0] = json.dumps(notebook)


def setup(app: Any) -> None:
    app.connect("source-read", _for_reading)
