PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench balance faults pictures

run: .venv/.run
	@$(BIN)/tama

test: .venv/.dev
	$(BIN)/pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/.dev
	$(BIN)/python -m scripts.bench

balance: .venv/.dev
	$(BIN)/python -m scripts.balance

faults: .venv/.dev
	$(BIN)/python -m scripts.faults

pictures: .venv/.dev
	$(BIN)/python -m scripts.pictures

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.run
