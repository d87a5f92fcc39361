import numpy as np
import pytest
from scipy import integrate, stats

import priorstream as ps

LEVELS = [0.05, 0.25, 0.5, 0.75, 0.95]


def test_with_students_own_quantiles_it_is_students():
    student, at = stats.t(10, 3, 2), np.linspace(-30, 30, 41)
    warped = ps.WarpedT(student.ppf(LEVELS))
    for name in ("pdf", "cdf", "sf"):
        assert getattr(warped, name)(at) == pytest.approx(getattr(student, name)(at), rel=1e-8)
    assert (warped.mean(), warped.var(), warped.mode()) == pytest.approx((3, 5, 3), rel=1e-6)


def test_a_skewed_one_has_its_quantiles_and_moments():
    knots = [8, 12, 15, 20, 35]
    warped = ps.WarpedT(knots)
    assert warped.ppf(LEVELS) == pytest.approx(knots)
    moment = integrate.quad(lambda x: x * warped.pdf(x), -500, 2000, points=knots, limit=200)[0]
    assert warped.mean() == pytest.approx(moment, rel=1e-5)


def test_rounded_and_bounded_its_masses_add_up():
    warped, at = ps.WarpedT([-1, 2, 4, 7, 12], 0, 10, discrete=True), np.arange(11)
    assert np.cumsum(warped.pmf(at)) == pytest.approx(warped.cdf(at))
    assert (warped.cdf(-1), warped.cdf(10), warped.pmf(2.5)) == (0, 1, 0)
    assert warped.mean() == pytest.approx(at @ warped.pmf(at), rel=1e-3)
    assert warped.ppf(warped.cdf(at[:-1])).tolist() == at[:-1].tolist()
