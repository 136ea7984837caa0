"""The instructor's commands. Each imports what it needs only when it is run."""

import sys
from argparse import ArgumentParser, Namespace
from io import TextIOWrapper
from pathlib import Path
from typing import Any


def add_commands(commands: Any) -> None:
    """Add `grade` and `export` to argparse's subparsers."""
    about = "mark a class's notebooks, and write grades, feedback and a report"
    grade = _add(commands, "grade", about)
    grade.add_argument(
        "path",
        metavar="PATH",
        type=Path,
        nargs="?",
        help="a notebook, a folder or a zip; leave it out to go over what DIR already holds",
    )
    grade.add_argument("--force", action="store_true", help="mark unchanged hand-ins again too")
    grade.add_argument(
        "--unconfined",
        action="store_true",
        help="let students' code run with all your rights, on a system that cannot confine it",
    )
    grade.set_defaults(run=_grade)

    about = "bring the results up to date with Formgrader, and write a file for Canvas or Moodle"
    export = _add(commands, "export", about)
    export.add_argument(
        "roster",
        metavar="ROSTER",
        type=Path,
        nargs="?",
        help="Canvas's gradebook export, or Moodle's grading worksheet or gradebook export",
    )
    export.add_argument("--column", metavar="NAME", help="the assignment's name in the LMS")
    export.add_argument("--out", metavar="FILE", type=Path, help="default: in DIR/grades")
    export.set_defaults(run=_export)


def _add(commands: Any, name: str, about: str) -> ArgumentParser:
    parser = commands.add_parser(name, help=about, description=about[0].upper() + about[1:] + ".")
    parser.add_argument("week", metavar="WEEK", help="such as week02")
    parser.add_argument(
        "--course", metavar="DIR", type=Path, required=True, help="the nbgrader course folder"
    )
    return parser


def _grade(args: Namespace) -> int:
    _prepare()
    from grader.driver import grade
    from grader.results.summary import summary

    run = grade(args.course, args.week, args.path, force=args.force, confined=not args.unconfined)
    print(summary(run))
    return 0


def _export(args: Namespace) -> int:
    _prepare()
    from grader.driver import refresh
    from grader.lms.export import export
    from grader.results.summary import places

    results = refresh(args.course, args.week)
    if args.roster:
        print(export(results, args.roster, column=args.column, out=args.out), end="\n\n")
    print(places(results))
    return 0


def _prepare() -> None:
    if isinstance(sys.stdout, TextIOWrapper):  # A name must not crash a terminal that lacks it.
        sys.stdout.reconfigure(errors="backslashreplace")
    # jsonschema spends a second building this optional IRI parser, which no notebook schema uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
