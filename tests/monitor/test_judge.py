import numpy as np
import pytest

import priorstream as ps


@pytest.mark.parametrize("share", [0.005, 0.02, 0.1])
def test_lone_zeros_among_large_counts_become_normal(share):
    rng = np.random.default_rng(1)
    counts = rng.poisson(50, 30_000) * (rng.random(30_000) > share)
    assert ps.Monitor().scan(counts).alert.sum() <= 5


@pytest.mark.parametrize("rows", [8, 30, 100])
def test_the_end_of_an_unwatched_dip_is_no_spike(rows):
    values = np.random.default_rng(1).normal(1000, 30, 4300)
    values[4000 : 4000 + rows] -= 600
    assert not ps.Monitor(side="up").scan(values).alert[4000:].any()


@pytest.mark.parametrize("period", [2, 4])
def test_a_short_season_is_not_taken_for_rounding(period):
    values = 200 - 60 * np.cos(np.arange(3200) * 2 * np.pi / period)
    values += np.random.default_rng(1).normal(0, 5, 3200)
    values[-1] += 75
    assert ps.Monitor(period=period).scan(values).alert[-1]
