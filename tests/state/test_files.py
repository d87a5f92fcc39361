import json
import os
import subprocess
import sys
from datetime import UTC, date, datetime
from pathlib import Path

import numpy as np
import pytest

import priorstream as ps
import priorstream.river as psr
from priorstream.state.saved import Saved
from tests.models.test_family import POISSON
from tests.state.fuzz import signed
from tests.state.specimens import COUNTS, exercise, specimens

# Each line was written by the release that introduced its version. Never edit or remove one.
FIXTURES = [
    json.loads(line)
    for path in sorted(Path(__file__).parent.glob("version-*.jsonl"))
    for line in path.read_text().splitlines()
]
HOLD_MONITORS = ("Monitor", "Watcher", "Checkpoint")
TEXT = ps.dumps(ps.GammaPoisson(4, 2))


@pytest.mark.parametrize("fixture", FIXTURES, ids=[fixture["name"] for fixture in FIXTURES])
def test_released_states_still_load_and_go_on(fixture):
    loaded = ps.loads(json.dumps(fixture["saved"]), **POISSON)
    if isinstance(loaded, psr.Forecaster):  # at the level that its stream had moved to
        assert loaded.forecast(1)[0] == pytest.approx(np.mean(COUNTS[-6:]), rel=0.3)
    found = exercise(loaded)
    if fixture["saved"]["version"] == 1 and isinstance(loaded, psr.Forecaster):
        assert min(COUNTS) <= min(found) <= max(found) <= 1.2 * max(COUNTS)
    elif fixture["saved"]["version"] == 1 and fixture["name"] in HOLD_MONITORS:
        # The model differs, so only the first forecast can agree; see test_migrations.py too.
        assert found[0] == pytest.approx(fixture["next"][0], rel=0.3)
    else:
        assert found == pytest.approx(fixture["next"], rel=1e-9, nan_ok=True)


def test_every_class_has_a_fixture():
    saved = {fixture["saved"]["content"]["$object"][0] for fixture in FIXTURES}
    public = {
        prefix + name
        for prefix, module in (("", ps), ("river.", psr))
        for name in module.__all__
        if isinstance(kind := getattr(module, name), type) and issubclass(kind, Saved)
    }
    assert public - saved == {"Distribution", "Model"}  # the abstract ones


@pytest.mark.parametrize("name", specimens())
def test_a_restored_object_goes_on_exactly(name):
    original = specimens()[name]
    restored = ps.loads(ps.dumps(original), **POISSON)
    exactly = 1e-12 if isinstance(original, ps.Distribution) else 0
    assert exercise(restored) == pytest.approx(exercise(original), rel=exactly, abs=0, nan_ok=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT[:-20], "cut short"),
        (TEXT.replace("4.0", "5.0"), "checksum"),
        (TEXT.replace('"version":2', '"version":3'), "upgrade"),
        ("[" * 100_000, "nested too deeply"),
        ('{"weights": []}', "not a state saved by priorstream"),
        (b"\x80\x04\x95", "not JSON"),
        (signed({"$object": ["os.system", {}, None]}), "not one of priorstream's classes"),
        (signed({"$object": ["load", {"path": "x"}, None]}), "not one of priorstream's classes"),
        (signed({"$object": ["Model", {}, None]}), "not one of priorstream's classes"),
    ],
)
def test_a_bad_file_names_its_cause(text, message):
    with pytest.raises(ValueError, match=message):
        ps.loads(text)


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "vast").open("wb") as file:
        file.truncate(5 * 2**30)
    with pytest.raises(ValueError, match="at most"):
        ps.load(tmp_path / "vast")


def test_a_failed_save_leaves_the_old_file(tmp_path):
    model = psr.Regressor(by="k")
    keys = [1, "1", 1.5, None, (1, "a"), b"x", date(2024, 1, 1), datetime(2024, 1, 1, tzinfo=UTC)]
    for value, key in enumerate(keys):
        model.learn_one({"k": key}, value)
    ps.save(model, tmp_path / "model")
    model.learn_one({"k": frozenset()}, 1)
    with pytest.raises(TypeError, match="cannot save frozenset"):
        ps.save(model, tmp_path / "model")
    restored = ps.load(tmp_path / "model")
    assert [restored.model_for({"k": key}).posterior.mu for key in keys] == list(range(8))
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_damaged_states_neither_crash_nor_hang():
    root = Path(__file__).parents[2]
    command = [
        sys.executable,
        "-m",
        "tests.state.fuzz",
        "3000",
        *["--no-memory-cap"] * ("ASAN_OPTIONS" in os.environ),
    ]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
