#!/bin/sh
# Makes .tools/lowest: an environment with the oldest version of each dependency that pyproject.toml allows.
set -eu
cd "$(dirname "$0")/.."

install() { .venv/bin/uv pip install --quiet --python .tools/lowest "$@"; }

.venv/bin/uv venv --quiet --clear --python .venv/bin/python .tools/lowest
install --resolution lowest-direct --requirements pyproject.toml --extra terminal --extra replays
install --no-deps --editable .
install --constraints requirements/dev.txt hypothesis psutil pytest pytest-asyncio pytest-timeout pytest-xdist
