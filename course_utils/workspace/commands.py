"""The learner's commands. Each imports what it needs only when it is run."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any


def add_commands(commands: Any) -> None:
    """Add `lab`, `progress` and `update` to argparse's subparsers."""
    lab = _add(commands, "lab", "copy any missing lessons to DIR, and open them in JupyterLab")
    lab.add_argument("--port", type=int, help="default: the first free one from 8888")
    lab.add_argument("--no-browser", action="store_true", help="only print the address to open")
    lab.epilog = "Any other --option=value is passed on to JupyterLab."
    lab.set_defaults(run=_lab, passes_on=True)
    about = "show your points in each week, and your next exercise"
    _add(commands, "progress", about).set_defaults(run=_progress)
    about = "take the newest lessons, keeping your answers, your own cells and the old files"
    _add(commands, "update", about).set_defaults(run=_update)


def _add(commands: Any, name: str, about: str) -> ArgumentParser:
    parser = commands.add_parser(name, help=about, description=about[0].upper() + about[1:] + ".")
    about_folder = "your folder of notebooks (default: work)"
    parser.add_argument(
        "folder", metavar="DIR", type=Path, nargs="?", default=Path("work"), help=about_folder
    )
    return parser


def _lab(args: Namespace) -> int:
    from course_utils.workspace.lab import open_lab

    options = [f"--port={args.port}"] * (args.port is not None) + ["--no-browser"] * args.no_browser
    open_lab(args.folder, options + args.passed_on)
    return 0


def _progress(args: Namespace) -> int:
    from course_utils.workspace.progress import progress

    print(progress(args.folder))
    return 0


def _update(args: Namespace) -> int:
    from course_utils.workspace.update import update

    print("\n".join(update(args.folder)) or "Every lesson is up to date.")
    return 0
