"""Copy each student's hand-in into the course's submitted/, where nbgrader expects it."""

import hashlib
import os
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from course_utils.errors import Refusal
from grader import records
from grader.course import Assignment, save
from grader.intake.choosing import choose
from grader.intake.files import File, Listing, Unusable
from grader.intake.notebooks import may_be_notebook
from grader.intake.senders import Parcel, parcels
from grader.records import Receipt, Result, Sender

TIMESTAMP = "timestamp.txt"
SIDE_FILES = (TIMESTAMP, "submission_secret.txt")  # nbgrader's exchange puts them by a notebook

# An id is a folder's name on any system, and Formgrader puts it in a page as it stands.
_LOOKALIKES = {ord(sign): ord(sign) + 0xFEE0 for sign in '<>"&:*?|/\\'}
_MAX_ID_BYTES = 120


def take_in(assignment: Assignment, path: Path) -> list[str]:
    """File what is at `path`, which is only read. Return remarks for the instructor."""
    path = path.expanduser().absolute()
    path = path.resolve() if path.is_dir() else path
    submitted = assignment.root / "submitted"
    if path == assignment.root and not submitted.is_dir():
        raise Refusal("The course folder cannot be the folder of hand-ins. Choose a new one.")
    if path.is_dir() and submitted in path.parents:
        return []
    with Listing() as listing:
        files = listing.of(path, without=assignment.root)
        found, strays = parcels(files, assignment.week, zipped=not path.is_dir())
        if not found:
            raise Refusal(f"{path} holds no hand-in for {assignment.week}.")
        arrivals = [parcel for parcel in found if not _is_in_place(assignment, parcel)]
        students = _ids(assignment, [parcel[0][0] for parcel in arrivals])
        remarks = [
            f"{student}: {remark}"
            for student, parcel in zip(students, arrivals, strict=True)
            if (remark := _file(assignment, student, parcel))
        ]
    if strays:
        names = ", ".join(file.name for file in strays[:5]) + (", …" if len(strays) > 5 else "")
        remarks.append(f"Not taken for anyone's hand-in: {names}")
    return remarks


def _is_in_place(assignment: Assignment, parcel: Parcel) -> bool:
    submitted = assignment.root / "submitted"
    return any(
        file.path.relative_to(submitted).parts[1:2] == (assignment.week,)
        for _, file in parcel
        if file.path and file.path.is_relative_to(submitted)
    )


def _ids(assignment: Assignment, senders: list[Sender]) -> list[str]:
    """Give each sender a gradebook id: the name, with a number where two people share it.

    Moodle numbers students afresh for each assignment, so its number is no part of a usual id.
    """
    filed = {name: records.receipt(assignment, name).sender for name in assignment.students()}
    known = {(sender.lms, sender.lms_id): id for id, sender in filed.items() if sender.lms_id}
    taken = {id.casefold() for id in known.values()}
    namesakes = Counter(_safe(sender.name).casefold() for sender in senders)
    ids: dict[str, None] = {}
    for sender in senders:
        id = _safe(sender.name)
        if (sender.lms, sender.lms_id) in known:
            id = known[sender.lms, sender.lms_id]
        elif sender.lms_id and (namesakes[id.casefold()] > 1 or id.casefold() in taken):
            id = f"{id}_{sender.lms_id}"
        while id in ids:
            id += "_"
        ids[id] = None
    return list(ids)


def _safe(name: str) -> str:
    id = name.translate(_LOOKALIKES).lstrip(". ").strip()
    id = (id.rstrip(". ") if os.name == "nt" else id) or "_"  # Windows drops a final dot itself.
    if len(id.encode()) > _MAX_ID_BYTES:
        start = id.encode()[: _MAX_ID_BYTES - 9].decode(errors="ignore")
        return f"{start}_{hashlib.sha256(name.encode()).hexdigest()[:8]}"
    return id


def _file(assignment: Assignment, student: str, parcel: Parcel) -> str:
    """File one student's hand-in, unless the one already there is to stay."""
    new, contents = _unpack(assignment, parcel)
    old = records.receipt(assignment, student)
    if old.sender.lms and not new.sender.lms:  # sent by mail, say, under the id the LMS gave
        new = replace(new, sender=old.sender)
    new = replace(new, replaced=sorted({*old.replaced, old.digest} - {"", new.digest}))
    folder = assignment.folder("submitted", student)
    present = list(folder.glob("[!.]*"))
    if present and new.digest == old.digest:  # The copy stays, with any repair made to it.
        if new != old and new.sender.upload >= old.sender.upload:
            records.keep(assignment, student, new)
        return ""
    # Only what differs is in the way: a killed run may have filed part of this very hand-in.
    held = any(not (p.is_file() and p.read_bytes() == contents.get(p.name)) for p in present)
    if held:
        if not any(may_be_notebook(file) for _, file in parcel):
            return f"the notebook handed in before still counts: {new.problem}."
        seen_before = new.digest in old.replaced and new.sender.upload <= old.sender.upload
        if seen_before or 0 < new.sender.upload < old.sender.upload or _is_older(contents, folder):
            return f"{new.file} is older than the hand-in already here, which still counts."
        # The old marks must not pass for the new hand-in's, should this run end early.
        records.keep(assignment, student, Result(problem="the new hand-in has not been marked yet"))
        shelf = folder.rename(assignment.shelf(student)).relative_to(assignment.root)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        save(folder / name, content)
    records.keep(assignment, student, new)
    return f"the latest hand-in counts. The one before it is now in {shelf}." if held else ""


def _unpack(assignment: Assignment, parcel: Parcel) -> tuple[Receipt, dict[str, bytes]]:
    files = [file for _, file in parcel]
    receipt = Receipt(parcel[0][0])
    try:
        choice = choose(files, assignment.week, [sender.upload for sender, _ in parcel])
        sender = next(sender for sender, file in parcel if file is choice.file)
        receipt = Receipt(sender, choice.file.name, notes=choice.notes)
        contents = {f"{assignment.topic}.ipynb": choice.file.read()}
    except Unusable as reason:
        return replace(receipt, digest=str(reason), problem=str(reason)), {}
    contents = _beside(choice.file, files) | contents
    return replace(
        receipt, digest=hashlib.sha256(b"".join(contents.values())).hexdigest()
    ), contents


def _beside(notebook: File, files: list[File]) -> dict[str, bytes]:
    found = {}
    for file in files:
        if file.name in SIDE_FILES and file.parts[:-1] == notebook.parts[:-1]:
            with suppress(Unusable):
                found[file.name] = file.read()
    return found


def _is_older(contents: dict[str, bytes], folder: Path) -> bool:
    if TIMESTAMP not in contents or not (folder / TIMESTAMP).exists():
        return False
    from grader.lateness import hand_in_time  # imports nbgrader

    new, old = hand_in_time(contents[TIMESTAMP]), hand_in_time((folder / TIMESTAMP).read_bytes())
    return bool(new and old and new < old)
