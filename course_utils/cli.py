"""The `mlcourse` command, as far as learners need it."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from typing import Any

from course_utils.errors import Refusal
from course_utils.workspace.commands import add_commands


def main(argv: Sequence[str] | None = None, more: Sequence[Callable[[Any], None]] = ()) -> int:
    """Run a command. Each of `more` adds further commands to the parser."""
    parser = argparse.ArgumentParser(
        prog="mlcourse", description="A hands-on machine-learning course in Jupyter notebooks."
    )
    parser.set_defaults(passes_on=False)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for add in (add_commands, *more):
        add(commands)
    arguments, unknown = parser.parse_known_args(argv)
    if unknown and not arguments.passes_on:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    arguments.passed_on = unknown
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # any name, on any console
    try:
        return arguments.run(arguments)
    except (Refusal, OSError) as refusal:
        print(f"mlcourse: {refusal}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
