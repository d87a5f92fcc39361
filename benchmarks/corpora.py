"""Labelled corpora from a data folder, and their published scoring rules.

The folder holds `nab/` (the benchmark's CSV files and `windows.json`), `kpi/` and `cloud/`
(gzipped CSV files of time, value and label) and `tcpd/`
(JSON files with `values` and `annotations`).
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import ndimage


@dataclass
class Series:
    times: np.ndarray
    values: np.ndarray
    windows: list[tuple[int, int]]

    def width(self, run) -> float:
        """The median range over the span of the central 99% of the residuals, after a warm-up."""
        later = slice(len(self.values) // 7, None)
        span = np.ptp(np.nanquantile((self.values - run.expected)[later], [0.005, 0.995]))
        return np.nanmedian((run.upper - run.lower)[later]) / span if span else np.nan


def _sigmoid(position: np.ndarray) -> np.ndarray:
    return np.where(position > 3, -1.0, 2 / (1 + np.exp(5 * np.minimum(position, 3))) - 1)


class Corpus:
    """NAB's standard profile: a window pays for its earliest alert, and other alerts cost 0.11."""

    def __init__(self, series: list[Series]) -> None:
        self.series, self.possible = series, 0
        worths, owners = [], []
        for one in series:
            rows = np.arange(len(one.values))
            worth, owner = np.full(len(rows), -0.11), np.full(len(rows), -1)
            probation = min(int(0.15 * len(rows)), 750)
            for first, last in one.windows:
                worth[last:] = 0.11 * _sigmoid((rows[last:] - last) / max(last - first, 1))
            for first, last in one.windows:
                inside = rows[first : last + 1]
                worth[inside] = 1 + _sigmoid((inside - last - 1) / len(inside)) / _sigmoid(
                    np.array(-1.0)
                )
                owner[inside] = self.possible
                self.possible += 1 + (last >= probation)
            worth[:probation] = 0
            worths.append(worth)
            owners.append(owner)
        self.worth, self.owner = np.concatenate(worths), np.concatenate(owners)

    def _totals(self, rows: np.ndarray) -> np.ndarray:
        """The score after each of these alerts has been added to those before it."""
        best = pd.Series(self.worth[rows]).groupby(self.owner[rows]).cummax()
        rise = best - best.groupby(self.owner[rows]).shift(fill_value=0)
        gains = np.where(self.owner[rows] < 0, self.worth[rows], rise)
        return np.cumsum(gains) * 100 / self.possible

    def ranking(self, scores: list[np.ndarray]) -> float:
        """At the best threshold, after keeping only scores that top the last 0, 10 or 100."""
        best = 0.0
        for quiet in (0, 10, 100):
            kept = np.concatenate([_topping(np.nan_to_num(score), quiet) for score in scores])
            rows = np.argsort(-kept, kind="stable")[:20_000]
            best = max(best, self._totals(rows)[:-1][np.diff(kept[rows]) < 0].max(initial=0))
        return float(best)

    def alerts(self, flags: list[np.ndarray]) -> float:
        rows = np.flatnonzero(np.concatenate(flags))
        return float(self._totals(rows)[-1]) if len(rows) else 0.0

    def ranking_of_p_values(self, scores: list[np.ndarray]) -> float:
        """By -log10 p, or by the time between such false alarms, whichever does better."""
        intervals = [np.median(np.diff(one.times)) for one in self.series]
        by_time = [score + np.log10(step) for score, step in zip(scores, intervals, strict=True)]
        return max(self.ranking(scores), self.ranking(by_time))

    def judge(self, runs: list) -> tuple[float, float, float]:
        """The ranking, the alerts, and the upper quartile of the series' widths."""
        widths = [one.width(run) for one, run in zip(self.series, runs, strict=True)]
        return (
            self.ranking_of_p_values([run.score for run in runs]),
            self.alerts([run.alert for run in runs]),
            float(np.nanquantile(widths, 0.75, method="nearest")),
        )


def _topping(score: np.ndarray, quiet: int) -> np.ndarray:
    if not quiet:
        return score
    before = ndimage.maximum_filter1d(
        np.r_[np.inf, score[:-1]], quiet, origin=(quiet - 1) // 2, mode="nearest"
    )
    return np.where(score > before, score, 0.0)


def nab(folder: Path) -> Corpus:
    series = []
    for name, spans in json.loads((folder / "nab" / "windows.json").read_text()).items():
        table = pd.read_csv(folder / "nab" / name)
        times = table.timestamp.to_numpy(str).astype("M8[s]").astype(float)
        edges = np.array(spans, "M8[us]").astype("M8[s]").astype(float).reshape(-1, 2)
        windows = [tuple(int(np.flatnonzero(times == t)[0]) for t in pair) for pair in edges]
        series.append(Series(times, table.value.to_numpy(float), windows))
    return Corpus(series)


def _by_row(folder: Path) -> Corpus:
    """Each run of labelled rows, widened by five on both sides, is a window."""
    series = []
    for path in sorted(folder.glob("*.csv.gz")):
        stamps, values, labels = (column for _, column in pd.read_csv(path).items())
        if not pd.api.types.is_numeric_dtype(stamps):
            stamps = pd.to_datetime(stamps, utc=True).map(pd.Timestamp.timestamp)
        times, values = stamps.to_numpy(float), values.to_numpy(float)
        runs = ndimage.find_objects(ndimage.label(ndimage.binary_dilation(labels, iterations=5))[0])
        series.append(Series(times, values, [(run.start, run.stop - 1) for (run,) in runs]))
    return Corpus(series)


def labelled(folder: Path) -> dict[str, Corpus]:
    return {"NAB": nab(folder), "KPI": _by_row(folder / "kpi"), "Cloud": _by_row(folder / "cloud")}


def _hits(marked: set[int], found: set[int]) -> int:
    """Marked changes with a found one of their own within five rows."""
    free = set(found)
    for row in sorted(marked):
        free -= set(
            sorted((f for f in free if abs(f - row) <= 5), key=lambda f: (abs(f - row), f))[:1]
        )
    return len(found - free)


def _covering(marked: set[int], found: set[int], size: int) -> float:
    theirs, ours = (np.searchsorted(sorted(s), np.arange(size), "right") for s in (marked, found))
    both = pd.crosstab(theirs, ours).to_numpy()
    either = both.sum(axis=1, keepdims=True) + both.sum(axis=0) - both
    return float(both.sum(axis=1) @ (both / either).max(axis=1) / size)


def tcpd(folder: Path, detect: Callable) -> tuple[float, float]:
    """The mean cover and F1 of van den Burg and Williams (2020)."""
    scores = []
    for path in sorted((folder / "tcpd").glob("*.json")):
        case = json.loads(path.read_text())
        found = {0, *detect(np.array(case["values"], float))}
        marks = [{0, *rows} for rows in case["annotations"]]
        precision = _hits(set.union(*marks), found) / len(found)
        recall = np.mean([_hits(marked, found) / len(marked) for marked in marks])
        cover = np.mean([_covering(marked, found, len(case["values"])) for marked in marks])
        scores.append((cover, 2 / (1 / precision + 1 / recall)))
    return tuple(np.mean(scores, axis=0).tolist())
