"""Random sequences of verbs against exact fractions, awkward arrays, and threads."""

import math
import threading
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import priorstream as ps

YEAR = 365 * 86400
weights = st.sampled_from([0, 0.25, 1, 1, 3])
digits = st.integers(-(10**6), 10**6)


class Verbs(RuleBasedStateMachine):
    """The model must always equal the exact statistics of the rows that it should remember."""

    @initialize(
        exponent=st.integers(-300, 290),
        offset=st.sampled_from([0, 10**9]),
        window=st.sampled_from([None, None, 4, "1h"]),
    )
    def begin(self, exponent, offset, window):
        self.unit, self.offset, self.window = 10.0**exponent, offset, window
        self.model, self.rows, self.clock, self.reverted = (
            ps.NormalGamma(window=window),
            [],
            0,
            False,
        )

    def row(self, digit, w, gap):
        self.clock += gap
        row = ((self.offset + digit) * self.unit, w, self.clock)
        self.rows += [row] * (w > 0)
        return row

    @rule(digit=digits, w=weights, gap=st.sampled_from([0, 1000, YEAR]))
    def update(self, digit, w, gap):
        self.model.update(*self.row(digit, w, gap))

    @rule(batch=st.lists(digits, max_size=20))
    def update_many(self, batch):
        values = [self.row(digit, 1, 0)[0] for digit in batch]
        self.model.update_many(values, t=self.clock if self.window else None)

    @rule(batch=st.lists(st.tuples(digits, weights), max_size=5))
    def merge(self, batch):
        other = self.model.fresh()
        for digit, w in batch:
            other.update(*self.row(digit, w, 10))
        self.model.merge(other)

    @precondition(lambda self: self.rows and not self.window)
    @rule(data=st.data())
    def revert(self, data):
        position = data.draw(st.integers(0, len(self.rows) - 1))
        try:
            self.model.revert(*self.rows[position])
        except ValueError:
            return  # it may refuse, as long as it stays right
        self.reverted = True
        del self.rows[position]

    @rule()
    def save_and_load(self):
        self.model = ps.loads(ps.dumps(self.model))

    @invariant()
    def is_exact(self):
        rows = (
            self.rows[-4:]
            if self.window == 4
            else [r for r in self.rows if not self.window or r[2] > self.clock - 3600]
        )
        n = sum(Fraction(w) for _, w, _ in rows)
        assert self.model.n == n
        if n > 1:
            mean = sum(Fraction(w) * Fraction(x) for x, w, _ in rows) / n
            squares = sum(Fraction(w) * (Fraction(x) - mean) ** 2 for x, w, _ in rows)
            scale = math.sqrt(squares / Fraction(self.unit) ** 2 * (n + 1) / (n * (n - 1)))
            predictive = self.model.predictive()
            assert predictive.loc / self.unit == pytest.approx(
                float(mean) / self.unit, rel=1e-14, abs=1e-7
            )
            assert predictive.scale / self.unit == pytest.approx(
                scale, rel=1e-5 if self.reverted else 1e-11
            )


TestVerbs = Verbs.TestCase


@pytest.mark.parametrize("dtype", [*np.typecodes["AllInteger"], *np.typecodes["Float"], "?", "O"])
def test_every_real_dtype_in_a_read_only_strided_array(dtype):
    values = np.array([1, 9, 0, 9, 1], dtype)[::2]
    values.flags.writeable = False
    batch, single = ps.BetaBinomial(), ps.BetaBinomial()
    batch.update_many(values, w=values)
    for value in values:
        single.update(value, w=value)
    assert batch.posterior == single.posterior == ps.Beta(2.5, 0.5)


@pytest.mark.parametrize("dtype", ["D", "U1", "S1", "M8[s]", "m8[s]", "V8"])
def test_other_dtypes_are_refused(dtype):
    with pytest.raises(TypeError, match="must be a number"):
        ps.NormalGamma().update_many(np.zeros(3, dtype))


@pytest.mark.parametrize(
    "model",
    [ps.NormalGamma(), ps.LogNormal(), ps.GammaExponential(), ps.UniformPareto(), ps.Monitor()],
)
def test_scores_stay_finite_from_1e_300_to_1e300(model):
    values = 10.0 ** np.random.default_rng(0).choice(
        [-300, -100, 0, 100, 300], 500, p=[0.9, 0.04, 0.03, 0.02, 0.01]
    )
    assert np.isfinite(model.fresh().scan(values).score).all()


@pytest.mark.parametrize(
    "shared",
    [
        ps.NormalGamma(),
        ps.NormalGamma(window=50),
        ps.OverdispersedPoisson(),
        ps.OpenCategorical(),
        ps.NormalInverseWishart(2),
        ps.Monitor(),
        ps.Changepoints(),
    ],
    ids=lambda shared: type(shared).__name__,
)
def test_sharing_an_object_between_threads_cannot_crash(shared):
    finished = []

    def hammer(seed):
        rng = np.random.default_rng(seed)
        for _ in range(60):
            size = rng.integers(1, 500)
            try:
                shared.scan(rng.poisson(9, (size, 2) if hasattr(shared, "names") else size))
                ps.dumps(shared)
            except (ValueError, LookupError, RuntimeError):
                continue
        finished.append(seed)

    threads = [threading.Thread(target=hammer, args=[seed]) for seed in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(finished) == [0, 1, 2, 3]
