"""Opening JupyterLab on the start page, without the panels that are meant for instructors."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from course_utils.workspace.lessons import copy_missing, is_outdated, lessons

CONFIG = Path(__file__).parent / "lab_config"


def open_lab(folder: Path, options: Sequence[str] = ()) -> None:
    folder = folder.resolve()
    copy_missing(folder)
    print(f"Your notebooks are in {folder}. Press Ctrl+C twice here to stop JupyterLab.")
    for lesson in lessons():
        with suppress(ValueError):
            if is_outdated(folder, lesson):
                print(f"There is a newer {lesson}. `mlcourse update` takes it, with your answers.")

    inherited = os.environ.get("JUPYTER_CONFIG_PATH")
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [str(CONFIG), inherited]))
    # Otherwise a "python3" kernel installed for the user would hide the one that has the course.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.chdir(folder)
    from jupyterlab.labapp import main

    main(argv=list(options))
