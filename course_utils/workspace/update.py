"""Bringing a learner's folder up to the newest lessons, without losing anything."""

import itertools
import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from course_utils.paths import NOTEBOOKS
from course_utils.workspace.lessons import copy_missing, is_outdated, lessons, read, require
from course_utils.workspace.merge import merged


def update(folder: Path) -> Iterator[str]:
    """Update each lesson that needs it, and say what was done."""
    require(folder)
    for lesson in copy_missing(folder):
        yield f"Added {lesson}."
    for lesson in lessons():
        path = folder / lesson
        try:
            if not is_outdated(folder, lesson):
                continue
        except ValueError as error:
            yield f"Left {lesson} as it is, because it cannot be read: {error}"
            continue
        notebook = read(NOTEBOOKS / lesson)
        notebook["cells"] = merged(read(path)["cells"], notebook["cells"])
        names = (path.parent / "earlier" / f"{path.stem}-{n}.ipynb" for n in itertools.count(1))
        kept = next(name for name in names if not name.exists())
        kept.parent.mkdir(exist_ok=True)
        shutil.copy2(path, kept)
        draft = path.with_name(f".{path.name}.new")
        draft.write_bytes(json.dumps(notebook, indent=1).encode() + b"\n")
        draft.replace(path)
        yield f"Updated {lesson}. The old file is kept as {kept.relative_to(folder)}."
