"""Scores against mpmath, from the centre to p = 1e-10000 and beyond."""

import math

import mpmath as mp
import pytest

import priorstream as ps
from tests import exact


def close(expected):
    return pytest.approx(float(expected), rel=1e-9, abs=1e-300)


@pytest.mark.parametrize("dof", [1, 2, 2.5, 7, 29, 30, 55, 299, 300, 5e3, 1e6, 1e9])
def test_student_tails(dof):
    student = ps.StudentT(dof)
    for t in [1e-7, 0.02, 0.7, 1.7, 2.9, 6, 11.5, 34, 37, 215, 4e3, 1e9, 1e60, 1e250]:
        outside = exact.log_student_outside(t, dof)
        assert student.logsf(t) == close(outside - mp.log(2))
        assert student.logcdf(t) == close(mp.log1p(-mp.exp(outside) / 2))


@pytest.mark.parametrize("n", [2, 3, 31, 301, 1e4 + 1, 1e9 + 1])
@pytest.mark.parametrize("t", [1e-8, 1e-3, 0.5, 3, 9, 250, 1e20])
def test_two_sided_normal_scores(n, t):
    model = ps.NormalGamma()
    model.update_many([-1.0, 1.0], w=n / 2)
    scale = mp.sqrt(mp.mpf(n + 1) / (n - 1))
    assert model.score(t) == close(exact.score(exact.log_student_outside(t / scale, n - 1)))


@pytest.mark.parametrize("rate", [0.01, 0.7, 12, 55, 140, 3e3, 1e6, 1e9])
@pytest.mark.parametrize("intervals", [1, 40, 1e6])
def test_count_scores(rate, intervals):
    model = ps.GammaPoisson(alpha=rate * intervals + 0.5, beta=intervals)
    spread = model.predictive().std()
    counts = {max(0, round(rate + z * spread)) for z in (-250, -6, -2, -0.3, 0.4, 3, 4.9, 8, 300)}
    for x in counts | {1, 2.5, 1e9 + 12345}:
        for side in ("up", "down"):
            log_p = exact.log_count_tail(
                x, model.posterior.alpha, 1 / mp.mpf(intervals), side == "up"
            )
            assert model.score(x, side) == close(exact.score(log_p)), (x, side)


@pytest.mark.parametrize("shape", [0.01, 0.5, 3, 80, 2e4])
def test_gamma_tails(shape):
    gamma = ps.Gamma(shape, 1.0)
    for z in [1e-250, 1e-5, 0.5 * shape, shape, shape + 3 * math.sqrt(shape), 30 * shape + 2e4]:
        lower = mp.gammainc(shape, 0, z, regularized=True) if z < shape else None
        upper = 1 - lower if z < shape else mp.gammainc(shape, z, mp.inf, regularized=True)
        assert gamma.logsf(z) == close(mp.log1p(-lower) if z < shape else mp.log(upper))
        assert gamma.logcdf(z) == close(mp.log(lower) if z < shape else mp.log1p(-upper))


@pytest.mark.parametrize("z", [1e-9, 0.04, 1.3, 11.2, 11.4, 36, 1e3])
def test_normal_tails(z):
    assert ps.StudentT(math.inf).logsf(z) == close(mp.log(mp.ncdf(-z)))


@pytest.mark.parametrize(
    ("n", "alpha", "beta"), [(30, 0.5, 0.5), (900, 3, 4e4), (5000, 7e3, 9e3), (6000, 0.5, 2)]
)
def test_beta_binomial_tails(n, alpha, beta):
    masses = [mp.beta(alpha, beta + n) / mp.beta(alpha, beta)]
    for k in range(n):
        masses.append(
            masses[-1] * (n - k) * (mp.mpf(alpha) + k) / ((k + 1) * (mp.mpf(beta) + n - k - 1))
        )
    counts = ps.BetaBinomialCounts(n, alpha, beta)
    for x in (0, 1, n // 10, int(0.42 * n), int(0.45 * n), n // 2, n - 1):
        below, above = mp.fsum(masses[: x + 1]), mp.fsum(masses[x + 1 :])
        assert counts.logpmf(x) == close(mp.log(masses[x]))
        assert counts.logcdf(x) == close(mp.log(below) if below < above else mp.log1p(-above)), x
        assert counts.logsf(x) == close(mp.log(above) if above < below else mp.log1p(-below)), x
