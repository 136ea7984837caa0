"""Say whose each file is, from the names that Canvas, Moodle, nbgrader or a person gave them."""

import re
from collections import defaultdict
from dataclasses import replace

from grader.intake.files import File
from grader.intake.notebooks import COPY_NUMBER, may_be_notebook
from grader.records import Sender

# smithjo_LATE_1204_88731_lesson.ipynb: name, flag, user, upload, and the student's own file name.
_CANVAS = re.compile(
    r"(?:(?P<name>[\w'’.-]+?)_)??(?P<late>LATE_)?(?P<user>[1-9]\d*|anon_[^\W_]+)_"
    r"(?:(?P<upload>[1-9]\d*)_.+|(?:text|link)\.html)"
)
# Jo Smith_5512_assignsubmission_file, as a folder or before the student's own file name.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<user>\d+))?_assignsubmission_.*")
_WEEK = re.compile(r"week\d\d")
_WRAPPERS = ("submitted", "submissions")
_PAPERWORK = re.compile(r"readme.*|.*\.(csv|tsv|xlsx?|ods|md|txt|log)|index\.html", re.IGNORECASE)

Parcel = list[tuple[Sender, File]]


def parcels(files: list[File], week: str, *, zipped: bool) -> tuple[list[Parcel], list[File]]:
    """Return each student's files, and the files that are no one's."""
    files = _unwrapped(files, zipped)
    is_canvas = _is_canvas(files)
    senders = [_moodle(file) or (_canvas(file) if is_canvas else None) for file in files]
    from_lms = any(senders)
    grouped: dict[tuple[str, str], Parcel] = defaultdict(list)
    strays = []
    for sender, file in zip(senders, files, strict=True):
        if sender:
            grouped[sender.lms, sender.lms_id or sender.name].append((sender, file))
        elif _is_stray(file, from_lms):
            strays += [file] if file.name else []
        elif not _is_of_another_week(file, week):
            name = file.parts[0] if len(file.parts) > 1 else _stem(file.name)
            grouped["", name].append((Sender(name), file))
    # A folder that holds only other weeks' work is not an empty hand-in for this one.
    elsewhere = {file.parts[0] for file in files if _is_of_another_week(file, week)}
    return [
        parcel
        for (_, name), parcel in grouped.items()
        if name not in elsewhere or any(len(file.parts) > 2 or file.name for _, file in parcel)
    ], strays


def _unwrapped(files: list[File], zipped: bool) -> list[File]:
    """Drop a top folder that holds the class, rather than one student's work."""
    while True:
        inside = [file for file in files if len(file.parts) > 1]
        tops = {file.parts[0] for file in inside}
        if {"source", "submitted"} <= tops:  # a whole nbgrader course
            inside = [file for file in inside if file.parts[0] == "submitted"]
        else:
            alone = len(tops) == 1 and not any(may_be_notebook(f) for f in files if not f.parts[1:])
            wraps = (
                alone
                and not _MOODLE.fullmatch(min(tops))
                and (min(tops).lower() in _WRAPPERS or (zipped and _holds_several(inside)))
            )
            if not wraps:
                return files
        files = [replace(file, parts=file.parts[1:]) for file in inside if any(file.parts[1:])]


def _holds_several(files: list[File]) -> bool:
    owners = {COPY_NUMBER.sub("", _stem(file.parts[1])) for file in files if may_be_notebook(file)}
    return sum(not _WEEK.fullmatch(owner) for owner in owners) > 1


def _is_canvas(files: list[File]) -> bool:
    """Tell Canvas's names from ones that only look like them, such as ann_2027_10_final.ipynb."""
    notebooks = [file for file in files if may_be_notebook(file)]
    senders = [sender for file in notebooks if (sender := _canvas(file))]
    users = {(sender.lms_id, sender.name) for sender in senders}
    uploads = {(sender.upload, sender.lms_id) for sender in senders}
    if 2 * len(senders) < len(notebooks) or len(dict(users)) < len(users):
        return False
    if len(dict(uploads)) < len(uploads):
        return False
    return len(users) > 1 or (len(senders) <= 3 and any(len(f.parts) == 1 for f in files))


def _canvas(file: File) -> Sender | None:
    for part in file.parts:
        if found := _CANVAS.fullmatch(part):
            name = "_".join(filter(None, [found["name"], found["user"]]))
            upload = int(found["upload"] or 0)
            return Sender(name, "canvas", found["user"], upload, late=bool(found["late"]))
    return None


def _moodle(file: File) -> Sender | None:
    for part in file.parts:
        if found := _MOODLE.fullmatch(part):
            return Sender(found["name"], "moodle", found["user"] or "")
    return None


def _is_stray(file: File, from_lms: bool) -> bool:
    if may_be_notebook(file):
        return False
    return from_lms or (len(file.parts) == 1 and bool(_PAPERWORK.fullmatch(file.name)))


def _is_of_another_week(file: File, week: str) -> bool:
    return len(file.parts) > 2 and file.parts[1] != week and bool(_WEEK.fullmatch(file.parts[1]))


def _stem(name: str) -> str:
    return re.sub(r"(?<=.)(\.ipynb)*\.\w+$", "", name, flags=re.IGNORECASE)
