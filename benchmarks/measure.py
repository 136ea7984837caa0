"""Timing and table printing, shared by every benchmark."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """Return the median wall time of `work`."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def duration(time_taken: float) -> str:
    return f"{time_taken * 1000:.3g} ms" if time_taken < 0.9995 else f"{time_taken:.2f} s"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it has been measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
