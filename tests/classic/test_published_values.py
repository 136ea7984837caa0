"""Every value in $CLASSIC/values.json, reproduced from the files in $CLASSIC/data.

Those files belong to the original course, and cannot be shipped with this one.
"""

import json
import os
from pathlib import Path

import numpy as np
import pytest

from tests.classic import recipes

pytestmark = pytest.mark.classic

CLASSIC = Path(os.environ.get("CLASSIC", "classic"))
LISTED = CLASSIC / "values.json"
VALUES = json.loads(LISTED.read_bytes()) if LISTED.exists() else []


def test_the_values_are_there():
    assert VALUES, f"There is no {LISTED}. Run: make test-classic CLASSIC=that/folder"


@pytest.mark.parametrize("value", VALUES, ids=[value["id"] for value in VALUES])
def test_a_published_value(value):
    wanted = value["recomputed" if value["status"] == "proxy data" else "published"]
    result = getattr(recipes, value["id"])(CLASSIC / "data")
    for route in result if isinstance(result, tuple) else [result]:
        np.testing.assert_allclose(route, wanted, rtol=0, atol=value["tolerance"])
