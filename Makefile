PYTHON ?= python3
# Treebanks and transcripts for training, checks and benchmarks: see docs/data.md.
DATA ?= ../shared/data
# Scripts that know morpipe only by its output.
SCORERS := tools/eval

SHELL := bash
PY := .venv/bin/python
PIP := $(PY) -m pip install --quiet
INSTALLED := .venv/.installed
PEERS := .venv/.peers
JUDGE := build/judge/bin/python
FAST_WORK := build/fast
FAST_MODELS := filters/morpipe/models/fast
LEXICONS := filters/morpipe/models/lexicons
# Where models are trained: cpu or cuda.
DEVICE ?= cpu
# Download the word pieces of the encoder $1 to the folder of the target.
fetch_vectors = .venv/bin/hf download $1 vocab.txt model.safetensors --local-dir $(@D)
TORCH := torch==2.13.0
# An Intel Mac has no torch, and so no Stanza.
DEMO_TAGGER := $(if $(filter Darwin/x86_64,$(shell uname -s)/$(shell uname -m)),fast-tag,stanza-tag)
export PATH := $(CURDIR)/bin:$(PATH)

.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.PHONY: help install commands demo test lint check bench

help: ## list these targets
	@grep -hE '^[a-z0-9-]+:.*## ' $(MAKEFILE_LIST) | sed 's/:.*## /|/' \
	    | awk -F'|' '{ printf "%-24s%s\n", $$1, $$2 }'

install: $(INSTALLED) ## set up .venv, which the commands in bin/ use

demo: $(INSTALLED) ## tag an example transcript and show it
	set -o pipefail; chat-extract examples/farm.cha | $(DEMO_TAGGER) --lang en | ud2mor \
	    | chat-inject examples/farm.cha

test: $(INSTALLED) ## run pytest and bats
	$(PY) -m pytest -q -n auto --maxprocesses 4 --dist loadfile \
	    --cov --cov-report=term:skip-covered --cov-fail-under=90
	PATH="$$PATH:$(CURDIR)/.venv/bin" bats tests/pipes

lint: $(INSTALLED) ## run ruff, mypy and shellcheck
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/shellcheck bin/morpipe .ci/run $$(find examples tests tools -name '*.sh' -o -name '*.bats')

commands: $(INSTALLED) ## declare a new module of commands/ in pyproject.toml, bin/ and api.py
	$(PY) -m tools.declare_commands
	.venv/bin/ruff check --quiet --fix filters/morpipe/api.py

check: ## run every check on the corpora in DATA
bench: ## run every benchmark on the corpora in DATA

# On Linux the usual torch brings gigabytes of CUDA, so the CPU build is tried first. Elsewhere
# pip chooses a torch, if the platform has one.
$(INSTALLED): pyproject.toml
	test -x $(PY) || $(PYTHON) -m venv .venv
	test "$$(uname)" != Linux \
	    || $(PY) -c 'import importlib.util as u; exit(not u.find_spec("torch"))' \
	    || $(PIP) --retries 0 --no-deps --index-url https://download.pytorch.org/whl/cpu $(TORCH) \
	    || $(PIP) $(TORCH) || true
	$(PIP) --editable '.[dev]'
	$(PY) -m compileall -q filters
	touch $@

$(PEERS): $(INSTALLED)
	$(PIP) --editable '.[peers]'
	touch $@

# TalkBank's validator comes with Batchalign, which is kept out of our own environment.
$(JUDGE):
	$(PYTHON) -m venv build/judge
	$@ -m pip install --quiet batchalign==0.10.7

include $(wildcard tools/make/*.mk)
