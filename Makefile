PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
DEMO := build/demo

.PHONY: install demo test test-neo4j test-browser lint bench

install: $(INSTALLED)

# An existing .venv is reused, and with it any build of torch that you put there.
$(INSTALLED): pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[cluster,dev]'
	touch $@

demo: export KGBUILD_GRAPH = $(DEMO)/graph
demo: install
	$(BIN)/kgbuild ingest papers
	$(BIN)/kgbuild sparql --named shared-problems
	$(BIN)/kgbuild cypher --named shared-datasets
	$(BIN)/kgbuild export -o $(DEMO)/graph.ttl

test: install
	$(BIN)/python -m pytest

# Needs Maven and Java 17 or later, and starts and stops the server itself.
test-neo4j: install
	$(BIN)/python -m pytest -m neo4j

# Needs Chromium on the PATH.
test-browser: install
	$(BIN)/python -m pytest -m browser

# DATA holds the PDFs and their task text; see docs/performance.md.
bench: install
	$(BIN)/python benchmarks/ingest_speed.py "$(or $(DATA),$(error name the data folder: make bench DATA=DIR))"

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict kgbuild cli
