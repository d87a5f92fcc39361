"""Every example in the README, the docs and the docstrings."""

import ast
import doctest
import inspect
import re
import shlex
import subprocess
import sys
from pathlib import Path

import matplotlib
import numpy as np
import pytest

import priorstream as ps
import priorstream.river as psr

matplotlib.use("Agg")
ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
DOCSTRINGS = {
    f"{path.stem}.{node.name}": text
    for path in sorted(ROOT.glob("src/**/*.py"))
    for node in ast.walk(ast.parse(path.read_text()))
    if isinstance(node, ast.ClassDef | ast.FunctionDef)
    and ">>>" in (text := ast.get_docstring(node) or "")
}


def failures(text, name, names):
    examples = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    return doctest.DocTestRunner().run(examples).failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text()
    Path("log.csv").write_text(
        "ts,service\n" + "".join(f"{1700000000 + t},a\n" for t in range(999))
    )
    assert failures(text, page.name, {}) == 0
    for command in re.findall(
        r"^(?:\$ )?(priorstream (?:demo|watch|changes).*)", text, re.MULTILINE
    ):
        subprocess.run([sys.executable, "-m", *shlex.split(command, comments=True)], check=True)
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists()


@pytest.mark.parametrize("name", DOCSTRINGS)
def test_a_docstring(name):
    assert failures(DOCSTRINGS[name], name, {"np": np, "ps": ps, "psr": psr}) == 0


def test_compiled_classes_show_their_signatures_and_docstrings():
    assert "half_life" in inspect.signature(ps.GammaPoisson).parameters
    assert "exposure" in inspect.signature(ps.Monitor.update).parameters
    assert "Student-t" in ps.NormalGamma.__doc__
    assert Path(ps.__file__).with_name("py.typed").exists()
    assert Path(ps.__file__).with_name("models").joinpath("base.py").exists()
