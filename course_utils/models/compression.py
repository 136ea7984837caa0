"""Image compression: redraw a picture in K colours, chosen by k-means."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models.inputs import Seed, as_numbers, count
from course_utils.models.lloyd import MAX_ITER, best_run
from course_utils.models.nearest import Points, probes, smallest
from course_utils.models.running import blocks, one_thread, progress_line, warn_unconverged
from course_utils.models.starts import merged

FINEST_BITS = 22  # float32 tells no finer shades apart


def compress_image(
    image: ArrayLike, K: int, *, restarts: int = 1, rng: Seed = 0, progress: bool = True
) -> tuple[np.ndarray, np.ndarray]:
    """Return (palette, indices), where palette[indices] has the image's shape, scale and type.

    image: (height, width), or (height, width, channels) with up to 4 channels.
    An image with fewer than K colours is kept as it is, and its palette repeats a colour.
    """
    image, K, restarts = _checked(image), count(K, "K"), count(restarts, "restarts")
    m = image.shape[0] * image.shape[1]
    if m < K:
        raise ValueError(f"K is {K}, but it cannot be more than the number of pixels, {m}.")
    # One row for each channel, because NumPy is quick along long rows only.
    planes = np.ascontiguousarray(image.reshape(m, -1).T)
    low = planes.min(axis=1, keepdims=True).astype(float)
    span = (planes.max(axis=1, keepdims=True) - low).max() or 1.0
    unit_planes = np.empty(planes.shape, np.float32)
    for part in blocks(m, 8):
        unit_planes[:, part] = (planes[:, part] - low) * (1 / span)
    colours, weights = _histogram(planes, unit_planes, min(200 * K, max(m // 40, 50 * K)))
    with one_thread(), progress_line("Choosing colours", progress) as report:
        if len(colours) > K:
            points, rng = Points(colours, weights), np.random.default_rng(rng)
            starts = (merged(points, K, rng) for _ in range(restarts))
            run, _ = best_run(points, starts, MAX_ITER, report)
            if not run.converged:
                warn_unconverged(f"The palette was still changing after {MAX_ITER} steps.")
            colours = run.centroids * points.unit + points.origin
        palette = (colours if image.dtype.kind == "f" else colours.round()).astype(image.dtype)
        indices = _nearest_colours(unit_planes, (palette - low.T) / span)
    palette = palette[np.arange(K).clip(max=len(palette) - 1)]
    return palette.reshape(K, *image.shape[2:]), indices.reshape(image.shape[:2])


def _checked(image: ArrayLike) -> np.ndarray:
    if not (isinstance(image, np.ndarray) and image.dtype.kind in "biu" and image.size):
        numbers = as_numbers(image, "image")
        image = image if np.asarray(image).dtype.kind in "biuf" else numbers
    image = np.asarray(image)
    if image.ndim not in (2, 3) or image.shape[2:] > (4,):
        raise ValueError(
            "image must have shape (height, width), or (height, width, channels) with up to "
            f"4 channels, but it has {image.shape}."
        )
    return image


def _histogram(
    planes: np.ndarray, unit_planes: np.ndarray, enough: int
) -> tuple[np.ndarray, np.ndarray]:
    """Sort the pixels into small cubes of colour. Return each cube's mean colour and pixel count.

    k-means on a few thousand weighted cubes finds much the same palette as on all the pixels.
    The cubes are halved until enough of them are in use, or each holds a single colour.
    """
    cubes = np.zeros(planes.shape[1], np.intp)
    known, bits = 0, min(15 // len(planes), 10)
    while True:
        levels, new = np.float32(2**bits * (1 - 2**-23)), bits - known
        for plane in unit_planes:  # append each channel's next bits to the cube's number
            cubes <<= new
            cubes |= (plane * levels).astype(np.int32) & (2**new - 1)
        counts = np.bincount(cubes)
        used = counts.nonzero()[0]
        if len(used) >= enough or bits == FINEST_BITS:
            break
        cubes = (np.cumsum(counts > 0) - 1).take(cubes)
        example = np.empty(len(used), np.intp)
        example[cubes] = np.arange(len(cubes))
        if all((plane[example].take(cubes) == plane).all() for plane in planes):
            return planes[:, example].T.astype(float), counts[used].astype(float)
        known, bits = bits, bits + 1
    sums = np.column_stack([np.bincount(cubes, plane)[used] for plane in planes])
    return sums / counts[used, None], counts[used].astype(float)


def _nearest_colours(planes: np.ndarray, palette: np.ndarray) -> np.ndarray:
    indices = np.empty(planes.shape[1], np.intp)
    colours = probes(palette).astype(np.float32)
    for part in blocks(len(indices), max(len(palette), 8)):
        x = planes[:, part]
        extended = np.vstack([x, np.ones_like(x[0]), np.einsum("ij,ij->j", x, x)])
        indices[part] = smallest(colours @ extended)[0]
    return indices
