"""Constants chosen on two corpora and scored on the third: `python -m benchmarks.holdout DATA`.

Each candidate multiplies every constant of the tests by its own random factor, from a half to two.
"""

import sys
from pathlib import Path

import numpy as np

import priorstream as ps
from benchmarks import corpora
from benchmarks.timing import print_header, print_row
from priorstream.monitor.tuning import DEFAULTS, retuned

NAMES = list(DEFAULTS)[list(DEFAULTS).index("tail_start") :]
CANDIDATES = 150


def main(folder: Path) -> None:
    labelled, rng, scores = corpora.labelled(folder), np.random.default_rng(0), []
    for _ in range(CANDIDATES):
        with retuned(**{name: DEFAULTS[name] * 2 ** rng.uniform(-1, 1) for name in NAMES}):
            runs = [
                [ps.Monitor().scan(s.values, s.times) for s in c.series] for c in labelled.values()
            ]
        scores.append([c.judge(r)[:2] for c, r in zip(labelled.values(), runs, strict=True)])
    table = np.array(scores)
    print_header("Left out", "Chosen on the other two", "The median candidate")
    for left, name in enumerate(labelled):
        chosen = np.delete(table, left, axis=1).sum(axis=(1, 2)).argmax()
        pairs = table[chosen, left], np.median(table[:, left], axis=0)
        print_row(name, *("{:.0f} / {:.0f}".format(*pair) for pair in pairs))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
