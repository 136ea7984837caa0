"""Turning a cell in IPython's dialect into Python."""

import ast
import re

MOST_MAGICS = 50

# These magics only watch the code that they are given, so the code stays and the magic goes.
_WATCHING = re.compile(
    r"\A(?:\s*%%(?:time|capture|prun)\b.*)+|^([ \t]*(?:\w[\w, ]*= *)?)%time[ \t]+(?=\S)",
    re.MULTILINE,
)
_MAGIC = re.compile(r"^[ \t]*[%!?,;/]|=[ \t]*[%!]|\?[ \t]*$", re.MULTILINE)


def as_python(source: str) -> tuple[str, ast.Module]:
    """Return a cell's Python text and its tree. Magics become calls on `get_ipython()`."""
    text = source.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")
    try:
        return text, ast.parse(text)
    except SyntaxError:
        # IPython reads the whole cell again for each magic.
        if len(_MAGIC.findall(text)) > MOST_MAGICS:
            raise

    from IPython.core.inputtransformer2 import TransformerManager  # Slow, and seldom needed.

    text = _WATCHING.sub(r"\1", text)
    try:
        text = TransformerManager().transform_cell(text)
    except Exception as error:  # Its tokenizer fails in many ways on broken code.
        ast.parse(text)
        raise ValueError("IPython cannot read the cell") from error
    return text, ast.parse(text)
