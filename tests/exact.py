"""Reference tails from mpmath, by a route that shares nothing with the library's."""

import mpmath as mp

mp.mp.dps = 40


def log_beta_cdf(a, b, x, y):
    """log P(Beta(a, b) <= x), by quadrature over the logit, outwards from x."""
    a, b = mp.mpf(a), mp.mpf(b)
    if x * b > y * a:
        return mp.log1p(-mp.exp(log_beta_cdf(b, a, y, x)))
    edge = mp.log(x / y)

    def log_density(v):
        return a * v - (a + b) * mp.log1p(mp.exp(v))

    height = log_density(edge)
    reach = 1 / (a * y - b * x + mp.sqrt((a + b) * x * y))
    points = [0, *(reach * 4**k / 4 for k in range(9)), mp.inf]
    area = mp.quad(
        lambda u: mp.exp(log_density(edge - u) - height), points, method="gauss-legendre"
    )
    return height + mp.log(area) - (mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(a + b))


def log_student_outside(t, dof):
    square = mp.mpf(t) ** 2
    return log_beta_cdf(mp.mpf(dof) / 2, 0.5, dof / (dof + square), square / (dof + square))


def log_count_tail(x, n, odds, upper):
    p, q = 1 / (1 + mp.mpf(odds)), odds / (1 + mp.mpf(odds))
    if upper:
        return log_beta_cdf(x, n, q, p) if x else mp.mpf(0)
    return log_beta_cdf(n, mp.mpf(x) + 1, p, q)


def score(log_p):
    return float(-log_p / mp.log(10))
