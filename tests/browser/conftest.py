"""A page in a real Chromium."""

import pytest

from benchmarks.browser import chromium_page


@pytest.fixture
def page():
    with chromium_page() as page:
        yield page
