"""The templates of the feedback page and the class report. Every value in them is escaped."""

import re
from functools import cache, lru_cache
from pathlib import Path

import jinja2
import pygments
from markupsafe import Markup, escape
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from grader.results.standing import number

TEMPLATES = Path(__file__).with_name("templates")

_LEXER, _FORMATTER = PythonLexer(), HtmlFormatter(nowrap=True)


@cache
def template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(number=number, prose=_prose, python=_python, sentence=_sentence)
    return environment.get_template(name)


def _prose(text: str) -> Markup:
    """Set `backticks` as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else text + "."


@lru_cache(maxsize=1024)
def _python(source: str) -> Markup:
    return Markup(pygments.highlight(source, _LEXER, _FORMATTER))
