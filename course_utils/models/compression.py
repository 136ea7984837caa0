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
    enough = min(max(m // 40, 50 * K), 200 * K)  # a larger image can afford more cubes a colour
    colours, weights, cubes = _histogram(planes, unit_planes, enough)
    if len(colours) <= K:
        palette, indices = colours.astype(image.dtype), cubes
    else:
        with one_thread(), progress_line("Choosing colours", progress) as report:
            points, rng = Points(colours.astype(float), weights), np.random.default_rng(rng)
            starts = (merged(points, K, rng) for _ in range(restarts))
            run, _ = best_run(points, starts, MAX_ITER, report)
            colours = run.centroids * points.unit + points.origin
            palette = (colours if image.dtype.kind == "f" else colours.round()).astype(image.dtype)
            indices = _nearest_colours(unit_planes, (palette - low.T) / span)
        if not run.converged:
            warn_unconverged(f"The palette was still changing after {MAX_ITER} steps.")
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
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Sort the pixels into cubes of colour. Return the cubes' colours and sizes, and who is where.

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
        numbers = np.empty(len(counts), np.intp)
        numbers[used] = np.arange(len(used))
        cubes, counts = numbers[cubes], counts[used].astype(float)
        if len(used) >= enough:
            sums = np.column_stack([np.bincount(cubes, plane) for plane in planes])
            return sums / counts[:, None], counts, cubes
        example = np.empty(len(used), np.intp)
        example[cubes] = np.arange(len(cubes))
        if bits == FINEST_BITS or all((plane[example][cubes] == plane).all() for plane in planes):
            return planes[:, example].T, counts, cubes
        known, bits = bits, bits + 1


def _nearest_colours(planes: np.ndarray, palette: np.ndarray) -> np.ndarray:
    indices = np.empty(planes.shape[1], np.intp)
    # float32 is most precise near 0, so measure from the palette's median.
    centre = np.sort(palette, axis=0)[len(palette) // 2].astype(np.float32)
    colours = probes(palette - centre).astype(np.float32)
    for part in blocks(len(indices), max(len(palette), 8)):
        x = planes[:, part] - centre[:, None]
        extended = np.vstack([x, np.ones_like(x[0]), np.einsum("ij,ij->j", x, x)])
        indices[part] = smallest(colours @ extended)[0]
    return indices
