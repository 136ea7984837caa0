"""Image compression: redraw a picture in K colours."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models.clustering import kmeans
from course_utils.models.inputs import Seed
from course_utils.models.nearest import extend, probes


def compress_image(image: ArrayLike, K: int, *, rng: Seed = 0) -> tuple[np.ndarray, np.ndarray]:
    """Return (palette, indices), where palette[indices] has the image's shape, scale and type."""
    image = np.asarray(image)
    pixels = image.reshape(image.shape[0] * image.shape[1], -1).astype(float)
    palette = kmeans(pixels[:: len(pixels) // 5000 + 1], K, restarts=1, rng=rng).centroids
    indices = (extend(pixels) @ probes(palette).T).argmin(axis=1).reshape(image.shape[:2])
    palette = palette if image.dtype.kind == "f" else palette.round()
    return palette.astype(image.dtype).reshape(K, *image.shape[2:]), indices
