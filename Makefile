PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
COMPILE := $(BIN)/python -m compileall -q library domain services cli migrations
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal

.PHONY: demo test quick check bench docs surface screenshots

demo: .venv/.installed
	@$(BIN)/decklog demo --home .demo --fresh

test: .venv/.installed-dev
	$(PYTEST)

quick: .venv/.installed-dev
	$(PYTEST) tests/domain --ignore=tests/domain/conformance

check: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright
	$(BIN)/lint-imports

bench: .venv/.installed-dev
	$(BIN)/python benchmarks/compare.py

docs: .venv/.installed-dev
	PYTHONPATH=tests $(BIN)/python docs/generate.py

surface: .venv/.installed-dev
	PYTHONPATH=tests $(BIN)/python -m support.surface

screenshots: .venv/.installed-dev
	PYTHONPATH=tests $(BIN)/python docs/screenshots.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@$(COMPILE)
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@$(COMPILE)
	@touch $@ .venv/.installed
