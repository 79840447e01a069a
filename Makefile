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

BENCHMARKS := answers baselines other_guides ablation cosent learning_curve speed publishing million_turns \
	comments comments_ablation comment_rejection letters events routing routing_ablation prose \
	"cluener --epochs 1.5" "webnlg --epochs 5" "webnlg --epochs 2 --points 2" "webnlg --epochs 2 --points 2 --no-gcn" \
	"alignment --test --encoder sentence-transformers/all-MiniLM-L6-v2" merges renames fusing explorer incidents \
	"load steady triple" "load steady --starter --seconds 120" "load steady training --rate 120 --seconds 45" \
	"load production --rate 100 --seconds 32" faults backups placement

bench: .venv/installed
	for each in $(BENCHMARKS); do $(BIN)/python -m benchmarks.$$each || exit; done
