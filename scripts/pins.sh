#!/bin/sh
# Writes requirements/*.txt from pyproject.toml. Pins that still fit are kept, unless given --upgrade.
set -eu
cd "$(dirname "$0")/.."

compile() {
    .venv/bin/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
        --custom-compile-command "make pins" "$@"
}

compile pyproject.toml --extra dev --output-file requirements/dev.txt "$@"
# The image gets the very versions that the tests ran on.
compile pyproject.toml --extra replays --constraint requirements/dev.txt --generate-hashes \
    --output-file requirements/image.txt
.venv/bin/python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["build-system"]["requires"], sep="\n")' |
    compile - --generate-hashes --output-file requirements/build.txt "$@"
