# Each target does its own set-up, and repeats it only when what it was made from has changed.

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements/dev.txt
INPUTS := pyproject.toml requirements/dev.txt $(BIN)/python
WEB_PACKAGES := node_modules/.package-lock.json
BENCH_PACKAGES := bench/colyseus/node_modules/.package-lock.json
export PATH := $(CURDIR)/.tools/bin:$(PATH)

PYTEST := -m pytest --numprocesses auto --maxprocesses 8 --dist worksteal
# Tests with servers and browsers spend much of their time waiting for them, so three share two cores.
test test-extra: export PYTEST_XDIST_AUTO_NUM_WORKERS ?= $(shell expr 3 '*' $$(getconf _NPROCESSORS_ONLN) / 2)
# Tests that use up the solver's budget, or check it against every possible layout, take seconds each.
QUICK := tests/rules tests/rooms tests/tournaments tests/protocol tests/solver tests/test_a_race.py \
	-k 'not (budget or out_of_reach or cut_short or listing_every_layout or survives_anything)'
USES_LIBRARIES := tests/cli/test_options.py tests/gateway/api tests/store tests/client/terminal/test_commands.py \
	$(addprefix --ignore=tests/store/deployments/test_,replicas.py takeover.py)
EXTRA := $(addprefix tests/deploy/test_,compose.py installs.py proxies.py secure_redis.py) \
	tests/bench/test_audit.py tests/bench/test_smoke.py tests/client/web/engines

# Some shells and compilers export HOST for reasons of their own, which must not open the server to the network.
ifeq ($(origin HOST),environment)
HOST := $(filter 0.0.0.0 ::,$(HOST))
endif

.PHONY: help run quick test test-extra test-lowest programs lint bench bench-image pins
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

run: .venv/.run ## Start the server on the embedded store. Takes HOST=0.0.0.0, PORT=8765, ARGS="--help"
	@exec $(BIN)/minerace serve $(if $(HOST),--host '$(HOST)') $(if $(PORT),--port '$(PORT)') $(ARGS)

quick: .venv/.dev ## Test the pure layers and one real race, in under 30 s
	$(BIN)/python $(PYTEST) $(QUICK) $(ARGS)

test: .venv/.dev ## Run every test that needs only Redis and Chromium, or a part: ARGS=tests/solver
	@scripts/programs.sh redis-server chromium --optional npm
	@if command -v npm >/dev/null; then $(MAKE) --silent $(WEB_PACKAGES); fi
	$(BIN)/python $(PYTEST) $(addprefix --ignore=,$(EXTRA)) $(ARGS)

test-extra: .venv/.dev $(BENCH_PACKAGES) programs ## Run the rest: proxies, compose, installs, other browsers, the benchmark
	$(BIN)/python $(PYTEST) $(or $(ARGS),$(wildcard $(EXTRA)))

test-lowest: .venv/.dev ## Run the quick tests and a few more on the oldest dependencies that pyproject.toml allows
	@scripts/programs.sh redis-server
	scripts/lowest.sh
	.tools/lowest/bin/python $(PYTEST) $(or $(ARGS),$(QUICK) $(USES_LIBRARIES))

programs:
	@scripts/programs.sh redis-server chromium node-22-or-newer npm git --optional openssl faketime nginx caddy \
		gcc redis-cli docker-compose firefox-esr geckodriver WebKitWebDriver Xvfb xauth

lint: .venv/.dev $(WEB_PACKAGES) ## Check style, types and layers, in Python and JavaScript
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
	npm run --silent typecheck

bench: .venv/.dev $(BENCH_PACKAGES) ## Measure the server beside its baselines. Takes ARGS="--help"
	@scripts/programs.sh redis-server node-22-or-newer
	$(BIN)/python -m bench $(ARGS)

bench-image: .venv/.dev $(BENCH_PACKAGES) ## The same for the image's build, which it makes without Docker
	@scripts/programs.sh redis-server node-22-or-newer gcc
	scripts/image.sh
	env -u PYTHONPATH .tools/image/bin/python -m bench $(ARGS)

pins: .venv/.dev ## Bring requirements/ in line with pyproject.toml. ARGS=--upgrade takes new releases
	scripts/pins.sh $(ARGS)

# A link to the system's Python, which an upgrade can take away. Then the environment is made again.
$(BIN)/python: ;

.venv/.run: $(INPUTS)
	@scripts/venv.sh
	@echo "Installing Minerace into .venv"
	@$(INSTALL) --editable '.[terminal,replays]'
	@touch $@

.venv/.dev: $(INPUTS)
	@scripts/venv.sh
	@echo "Installing Minerace and its development tools into .venv"
	@$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.run

$(WEB_PACKAGES): package-lock.json
	@scripts/programs.sh node npm
	npm ci --no-audit --no-fund

$(BENCH_PACKAGES): bench/colyseus/package-lock.json
	@scripts/programs.sh node-22-or-newer npm
	cd $(<D) && npm ci --no-audit --no-fund
