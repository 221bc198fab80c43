# Each target sets up what it needs in $(VENV). Choose another Python with: make run PYTHON=python3.12
VENV ?= .venv
CONFIG ?= configs/dogpark4p.toml
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN = $(VENV)/Scripts
else
PYTHON ?= python3
BIN = $(VENV)/bin
endif

.PHONY: run test lint bench bench-all

run: $(VENV)/.installed
	$(BIN)/sim batch $(CONFIG)

# Whole files are shared out, the largest first, so two workers begin by compiling a game each.
test: $(VENV)/.installed-dev
	$(BIN)/python -m pytest -q --numprocesses auto --maxprocesses 4 --dist loadfile $(TESTS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.installed-bench
	$(BIN)/python -m benchmarks.fingerprint
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.start

bench-all: bench
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.configs
	$(BIN)/python -m benchmarks.loop
	$(BIN)/python -m benchmarks.custom
	$(BIN)/python -m benchmarks.strength
	$(BIN)/python -m benchmarks.expert dogpark4p
	$(BIN)/python -m benchmarks.expert parks_nightfall4p

$(VENV)/.installed: pyproject.toml
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Parkbench needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12')"
	$(PYTHON) -m venv $(VENV)
	@echo "Installing Parkbench and its libraries. This takes a minute or two, once."
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@echo done > $@

$(VENV)/.installed-%: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@echo done > $@
