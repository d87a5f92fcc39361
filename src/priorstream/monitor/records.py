"""The values that pass between the monitor's steps. Compiled, each is a struct in `structs.pxd`.

Small ones are returned. The large ones are filled in where the caller has put them, because
Cython's copies of them would take a tenth of a step.

Past `Observation`, values are rates: x over its exposure or trials, in the stream's own unit.
"""

from __future__ import annotations

from dataclasses import dataclass

DAILY, DAY_TYPE, FINE, WEEKLY, MONTHLY, YEARLY, FOUND, CYCLES = range(8)
LONG_RUN, LOCAL, NEW_VALUE, NEW_RESIDUAL, RUN, SHIFT, SILENCE, STUCK, VIEWS = range(9)
ORDINARY, SPIKE, DROP, UNSEEN, ERRATIC, RISING, FALLING, SILENT, CHANGED, FROZEN = range(10)
ALL_SILENT = 10

REASONS = (
    "",
    "spike: far above the expected range",
    "drop: far below the expected range",
    "unseen: unlike anything in the recent past",
    "erratic: a run of unusual values",
    "rising: a little high for a long time",
    "falling: a little low for a long time",
    "silence: no events where some were expected",
    "change: the value had been constant",
    "frozen: the reading has stopped changing",
    "silence: no events on any key",
)


@dataclass
class Observation:
    x: float  # NaN if it is missing
    t: float  # epoch seconds, or NaN
    offset: float  # of the local clocks from UTC
    size: float  # the exposure, or the number of trials
    trials: bool
    empty: bool  # there were no trials


@dataclass
class Moment:
    """Where a row falls among the others, and in the calendar."""

    t: float
    offset: float
    steps: float  # whole intervals since the last row, at least 1
    elapsed: float  # the same unrounded, and negative for a late row
    row: float
    time_of_day: float  # from 0 to 1
    time_of_year: float
    day: int
    weekday: int  # 0 on Monday
    day_of_month: int  # from 0; the last is always 30
    holiday: bool


@dataclass
class Reading:
    """What one profile says of a moment."""

    slot: int
    value: float  # NaN if it has not been there yet
    effect: float  # what it adds to the others, before its weight
    doubt: float  # the share of its step from the last row that may be noise
    precedent: float  # the size of the outliers that keep coming here, or 0
    empty: float  # if its last visit had only zeros, the rows behind its mean; otherwise 0


@dataclass
class Seasonal:
    readings: list[Reading]  # one for each cycle
    total: float
    below: float  # how much less or more would be as ordinary, on a holiday
    above: float
    variance: float  # from doubtful steps
    precedent: float  # the largest
    size: float  # of all the effects together, whatever their signs
    leap: float  # the largest step of any profile since the last row
    recalled: float  # the plain mean of this time of day; infinite until known
    empty: float  # by the finest profile of the day or of the week


@dataclass
class Family:
    """How the noise depends on the mean: not at all, or as that of counts does."""

    offset: float  # added to rates, so that a mean of 0 still has some noise
    gain: float
    step: float  # between the rates that whole numbers allow; 0 for real values
    mirror: float  # the rate of a whole share, if its failures are what is rare; or 0
    bounded: bool  # below, by 0


@dataclass
class Outlook:
    mean: float
    variance: float  # beyond that of one step, in its unit


@dataclass
class Prediction:
    moment: Moment
    seasonal: Seasonal
    family: Family
    expected: float
    baseline: float  # what would be expected without the present excursion
    rest: float  # the baseline or, once the stream has settled elsewhere, that
    low: float  # every mean from `low` to `high` would be no news
    high: float
    level: float  # the baseline without its seasons
    recent: float  # how far that is from its long-run mean
    proportional: float  # what it would gain from seasons that grow with the level
    response: float  # how much of an excursion's departure shows at this point of the season
    departure: float
    wander: float  # the standard deviation of the baseline since it last saw a value
    bend: float  # the variance from a trend that may not have carried on
    least: float  # the mean to judge a silence by, if the level has faded away; otherwise 0
    usual_scale: float  # the local scale, without the last few rows
    scale: float  # the long-run root mean square residual; 0 while there has been none
    noise: float  # the same, where whole numbers have not set a floor under it
    local_scale: float  # the standard deviation of this residual
    deviate_scale: float  # and of its deviance residual
    inflation: float  # of both, by gaps and doubtful seasons
    season_of_scale: float
    unit: float  # turns a rate back into an x
    size: float  # the exposure or trials, over the usual
    ceiling: float
    slot_of_scale: int
    constant: bool  # there has never been a residual
    closed: bool  # a zero is scheduled
    settled: bool  # at a level away from the baseline
    outage: bool
    trending: bool


@dataclass
class Residual:
    """A value's distance from the nearest mean between `low` and `high`."""

    value: float
    size: float
    z: float  # over the long-run scale
    deviate: float  # as a deviance residual, over the local scale
    drift: float  # the same from the long-run level


@dataclass
class TailPrior:
    start: float  # the z past which the tail is Pareto
    index: float
    peaks: float  # what the prior is worth
    rows: float  # among which they came


@dataclass
class Evidence:
    """One view's opinion of one row."""

    surprise: float  # -log of its p-value
    size: float  # of the change that it saw, with its sign
    reason: int


@dataclass
class Range:
    lower: float
    upper: float


@dataclass
class Finding:
    """An `Assessment` before it becomes a Python object."""

    surprise: float
    expected: float
    lower: float
    upper: float
    incident: float
    reason: int
    alert: bool


@dataclass
class Verdict:
    """All that assessing a row has found, which learning it needs again."""

    prediction: Prediction
    residual: Residual
    evidence: list[Evidence]  # one for each view
    single: Evidence  # the strongest against this value by itself
    strongest: float  # of all the surprises
    finding: Finding


@dataclass
class Caution:
    """What the views have to tell the forecaster about a row."""

    alarming: bool
    disturbed: bool  # a row has alarmed lately
    suspect: bool  # a streak is under way that may yet alarm
    silent: bool
    shift: float  # the size of a small shift that has been found


@dataclass
class Lesson:
    """What the seasons may learn from a row."""

    value: float
    winsorised: float
    outlier: float  # its distance from the baseline, if that is news or was expected to be
    age: float  # of the excursion, in rows
    teaches: bool
