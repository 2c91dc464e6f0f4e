# Needs only Python 3.11+ and make. Everything is installed inside the checkout.

PYTHON ?= $(shell for name in python3 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$name && break; done)
WORKDIR ?= .workdir
ARGS ?=

UV_VERSION := 0.13.15
UV := .tools/bin/uv
BIN := .venv/bin

.PHONY: help setup run test lint check format client
.NOTPARALLEL:

help:
	@echo "make run     place a call to the local agent; needs no API key"
	@echo "make test    run the tests"
	@echo "make lint    check style, types, import layers and the lock file"
	@echo "make check   lint, then test"
	@echo "make format  fix what ruff can fix"
	@echo "make setup   only install; the others do this first"

# Debian's Python may come without venv's pip, and then its own pip will do.
$(UV):
	@test -n "$(PYTHON)" || { echo "Python 3.11 or newer is needed. Try: make PYTHON=/path/to/python" >&2; exit 1; }
	@echo "Installing uv $(UV_VERSION) into .tools/" >&2
	@if "$(PYTHON)" -m venv --clear .tools >/dev/null 2>&1; then \
		.tools/bin/python -m pip install --quiet --disable-pip-version-check uv==$(UV_VERSION); \
	elif "$(PYTHON)" -m pip --version >/dev/null 2>&1; then \
		rm -rf .tools && "$(PYTHON)" -m pip install --quiet --target .tools uv==$(UV_VERSION); \
	else \
		echo "This Python has neither venv nor pip. On Debian or Ubuntu: apt install python3-venv" >&2; exit 1; \
	fi

# An existing .venv keeps its Python.
setup: $(UV)
	@UV_PROJECT_ENVIRONMENT=.venv $(UV) sync --frozen \
		$$(test -x $(BIN)/python || echo --python "$(PYTHON)")

run: setup
	@mkdir -p "$(WORKDIR)"
	$(BIN)/voxarena run --provider local --workdir "$(WORKDIR)" $(ARGS)

test: setup
	$(BIN)/pytest $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(UV) lock --check

check: lint test

format: setup
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# Installs nothing, so run `make setup` first. A failure leaves the old client in place.
client:
	@mkdir -p ui/node_modules/.tmp
	$(BIN)/python -m voxarena.server.openapi > ui/node_modules/.tmp/openapi.json
	cd ui && node_modules/.bin/openapi-typescript node_modules/.tmp/openapi.json --output src/api/schema.d.ts
