"""Checks what the caller passes. Each error names the argument, and the row if there is one."""

import operator
import os
from collections.abc import Mapping
from typing import Any, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Array = NDArray[Any]
Choice = TypeVar("Choice")


def numbers(value: ArrayLike, name: str) -> Array:
    """Returns an array of a real or integer type. An array that is one already is not copied."""
    if np.ma.is_masked(value):
        value = np.where(np.ma.getmaskarray(value), np.float32(np.nan), np.asarray(value))
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O" and array.ndim > 0:
            array = np.array(array.tolist(), np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(_uneven_row(value, name) or f"{name} must hold real numbers: {error}") from None
    if array.dtype.names:
        raise ValueError(f"{name} has the fields {', '.join(array.dtype.names)}; join the ones to use with "
                         "numpy.column_stack")
    if array.dtype.kind not in "iuf":
        found = array.dtype.name if array.ndim > 0 else type(value).__name__
        raise ValueError(f"{name} must hold real numbers, not {found}")
    return array


def _uneven_row(rows: Any, name: str) -> str | None:
    if not isinstance(rows, list | tuple | np.ndarray):
        return None
    lengths = [operator.length_hint(row, 1) for row in rows]
    row = next((row for row, length in enumerate(lengths) if length != lengths[0]), None)
    return None if row is None else f"{name}[{row}] has {lengths[row]} numbers, but {name}[0] has {lengths[0]}"


def vectors(value: ArrayLike, name: str, width: int = 3) -> Array:
    """Returns an array whose last axis has `width` numbers, and that has at least one other."""
    array = numbers(value, name)
    if array.shape == (0,):
        return array.reshape(0, width)
    if array.shape[-1:] != (width,):
        raise ValueError(f"{name} must have shape (n, {width}), not {array.shape}")
    return np.atleast_2d(array)


def table(value: ArrayLike, name: str, width: int = 3) -> Array:
    """Returns finite rows of `width` numbers."""
    array = vectors(value, name, width)
    if array.ndim != 2:
        raise ValueError(f"{name} must have shape (n, {width}), not {array.shape}")
    refuse_rows(array, ~np.isfinite(array), name, "is not finite")
    return array


def refuse_rows(array: Array, wrong: NDArray[np.bool_], name: str, fault: str) -> None:
    if wrong.any():
        row = np.unravel_index(wrong.argmax(), wrong.shape)[0]
        raise ValueError(f"{name}[{row}] = {array[row].tolist()} {fault}")


def positions(value: ArrayLike, name: str) -> Array:
    """Returns a read-only copy, of floats if they were given and else of doubles."""
    array = table(value, name)
    is_float = array.dtype.kind == "f" and array.dtype.itemsize <= 4
    return frozen(np.array(array, np.float32 if is_float else np.float64, order="C"))


def triangles(value: ArrayLike, vertex_count: int) -> NDArray[np.uint32]:
    array = numbers(value, "faces")
    if array.shape[1:] == (4,):
        raise ValueError(f"faces must have shape (n, 3), not {array.shape}; if they are convex quads, pass "
                         "faces[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)")
    array = table(array, "faces")
    if array.dtype.kind == "f":
        refuse_rows(array, array != np.floor(array), "faces", "has an index that is not a whole number")
    refuse_rows(array, (array < 0) | (array >= vertex_count), "faces",
                f"has an index out of range: there are {vertex_count} vertices, numbered from 0")
    return np.array(array, np.uint32, order="C")


def frozen(array: Array) -> Array:
    array.flags.writeable = False
    return array


def fixed(value: ArrayLike, name: str, shape: tuple[int, ...]) -> Floats:
    """Returns a finite copy of that very shape."""
    array = np.array(numbers(value, name), np.float64, order="C")
    if array.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, not {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} = {array.tolist()} is not finite")
    return array


def transforms(value: ArrayLike, name: str, shape: tuple[int, ...] = ()) -> Floats:
    """Returns affine 4 x 4 matrices, in an array of that shape. A matrix may come without its last row."""
    array = numbers(value, name)
    if array.shape not in ((*shape, 4, 4), (*shape, 3, 4)):
        raise ValueError(f"{name} must have shape {(*shape, 4, 4)}, not {array.shape}")
    matrices = np.tile(np.eye(4), (*shape, 1, 1))
    matrices[..., :array.shape[-2], :] = array
    # Inverting a matrix can leave rounding in its last row.
    skewed = np.abs(matrices[..., 3, :] - (0, 0, 0, 1)).max(axis=-1) > 1e-12
    for wrong, fault in (
        (~np.isfinite(matrices).all(axis=(-2, -1)), "has a number that is not finite"),
        (skewed, "must have 0, 0, 0, 1 as its last row; if that holds the translation, transpose the matrix"),
    ):
        if wrong.any():
            raise ValueError(f"{name}{f'[{wrong.argmax()}]' if shape else ''} {fault}")
    matrices[..., 3, :] = 0, 0, 0, 1
    return matrices


def not_negative(value: float, name: str) -> float:
    if not 0 <= value < np.inf:
        raise ValueError(f"{name} must be a finite number from 0 up, not {value}")
    return float(value)


def choice(word: str, name: str, choices: Mapping[str, Choice]) -> Choice:
    if word not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {word!r}")
    return choices[word]


def thread_count(threads: SupportsIndex | None) -> int:
    # A batch scheduler or `taskset` may allow fewer cores than the machine has.
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if threads is None:
        return cores
    if operator.index(threads) < 1:
        raise ValueError(f"threads must be 1 or more, or None for all cores, not {threads}")
    return min(operator.index(threads), cores)
