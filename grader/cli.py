"""The whole `mlcourse` command: the learner's commands and the instructor's."""

from collections.abc import Sequence

from course_utils import cli
from grader import commands, handout


def main(argv: Sequence[str] | None = None) -> int:
    return cli.main(argv, more=[commands.add_commands, handout.add_commands])
