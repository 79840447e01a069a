PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: run test setup lint messages bench

run: .venv/installed
	$(BIN)/wenban serve --port $(PORT)

test: .venv/installed
	$(BIN)/pytest --numprocesses 2 --dist loadfile

setup: .venv/installed

.venv/installed: pyproject.toml requirements.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@echo "Installing the dependencies. The first time, this takes a few minutes and prints nothing."
	$(BIN)/pip install --quiet --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	WENBAN_HOME=.mypy_cache/home $(BIN)/mypy
	$(BIN)/lint-imports

messages:
	find chatbot -name django.po -execdir msgfmt -o django.mo django.po ';'

bench: .venv/installed
	@$(MAKE) --no-print-directory --file benchmarks/Makefile

bench-%: .venv/installed
	@$(MAKE) --no-print-directory --file benchmarks/Makefile $*
