# Each target sets up what it needs in .venv. ARGS goes to the command: make run ARGS=--lan
PYTHON ?= python3
BIN := .venv/bin
# Most of what is installed is never imported, so Python compiles each module when it first is.
unexport PYTHONDONTWRITEBYTECODE
INSTALL := $(BIN)/pip install --quiet --no-compile --disable-pip-version-check --constraint constraints.txt

.PHONY: run test lint firefox fuzz chaos bench

run: .venv/server
	$(BIN)/tavola serve $(ARGS)

test: .venv/tools
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: .venv/tools node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx tsc
	npx biome ci

firefox: .venv/tools .venv/firefox node_modules/.package-lock.json
	CI=true PYTHONPATH=.venv/firefox $(BIN)/pytest --firefox -m firefox $(ARGS)

fuzz: .venv/tools
	HYPOTHESIS_PROFILE=fuzz $(BIN)/pytest --numprocesses auto --timeout 3600 -m "hypothesis or fuzz" $(ARGS)

chaos: .venv/tools
	$(BIN)/python -m chaos $(ARGS)

bench: .venv/tools
	$(BIN)/python bench/compare.py $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/server: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

# For these hundred packages, uv takes a fifth of pip's time.
.venv/tools: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) uv
	$(BIN)/uv pip install --quiet --system-certs --python .venv --constraint constraints.txt --editable '.[dev]'
	touch $@ .venv/server

# The Playwright of constraints.txt sends a command that Firefox ESR 153 does not know.
.venv/firefox: | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --target $@ playwright==1.62.0 pyee==13.0.1 greenlet==3.5.6

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

bench/node_modules/.package-lock.json: bench/package-lock.json
	npm ci --prefix bench --no-audit --no-fund
