# Needs Python 3.11 or later. To choose one: make PYTHON=python3.13 demo
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test test-lowest lint docs dev

demo: $(VENV)/.installed
	@$(BIN)/pnlg demo

test: dev
	$(BIN)/python -m pytest -n auto --dist loadfile

# The tests, with each dependency at the least version that pyproject.toml allows.
test-lowest:
	mkdir -p $(VENV)-lowest
	grep -oE '"[[:alnum:]-]+>=[0-9.]+' pyproject.toml | sed 's/"//; s/>=/==/' | grep -v hatchling >$(VENV)-lowest/pins
	PIP_CONSTRAINT=$(VENV)-lowest/pins $(MAKE) test VENV=$(VENV)-lowest

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pnlg check

docs: dev
	$(BIN)/python docs/cli_reference.py
	$(BIN)/python docs/game_schema.py
	$(BIN)/python docs/ontology_reference.py

dev: $(VENV)/.installed-dev

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: set PYTHON")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q perspective_nlg
	@touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev,news,train]'
	@$(BIN)/python -m compileall -q perspective_nlg
	@touch $@ $(VENV)/.installed
