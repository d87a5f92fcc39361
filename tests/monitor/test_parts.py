import json

import pytest

import priorstream as ps
from tests.monitor.tools import cycle, times, trained
from tests.state.fuzz import signed


@pytest.fixture
def monitor(rng):
    return trained(rng.poisson(50 + 40 * cycle(times(3000))))


def test_the_order_of_saved_fields_means_nothing(monitor):
    backwards = json.loads(ps.dumps(monitor), object_pairs_hook=lambda pairs: dict(pairs[::-1]))
    assert ps.dumps(ps.loads(signed(backwards["content"]))) == ps.dumps(monitor)


def test_an_unknown_field_is_refused(monitor):
    content = json.loads(ps.dumps(monitor).replace('"variance"', '"varianse"'))["content"]
    with pytest.raises(ValueError, match="no field 'varianse'"):
        ps.loads(signed(content))
