"""The monitor's constants, each with its reason. None has a unit.

Surprises and margins are natural logarithms of 1 / probability. `benchmarks/ablation.py` halves
and doubles each constant.
"""

from __future__ import annotations

DEFAULTS = {
    # The forecast.
    "memory": 3000.0,  # values behind the level and the spread: long, so that drift stands out
    "cycles": 8.0,  # days or weeks behind a seasonal shape: its noise adds 3% to the spread
    "patience": 8.0,  # odd values in a row that make a lasting shift
    # Spikes.
    "peaks": 28.0,  # largest misses kept on each side: a tail's slope to within a fifth
    "heavy": 0.36,  # the mean log excess from which a tail is taken as fully Pareto
    "spike_margin": 1.4,  # pays for two sides, and leaves half of the false alarms to other views
    # Patterns.
    "novelty_memory": 4000.0,  # a value is familiar for one to two times this many rows
    "value_weight": 0.1,  # three kinds of novelty, weighted by how much of the usual
    "step_weight": 0.15,  # variation each has taken out: none, the level,
    "sharpness_weight": 0.5,  # or the whole forecast
    "jump_weight": 0.18,  # a sharp jump counts for a little even if it has happened before
    "burst_weight": 1.7,  # large misses in quick succession are what noise rarely gives
    "pattern_offset": 9.0,  # set so that heavy-tailed noise keeps the promised false-alarm rate
    "rest": 10.0,  # rows for which the pattern view stays tired after speaking up
    # Drift and silence.
    "drift_memory": 50.0,  # values in the running mean: finds half a standard deviation
    "drift_margin": 3.5,  # its false alarms come in runs, so it gets a thirtieth of them
    "silence_margin": 2.0,  # likewise, a seventh
    # Incidents.
    "calm": 10.0,  # ordinary rows in a row that end an incident
    "worse": 4.0,  # how many times further out a value must be to alert again within one
}


class Tuning:
    """The constants as C fields."""

    memory: float
    cycles: float
    patience: float
    peaks: float
    heavy: float
    spike_margin: float
    novelty_memory: float
    value_weight: float
    step_weight: float
    sharpness_weight: float
    jump_weight: float
    burst_weight: float
    pattern_offset: float
    rest: float
    drift_memory: float
    drift_margin: float
    silence_margin: float
    calm: float
    worse: float

    def __init__(self, **changes: float) -> None:
        for name, value in (DEFAULTS | changes).items():
            setattr(self, name, value)
