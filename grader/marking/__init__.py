"""The one marking function: a submission's cells in, a mark for every check out."""

from grader.marking.marker import Marker, fingerprint
from grader.marking.sitting import Marks
from grader.marking.verdicts import Mark
from grader.running.starting import CannotConfine

__all__ = ["CannotConfine", "Mark", "Marker", "Marks", "fingerprint"]
