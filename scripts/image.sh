#!/bin/sh
# Makes .tools/image: the build that the Dockerfile makes, on the same version of Python from conda-forge.
set -eu
cd "$(dirname "$0")/.."
unset PYTHONPATH

image=.tools/image
version=$(sed -n 's/^FROM python:\([0-9.]*\).* AS build$/\1/p' Dockerfile)
install() { .venv/bin/uv pip install --quiet --compile-bytecode --python "$image/bin/python" "$@"; }

if ! [ -x "$image/bin/python$version" ]; then
    command -v micromamba >/dev/null || { echo "Put micromamba on PATH: it fetches Python $version." >&2 && exit 1; }
    rm -rf "$image"
    micromamba create --yes --quiet --prefix "$PWD/$image" --override-channels --channel conda-forge \
        "python=$version" python-gil
fi
install --require-hashes --requirements requirements/build.txt --requirements requirements/image.txt
install --constraints requirements/dev.txt psutil

# Compiling takes a minute or two, so it is done only if the source has changed.
source=$(find pyproject.toml requirements scripts/build_hook.py server client -type f ! -name '*.pyc' \
    -exec cksum {} + | sort | cksum)
[ "$source" != "$(cat "$image/source" 2>/dev/null)" ] || exit 0
echo "Compiling Minerace into $image"
rm -rf "$image/source" "$image/dist"
HATCH_BUILD_HOOKS_ENABLE=1 "$image/bin/python" -m hatchling build --target wheel --directory "$image/dist"
install --no-deps --reinstall "$image"/dist/*.whl
echo "$source" >"$image/source"
