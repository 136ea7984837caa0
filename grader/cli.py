"""The whole `mlcourse` command: the learner's commands and the instructor's."""

from collections.abc import Sequence

from course_utils import cli
from grader.commands import add_commands


def main(argv: Sequence[str] | None = None) -> int:
    return cli.main(argv, more=[add_commands])
