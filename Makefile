# Each target does its own set-up, and repeats it only when what it was made from has changed.

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements/dev.txt
INPUTS := pyproject.toml requirements/dev.txt $(BIN)/python
WEB_PACKAGES := node_modules/.package-lock.json
BENCH_PACKAGES := bench/colyseus/node_modules/.package-lock.json

# Some shells and compilers export HOST for reasons of their own, which must not open the server to the network.
ifeq ($(origin HOST),environment)
HOST := $(filter 0.0.0.0 ::,$(HOST))
endif

.PHONY: help run test programs lint bench pins
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-6s %s\n", $$1, $$2 }' Makefile

run: .venv/.run ## Start the server on the embedded store. Takes HOST=0.0.0.0, PORT=8765, ARGS="--help"
	@exec $(BIN)/minerace serve $(if $(HOST),--host '$(HOST)') $(if $(PORT),--port '$(PORT)') $(ARGS)

test: .venv/.dev $(WEB_PACKAGES) $(BENCH_PACKAGES) programs ## Run the whole suite, or a part: ARGS=tests/solver
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 8 --dist worksteal $(ARGS)

programs:
	@scripts/programs.sh redis-server chromium node git openssl nginx caddy docker-compose

lint: .venv/.dev $(WEB_PACKAGES) ## Check style, types and layers, in Python and JavaScript
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
	npm run --silent typecheck

bench: .venv/.dev $(BENCH_PACKAGES) ## Measure the server beside its baselines. Takes ARGS="--help"
	@scripts/programs.sh redis-server node
	$(BIN)/python -m bench $(ARGS)

pins: .venv/.dev ## Bring requirements/ in line with pyproject.toml. ARGS=--upgrade takes new releases
	scripts/pins.sh $(ARGS)

# A link to the system's Python, which an upgrade can take away. Then the environment is made again.
$(BIN)/python: ;

.venv/.run: $(INPUTS)
	@scripts/venv.sh
	@echo "Installing Minerace into .venv"
	@$(INSTALL) --editable '.[terminal]'
	@touch $@

.venv/.dev: $(INPUTS)
	@scripts/venv.sh
	@echo "Installing Minerace and its development tools into .venv"
	@$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.run

$(WEB_PACKAGES): package-lock.json
$(BENCH_PACKAGES): bench/colyseus/package-lock.json
$(WEB_PACKAGES) $(BENCH_PACKAGES):
	@scripts/programs.sh node npm
	cd $(<D) && npm ci --no-audit --no-fund
