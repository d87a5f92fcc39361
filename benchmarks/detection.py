"""Detection quality beside River's: `python -m benchmarks.detection DATA_FOLDER`."""

import sys
from pathlib import Path

import numpy as np
from river import anomaly, drift, preprocessing

import priorstream as ps
from benchmarks import corpora
from benchmarks.timing import print_header, print_row

PEERS = {
    "`GaussianScorer`": anomaly.GaussianScorer,
    "`StandardAbsoluteDeviation`": anomaly.StandardAbsoluteDeviation,
    "`HalfSpaceTrees`": lambda: preprocessing.MinMaxScaler() | anomaly.HalfSpaceTrees(seed=0),
}


def peer_scores(model: object, values: np.ndarray) -> np.ndarray:
    scores = []
    for value in values.tolist():
        if value != value:
            scores.append(0.0)
            continue
        arguments = (None, value) if model._supervised else ({"value": value},)
        scores.append(model.score_one(*arguments))
        model.learn_one(*arguments)
    return np.array(scores, float)


def differenced(values: np.ndarray) -> np.ndarray:
    """The strongest simple baseline."""
    return ps.NormalGamma().scan(np.diff(values, prepend=np.nan)).score


def adwin(values: np.ndarray) -> list[int]:
    detector = drift.ADWIN()
    return [
        row
        for row, x in enumerate(values)
        if x == x and (detector.update(x) or detector.drift_detected)
    ]


def main(folder: Path) -> None:
    labelled = corpora.labelled(folder)
    print_header("Detector", *labelled)
    ours = [
        c.judge([ps.Monitor().scan(s.values, s.times) for s in c.series]) for c in labelled.values()
    ]
    for name, scores in zip(
        ("ranking", "default alerts", "range width"), np.transpose(ours), strict=True
    ):
        print_row(f"`ps.Monitor()`, {name}", *(f"{score:.1f}" for score in scores))
    simple = (
        c.ranking_of_p_values([differenced(s.values) for s in c.series]) for c in labelled.values()
    )
    print_row("`NormalGamma().scan(np.diff(x))`", *(f"{score:.1f}" for score in simple))
    for name, make in PEERS.items():
        rankings = (
            c.ranking([peer_scores(make(), s.values) for s in c.series]) for c in labelled.values()
        )
        print_row(f"River {name}", *(f"{score:.1f}" for score in rankings))

    print_header("Detector", "TCPD cover", "TCPD F1")
    detectors = {
        "`ps.Changepoints()`": lambda values: ps.Changepoints().scan(values).changepoints,
        "River `ADWIN`": adwin,
        "no changes": lambda values: [],
    }
    for name, detect in detectors.items():
        print_row(name, *(f"{score:.3f}" for score in corpora.tcpd(folder, detect)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
