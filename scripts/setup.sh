# Sourced by the run scripts, with $root set to the checkout. PYTHON names the interpreter to build on.
venv=$root/.venv

find_python() {
    for python in ${PYTHON:-python3 python3.13 python3.12 python3.11}; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    echo "Wallpass needs Python 3.11 or newer. Install it, or set PYTHON to its path." >&2
    exit 1
}

# set_up EXTRAS: installs the project into .venv, unless that was done for this folder and this pyproject.toml.
set_up() {
    wanted="$root $(cksum <"$root/pyproject.toml")"
    if [ -x "$venv/bin/python" ] && [ "$(cat "$venv/installed$1" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    mkdir -p "$venv"
    (
        # Two teams may be started at once. Not every system has flock.
        if command -v flock >/dev/null; then flock 9; fi
        [ "$(cat "$venv/installed$1" 2>/dev/null)" = "$wanted" ] && [ -x "$venv/bin/python" ] && exit
        find_python
        echo "Installing Wallpass and its libraries into $venv" >&2
        "$python" -m venv "$venv"
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root$1" >&2
        echo "$wanted" | tee "$venv/installed" >"$venv/installed$1"
    ) 9>"$venv/lock"
}
