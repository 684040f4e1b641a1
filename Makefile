# `make demo` and `make test` do all the set-up that they need.
PYTHON ?= python3
BIN := .venv/bin
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
DEMO_PACKAGES := libegl1 libgl1 libgl1-mesa-dri libglx-mesa0 libglib2.0-0 python3-venv
TEST_PACKAGES := $(DEMO_PACKAGES) binutils fonts-dejavu-core libfontconfig1 libxinerama1 openbox x11-xserver-utils xdotool xvfb
WINE_PACKAGES := $(DEMO_PACKAGES) wine wine64 xauth xvfb

# On Debian and its kin, installs those of the packages that are missing.
define debian
	@if command -v apt-get >/dev/null; then \
	  have=$$(dpkg-query -Wf '$${db:Status-Abbrev} $${Package} $${Provides}\n' | grep ^ii | tr -s ' ,' '\n'); \
	  missing=$$(for name in $(1); do echo "$$have" | grep -qxF $$name || echo $$name; done); \
	  if [ -n "$$missing" ]; then \
	    echo Installing $$missing; $(SUDO) apt-get update -qq && $(SUDO) apt-get install -y -qq $$missing; \
	  fi; \
	fi
endef

.PHONY: demo fps test test-core lint dist dist-windows demo-packages test-packages freeze-packages wine-packages

demo: .venv/base
	$(BIN)/gazeplug-demo ships $(ARGS)

fps: .venv/base
	$(BIN)/gazeplug-demo fps $(ARGS)

test: .venv/dev
	-$(BIN)/python -m tests.sources.webcam.fetch_models
	$(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist worksteal $(ARGS)

test-core: .venv/dev
	$(BIN)/pytest --numprocesses 2 --dist worksteal tests/core tests/estimate tests/pipeline tests/test_hook.py \
	  --ignore tests/estimate/fused/test_interfaces.py $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The demos and the service, each as a folder with a program that a player starts with a double click.
dist: .venv/freeze
	-$(BIN)/python -m tests.sources.webcam.fetch_models
	GAZEPLUG_MODELS=$(wildcard $(CURDIR)/.models) $(BIN)/pyinstaller --noconfirm --clean --log-level WARN .ci/dist.spec

dist-windows:
	.ci/wine -m PyInstaller --noconfirm --clean --log-level WARN --workpath build/wine/dist --distpath dist/windows .ci/dist.spec

demo-packages:
	$(call debian,$(DEMO_PACKAGES))

test-packages:
	$(call debian,$(TEST_PACKAGES))

freeze-packages:
	$(call debian,binutils)

wine-packages:
	$(call debian,$(WINE_PACKAGES))

$(BIN)/python: | demo-packages
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/freeze: pyproject.toml constraints.txt | $(BIN)/python freeze-packages
	$(BIN)/pip install --quiet --constraint constraints.txt pyinstaller --editable '.[pupil,lsl,serve]'
	touch .venv/base $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/python test-packages
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch .venv/base .venv/freeze $@
