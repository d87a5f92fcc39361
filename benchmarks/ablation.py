"""The worth of the monitor's views and constants: `python -m benchmarks.ablation DATA_FOLDER`."""

import sys
from pathlib import Path

import priorstream as ps
from benchmarks import corpora
from benchmarks.timing import print_header, print_row
from priorstream.monitor import records
from priorstream.monitor.tuning import DEFAULTS, retuned

VIEWS = {
    "one large residual, in the long run": records.LONG_RUN,
    "one large residual, locally": records.LOCAL,
    "a new value": records.NEW_VALUE,
    "a new residual": records.NEW_RESIDUAL,
    "a run": records.RUN,
    "a small shift": records.SHIFT,
    "silence": records.SILENCE,
    "a frozen reading": records.STUCK,
}


def main(folder: Path) -> None:
    labelled = corpora.labelled(folder)

    def scores(**changes: object) -> list[str]:
        with retuned(**changes):
            runs = [
                [ps.Monitor().scan(s.values, s.times) for s in c.series] for c in labelled.values()
            ]
        return [
            "{:.0f} / {:.0f}".format(*c.judge(r)[:2])
            for c, r in zip(labelled.values(), runs, strict=True)
        ]

    print_header("Without the test of", *labelled)
    print_row("nothing", *scores())
    for name, view in VIEWS.items():
        print_row(name, *scores(muted=[view]))
    print_header(
        "Constant", *(f"{change}: {name}" for change in ("Halved", "Doubled") for name in labelled)
    )
    for name, value in DEFAULTS.items():
        print_row(f"`{name}`", *scores(**{name: value / 2}), *scores(**{name: value * 2}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
