"""Match a week's results to the LMS's class list, and write the file that the LMS imports."""

from collections import defaultdict
from pathlib import Path

from course_utils.errors import Refusal
from grader.lms.roster import Roster, Wanted, alias, read_roster
from grader.results.sheets import write_sheet
from grader.results.standing import Results, Standing, number
from grader.results.summary import listed


def export(results: Results, path: Path, *, column: str | None, out: Path | None) -> str:
    """Write the import file, and return what the instructor should know before uploading it."""
    assignment, most = results.assignment, results.master.max_score
    roster = read_roster(path, Wanted(column, assignment.week, assignment.topic, most))
    out = out or assignment.grades.with_stem(f"{assignment.week}-{roster.lms}")
    if out.resolve() in (path.expanduser().resolve(), assignment.grades):
        raise Refusal(f"{out} would be overwritten. Choose another file with --out.")
    matched, unmatched = _match(results, roster)
    if results.standings and not matched:
        raise Refusal(f"No one in {path.name} has a hand-in here. Is it the list for this class?")

    scale = roster.out_of / most if roster.out_of and most else 1
    rows: list[list] = list(roster.top)
    missing, held, count = [], [], 0
    for index, person in enumerate(roster.people):
        row: list[str | float] = list(person.cells)
        standing = matched.get(index)
        if not standing:
            missing.append(person.name)
        elif standing.problem:
            held.append(f"{person.name}: not graded: {standing.problem}")
        elif standing.is_waiting:
            held.append(f"{person.name}: has cells to mark by hand in Formgrader")
        else:
            row[roster.target] = standing.score * scale
            count += 1
        rows.append(row)
    write_sheet(out, rows, bom=False)

    heading = roster.top[0][roster.target]
    lines = [f"Wrote {count} grades under {heading!r} to {out}", roster.how]
    if scale != 1:
        lines.append(f"Scores out of {number(most)} were scaled to {number(most * scale)} points.")
    if roster.is_new:
        lines.append("That is a new column. To fill an existing one, name it with --column.")
    blocks = [
        "\n".join(lines),
        listed("Missing: no hand-in, so left as they were", missing, None),
        listed("No grade yet, so left as they were", held, None),
        listed("Unmatched: handed in, but not in the file", unmatched, None),
    ]
    return "\n\n".join(filter(None, blocks))


def _match(results: Results, roster: Roster) -> tuple[dict[int, Standing], list[str]]:
    """Return the standing of each row that has one, and a line on each standing without a row.

    The LMS's own number decides where there is one. A name has to fit exactly one row.
    """
    by_id: dict[str, list[int]] = defaultdict(list)
    by_alias: dict[str, list[int]] = defaultdict(list)
    for index, person in enumerate(roster.people):
        by_id[person.lms_id].append(index)
        for name in person.aliases:
            by_alias[name].append(index)
    is_numbered = "" not in by_id

    claims: dict[int, list[Standing]] = defaultdict(list)
    doubts: list[tuple[Standing, str]] = []
    for standing in results.standings:
        sender = standing.sender
        if is_numbered and sender.lms == roster.lms and sender.lms_id:
            rows = by_id[sender.lms_id]
        else:
            rows = by_alias[alias(sender.name)]
        if len(rows) == 1:
            claims[rows[0]].append(standing)
        else:
            doubts.append((standing, f"fits {len(rows)} rows" if rows else "not in the list"))

    matched = {}
    for index, rivals in claims.items():
        rivals = [each for each in rivals if not each.problem] or rivals[:1]
        if len(rivals) == 1:
            matched[index] = rivals[0]
        else:
            reason = f"one of {len(rivals)} hand-ins that fit {roster.people[index].name}"
            doubts += [(each, reason) for each in rivals]
    return matched, [
        f"{results.name(each)} ({'not graded' if each.problem else number(each.score)}): {reason}"
        for each, reason in doubts
    ]
