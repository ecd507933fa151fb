# Any Python will do for scripts/start.py, which looks for one that is new enough.
found = $(shell command -v $(1) >/dev/null 2>&1 && echo $(1))
ANY_PYTHON = $(or $(PYTHON),$(call found,python3),$(call found,python),$(if $(call found,uv),uv run --no-project python))
BIN := .venv/bin

.PHONY: setup-run setup-dev run test lint bench balance faults pictures

run: setup-run
	@$(BIN)/tama

test: setup-dev
	$(BIN)/pytest

lint: setup-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: setup-dev
	$(BIN)/python -m scripts.bench

balance: setup-dev
	$(BIN)/python -m scripts.balance
	$(BIN)/python -m scripts.year

faults: setup-dev
	$(BIN)/python -m scripts.faults

pictures: setup-dev
	$(BIN)/python -m scripts.pictures

setup-run setup-dev:
	@$(if $(ANY_PYTHON),,$(error tama needs Python 3.11 or newer, or uv: https://docs.astral.sh/uv/))
	@$(ANY_PYTHON) scripts/start.py $@
