"""The monitor's false alarms on stationary streams, and its power against a very rare value."""

import numpy as np

import priorstream as ps
from benchmarks.streams import BURSTY, KINDS, Kind

LEVELS = (1e-2, 1e-3, 1e-4)
HEAVY = ("Student t3", "Pareto 2.5", "AR 0.8, t4")  # whose promise is twice the level


def false_alarms(kind: Kind, streams: int, size: int) -> np.ndarray:
    """The share of values at or below each level, from each stream's first value on."""
    draws = (kind.draw(seed, size) for seed in range(1000, 1000 + streams))
    p_values = np.concatenate([ps.Monitor().scan(*draw).p_value for draw in draws])
    return np.array([np.mean(p_values <= level) for level in LEVELS])


def power(kind: Kind, streams: int) -> float:
    """How often a value with a tail probability of 1e-12 is flagged after 3,000 others."""
    draws = (kind.draw(seed, 3001, last_tail=1e-12) for seed in range(5000, 5000 + streams))
    return float(np.mean([ps.Monitor().scan(*draw).alert[-1] for draw in draws]))


if __name__ == "__main__":
    print("| Stream | 1e-2 | 1e-3 | 1e-4 | Power |\n| --- | --- | --- | --- | --- |")
    for name, kind in (KINDS | BURSTY).items():
        ratios = false_alarms(kind, streams=100, size=10_000) / LEVELS
        found = f"{power(kind, streams=200):.2f}" if name in KINDS else ""
        print(f"| {name} | {' | '.join(f'{ratio:.2f}' for ratio in ratios)} | {found} |")
