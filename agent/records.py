"""Records: typed structs that Python and compiled kernels read and write with the same syntax."""

import copy
import operator
import typing
from collections.abc import Iterator
from enum import IntEnum
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Protocol, Self, TypeVar, overload

import numpy as np

T = TypeVar("T", covariant=True)


class Array(Protocol[T]):
    """A contiguous, one-dimensional NumPy array of T. As a record's field: Annotated[Array[T], length]."""

    @overload
    def __getitem__(self, index: int, /) -> T: ...
    @overload
    def __getitem__(self, index: slice, /) -> Any: ...
    def __setitem__(self, index: Any, value: Any, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...


class Record(object if TYPE_CHECKING else np.void):  # type: ignore[misc]
    """Declare fields as in a dataclass and make one with `new()`.

    A record is a view of memory: assigning one to a name shares it, assigning it to a field copies it.
    """

    layout: ClassVar[np.dtype[Any]]
    _defaults: ClassVar[Any]

    def __init_subclass__(cls) -> None:
        fields = cls.__annotations__
        plain = np.dtype([(name, dtype_of(fields[name])) for name in fields], align=True)
        cls.layout = np.dtype((cls, plain))
        cls.layout.__setstate__(plain.__reduce__()[2])  # type: ignore[attr-defined]  # restores the alignment
        cls._defaults = np.zeros(1, cls.layout)
        for name in fields:
            element = cls.layout[name].base.type
            if name in vars(cls):
                cls._defaults[name] = vars(cls)[name]
            elif issubclass(element, Record):
                cls._defaults[name] = element._defaults[0]
            setattr(cls, name, property(operator.itemgetter(name), _setter(name)))

    @classmethod
    def new(cls, **values: Any) -> Self:
        """A record with the declared defaults (else zeros), changed by `values`."""
        record = cls._defaults.copy()[0]
        for name, value in values.items():
            record[name] = value
        return record

    @classmethod
    def many(cls, count: int) -> Any:
        """An array of `count` new records."""
        return cls._defaults.repeat(count)

    def clone(self) -> Self:
        return copy.copy(self)


def _setter(name: str) -> typing.Callable[[Any, Any], None]:
    return lambda record, value: operator.setitem(record, name, value)


def dtype_of(annotation: Any) -> np.dtype[Any]:
    """How a field with this annotation is stored."""
    if typing.get_origin(annotation) is Annotated:
        array, length = typing.get_args(annotation)
        return np.dtype((dtype_of(*typing.get_args(array)), length))
    if issubclass(annotation, Record):
        return annotation.layout
    return np.dtype(int if issubclass(annotation, IntEnum) else annotation)
