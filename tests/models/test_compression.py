import numpy as np
import pytest
from PIL import Image
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from course_utils.data import load_photo
from course_utils.models import compress_image

pytestmark = pytest.mark.filterwarnings("error")

PHOTO = load_photo()[::4, ::4]
GREY = PHOTO[..., 1]
IMAGES = {
    "uint8": PHOTO,
    "float": PHOTO / 255,
    "float32": PHOTO.astype(np.float32),
    "16 bits": PHOTO.astype(np.uint16) * 257,
    "signed": (PHOTO - 128.0).astype(np.int8),
    "grey": GREY,
    "one channel": GREY[..., None] / 255,
    "opaque RGBA": np.dstack([PHOTO, np.full_like(GREY, 255)]),
    "RGBA": np.dstack([PHOTO, GREY[::-1]]),
    "heights, with a code for no data": np.where(GREY > 3, GREY / 10, -99999),
    "dim, with one bright pixel": np.insert(PHOTO.ravel()[1:] / 5000, 0, 1).reshape(PHOTO.shape),
}


@pytest.mark.parametrize("name", IMAGES)
def test_is_about_as_good_as_scikit_learn_on_every_pixel(name):
    image = IMAGES[name]
    palette, indices = compress_image(image, 8)
    assert (palette[indices].shape, palette.dtype, len(palette)) == (image.shape, image.dtype, 8)
    pixels = image.reshape(indices.size, -1).astype(float)
    distances = cdist(pixels, palette.reshape(8, -1), "sqeuclidean")
    error = distances[np.arange(indices.size), indices.ravel()].sum()
    assert error == pytest.approx(distances.min(axis=1).sum(), rel=1e-4)
    with threadpool_limits(1):
        theirs = np.mean([KMeans(8, random_state=seed).fit(pixels).inertia_ for seed in range(3)])
    assert error < 1.02 * theirs


@pytest.mark.parametrize("K", [5, 16])
@pytest.mark.parametrize(("dtype", "top"), [(np.uint8, 255), (np.uint16, 65535), (float, 1e6)])
def test_few_colours_are_kept_exactly(K, dtype, top):
    colours = np.array([[0, 0, 0], [0, 0, 1], [top, 9, 9], [top, 9, 10], [7, top, 3]], dtype)
    image = colours[np.random.default_rng(0).integers(5, size=(20, 30))]
    palette, indices = compress_image(image, K)
    assert len(palette) == K
    np.testing.assert_array_equal(palette[indices], image)


@pytest.mark.parametrize(
    "image", [np.zeros((4, 4, 3)), GREY > 100, [[0, 9], [9, 0]], Image.fromarray(GREY // 128)]
)
def test_blank_masks_lists_and_pillow_images(image):
    palette, indices = compress_image(image, 2)
    np.testing.assert_array_equal(palette[indices], image)


def test_one_colour_is_the_mean():
    np.testing.assert_allclose(compress_image(PHOTO / 255, 1)[0][0], PHOTO.mean(axis=(0, 1)) / 255)
