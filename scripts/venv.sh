#!/bin/sh
# Makes .venv, unless a working one is there. PYTHON names the interpreter to use.
set -eu
cd "$(dirname "$0")/.."
. scripts/packages.sh

if .venv/bin/python -c 'import pip' 2>/dev/null || .venv/bin/python -m ensurepip >/dev/null 2>&1; then exit; fi

for python in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python} ""; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then break; fi
done
if [ -z "$python" ]; then
    echo "Minerace needs Python 3.11 or newer. Install it, or name it: make run PYTHON=/path/to/python3" >&2
    exit 1
fi

if "$python" -c 'import ensurepip' 2>/dev/null; then exec "$python" -m venv --clear .venv; fi

# Debian and Ubuntu keep pip's installer in a package of its own. pip can install itself from its wheel.
echo "Getting pip"
if unpack_packages python3-pip-whl && "$python" -m venv --clear --without-pip .venv; then
    for wheel in "$UNPACKED"/usr/share/python-wheels/pip-*.whl; do
        if .venv/bin/python "$wheel/pip" install --quiet --no-index "$wheel"; then exit; fi
    done
fi
package=$("$python" -c 'import sys; print("python3.%d-venv" % sys.version_info.minor)')
if ! install_packages "so that Python can make an environment" "$package"; then
    echo "Install $package, and run this again." >&2
    exit 1
fi
"$python" -m venv --clear .venv
