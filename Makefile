PYTHON ?= python3
CLASSIC ?= classic
BIN := .venv/bin
# --inexact leaves alone whatever a learner has added with pip.
SYNC := $(BIN)/uv sync --quiet --frozen --inexact --compile-bytecode --python $(BIN)/python
PYTEST := $(BIN)/pytest -q

.PHONY: lab setup build lint test test-browser test-classic test-install bench demo book

lab: .venv/.learner  ## Open the course in JupyterLab
	$(BIN)/mlcourse lab $(ARGS)

setup: .venv/.maintainer  ## Install everything, and do nothing else
	@$(BIN)/python -m compileall -q course_utils grader

build: setup  ## Regenerate the notebooks and the check data
	$(BIN)/python -m grader.build

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The tests share the cores, so each keeps to one.
test test-browser test-classic test-install: export OPENBLAS_NUM_THREADS = 1

test: lint  ## ruff, mypy, pytest and nbval
	$(PYTEST) -n auto --dist loadfile
	$(PYTEST) -n auto --dist loadscope --nbval --nbval-cell-timeout 120 solutions
	$(PYTEST) -n auto --dist loadscope --nbval-lax --nbval-cell-timeout 120 notebooks

test-browser: setup  ## Drive JupyterLab and Formgrader in Chromium
	$(PYTEST) -m browser tests/browser

test-classic: setup  ## Reproduce the original exercises' published values from their data
	CLASSIC="$(CLASSIC)" $(PYTEST) -m classic tests/classic

test-install: setup  ## Install from a wheel, from git and from a handout, and use each
	$(PYTEST) -m install tests/install

bench: setup  ## Time everything, or some of it: make bench ONLY="engine sliders"
	$(BIN)/python -m benchmarks $(ONLY)

demo: setup  ## Grade a small generated class
	$(BIN)/python -m grader.demo

book: setup  ## Render the course as static HTML in build/book
	$(SYNC) --group book
	$(BIN)/sphinx-build -q -W -c docs/book -d build/book-cache solutions build/book
	@echo "Open build/book/index.html"

.venv/.uv:
	@$(PYTHON) -c 'import sys; sys.exit("mlcourse needs Python 3.11 or newer" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	@touch $@

.venv/.learner: .venv/.uv pyproject.toml uv.lock
	$(SYNC) --no-dev
	@touch $@

.venv/.maintainer: .venv/.uv pyproject.toml uv.lock
	$(SYNC)
	@touch $@
