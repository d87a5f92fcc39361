import matplotlib
import numpy as np
import pytest

import priorstream as ps

matplotlib.use("Agg")


def test_a_run_marks_its_alerts():
    run = ps.Monitor().scan(np.append(np.random.default_rng(0).normal(size=500), 30))
    assert run.plot().lines[-1].get_xydata().tolist() == [[500, 30]]


def test_the_risk_curves():
    bayes, likelihood = ps.risk(ps.GammaPoisson(4, 2), [1, 3], 6).plot().lines
    assert (bayes.get_ydata()[1], likelihood.get_ydata()[1]) == (0.34375, 0.5)


def test_prior_against_posterior():
    model = ps.NormalGamma()
    model.update_many([1, 2, 4])
    assert [text.get_text() for text in model.plot().get_legend().get_texts()] == [
        "prior: improper",
        "posterior",
    ]


def test_segments_are_drawn_at_their_means():
    values = np.random.default_rng(0).normal(np.repeat([0, 9], 100))
    top, _ = ps.Changepoints().scan(values).plot()
    assert top.lines[2].get_ydata() == pytest.approx([values[100:].mean()] * 2)
