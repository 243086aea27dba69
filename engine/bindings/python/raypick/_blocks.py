"""Broadcasts a batch's arrays, and cuts them into blocks, so that no more than a block is ever copied."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ._arguments import Array

Shape = tuple[int, ...]

# Starting threads on so many rays costs next to nothing, and a copy of them takes 12 MiB.
BLOCK_ROWS = 1 << 19


def common_shape(**shapes: Shape) -> Shape:
    try:
        return np.broadcast_shapes(*shapes.values())
    except ValueError:
        counts = [f"{name} has {' x '.join(map(str, shape))}" for name, shape in shapes.items()
                  if math.prod(shape) != 1]
        raise ValueError(f"{', but '.join(counts)}; give as many of each, or one for all") from None


class Block(NamedTuple):
    """A run of a batch's rays or points."""

    shape: Shape
    """That of the whole batch."""
    key: tuple[int | slice, ...]
    """The block's index in an array of that shape."""
    span: slice
    """Its place in that array once it is flat."""

    def of(self, array: Array, row_shape: Shape = ()) -> Array:
        """Returns the block's rows of an array, which is a view where the strides allow."""
        if array.shape != self.shape + row_shape:
            array = np.broadcast_to(array, self.shape + row_shape)
        return array[self.key].reshape(-1, *row_shape)

    def reals(self, array: Array) -> Array:
        """The same for vectors, as the engine reads them: floats or doubles, side by side in each row."""
        width = array.shape[-1]
        if array.size == width:
            return np.broadcast_to(array.astype(np.float64).reshape(width), (self.span.stop - self.span.start, width))
        rows = self.of(array, (width,))
        is_readable = rows.dtype in (np.float32, np.float64) and rows.flags.aligned and rows.strides[1] == rows.itemsize
        return rows if is_readable else np.array(rows, np.float64, order="C")


def blocks(shape: Shape, most_rows: int = BLOCK_ROWS) -> Iterator[Block]:
    if 0 in shape:
        return
    axis = next(axis for axis in range(len(shape)) if math.prod(shape[axis + 1:]) <= most_rows)
    inner = math.prod(shape[axis + 1:])
    step = most_rows // inner
    done = 0
    for outer in np.ndindex(shape[:axis]):
        for first in range(0, shape[axis], step):
            count = inner * min(step, shape[axis] - first)
            yield Block(shape, (*outer, slice(first, first + step)), slice(done, done + count))
            done += count
