#!/bin/sh
# Starts the team on a running server; --help lists the options. With --demo, plays a whole match by itself.
set -eu
root=$(dirname "$(realpath "$0")")
. "$root/scripts/setup.sh"
set_up ""

command=team
if [ "${1-}" = --demo ]; then
    command=demo
    shift
fi
exec "$venv/bin/wallpass" "$command" "$@"
