"""Write everything that follows from a week's results."""

from grader.results.feedback import write_feedback
from grader.results.report import write_report
from grader.results.sheets import write_grades
from grader.results.standing import Results


def publish(results: Results) -> None:
    write_grades(results)
    write_feedback(results)
    write_report(results)
