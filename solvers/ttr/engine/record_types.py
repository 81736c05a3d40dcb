"""NumPy records that are declared as classes, so that the type checker knows their fields.

A record's class lists each field once, and `dtype_of` makes the layout from that list. Numba reads
such a record by field name, and copies it in one step.

>>> class Hand:
...     seat: int
...     cards: Annotated[Vector[int], Stored(np.int16, 3)]
>>> dtype_of(Hand)["cards"]
dtype(('<i2', (3,)))
"""

from collections.abc import Iterator, Sequence
from functools import cache
from types import SimpleNamespace
from typing import Annotated, Any, Protocol, TypeVar, cast, get_origin, get_type_hints, overload

import numpy as np
from numpy.typing import DTypeLike

T = TypeVar("T")

_SCALARS: dict[type, DTypeLike] = {bool: np.bool_, int: np.int64, float: np.float64}


class Vector(Protocol[T]):
    """An array of fixed length: a NumPy array, or a list where the kernels run uncompiled."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...
    @overload
    def __getitem__(self, index: int, /) -> T: ...
    @overload
    def __getitem__(self, index: slice, /) -> "Vector[T]": ...
    @overload
    def __setitem__(self, index: int, value: T, /) -> None: ...
    @overload
    def __setitem__(self, index: slice, values: Sequence[T], /) -> None: ...


Matrix = Vector[Vector[T]]


class Stored:
    """How a field is stored: the NumPy type of its items, and its shape if it is an array.

    A field that is a plain `bool`, `int` or `float`, or another record, needs none.
    """

    def __init__(self, dtype: DTypeLike, *shape: int) -> None:
        self.dtype = dtype
        self.shape = shape


@cache
def dtype_of(record_class: type) -> np.dtype[Any]:
    """Return the NumPy dtype that has a field for each annotation of a class."""
    fields = []
    for name, hint in get_type_hints(record_class, include_extras=True).items():
        assert not hasattr(np.record, name), f"NumPy's own attribute would hide the field {name}"
        if get_origin(hint) is Annotated:
            stored = hint.__metadata__[0]
        else:
            stored = Stored(_SCALARS.get(hint) or dtype_of(hint))
        fields.append((name, stored.dtype, stored.shape))
    return np.dtype((np.record, np.dtype(fields, align=True)))


def new_records(record_class: type[T], count: int) -> Vector[T]:
    """Return an array of records that are all zero."""
    return np.zeros(count, dtype_of(cast(type, record_class)))


def new_record(record_class: type[T]) -> T:
    """Return one record that is all zero."""
    return new_records(record_class, 1)[0]


def plain(record: T) -> T:
    """Return a copy of a record as plain objects and lists, which uncompiled code reads far faster.

    Assigning such an object shares it, where assigning a record would copy it.
    """
    return cast(T, _to_python(record))


def _to_python(data: Any) -> Any:
    names = data.dtype.names
    if not names:
        return data.tolist()
    if data.ndim:  # an array of records, each of which has only scalars
        return [SimpleNamespace(**dict(zip(names, row, strict=True))) for row in data.tolist()]
    return SimpleNamespace(**{name: _to_python(data[name]) for name in names})
