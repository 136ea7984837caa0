"""When work was handed in, and what being late costs by nbgrader's late policy."""

import logging
import re
from collections.abc import Callable
from datetime import datetime

from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import parse_utc
from traitlets.config import Config

Policy = Callable[[str, float, float], float | None]
"""The penalty, given the student, the score and the seconds of lateness."""


def hand_in_time(timestamp: bytes) -> datetime | None:
    """Return the time in a timestamp.txt in UTC, or None if it holds none."""
    try:
        text = timestamp.decode("utf-8-sig").strip()
        # After a space, nbgrader would take +0800 for 800 seconds.
        return parse_utc(re.sub(r" (?=[-+]\d\d:?\d\d$)", "", text))
    except (ValueError, OverflowError):
        return None


def policy(config: Config) -> Policy:
    """Return the late policy that the course's nbgrader_config.py chooses."""
    penalties = AssignLatePenalties(config=config, log=logging.getLogger(__name__))
    plugin = penalties.plugin_class(config=config, log=penalties.log)

    def penalty(student: str, score: float, seconds: float) -> float | None:
        asked = plugin.late_submission_penalty(student, score, seconds) if seconds else None
        return None if asked is None else min(max(asked, 0), score)

    return penalty
