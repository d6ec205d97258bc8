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
.venv/bin/python - <<'END' | compile - --constraint requirements/dev.txt --generate-hashes --output-file requirements/build.txt "$@"
import tomllib

project = tomllib.load(open("pyproject.toml", "rb"))
hook = project["tool"]["hatch"]["build"]["targets"]["wheel"]["hooks"]["custom"]
print(*project["build-system"]["requires"], *hook["dependencies"], sep="\n")
END
