"""List the files of a folder or a zip alike. A zip is never unpacked, so it can write nowhere."""

import io
import re
import stat
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

import charset_normalizer

from course_utils.errors import Refusal

MAX_FILE_BYTES = 100_000_000
MAX_ZIP_BYTES = 5_000_000_000
MAX_ZIP_FILES = 100_000
MAX_PACKING = 200  # Notebooks pack to about a fifth. Applies from MAX_PACKED_FREELY bytes on.
MAX_PACKED_FREELY = 500_000_000

_CLUTTER = re.compile(r"\.[^.].*|__MACOSX|__pycache__|site-packages|Thumbs\.db|desktop\.ini")
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_DAMAGE = (OSError, EOFError, ValueError, NotImplementedError, zipfile.BadZipFile, zlib.error)


class Unusable(Exception):
    """A hand-in cannot be marked. The text is the reason, for the instructor and the student."""


@dataclass(frozen=True)
class File:
    """A file, by its path from the top of what was handed over. A folder has an empty last part.

    `source` opens it, or is the reason why it is not to be opened. `path` is set outside zips.
    """

    parts: tuple[str, ...]
    modified: float
    source: Callable[[], IO[bytes]] | str
    path: Path | None = None

    @property
    def name(self) -> str:
        return self.parts[-1]

    def read(self) -> bytes:
        if isinstance(self.source, str):
            raise Unusable(f"{self.name} {self.source}")
        try:
            with self.source() as stream:
                return stream.read(MAX_FILE_BYTES)
        except _DAMAGE as error:
            reason = getattr(error, "strerror", None) or "the zip is damaged"
            raise Unusable(f"{self.name} cannot be read: {reason}") from None


class Listing(ExitStack):
    """Lists files, and keeps their zips open until it is closed."""

    def __init__(self) -> None:
        super().__init__()
        self._bytes = self._files = 0
        self._inner: tuple[File, zipfile.ZipFile] | None = None

    def of(self, path: Path, *, without: Path | None = None) -> list[File]:
        """List a file, folder or zip. A zip inside it counts as a folder of the same name."""
        if path.is_dir():
            found = list(_walk(path, without))
        elif not path.is_file():
            raise Refusal(f"There is no notebook, folder or zip at {path}.")
        elif _is_zip(path.name):
            try:
                archive = self.enter_context(zipfile.ZipFile(path))
                found = self._members(archive, (), archive.open)
            except Unusable as excess:
                raise Refusal(f"{path.name} {excess}.") from None
            except _DAMAGE:
                raise Refusal(f"{path.name} is damaged or is no zip. Download it again.") from None
        else:
            found = [_on_disk(path.resolve(), (path.name,))]
        return [inner for file in found for inner in self._unfolded(file)]

    def _unfolded(self, file: File) -> list[File]:
        if not _is_zip(file.name) or isinstance(file.source, str):
            return [file]
        prefix = (*file.parts[:-1], file.name[: -len(".zip")])
        try:
            members = self._members(
                self._archive(file), prefix, lambda info: self._archive(file).open(info)
            )
        except Unusable as excess:
            return [File(file.parts, file.modified, str(excess).removeprefix(f"{file.name} "))]
        except _DAMAGE:
            return [File(file.parts, file.modified, "is damaged or is no zip")]
        return members or [File((*prefix, ""), file.modified, "")]

    def _archive(self, file: File) -> zipfile.ZipFile:
        # One inner zip in memory at a time: a class may hand in thousands.
        if not self._inner or self._inner[0] is not file:
            self._inner = file, zipfile.ZipFile(io.BytesIO(file.read()))
        return self._inner[1]

    def _members(
        self,
        archive: zipfile.ZipFile,
        prefix: tuple[str, ...],
        opener: Callable[[zipfile.ZipInfo], IO[bytes]],
    ) -> list[File]:
        infos = archive.infolist()
        self._admit(infos)
        members = []
        for info, name in zip(infos, _names(infos), strict=True):
            *folders, last = re.split(r"[/\\]", name)
            parts = (*(part for part in folders if part not in ("", ".", "..")), last)
            if any(parts) and not any(map(_CLUTTER.fullmatch, parts)):
                modified = time.mktime((*info.date_time, 0, 0, -1))
                source = _objection(info) or partial(opener, info)
                members.append(File((*prefix, *map(_text, parts)), modified, source))
        return members

    def _admit(self, infos: list[zipfile.ZipInfo]) -> None:
        """Refuse by the sizes that a zip declares, which `zipfile` does not let it exceed."""
        readable = [info for info in infos if info.file_size <= MAX_FILE_BYTES]
        size = sum(info.file_size for info in readable)
        packed = sum(info.compress_size for info in readable)
        if self._files + len(infos) > MAX_ZIP_FILES:
            raise Unusable(f"goes past the limit of {MAX_ZIP_FILES:,} zipped files")
        if self._bytes + size > MAX_ZIP_BYTES:
            raise Unusable(f"unpacks past the limit of {MAX_ZIP_BYTES // 10**9} GB")
        if size > max(MAX_PACKED_FREELY, MAX_PACKING * packed):
            raise Unusable(f"unpacks to {size // 10**6:,} MB, over {MAX_PACKING} times its size")
        self._files += len(infos)
        self._bytes += size


def _walk(top: Path, without: Path | None) -> Iterator[File]:
    waiting: list[tuple[Path, tuple[str, ...]]] = [(top, ())]
    while waiting:
        folder, parts = waiting.pop()
        if parts:
            yield File((*parts, ""), 0, "", folder)
        try:
            paths = sorted(folder.iterdir())
        except OSError as error:
            raise Refusal(f"Cannot look into {folder}: {error.strerror}.") from None
        for path in paths:
            if path == without or _CLUTTER.fullmatch(path.name):
                continue
            if stat.S_ISDIR(path.lstat().st_mode):
                waiting.append((path, (*parts, _text(path.name))))
            else:
                yield _on_disk(path, (*parts, _text(path.name)))


def _on_disk(path: Path, parts: tuple[str, ...]) -> File:
    facts = path.lstat()
    objection = _unfit(facts.st_mode, facts.st_size)
    return File(parts, facts.st_mtime, objection or (lambda: path.open("rb")), path)


def _objection(info: zipfile.ZipInfo) -> str:
    if info.flag_bits & _ENCRYPTED:
        return "needs a password"
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is packed by an unusual method"  # for which `zipfile` sets no bound on memory
    return _unfit(info.external_attr >> 16, info.file_size)


def _unfit(mode: int, size: int) -> str:
    if stat.S_IFMT(mode) not in (0, stat.S_IFREG, stat.S_IFDIR):
        return "is a link, not a file"  # It might point at the solution, or at a peer's work.
    if size > MAX_FILE_BYTES:
        return f"is larger than the limit of {MAX_FILE_BYTES // 10**6} MB"
    return ""


def _names(infos: list[zipfile.ZipInfo]) -> list[str]:
    """Return the members' names. Many zip programs do not say how they encoded them."""
    unmarked = {
        info.filename: info.filename.encode("cp437")
        for info in infos
        if not info.flag_bits & _UTF8_NAME and not info.filename.isascii()
    }
    guess = charset_normalizer.from_bytes(
        b"\n".join(unmarked.values()), cp_isolation=["utf_8", "gb18030", "cp850"], threshold=1
    ).best()
    names = dict(zip(unmarked, str(guess).split("\n"), strict=False)) if guess else {}
    return [names.get(info.filename, info.filename) for info in infos]


def _text(name: str) -> str:
    """Spell a name one way (macOS splits é in two), and without control characters."""
    return re.sub("[\0-\x1f\x7f-\x9f\ud800-\udfff]", "_", unicodedata.normalize("NFC", name))


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")
