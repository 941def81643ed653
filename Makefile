PYTHON ?= python3
CONFIG ?= configs/parchis-bonuses.yaml
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test test-browser test-install test-windows lint bench golden pictures example clean

run: $(VENV)/has-ludosim  ## Play CONFIG and write its report
	$(BIN)/ludosim run $(CONFIG)

test: $(VENV)/has-dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

test-browser: $(VENV)/has-dev  ## Needs chromium on PATH, or in CHROMIUM
	$(BIN)/pytest -m browser

test-install: $(VENV)/has-dev  ## Installs the last commit with pip, pipx and uv
	$(BIN)/pytest -m install -n 2

test-windows: $(VENV)/has-dev  ## Needs Wine, MinGW and a Windows Python: see tests/test_windows.py
	$(BIN)/pytest -m windows tests/test_windows.py

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/has-bench  ## Needs a C compiler. Rewrites the tables of figures in docs/
	$(BIN)/python -m benchmarks

golden: $(VENV)/has-dev  ## Rewrites tests/golden, after a change of behavior
	$(BIN)/python -m tests.goldens

pictures: $(VENV)/has-ludosim  ## Redraws the boards in docs/images
	for preset in ludo parchis parchis-traditional ludo-british ludo-indian ludo-german ludo-28 \
		ludo-danish parcheesi ludo-quick ludo-points; do \
		$(BIN)/ludosim rules $$preset --board docs/images/$$preset.svg > /dev/null || exit 1; \
	done

example: $(VENV)/has-ludosim  ## Rebuilds the example report
	rm -rf reports/example
	$(BIN)/ludosim run configs/parchis-bonuses.yaml --out reports/example

clean:
	rm -rf $(VENV) build dist .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-ludosim: EXTRAS :=
$(VENV)/has-dev: EXTRAS := [cluster,dev,rl]
$(VENV)/has-bench: EXTRAS := [cluster,bench]
# uv is several times as fast as pip. pip takes over where only it is set up to reach the packages.
$(VENV)/has-%: pyproject.toml | $(VENV)/pyvenv.cfg
	@echo "Installing into $(VENV) ..."
	{ $(PIP_INSTALL) uv && $(BIN)/uv pip install --quiet --python $(VENV) --editable ".$(EXTRAS)"; } \
		|| $(PIP_INSTALL) --editable ".$(EXTRAS)"
	touch $@
