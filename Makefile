# Every target sets up what it needs, in .venv. It takes Python 3.11 or later and a C compiler.
PYTHON ?= python3
BIN := .venv/bin
COMPILED := $(shell find src -name '*.pxd')
SOURCES := $(COMPILED) $(wildcard $(COMPILED:.pxd=.py))

.PHONY: demo test lint test-spark test-sanitized test-installs fuzz bench clean

demo: .venv/built
	$(BIN)/priorstream demo

test: .venv/built .venv/group-test
	$(BIN)/pytest

lint: .venv/built .venv/group-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-spark: .venv/built .venv/group-test .venv/group-spark
	command -v java || { apt-get update && apt-get install -y default-jre-headless; }
	$(BIN)/pytest tests/spark/test_spark.py

test-sanitized: .venv/built .venv/group-test
	.ci/sanitized

test-installs:
	.ci/installs

fuzz: .venv/built .venv/group-test
	$(BIN)/python -m tests.state.fuzz 100000

bench: .venv/built .venv/group-test .venv/group-bench
	$(BIN)/python -m benchmarks.speed

clean:
	rm -rf .venv build dist src/*.egg-info
	find src -name '*.so' -delete

.venv/ready:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet 'pip>=25.1'
	touch $@

.venv/group-%: pyproject.toml .venv/ready
	$(BIN)/pip install --quiet --group $*
	touch $@

.venv/installed: pyproject.toml .venv/group-build
	$(BIN)/pip install --quiet --no-build-isolation --editable .
	touch $@

.venv/built: .venv/installed setup.py $(SOURCES)
	$(BIN)/python setup.py --quiet build_ext --inplace
	touch $@

.PRECIOUS: .venv/group-%
