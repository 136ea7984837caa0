"""Knowing whether a week's generated files still match their sources."""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path

from course_utils.checking.key import STORED
from course_utils.paths import NOTEBOOKS
from grader.reference import SOLUTIONS

ROOT = SOLUTIONS.parent
_SHARED = (
    "course_utils/checking/*.py",
    "course_utils/exercises/*.py",
    "course_utils/explorers/*.py",
    "course_utils/figures/*.py",
    "course_utils/models/*.py",
    "course_utils/data.py",
    "course_utils/editions.py",
    "course_utils/lesson.py",
    "data/*.csv",
    "data/*.npz",
    "data/*.png",
    "grader/build/*.py",
    "grader/reference.py",
)


def is_stale(week: str) -> bool:
    """Say whether a source has changed since the last build, or a generated file has."""
    record = _record(week)
    return not record.exists() or json.loads(record.read_bytes()) != _hashes(week)


def record_build(week: str) -> None:
    _record(week).write_bytes(json.dumps(_hashes(week), indent=1).encode() + b"\n")


def _record(week: str) -> Path:
    return SOLUTIONS / week / "built.json"


def _hashes(week: str) -> dict[str, str]:
    patterns = (f"solutions/{week}/*.md", f"solutions/{week}/mistakes.py", *_SHARED)
    sources = [path for pattern in patterns for path in ROOT.glob(pattern)]
    ours = [p for p in sources if p.name.startswith(week) or not re.match(r"week\d\d", p.name)]
    notebooks = [path for top in (SOLUTIONS, NOTEBOOKS) for path in (top / week).glob("*.ipynb")]
    return {"sources": _hash(ours), "generated": _hash([*notebooks, *STORED.glob(f"{week}/*")])}


def _hash(paths: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for name in sorted(path.relative_to(ROOT).as_posix() for path in paths):
        total.update(name.encode() + hashlib.sha256((ROOT / name).read_bytes()).digest())
    return total.hexdigest()[:16]
