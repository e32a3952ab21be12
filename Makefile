PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --disable-pip-version-check -c constraints.txt $(PIP_FLAGS)
# On Linux a plain torch is a CUDA build of several GB, which tracemedic never uses.
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu

.PHONY: run test quick snapshots lint torch

run: .venv/installed
	$(BIN)/tracemedic serve

test: .venv/installed-dev
	$(BIN)/python -m pytest

quick: .venv/installed-dev
	$(BIN)/python -m pytest -m quick -q

snapshots: .venv/installed-dev
	$(BIN)/python -m pytest tests/bot/diagnosis/test_snapshots.py --update-snapshots

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

torch:
	$(PIP) --no-deps --no-index torch 2>/dev/null || $(PIP) --no-deps --index-url $(TORCH_INDEX) torch || $(PIP) torch

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tracemedic needs Python 3.11 or later: make PYTHON=python3.11")'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(MAKE) torch
	$(PIP) -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(PIP) -e '.[dev]'
	touch $@
