"""Side-by-side timing."""

import gc
import math
import time
from collections.abc import Callable


def best_times(*jobs: Callable[[], object], seconds: float = 0.6) -> list[float]:
    """Each job's least time. They take turns, so that a busy moment hurts them alike."""
    best, deadline, rounds = [math.inf] * len(jobs), time.perf_counter() + seconds, 0
    gc.collect()
    while rounds < 3 or time.perf_counter() < deadline:
        for position, job in enumerate(jobs):
            started = time.perf_counter()
            job()
            best[position] = min(best[position], time.perf_counter() - started)
        rounds += 1
    return best


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_header(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def nanoseconds(seconds: float) -> str:
    return f"{seconds * 1e9:.2g}" if seconds < 1e-8 else f"{seconds * 1e9:,.0f}"
