"""Forecast quality beside augurs' MSTL: `python -m benchmarks.forecast DATA_FOLDER`.

The folder's `series/` holds gzipped CSV files of time and value. A loss is the pinball loss at five
quantiles, over that of the naive rule that does best in hindsight.
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

import priorstream as ps
from benchmarks.timing import print_header, print_row

LEVELS = np.array([0.05, 0.25, 0.5, 0.75, 0.95])
DAY = 86_400


@dataclass
class Task:
    """A series on its regular grid, and the rows from which it is forecast."""

    times: np.ndarray
    values: np.ndarray
    interval: float
    horizon: int  # a day, or else seven days or thirteen weeks
    origins: np.ndarray

    @classmethod
    def read(cls, path: Path) -> "Task":
        series = pd.read_csv(path, index_col=0, parse_dates=True).iloc[:, 0]
        step = series.index.to_series().diff().median()
        rows = np.round((series.index - series.index[0]) / step).astype(int)
        values = series.set_axis(rows).reindex(range(rows[-1] + 1)).to_numpy(float)
        interval = step.total_seconds()
        horizon = {DAY: 7, 7 * DAY: 13}.get(interval) or round(DAY / interval)
        usable = np.flatnonzero(np.isfinite(values[:-horizon]))
        chosen = np.random.default_rng(0).permutation(usable[usable >= 0.3 * len(values)])[:200]
        times = series.index[0].timestamp() + interval * np.arange(len(values))
        return cls(times, values, interval, horizon, np.sort(chosen))

    def periods(self, *days: int) -> list[int]:
        return sorted({max(round(count * DAY / self.interval), 1) for count in days})

    def filled(self) -> np.ndarray:
        return pd.Series(self.values).ffill().bfill().to_numpy()

    def judge(self, forecasts: Iterator[np.ndarray]) -> np.ndarray:
        """The loss at the next step and over the horizon, and the 90% coverage at both."""
        truth = self.values[self.origins[:, None] + np.arange(self.horizon)]
        errors, known = truth[..., None] - np.array(list(forecasts)), np.isfinite(truth)
        losses = (errors * (LEVELS - (errors < 0))).mean(axis=2)
        covered = (errors[..., 0] >= 0) & (errors[..., -1] <= 0)
        return np.ravel([(each[:, 0].mean(), each[known].mean()) for each in (losses, covered)])


def naive(task: Task, period: int) -> Iterator[np.ndarray]:
    """The value a period earlier, with the quantiles of that rule's last thousand errors."""
    values, steps = task.filled(), np.arange(task.horizon)
    lags = period * (1 + steps // period)
    for origin in task.origins:
        rows = np.arange(max(origin - 1000, lags[-1]), origin)
        errors = {lag: np.quantile(values[rows] - values[rows - lag], LEVELS) for lag in set(lags)}
        yield values[origin + steps - lags, None] + [errors[lag] for lag in lags]


def monitor(task: Task) -> Iterator[np.ndarray]:
    model, learned = ps.Monitor(), 0
    for origin in task.origins:
        model.scan(task.values[learned:origin], task.times[learned:origin])
        yield model.forecast(task.horizon, task.times[origin : origin + task.horizon], LEVELS)
        learned = origin


def mstl(task: Task) -> Iterator[np.ndarray]:
    """Refitted at each origin on its last eight longest seasons, or 1,000 rows if that is more."""
    import augurs

    values = task.filled()
    wanted = task.periods(*((1, 7) if task.interval < DAY else (7, 364)))
    for origin in task.origins:
        periods = [period for period in wanted if 1 < period < origin / 2]
        history = values[max(origin - max(8 * max(periods, default=0), 1000), 0) : origin]
        model = augurs.MSTL.ets(periods)
        model.fit(history)
        wide, narrow = model.predict(task.horizon, 0.9), model.predict(task.horizon, 0.5)
        columns = wide.lower(), narrow.lower(), wide.point(), narrow.upper(), wide.upper()
        yield np.column_stack(columns)


def scores(task: Task, *forecasters: Callable) -> np.ndarray:
    """`Task.judge` for each forecaster, with losses relative to the best naive rule."""
    periods = [p for p in task.periods(0, 1, 7, 364) if p + task.horizon + 30 < task.origins[0]]
    best = np.min([task.judge(naive(task, period))[:2] for period in periods], axis=0)
    return np.array([task.judge(forecaster(task)) / [*best, 1, 1] for forecaster in forecasters])


def overall(table: np.ndarray) -> np.ndarray:
    """Geometric means of the losses, and plain means of the coverages."""
    return np.append(np.exp(np.log(table[..., :2]).mean(0)), table[..., 2:].mean(0), axis=-1)


def main(folder: Path) -> None:
    def show(name: str, rows: np.ndarray) -> None:
        print_row(name, *(f"{a:.2f} / {b:.2f}" for a, b in rows.reshape(-1, 2)))

    print_header("Series", "Monitor's loss", "Coverage", "MSTL's loss", "Coverage")
    table = []
    for path in sorted((folder / "series").glob("*.csv.gz")):
        table.append(scores(Task.read(path), monitor, mstl))
        show(path.name.removesuffix(".csv.gz"), table[-1])
    show("all", overall(np.array(table)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
