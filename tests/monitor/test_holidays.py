from datetime import date, datetime

import holidays
import numpy as np
import pandas as pd
import pytest

import priorstream as ps

DATES = ["1965-12-25", "2026-07-14"]


@pytest.mark.parametrize(
    "dates",
    [
        DATES,
        iter(DATES),
        {date(1965, 12, 25), datetime(2026, 7, 14, 9)},
        dict.fromkeys(map(date.fromisoformat, DATES), "a name"),
        np.array(DATES, "datetime64[ns]"),
        pd.Series(pd.to_datetime(DATES)),
    ],
    ids=lambda dates: type(dates).__name__,
)
def test_any_container_of_dates_will_do(dates):
    kept = ps.Monitor(holidays=dates).holidays
    assert [day in kept for day in [*DATES, "2026-07-13", "1900-01-01"]] == [True] * 2 + [False] * 2


def test_a_calendar_of_rules_is_saved_with_its_future():
    saved = ps.dumps(ps.Monitor(holidays=holidays.country_holidays("FR")))
    assert [day in ps.loads(saved).holidays for day in ("2061-07-14", "2061-07-15")] == [
        True,
        False,
    ]
    assert len(saved) < 3000
