# Run from the project's root, by `make bench` and `make bench-NAME`.
# A benchmark that has its $(OUT)/NAME.txt is not run again. One that failed or was stopped has NAME.part.
SHELL := bash
.SHELLFLAGS := -o pipefail -c
MAKEFLAGS += --no-print-directory
.NOTPARALLEL:

OUT := build/bench
RUN := .venv/bin/python -u -m
INSTALL := .ci/install-servers
SPACY := $(OUT)/.spacy/en_core_web_sm/en_core_web_sm-3.8.0

# Each program in this folder is a benchmark. These are the ones that take arguments or run more than once.
run.alignment := alignment --test --encoder sentence-transformers/all-MiniLM-L6-v2
run.cluener := cluener --epochs 1.5
run.faults := faults web worker redis redis_hung neo4j neo4j_hung postgresql
run.faults_disk := faults disk sqlite_disk
run.flows := flows --postgres
run.learning_curve := learning_curve --shuffles 2
run.load := load steady triple
run.load_production := load production --rate 100 --seconds 32
run.load_starter := load steady --starter --seconds 120
run.load_training := load steady training --rate 120 --seconds 45
run.webnlg := webnlg --spacy $(SPACY) --epochs 5
run.webnlg_gcn := webnlg --spacy $(SPACY) --epochs 2 --points 2
run.webnlg_no_gcn := $(run.webnlg_gcn) --no-gcn

HOMES := labelled first_day letters routing
$(foreach home,$(HOMES),$(eval run.train_$(home) := training $(home)))

PROGRAMS := $(filter-out inputs training,$(basename $(notdir $(shell grep -l __main__ benchmarks/*.py))))
PROGRAMS += $(patsubst benchmarks/%/__main__.py,%,$(wildcard benchmarks/*/__main__.py))
NAMES := $(sort $(PROGRAMS) $(patsubst run.%,%,$(filter run.%,$(.VARIABLES))))
outputs = $(1:%=$(OUT)/%.txt)

.PHONY: all inputs list $(NAMES)

all: inputs
	@$(MAKE) --keep-going --file benchmarks/Makefile $(call outputs,$(HOMES:%=train_%) $(NAMES)) || { \
		echo "Not finished, see $(OUT)/NAME.log:" \
			$$(for name in $(NAMES); do test -e $(OUT)/$$name.txt || echo $$name; done); exit 1; }
	@echo "The figures are in $(OUT)."

inputs:
	@$(RUN) benchmarks.inputs

list:
	@$(foreach name,$(NAMES),printf '%-20s%s\n' $(name) '$(or $(run.$(name)),$(name))';)

$(NAMES): %: $(OUT)/%.txt
	@echo "The figures are in $<."

$(call outputs,$(NAMES)): $(OUT)/%.txt:
	@mkdir -p $(OUT)
	$(RUN) benchmarks.$(or $(run.$*),$*) 2> >(tee $(OUT)/$*.log >&2) | tee $(OUT)/$*.part
	@mv $(OUT)/$*.part $@

$(call outputs,$(filter-out faults% placement,$(NAMES))): | inputs
$(call outputs,answers baselines flows load load_production load_training speed): | $(OUT)/train_labelled.txt
$(call outputs,ablation answers other_guides): | $(OUT)/train_first_day.txt
$(call outputs,comments pages): | $(OUT)/train_letters.txt
$(call outputs,flows pages routing routing_ablation): | $(OUT)/train_routing.txt
$(call outputs,faults faults_disk flows load_production): | $(OUT)/.services
$(call outputs,placement): | $(OUT)/.kubernetes
$(call outputs,webnlg webnlg_gcn webnlg_no_gcn): | $(SPACY)

$(OUT)/.services $(OUT)/.kubernetes: $(OUT)/.%:
	$(INSTALL) $*
	@mkdir -p $(OUT) && touch $@

$(SPACY):
	micromamba create --yes --quiet --no-deps --prefix $(abspath $(OUT)/.spacy) --channel conda-forge \
		spacy-model-en_core_web_sm=3.8.0
