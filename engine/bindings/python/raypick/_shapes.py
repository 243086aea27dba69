"""Meshes and point clouds."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._arguments import frozen, not_negative, positions, thread_count, triangles
from ._geometry import Geometry


class _Shape(Geometry):
    def _set(self, shape: _engine.Shape, name: str) -> None:
        self._shape = shape
        scene = _engine.Scene()
        Geometry.__init__(self, scene, {scene.add(shape, np.eye(4)): name})


class Mesh(_Shape):
    """Triangles, with the queries of `Geometry`. It copies its arrays and never changes.

    A mesh pickles as its arrays, and builds its tree again when it is unpickled.

    Args:
        vertices: Finite points, with shape (n, 3). Doubles keep all their digits.
        faces: Three vertex numbers for each triangle, from 0, with shape (m, 3).
        threads: The most that may build the tree. The default is all cores.
    """

    def __init__(self, vertices: ArrayLike, faces: ArrayLike, *, threads: int | None = None) -> None:
        self._vertices = positions(vertices, "vertices")
        corners = triangles(faces, len(self._vertices))
        self._set(_engine.Shape.mesh(self._vertices, corners, thread_count(threads)), "the mesh")

    @property
    def vertices(self) -> NDArray[np.floating[Any]]:
        """A read-only array of shape (n, 3)."""
        return self._vertices

    @cached_property
    def faces(self) -> NDArray[np.int64]:
        """A read-only array of shape (m, 3)."""
        return frozen(self._shape.triangles())

    def with_vertices(self, vertices: ArrayLike) -> "Mesh":
        """Returns the same faces over as many moved vertices.

        It refits the tree, which is much quicker than a new mesh. Its queries slow down as the shape strays.
        """
        mesh = object.__new__(Mesh)
        mesh._vertices = positions(vertices, "vertices")
        if len(mesh._vertices) != len(self._vertices):
            raise ValueError(f"vertices has {len(mesh._vertices)} rows, but the mesh has {len(self._vertices)}")
        mesh._set(self._shape.refitted(mesh._vertices), "the mesh")
        return mesh

    def __reduce__(self) -> tuple[Any, ...]:
        # The copy accepts this mesh's hits as origins.
        return Mesh, (self._vertices, self._shape.triangles().astype(np.uint32)), {"_revision": self._revision}

    def __repr__(self) -> str:
        return f"<raypick.Mesh of {len(self._vertices)} vertices and {len(self.faces)} faces>"


class Points(_Shape):
    """A point cloud, with the queries of `Geometry`. It copies its array and never changes.

    No ray hits it, but `nearest`, `pick`, `render` and `select` find its points. Their `face` is the point's row.

    Args:
        points: Finite points, with shape (n, 3).
        pick_radius: The radius, in pixels, of each point in an image.
        threads: The most that may build the tree. The default is all cores.
    """

    def __init__(self, points: ArrayLike, pick_radius: float = 1, *, threads: int | None = None) -> None:
        self._points = positions(points, "points")
        self._pick_radius = not_negative(pick_radius, "pick_radius")
        self._set(_engine.Shape.points(self._points, self._pick_radius, thread_count(threads)), "the points")

    @property
    def points(self) -> NDArray[np.floating[Any]]:
        """A read-only array of shape (n, 3)."""
        return self._points

    def __reduce__(self) -> tuple[Any, ...]:
        return Points, (self._points, self._pick_radius), {"_revision": self._revision}

    def __repr__(self) -> str:
        return f"<raypick.Points of {len(self._points)} points>"
