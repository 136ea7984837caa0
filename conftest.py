"""Settings for pytest and nbval, whichever folder they are pointed at."""


def pytest_collectstart(collector):
    # A figure's <img> tag repeats its PNG, which nbval rightly leaves out of the comparison.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
