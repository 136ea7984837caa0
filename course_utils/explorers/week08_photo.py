"""A learner's photo, from a file or an array, as a small RGB picture."""

from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageOps

from course_utils.models.inputs import as_numbers

Photo = ArrayLike | str | PathLike[str]


def small_photo(photo: Photo, size: tuple[int, int]) -> np.ndarray:
    """Return (height, width, 3) uint8 that fits `size`, upright, and on a white ground."""
    image = _opened(Path(photo), size) if isinstance(photo, str | PathLike) else _from_array(photo)
    image = image.convert("RGBA")
    image.thumbnail(size)
    paper = Image.new("RGBA", image.size, "white")
    return np.array(Image.alpha_composite(paper, image).convert("RGB"))


def _opened(path: Path, size: tuple[int, int]) -> Image.Image:
    try:
        with Image.open(path.expanduser()) as file:
            file.draft(
                None, (2 * max(size),) * 2
            )  # a JPEG can be decoded at a fraction of its size
            image = ImageOps.exif_transpose(file)
    except FileNotFoundError:
        raise ValueError(f"There is no file {path}. This notebook runs in {Path.cwd()}.") from None
    except (OSError, Image.DecompressionBombError) as error:
        raise ValueError(
            f"{path} cannot be read as a picture ({error}). Save it as an ordinary JPEG or PNG."
        ) from None
    # Pillow would turn every 16-bit grey above 255 into white.
    return _from_array(np.asarray(image)) if image.mode[0] in "IF" else image


def _from_array(photo: ArrayLike) -> Image.Image:
    if isinstance(photo, Image.Image) and photo.mode[0] not in "IF":
        return ImageOps.exif_transpose(photo)
    is_bytes = isinstance(photo, np.ndarray) and photo.dtype == np.uint8 and photo.size
    pixels = np.asarray(photo) if is_bytes else as_numbers(photo, "photo")
    if pixels.ndim not in (2, 3) or pixels.shape[2:] > (4,):
        raise ValueError(
            "photo must have shape (height, width), or (height, width, channels) with up to "
            f"4 channels, but it has {pixels.shape}."
        )
    if not is_bytes:
        # The usual scales end at 1 or 255, give or take rounding. Any other is stretched to fit.
        low, high = min(pixels.min(), 0), pixels.max()
        white = 1 if high < 1.5 else max(high, 255)
        pixels = ((pixels - low) * (255 / (white - low))).round().clip(0, 255).astype(np.uint8)
    return Image.fromarray(pixels[..., 0] if pixels.shape[2:] == (1,) else pixels)
