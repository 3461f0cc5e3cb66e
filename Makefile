PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-long dev lint soak bench screenshots docs test-windows test-lowest wheels

run:
	@$(PYTHON) tasks.py run $(ARGS)

test:
	@$(PYTHON) tasks.py test $(ARGS)

# What `test` leaves out: random runs, kill loops, sweeps and the slowest whole-program tests.
test-long:
	@$(PYTHON) tasks.py test -m 'long or slow' $(ARGS)

dev:
	@$(PYTHON) tasks.py setup

lint: dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/lint-imports
	$(BIN)/python -m tests.tools.page_lint.message_schema
	npm run --silent lint

# The linters of the web pages. Nothing else needs Node.
node_modules: package.json
	@command -v npm >/dev/null || { echo "Linting the web pages needs Node 18.18 or later, and npm."; exit 1; }
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts
	@touch $@

# Every test, with the random runs and kill loops at full length, and the clean installs.
soak: dev
	APOCRYPHA_SOAK=1 $(BIN)/python -m pytest -q -n auto $(ARGS)

bench: dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

screenshots: dev
	$(BIN)/python -m tests.tools.screenshots
	$(BIN)/python -m tests.tools.web_screenshots

docs: dev
	$(BIN)/python -m tests.tools.manual

test-windows: dev
	$(BIN)/python -m tests.tools.windows $(ARGS)

test-lowest: dev
	$(BIN)/python -m tests.tools.lowest $(ARGS)

wheels: dev
	$(BIN)/python -m tests.tools.wheels
