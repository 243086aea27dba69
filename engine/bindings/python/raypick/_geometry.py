"""The queries that meshes, point clouds, splats and scenes share."""

import math
import operator
import os
from collections.abc import Iterable
from typing import Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._arguments import Floats, choice, fixed, not_negative, table, thread_count, vectors
from ._blocks import BLOCK_ROWS, Block, blocks, common_shape
from ._camera import Camera
from ._rays import Rays, distances
from ._results import (AnyHits, Crossings, Explanation, Hits, Picks, Revision, Selection, columns, mapped, unwritten)

Cull = Literal["none", "back", "material"]
Objects = SupportsIndex | Iterable[SupportsIndex]

# The engine's own record of each crossing is held until its block is done.
_CROSSING_BLOCK_ROWS = 1 << 14
# The engine puts the centre of the first pixel at 0.5.
_TO_WINDOW = 0.5


def _rows(hits: AnyHits, block: Block) -> AnyHits:
    return mapped(hits, lambda array, row: array.reshape(-1, *row)[block.span])


def _camera(camera: Camera) -> Camera:
    if not isinstance(camera, Camera):
        raise TypeError(f"camera must be a raypick.Camera, not a {type(camera).__name__}; Camera.look_at makes one")
    return camera


class Geometry:
    """The queries of a `Mesh`, `Points`, `Splats` or a `Scene`.

    Arrays may be lists, or of any real or integer type with any strides. Those of one call broadcast against
    each other, apart from their last axis of x, y and z. Bad data raises `ValueError`, but a ray or point that
    is not finite just finds nothing.

    A query releases the GIL, and several threads may query one object. These options are common to them:

    Args:
        cull: "back" passes through faces that are met from behind. "material" does so unless a loaded
            model's material is double-sided.
        exclude: The objects to leave out.
        threads: The most that may work. The default is all cores. The answer is the same for any number.
    """

    def __init__(self, scene: _engine.Scene, names: dict[int, str]) -> None:
        self._scene = scene
        self._names = names
        self._revision = Revision(os.urandom(16), 0)
        self._last_edits: dict[int, int] = {}

    @property
    def bounds(self) -> Floats | None:
        """The least and the greatest corner, with shape (2, 3), or None if there is nothing."""
        return self._scene.bounds()

    def cast(self, origins: ArrayLike | Hits, directions: ArrayLike, *, min_distance: ArrayLike = 0,
             max_distance: ArrayLike = math.inf, cull: Cull = "none", exclude: Objects = (),
             threads: int | None = None) -> Hits:
        """Finds the first hit of each ray.

        Args:
            origins: Points, or `Hits` on this object. A ray that leaves a hit does not meet that surface again
                where it starts, so it needs no offset.
            directions: Of any length. Distances are in world units all the same.
            min_distance, max_distance: The range of each ray, with both ends included.
            cull, exclude, threads: See `Geometry`.
        """
        rays, query = self._rays(origins, directions, min_distance, max_distance), self._query(cull, exclude, threads)
        hits = unwritten(Hits, rays.shape, self._revision)
        for block, arrays in rays.blocks(BLOCK_ROWS):
            _engine.cast(query, *arrays, _rows(hits, block))
        return hits

    def cast_any(self, origins: ArrayLike | Hits, directions: ArrayLike, *, min_distance: ArrayLike = 0,
                 max_distance: ArrayLike = math.inf, cull: Cull = "none", exclude: Objects = (),
                 threads: int | None = None) -> NDArray[np.bool_]:
        """Tells whether each ray hits anything, as for a shadow. It takes the arguments of `cast`."""
        rays, query = self._rays(origins, directions, min_distance, max_distance), self._query(cull, exclude, threads)
        blocked = np.empty(rays.shape, np.bool_)
        for block, arrays in rays.blocks(BLOCK_ROWS):
            _engine.cast_any(query, *arrays, blocked.reshape(-1)[block.span])
        return blocked

    def cast_all(self, origins: ArrayLike | Hits, directions: ArrayLike, *, min_distance: ArrayLike = 0,
                 max_distance: ArrayLike = math.inf, cull: Cull = "none", exclude: Objects = (),
                 threads: int | None = None) -> Crossings:
        """Finds every crossing once, also where it falls on an edge or a vertex. It takes the arguments of `cast`."""
        rays, query = self._rays(origins, directions, min_distance, max_distance), self._query(cull, exclude, threads)
        crossings = unwritten(Crossings, (0,), self._revision)

        def make_room(count: int) -> Crossings:
            first = len(crossings)
            # Growing in place needs no second copy. No view outlives the block that it was made for.
            for array in (getattr(crossings, name) for name in columns(Crossings)):
                array.resize((first + count, *array.shape[1:]), refcheck=False)
            return crossings[first:]

        for block, arrays in rays.blocks(_CROSSING_BLOCK_ROWS):
            known = len(crossings)
            _engine.cast_all(query, *arrays, make_room)
            crossings.ray[known:] += block.span.start
        return crossings

    def nearest(self, points: ArrayLike, *, max_distance: ArrayLike = math.inf, exclude: Objects = (),
                threads: int | None = None) -> Hits:
        """Finds the nearest point of the surface, or of a cloud, to each point.

        Args:
            max_distance: A point with nothing so near is a miss.
            exclude, threads: See `Geometry`.
        """
        array, reach = vectors(points, "points"), distances(max_distance, "max_distance")
        query = self._query("none", exclude, threads)
        shape = common_shape(points=array.shape[:-1], max_distance=reach.shape[:-1])
        hits = unwritten(Hits, shape, self._revision)
        for block in blocks(shape):
            _engine.nearest(query, block.reals(array), block.reals(reach), _rows(hits, block))
        return hits

    def contains(self, points: ArrayLike, *, exclude: Objects = (), threads: int | None = None) -> NDArray[np.bool_]:
        """Tells whether each point is inside or on the surface.

        It goes by the generalised winding number, so a small hole changes nothing far from it.
        """
        array, query = vectors(points, "points"), self._query("none", exclude, threads)
        inside = np.empty(array.shape[:-1], np.bool_)
        for block in blocks(inside.shape):
            _engine.contains(query, block.reals(array), inside.reshape(-1)[block.span])
        return inside

    def signed_distance(self, points: ArrayLike, *, exclude: Objects = (), threads: int | None = None) -> Floats:
        """Gives the distance of `nearest`, which is negative where `contains` holds."""
        array, query = vectors(points, "points"), self._query("none", exclude, threads)
        signed = np.empty(array.shape[:-1])
        for block in blocks(signed.shape):
            _engine.signed_distance(query, block.reals(array), signed.reshape(-1)[block.span])
        return signed

    def pick(self, camera: Camera, pixels: ArrayLike, *, radius: float = 0, cull: Cull = "none",
             exclude: Objects = (), threads: int | None = None) -> Picks:
        """Finds what the camera sees at each pixel.

        Args:
            pixels: Pairs of x and y, which need not be whole. Nothing is seen outside the image.
            radius: Also reaches what is within so many pixels, such as a point or a thin part.
            cull, exclude, threads: See `Geometry`.
        """
        array, query = vectors(pixels, "pixels", 2), self._query(cull, exclude, threads, radius)
        picks = unwritten(Picks, array.shape[:-1], self._revision)
        for block in blocks(picks.hit.shape):
            _engine.pick(query, _camera(camera)._view, block.reals(array) + np.array([_TO_WINDOW]), _rows(picks, block))
        return picks

    def render(self, camera: Camera, *, cull: Cull = "none", exclude: Objects = (),
               threads: int | None = None) -> Picks:
        """Picks at every pixel. `depth`, `face`, `object` and the rest are images of shape (height, width)."""
        width, height = _camera(camera).size
        pixels = np.empty((height, width, 2), np.int32)
        pixels[..., 0], pixels[..., 1] = np.arange(width), np.arange(height)[:, np.newaxis]
        return self.pick(camera, pixels, cull=cull, exclude=exclude, threads=threads)

    def explain(self, camera: Camera, pixel: ArrayLike, object: SupportsIndex | None = None, *, radius: float = 0,
                cull: Cull = "none", exclude: Objects = ()) -> Explanation:
        """Says why `pick`, with the same options, takes or misses an object at one pixel.

        Args:
            object: The default is the one that is hit, or else the one that is missed most narrowly.
        """
        x, y = fixed(pixel, "pixel", (2,)) + _TO_WINDOW
        number = None if object is None else self._number(object, "object")
        found = _engine.explain(self._query(cull, exclude, 1, radius), _camera(camera)._view, x, y, number)
        if found is None:
            raise ValueError("the scene is empty, so there is no object to explain")
        reason, text, about, by, gap, pixels = found
        return Explanation(reason, f"{self._names[about]}: {text}", about, by, gap, pixels)

    def select(self, camera: Camera, outline: ArrayLike, *, level: Literal["faces", "parts", "objects"] = "faces",
               coverage: Literal["touching", "inside"] = "touching", sight: Literal["through", "visible"] = "through",
               cull: Cull = "none", exclude: Objects = ()) -> Selection:
        """Finds what lies in a region of the image.

        Args:
            outline: Two opposite corners of a rectangle, or the three or more corners of a lasso, in pixels.
            level: What is taken or left as a whole. Each point of a cloud counts as a face.
            coverage: Whether some of it must be in the region, or all.
            sight: "visible" leaves out what no pixel of the region shows.
            cull, exclude: See `Geometry`.
        """
        corners = np.array(table(outline, "outline", 2), np.float64, order="C") + _TO_WINDOW
        if len(corners) < 2:
            raise ValueError(f"outline must have 2 corners for a rectangle, or more for a lasso, not {len(corners)}")
        if len(corners) == 2:
            (left, top), (right, bottom) = corners
            corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        rows = _engine.select(self._query(cull, exclude, 1), _camera(camera)._view, corners,
                              choice(coverage, "coverage", _engine.Coverage.__members__),
                              choice(sight, "sight", _engine.Sight.__members__),
                              choice(level, "level", _engine.Level.__members__))
        return Selection(*rows.T)

    def _number(self, object: SupportsIndex, name: str) -> int:
        number = operator.index(object)
        if number not in self._names:
            raise ValueError(f"{name} is {number}, but there is no object of that number")
        return number

    def _numbers(self, objects: Objects, name: str) -> list[int]:
        if np.iterable(objects):
            return [self._number(number, f"{name}[{row}]") for row, number in enumerate(objects)]
        return [self._number(objects, name)]

    def _query(self, cull: Cull, exclude: Objects, threads: int | None, radius: float = 0) -> _engine.Query:
        return _engine.query(self._scene, thread_count(threads), choice(cull, "cull", _engine.Cull.__members__),
                             self._numbers(exclude, "exclude"), not_negative(radius, "radius"))

    def _rays(self, origins: ArrayLike | Hits, directions: ArrayLike, min_distance: ArrayLike,
              max_distance: ArrayLike) -> Rays:
        # To leave a hit, the engine looks up its triangle, which must still be where it was.
        if isinstance(origins, Hits):
            if origins._revision.owner != self._revision.owner:
                raise ValueError("origins are hits on another mesh or scene; "
                                 "find them on this one, or pass their .point")
            edited = [number for number, edit in self._last_edits.items() if edit > origins._revision.edits]
            if edited and (stale := np.isin(origins.object, edited)).any():
                raise ValueError(f"origins has hits on object {origins.object[stale][0]}, which has changed since; "
                                 "find them again, or pass their .point")
        return Rays(origins, directions, min_distance, max_distance)
