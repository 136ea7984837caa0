"""The `mlcourse` command, as far as learners need it."""

import argparse
import sys
from collections.abc import Callable, Sequence
from typing import Any

from course_utils.errors import Refusal


def main(argv: Sequence[str] | None = None, more: Sequence[Callable[[Any], None]] = ()) -> int:
    """Run a command. Each of `more` adds further commands to the parser."""
    parser = argparse.ArgumentParser(
        prog="mlcourse", description="A hands-on machine-learning course in Jupyter notebooks."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for add_commands in more:
        add_commands(commands)
    arguments = parser.parse_args(argv)
    try:
        return arguments.run(arguments)
    except Refusal as refusal:
        print(f"mlcourse: {refusal}", file=sys.stderr)
        return 2
