"""Week 11's generated ratings, of invented films."""

import numpy as np

_TITLES = {
    "romance": (
        "A Summer of Unsent Letters",
        "Two Tickets to the Thaw",
        "The Florist's Apology",
        "Slow Ferry to You",
        "Tea for the Lamplighter",
        "Our Borrowed Balcony",
        "The Last Waltz but Three",
        "Postmarked Tomorrow",
        "Orchard Promises",
        "Meet Me at Low Tide",
        "One Umbrella Between Us",
        "The Almost Honeymoon",
    ),
    "action": (
        "Granite Protocol",
        "Runaway Icebreaker",
        "Nine Seconds to Impact",
        "Turbine Fury",
        "The Tungsten Convoy",
        "Cable Car Siege",
        "Afterburner Canyon",
        "Granite Protocol II",
        "Strike at Zero Fathoms",
        "Monorail Pursuit",
        "The Magma Heist",
        "No Brakes till Dawn",
    ),
    "comedy": (
        "My Landlord Is a Llama",
        "The Great Custard Inquiry",
        "Dentists on Ice",
        "Wrong Wedding, Right Cake",
        "Three Plumbers and a Piano",
        "The Accidental Lighthouse",
        "Goose in Charge",
        "Mind the Trombone",
        "A Fortnight of Mondays",
        "Grandma Buys a Submarine",
        "The Committee for Naps",
        "Honestly, Penguins",
    ),
}
FILMS = tuple(title for titles in _TITLES.values() for title in titles)
GENRES = tuple(_TITLES)
GENRE_OF = np.repeat(np.arange(len(GENRES)), [len(titles) for titles in _TITLES.values()])
N_USERS = 200


def load_ratings() -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Return Y, R, Y_val, R_val: generated ratings for training and for validation.

    Each has a row per film and a column per user. Y holds 1 to 5 stars where R is True, and 0
    elsewhere. A rating is the film's quality, plus its mix of three genres times the user's
    liking for each, plus noise.
    """
    rng = np.random.default_rng(0)
    shape = len(FILMS), N_USERS
    mix = np.eye(len(GENRES))[GENRE_OF] + rng.normal(0, 0.17, (len(FILMS), len(GENRES)))
    liking = rng.normal(0, 0.95, (N_USERS, len(GENRES)))
    quality = rng.uniform(2.4, 3.8, (len(FILMS), 1))
    stars = np.clip(np.round(quality + mix @ liking.T + rng.normal(0, 0.4, shape)), 1, 5)
    lot = rng.random(shape)
    R, R_val = lot < 0.32, lot > 0.92
    return stars * R, R, stars * R_val, R_val


def typical_miss(predictions: np.ndarray, Y: np.ndarray, R: np.ndarray) -> float:
    """Return the root mean squared error, in stars, over the cells where R is True."""
    return float(np.sqrt(np.mean(np.square(np.asarray(predictions - Y)[R]))))
