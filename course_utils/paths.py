"""Where the course's own files are, in a checkout and in an installed wheel."""

from pathlib import Path


def shipped(package_file: str, folder: str) -> Path:
    """Return `folder`, which a wheel keeps inside a package and a checkout keeps beside it."""
    package = Path(package_file).resolve().parent
    inside = package / "_shipped" / folder
    return inside if inside.is_dir() else package.parent / folder


PACKAGE = Path(__file__).resolve().parent
DATA = shipped(__file__, "data")
NOTEBOOKS = shipped(__file__, "notebooks")
