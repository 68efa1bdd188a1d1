PYTHON ?= python3
BIN := .venv/bin
# Written last, so a set-up that failed or was interrupted is done again.
READY := .venv/.ready
READY_TO_RUN := .venv/.ready-to-run
# The tests start some hundreds of processes, and each would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup run test test-all test-postgres lint chaos bench screenshots

setup: $(READY)

$(READY): EXTRAS := [dev]
$(READY) $(READY_TO_RUN): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Kitchen Table needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.$(EXTRAS)'
	@touch $@ $(READY_TO_RUN)

run: $(READY_TO_RUN)
	@exec $(BIN)/kitchen-table $(RUN_ARGS)

test: $(READY)
	$(BIN)/python -m pytest -n auto -m 'not slow' $(TEST_ARGS)

test-all: $(READY)
	$(BIN)/python -m pytest -n auto -o python_files='test_*.py check_*.py' $(TEST_ARGS)

test-postgres: $(READY)
	$(BIN)/python -m tests.support.stores pytest -n auto $(TEST_ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates games/*/templates --lint
	$(BIN)/lint-imports
	@scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && set -x && \
		export DATA_DIR="$$scratch" DATABASE_URL= && \
		$(BIN)/mypy && \
		$(BIN)/python manage.py makemigrations --check --dry-run

chaos: $(READY)
	$(BIN)/python -m tests.chaos $(CHAOS_ARGS)

bench: $(READY)
	@$(BIN)/python -m benchmarks $(BENCH_ARGS)

screenshots: $(READY)
	$(BIN)/python -m pytest tests/browser/pictures.py -o python_functions='draw_*'
