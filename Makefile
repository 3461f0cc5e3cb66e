PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint soak bench screenshots docs

run: .venv/.app
	@$(BIN)/apocrypha-tui $(ARGS)

test: .venv/.dev
	$(BIN)/python -m pytest -q -n auto $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

# The kill, fuzz and random-key tests at full length, and the clean installs.
soak: .venv/.dev
	APOCRYPHA_SOAK=1 $(BIN)/python -m pytest -q -n auto tests/soak $(ARGS)

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

screenshots: .venv/.dev
	$(BIN)/python -m tests.tools.screenshots

docs: .venv/.dev
	$(BIN)/python -m tests.tools.manual

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	$(BIN)/python -m compileall -q apocrypha_tui
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[dev]"
	$(BIN)/python -m compileall -q apocrypha_tui
	@touch $@ .venv/.app
