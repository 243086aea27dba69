"""What queries answer."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._arguments import Array, Floats
from ._blocks import Shape

AnyHits = TypeVar("AnyHits", bound="Hits")

# The type of each array, and the shape of its rows.
LAYOUT: dict[str, tuple[type, Shape]] = {
    "hit": (np.bool_, ()), "distance": (np.float64, ()), "point": (np.float64, (3,)), "normal": (np.float64, (3,)),
    "front": (np.bool_, ()), "object": (np.int32, ()), "part": (np.int32, ()), "face": (np.int64, ()),
    "triangle": (np.int32, ()), "barycentric": (np.float64, (3,)), "ray": (np.int64, ()), "depth": (np.float64, ()),
}

_LARGE_PAGE = 2 << 20


class Revision(NamedTuple):
    """Which mesh or scene some hits lie on, and how often it had been edited when they were found."""

    owner: bytes
    edits: int


@dataclass(frozen=True, eq=False, repr=False)
class Hits:
    """Arrays with an answer for each ray or point, in the shape that those were given.

    Index it as you would one of its arrays: ``hits[hits.hit]`` drops the misses. Pass it as the origins of
    a cast, and each new ray leaves its hit without meeting that surface again where it starts.

    Attributes:
        hit: Whether anything was found.
        distance: In world units. It is infinite for a miss.
        point: In world space, with a last axis of 3. It is NaN for a miss.
        normal: The unit normal of the face, by its counter-clockwise winding. It is never turned toward the
            ray. It is zero on a point or a line, and NaN for a miss. A splat's does face the ray.
        front: Whether the ray or point is on the side that the normal points to.
        object: The number that `Scene.add` returned, 0 on a lone mesh, or -1 for a miss.
        part: Which of `Scene.parts`, or -1 for a miss.
        face: The row of the mesh's faces, of the cloud's points or of the splats, or -1 for a miss. In a loaded
            model it counts the file's own polygons.
        triangle: The same as `face`, unless a loaded model has larger polygons. It is then the row of
            `Part.triangles`. It is -1 off a mesh.
        barycentric: The weights of that triangle's three corners, or NaN off a mesh.
    """

    hit: NDArray[np.bool_]
    distance: Floats
    point: Floats
    normal: Floats
    front: NDArray[np.bool_]
    object: NDArray[np.int32]
    part: NDArray[np.int32]
    face: NDArray[np.int64]
    triangle: NDArray[np.int32]
    barycentric: Floats
    _revision: Revision = field(kw_only=True)

    @property
    def shape(self) -> Shape:
        """That of the rays or points, without their last axis."""
        return self.hit.shape

    def __len__(self) -> int:
        return len(self.hit)

    def __iter__(self: AnyHits) -> Iterator[AnyHits]:
        return (self[row] for row in range(len(self)))

    def __bool__(self) -> bool:
        return bool(self.hit)

    def __getitem__(self: AnyHits, key: Any) -> AnyHits:
        key = key if isinstance(key, tuple) else (key,)
        # The extra slices keep an ellipsis from taking in the axis of x, y and z.
        return mapped(self, lambda array, row: array[(*key, *[slice(None)] * len(row))])

    def __array__(self, *_: Any, **__: Any) -> Array:
        raise TypeError("hits are several arrays; pass one of them, such as .point")

    def __repr__(self) -> str:
        return (f"<raypick.{type(self).__name__} of shape {self.shape}, {np.count_nonzero(self.hit)} hit: "
                f"{', '.join(columns(type(self)))}>")


@dataclass(frozen=True, eq=False, repr=False)
class Crossings(Hits):
    """`Hits` with one row for each crossing, by ray and then by distance.

    Attributes:
        ray: The number of the ray. Rays that were given as a grid are counted row by row.
    """

    ray: NDArray[np.int64]


@dataclass(frozen=True, eq=False, repr=False)
class Picks(Hits):
    """`Hits` with an answer for each pixel. Their `distance` is from the camera.

    Attributes:
        depth: The distance along the camera's axis, as a depth camera gives it. It is infinite for a miss.
    """

    depth: Floats


def columns(kind: type[Hits]) -> list[str]:
    return [name for name in kind.__dataclass_fields__ if name in LAYOUT]


def _empty(shape: Shape, kind: type) -> Array:
    """NumPy asks for large pages, but gets none for an array's ragged ends. Filling those took a tenth of a cast."""
    size = math.prod(shape) * np.dtype(kind).itemsize
    if size < _LARGE_PAGE:
        return np.empty(shape, kind)
    memory = np.empty(size + 2 * _LARGE_PAGE, np.uint8)
    return memory[-memory.ctypes.data % _LARGE_PAGE:][:size].view(kind).reshape(shape)


def unwritten(kind: type[AnyHits], shape: Shape, revision: Revision) -> AnyHits:
    arrays: dict[str, Array] = {name: _empty(shape + LAYOUT[name][1], LAYOUT[name][0]) for name in columns(kind)}
    return kind(**arrays, _revision=revision)


def mapped(hits: AnyHits, change: Callable[[Array, Shape], Array]) -> AnyHits:
    """Passes each array through `change`, with the shape of its rows."""
    arrays = {name: change(getattr(hits, name), LAYOUT[name][1]) for name in columns(type(hits))}
    return type(hits)(**arrays, _revision=hits._revision)


@dataclass(frozen=True, eq=False)
class Selection:
    """Arrays with one row for each face that was selected, in rising order.

    Attributes:
        object: As in `Hits`. ``np.unique(selection.object)`` lists each object once.
        part: As in `Hits`.
        face: As in `Hits`, or -1 where a part was selected whole.
    """

    object: NDArray[np.int64]
    part: NDArray[np.int64]
    face: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.object)


@dataclass(frozen=True)
class Explanation:
    """Why a pick takes or misses an object. Print it for a sentence.

    Attributes:
        reason: A word such as "hit", "passes_by", "occluded", "clipped", "behind" or "hidden".
        text: The sentence. Its wording may change.
        object: The object that it is about.
        by: For "occluded", the object that is hit instead.
        gap: By how much the ray misses, in world units.
        pixels: For "passes_by", by how much it misses in the image.
    """

    reason: str
    text: str
    object: int
    by: int | None
    gap: float | None
    pixels: float | None

    def __str__(self) -> str:
        return self.text
