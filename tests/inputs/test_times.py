from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import polars as pl
import pytest

from priorstream.inputs.times import duration, many_seconds, seconds, spelled

BERLIN = ZoneInfo("Europe/Berlin")
NAIVE, AWARE = datetime(2024, 7, 1), datetime(2024, 7, 1, tzinfo=UTC)
EPOCH = 1719792000


@pytest.mark.parametrize(
    "t", [NAIVE, date(2024, 7, 1), np.datetime64("2024-07-01"), pd.Timestamp(NAIVE)]
)
def test_naive_times_are_local(t):
    assert (seconds(t), seconds(t, local=BERLIN)) == (EPOCH, EPOCH - 7200)


@pytest.mark.parametrize("container", [list, pd.Series, pl.Series, pd.DatetimeIndex])
def test_columns_of_times(container):
    assert many_seconds(container([NAIVE]), local=BERLIN).tolist() == [EPOCH - 7200]
    assert many_seconds(container([AWARE.astimezone(BERLIN)]), local=BERLIN).tolist() == [EPOCH]


@pytest.mark.parametrize(
    "times", [[0, None], [0, np.nan], [0, 1e18], np.array([0, "NaT"], "M8[s]")]
)
def test_a_bad_time_is_named_by_row(times):
    with pytest.raises(ValueError, match="row 1"):
        many_seconds(times)


@pytest.mark.parametrize(
    ("value", "length"),
    [
        ("90s", 90),
        ("1.5h", 5400),
        ("2 weeks", 1209600),
        ("day", 86400),
        (timedelta(milliseconds=1), 0.001),
    ],
)
def test_durations(value, length):
    assert duration(value, "d") == duration(spelled(float(length)), "d") == length


@pytest.mark.parametrize("value", ["1M", "0s", "5", timedelta(-1)])
def test_unclear_durations_are_refused(value):
    with pytest.raises(ValueError, match="positive duration"):
        duration(value, "d")
