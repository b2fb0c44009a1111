"""A folder that plays in a tournament: the team, its machine code, and the Python that it runs on."""

import importlib.metadata
import importlib.util
import json
import os
import py_compile
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from agent.files import SHIPPED_MODELS, WallpassError, find_model
from agent.launcher import check_team_name

DISTRIBUTIONS = ("numpy", "numba", "llvmlite")
UNUSED = shutil.ignore_patterns(
    *("__pycache__", "site-packages", "dist-packages", "test", "config-*", "sitecustomize.py"),
    *("idlelib", "tkinter", "_tkinter*", "turtledemo", "ensurepip", "lib2to3"),
)
NEEDED_LIBRARY = re.compile(r"^\t(\S+) => (/.*) \(0x", re.MULTILINE)
LOADER = re.compile(r"^\t(?:\S+ => )?(/.*/ld[^/]*) \(0x", re.MULTILINE)

# The scripts use shell built-ins alone, so they work with any PATH.
ENTER = """\
#!/bin/sh
case $0 in */*) CDPATH= cd -P -- "${0%/*}/" || exit ;; *) cd -P . ;; esac
"""
RUN = """\
# numba keys machine code on the processor; this code is for any processor of the architecture.
export NUMBA_CPU_NAME=generic NUMBA_CPU_FEATURES= WALLPASS_CACHE="$PWD/kernels"
export PYTHONHOME="$PWD/python" PYTHONPATH="$PWD/packages"
unset PYTHONPYCACHEPREFIX PYTHONDONTWRITEBYTECODE PYTHONOPTIMIZE NUMBA_DISABLE_JIT
exec "$PWD/lib/loader" --library-path "$PWD/lib" "$PWD/python/python" -S -P -X utf8 -m agent.league "$@"
"""
START = """\
if [ $# -lt 3 ]; then
    echo "usage: start HOST BASEDIR NUM [MODE]   (NUM: 1 goalie, 2 to 11 field players, 12 coach)" >&2
    exit 2
fi
exec ./run start --host="$1" --agent="$3" """


def write_bundle(
    folder: Path,
    name: str,
    country: str,
    ports: tuple[int, int],
    models: dict[str, str],
    report: Callable[[str], None],
) -> None:
    """`ports` are the players' and the coach's. The folder appears only when it is complete."""
    check_team_name(name)
    if sys.platform != "linux" or not shutil.which("ldd"):
        raise WallpassError("a bundle carries this machine's own Python, so it must be made on Linux, with ldd")
    if {":", ";"} & set(str(folder.resolve())):
        raise WallpassError(f"{folder}: a bundle cannot run from a path with : or ; in it")
    try:
        if folder.exists() and any(folder.iterdir()):
            raise WallpassError(f"{folder}: not empty; choose a new folder")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".wallpass-", dir=folder.resolve().parent) as scratch:
            draft = Path(scratch, "bundle")
            draft.mkdir()
            model_options = _copy_models(draft, models)
            report("Copying Python and its libraries")
            _copy_runtime(draft)
            options = [f"--name={name}", f"--port={ports[0]}", f"--coach-port={ports[1]}", *model_options]
            _write_scripts(draft, options)
            (draft / "team.yml").write_text(f"name: {json.dumps(name)}\ncountry: {json.dumps(country)}\n")
            report("Compiling for any processor, which takes a minute or so")
            _compile(draft, model_options)
            _open_to_all(draft)
            draft.replace(folder.resolve())
    except OSError as error:
        raise WallpassError(f"{folder}: cannot write the bundle: {error.strerror or error}") from error


def _copy_models(draft: Path, models: dict[str, str]) -> list[str]:
    options = []
    for kind, model in models.items():
        if model != "default" and find_model(model, kind) == Path(model):
            model = Path(shutil.copyfile(model, draft / f"{kind}{Path(model).suffix}")).name
        options += ["--model", kind, model]
    return options


def _copy_runtime(draft: Path) -> None:
    standard_library = Path(sysconfig.get_path("stdlib"))
    copy = draft / "python" / sys.platlibdir / standard_library.name
    shutil.copytree(standard_library, copy, ignore=UNUSED)
    shutil.copy(sys.executable, draft / "python/python")
    shutil.copytree(SHIPPED_MODELS.parent, draft / "packages/agent", ignore=UNUSED)
    # The originals are kept for ldd, since they may find their libraries by a relative path.
    binaries = [Path(sys.executable).resolve()]
    binaries += [standard_library / path.relative_to(copy) for path in copy.rglob("*.so")]
    for distribution in DISTRIBUTIONS:
        for file in importlib.metadata.files(distribution) or ():
            if not {"..", "tests", "__pycache__"} & set(file.parts):
                (draft / "packages" / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file.locate(), draft / "packages" / file)
                binaries += [Path(file.locate())] if ".so" in file.suffixes else []
    _copy_system_libraries(draft, binaries)


def _copy_system_libraries(draft: Path, binaries: Iterable[Path]) -> None:
    """The C library and its loader too, so that the tournament's Linux may be older than this one."""
    listing = subprocess.run(["ldd", *binaries], capture_output=True, text=True).stdout
    carried = {path.name for path in draft.rglob("*.so*")}
    libraries = dict(NEEDED_LIBRARY.findall(listing)) | {"loader": LOADER.findall(listing)[0]}
    (draft / "lib").mkdir()
    for name in libraries.keys() - carried:
        shutil.copy(libraries[name], draft / "lib" / Path(name).name)


def _write_scripts(draft: Path, options: list[str]) -> None:
    scripts = {"run": RUN, "start": f"{START}{shlex.join(options)}\n", "kill": "exec ./run kill\n"}
    for name, text in scripts.items():
        (draft / name).write_text(ENTER + text)
        (draft / name).chmod(0o755)


def _compile(draft: Path, model_options: list[str]) -> None:
    trial = subprocess.run([draft / "run", "prepare", *model_options], capture_output=True, text=True)
    if trial.returncode:
        raise WallpassError(f"the bundle does not load:\n{trial.stderr.strip()}")
    # Python ties bytecode to its source's date, which copying may change and a read-only folder cannot mend.
    for bytecode in list(draft.rglob("*.pyc")):
        source = importlib.util.source_from_cache(str(bytecode))
        py_compile.compile(source, str(bytecode), invalidation_mode=py_compile.PycInvalidationMode.CHECKED_HASH)


def _open_to_all(draft: Path) -> None:
    for path in [draft, *draft.rglob("*")]:
        path.chmod(0o755 if path.is_dir() or os.access(path, os.X_OK) else 0o644)
