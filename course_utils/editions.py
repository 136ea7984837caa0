"""Telling a lesson as it was released from one that a learner has worked in."""

import hashlib
from collections.abc import Mapping
from typing import Any


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def lesson_cell_id(source: str) -> str:
    """Return the id of a released cell that is neither an answer nor a check."""
    return f"lesson-{digest(source)}"


def stub_digest(cell: Mapping[str, Any]) -> str | None:
    """Return the digest that an answer cell's text had when it was released, if it is known."""
    return cell["metadata"].get("mlcourse", {}).get("stub")


def edition(notebook: Mapping[str, Any]) -> str:
    """Return a digest of what a notebook's cells say. Outputs and empty cells do not count."""
    sources = ("".join(cell["source"]).strip() for cell in notebook["cells"])
    return digest("\0".join(filter(None, sources)))


def is_untouched(notebook: Mapping[str, Any]) -> bool:
    """Say whether a notebook's cells still say what they said when it was released."""
    return notebook["metadata"].get("mlcourse", {}).get("edition") == edition(notebook)
