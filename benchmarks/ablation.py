"""The worth of the monitor's views and constants: `python -m benchmarks.ablation DATA_FOLDER`."""

import math
import sys
from pathlib import Path

import priorstream as ps
from benchmarks import corpora
from benchmarks.timing import print_header, print_row
from priorstream.monitor.tuning import DEFAULTS

WITHOUT = {
    "nothing": {},
    "the spike view": {"spike_margin": 1000},
    "the pattern view": {"pattern_offset": -1000},
    "its novelty of values": {"value_weight": 0},
    "its novelty of steps": {"step_weight": 0},
    "its novelty of misses": {"sharpness_weight": 0},
    "its jumps": {"jump_weight": 0},
    "its bursts": {"burst_weight": 0},
    "the drift view": {"drift_margin": 1e300},
    "the silence view": {"silence_margin": 1e300},
}


def scaled(name: str, factor: float) -> float:
    """Margins and the offset are logarithms, so it is their probability that is scaled."""
    logarithm = name.endswith(("margin", "offset"))
    return DEFAULTS[name] + math.log(factor) if logarithm else DEFAULTS[name] * factor


def main(folder: Path) -> None:
    both = corpora.nab(folder), corpora.kpi(folder)

    def scores(timed: bool = True, **changes: float) -> list[str]:
        monitor = ps.Monitor()
        runs = (
            [monitor._tuned(**changes).scan(s.values, s.times if timed else None) for s in c.series]
            for c in both
        )
        return [
            "{:.1f} / {:.1f}".format(*corpus.judge(own))
            for corpus, own in zip(both, runs, strict=True)
        ]

    print_header("Without", "NAB ranking / alerts", "KPI ranking / alerts")
    for name, changes in WITHOUT.items():
        print_row(name, *scores(**changes))
    print_row("seasons", *scores(timed=False))
    print_header("Constant", "Halved: NAB", "KPI", "Doubled: NAB", "KPI")
    for name in DEFAULTS:
        print_row(
            f"`{name}`", *scores(**{name: scaled(name, 0.5)}), *scores(**{name: scaled(name, 2)})
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
