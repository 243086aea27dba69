"""The rays of a batch, checked, and cut into blocks for the engine."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import Array, numbers, vectors
from ._blocks import Block, blocks, common_shape
from ._results import Hits, mapped


class Rays:
    def __init__(self, origins: ArrayLike | Hits, directions: ArrayLike, min_distance: ArrayLike,
                 max_distance: ArrayLike) -> None:
        self.origins = origins if isinstance(origins, Hits) else vectors(origins, "origins")
        self.directions = vectors(directions, "directions")
        self.min_distance = distances(min_distance, "min_distance")
        self.max_distance = distances(max_distance, "max_distance")
        starts = self.origins.point if isinstance(self.origins, Hits) else self.origins
        self.shape = common_shape(origins=starts.shape[:-1], directions=self.directions.shape[:-1],
                                  min_distance=self.min_distance.shape[:-1], max_distance=self.max_distance.shape[:-1])

    def blocks(self, most_rows: int) -> Iterator[tuple[Block, tuple[Array | Hits, Array, Array, Array]]]:
        for block in blocks(self.shape, most_rows):
            yield block, (self._origins_in(block), block.reals(self.directions), block.reals(self.max_distance),
                          block.reals(self.min_distance))

    def _origins_in(self, block: Block) -> Array | Hits:
        if isinstance(self.origins, Hits):
            return mapped(self.origins, lambda array, row: np.require(block.of(array, row), requirements=["C", "W"]))
        return block.reals(self.origins)


def distances(value: ArrayLike, name: str) -> Array:
    """Returns rows of one number."""
    array = numbers(value, name)
    if array.size > 0 and (least := np.fmin.reduce(array, axis=None)) < 0:
        raise ValueError(f"{name} must not be negative, but has {least}")
    return array[..., np.newaxis]
