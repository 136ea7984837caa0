"""Week 7's small data sets: two species of penguin, generated moons and made-up messages."""

import numpy as np

from course_utils.data import load_penguins
from course_utils.explorers.shapes import half_circles

SPECIES = ("Adelie", "Gentoo")
PENGUIN_AXES = {"xlabel": "flipper length (scaled)", "ylabel": "bill depth (scaled)"}

_SPAM = (
    "WINNER! Claim your free prize today.",
    "You have won cash. Click here to claim it now!",
    "Cheap watches, free delivery. This offer ends today!",
    "Urgent: your account is locked. Click to confirm your password.",
    "Earn cash from home, with no work. Click now.",
    "Last chance!!! Your prize is waiting, so claim it.",
    "A special offer for you: cheap loans, cash in minutes.",
    "Free, free, FREE! Click for your holiday.",
    "Urgent reply needed: we owe you $9,000 in cash.",
    "Thanks for being a loyal customer. Claim your gift.",
    "Our lottery has picked you. Send a small fee for the prize.",
    "One-time offer: lose weight by tomorrow. Order now!",
)
_WANTED = (
    "Are you free for lunch tomorrow?",
    "The meeting has moved to room 4. Bring your notes.",
    "Thanks for the notes, they were a great help.",
    "I have attached the report. Can we discuss it today?",
    "Urgent: the report is due before the meeting.",
    "Lunch is on me if you bring the projector.",
    "Your sister won a prize at school! Dinner tomorrow?",
    "Thanks for the offer, but I will take the train.",
    "I am leaving now, and should be home by six.",
    "The cafe only takes cash, so bring some for lunch.",
    "Could you read my report and send me your notes?",
    "No meeting today. Enjoy the sunshine.",
)


def two_species() -> tuple[np.ndarray, np.ndarray]:
    """Return scaled flipper length and bill depth, (60, 2), and y: 0 for Adelie, 1 for Gentoo."""
    X, species = load_penguins("flipper_length", "bill_depth")
    rows = np.flatnonzero(species != 1)[:60]
    X = X[rows]
    return (X - X.mean(axis=0)) / X.std(axis=0), species[rows] // 2


def moons(m: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Generate two noisy, interlocking half circles: X, (m, 2), and y. X needs no scaling."""
    y = (np.arange(m) % 9 < 4).astype(int)
    return half_circles(y, np.random.default_rng(seed), (1.3, 1.9), (0.3, 0.4)), y


def sample_messages() -> tuple[list[str], np.ndarray]:
    """Return 24 messages made up for this course, and their labels: 1 for spam."""
    return [*_SPAM, *_WANTED], np.repeat([1, 0], [len(_SPAM), len(_WANTED)])
