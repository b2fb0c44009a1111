#!/bin/sh
# Runs the tests; arguments go to pytest.
set -eu
root=$(dirname "$(realpath "$0")")
. "$root/scripts/setup.sh"
set_up "[dev]"

cd "$root"
exec "$venv/bin/python" -m pytest "$@"
