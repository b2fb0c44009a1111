"""The one decorator that compiles a function, and the cache that keeps its machine code.

Set NUMBA_DISABLE_JIT=1 to run the same functions as plain Python.
"""

import contextlib
import functools
import hashlib
import inspect
import os
import re
import struct
import typing
from collections.abc import Callable
from enum import IntEnum
from pathlib import Path
from typing import Any, TypeVar

import numba
from llvmlite import binding as llvm
from numba.core import boxing, caching, cgutils, pythonapi
from numba.core.runtime import rtsys

from agent.records import Array, Record, dtype_of

Function = TypeVar("Function", bound=Callable[..., Any])

SOURCE_ROOT = Path(__file__).parent.parent
NO_BITCODE = llvm.parse_assembly("").as_bitcode()
PROJECT_IMPORT = re.compile(r"^from ((?:agent|training)[\w.]*) import (\([^)]*|.*)", re.MULTILINE)


def kernel(function: Function) -> Function:
    """Compile `function`, or load it from the cache.

    If every parameter is a number, enum, bytes, Record, NamedTuple or Array[...], this happens at import
    and never again, so nothing compiles during a match; callees must then be defined above their callers.
    Any other function compiles on its first call. The agent's own kernels create no arrays, so all are lean.
    """
    return lean_kernel(function) if function.__module__.startswith("agent.") else _compile(function)


def lean_kernel(function: Function) -> Function:
    """A kernel that creates no arrays, and so need not count references to those that it is given.

    Counting takes nine tenths of the time of a parser that hands its bytes from one small kernel to the next.
    """
    return _compile(function, _nrt=False)


def unchecked(compiled: Function) -> Function:
    """A kernel's own entry, for calls made every cycle. An argument of the wrong type crashes the process.

    With the cold caches of a player who has just woken, numba's check of the types takes a tenth of its cycle.
    """
    if numba.config.DISABLE_JIT:
        return compiled
    (overload,) = compiled.overloads.values()  # type: ignore[attr-defined]
    return typing.cast(Function, overload.entry_point)


def _compile(function: Function, **options: bool) -> Function:
    if numba.config.DISABLE_JIT:
        return function
    compiled = numba.njit(function, error_model="numpy", no_cfunc_wrapper=True, **options)
    compiled._cache = _Cache(function)
    signature = tuple(_numba_type(p.annotation) for p in inspect.signature(function).parameters.values())
    if None not in signature:
        compiled.compile(signature)
        compiled.disable_compile()
    return compiled


@functools.cache
def _numba_type(annotation: Any) -> Any:
    if typing.get_origin(annotation) is Array:
        return numba.from_dtype(dtype_of(*typing.get_args(annotation)))[::1]
    if annotation is bytes:
        return numba.typeof(b"")
    if not isinstance(annotation, type) or typing.get_origin(annotation):
        return None
    if issubclass(annotation, int | float | complex | IntEnum | Record):
        return numba.from_dtype(dtype_of(annotation))
    if issubclass(annotation, tuple) and hasattr(annotation, "_fields"):
        members = [_numba_type(member) for member in annotation.__annotations__.values()]
        return None if None in members else numba.types.BaseTuple.from_types(members, annotation)
    return None


def _unbox_record(record_type: Any, record: Any, unboxer: Any) -> Any:
    """Read the data pointer that follows the header of NumPy's PyVoidScalarObject.

    numba asks for a buffer instead, which spells out every field's format and takes 10 µs a call.
    """
    pointer_type = unboxer.context.get_value_type(record_type).as_pointer()
    field = cgutils.pointer_add(unboxer.builder, record, object.__basicsize__ + struct.calcsize("n"), pointer_type)
    return boxing.NativeValue(unboxer.builder.load(field))


pythonapi._unboxers.functions[numba.types.Record] = _unbox_record


def cache_folder() -> Path:
    """Where machine code is kept. It is safe to delete."""
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("WALLPASS_CACHE") or user_cache / "wallpass")


@functools.cache
def _imported_sources(source: Path) -> frozenset[Path]:
    modules = [
        SOURCE_ROOT.joinpath(*module.split("."), name)
        for module, names in PROJECT_IMPORT.findall(source.read_text(encoding="utf-8"))
        for name in ["", *re.findall(r"\b[a-z_]+\b", names)]
    ]
    return frozenset(path for module in modules if (path := module.with_suffix(".py")).is_file())


@functools.cache
def source_key(source: Path) -> str:
    """A hash of a file and of all project files that it imports, directly or not.

    numba watches only the file that defines a function, and would keep running an edited callee's old code.
    """
    sources, pending = {source}, [source]
    while pending:
        found = _imported_sources(pending.pop()) - sources
        sources |= found
        pending += found
    return hashlib.sha256(b"".join(sorted(path.read_bytes() for path in sources))).hexdigest()[:16]


class _Locator(caching.UserWideCacheLocator):
    def __init__(self, function: Callable[..., Any], source: str) -> None:
        self._lineno = function.__code__.co_firstlineno
        self._source = Path(source)

    def get_cache_path(self) -> str:
        return str(cache_folder() / f"{self._source.stem}-{self.get_source_stamp()}")

    def get_source_stamp(self) -> str:
        return source_key(self._source)

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> "_Locator":
        return cls(function, source)  # unlike numba's own, this also reads a cache that it cannot write


class _CacheFiles(caching.CompileResultCacheImpl):
    _locator_classes = (_Locator,)

    def reduce(self, compiled: Any) -> Any:
        """Leave out the empty environments of numba's own functions, since loading one imports its module."""
        *rest, environments = super().reduce(compiled)
        return *rest, [e for e in environments if e.consts or not e.globals["__name__"].startswith("numba.")]

    def rebuild(self, context: Any, payload: Any) -> Any:
        """Load the machine code, but leave the bitcode until a caller is compiled: it doubles the memory used."""
        (name, kind, (machine_code, bitcode)), function, *rest = payload
        context.codegen()._engine._defined_symbols.add(function.llvm_cpython_wrapper_name)
        compiled = super().rebuild(context, ((name, kind, (machine_code, NO_BITCODE)), function, *rest))
        compiled.library._get_module_for_linking = functools.cache(lambda: llvm.parse_bitcode(bitcode))
        return compiled


class _Cache(caching.FunctionCache):
    _impl_class = _CacheFiles

    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba would first import all that compiling needs, which takes longer than loading every kernel."""
        rtsys.initialize(context)
        with contextlib.suppress(OSError):
            return self._load_overload(signature, context)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with contextlib.suppress(OSError):  # a full or read-only disk costs only the next start's time
            super().save_overload(signature, compiled)
