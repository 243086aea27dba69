"""Puts raypick behind the queries of a trimesh mesh. Importing this module does not import trimesh."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Array, Floats, thread_count
from ._shapes import Mesh, Points

if TYPE_CHECKING:
    from trimesh import Trimesh

__all__ = ["attach"]

_AnyTrimesh = TypeVar("_AnyTrimesh", bound="Trimesh")
_Shape = TypeVar("_Shape", Mesh, Points)
_Indices = NDArray[np.int64]


def attach(mesh: _AnyTrimesh, *, threads: int | None = None) -> _AnyTrimesh:
    """Makes a trimesh mesh's `ray`, `contains` and `nearest` answer through raypick, and returns that mesh.

    The first query builds a tree, and so does the first after each change that trimesh notices. A pickle of the
    mesh stays attached. A copy is a new mesh, which needs its own call.

    Args:
        threads: The most that may work on a query. The default is all cores.
    """
    import trimesh

    if not isinstance(mesh, trimesh.Trimesh):
        kind = type(mesh)
        hint = ("; attach each mesh of its .geometry, or load with force='mesh'" if isinstance(mesh, trimesh.Scene)
                else "; raypick.Points searches its .vertices" if isinstance(mesh, trimesh.PointCloud) else "")
        raise TypeError(f"mesh must be a trimesh.Trimesh, not a {kind.__module__}.{kind.__name__}{hint}")
    thread_count(threads)
    had_embree = isinstance(mesh.ray, _EmbreeRays) or type(mesh.ray).__module__.endswith("ray_pyembree")
    rays = (_EmbreeRays if had_embree else _TriangleRays)(mesh, threads)
    vars(mesh).update(ray=rays, nearest=_Proximity(rays))
    return mesh


def _surface_of(mesh: Trimesh, threads: int | None) -> Mesh:
    vertices, faces = np.array(mesh.vertices), np.asarray(mesh.faces)
    # As in trimesh, a vertex that no face uses may be NaN.
    not_finite = np.nonzero(~np.isfinite(vertices))[0]
    vertices[not_finite[~np.isin(not_finite, faces)]] = 0
    return Mesh(vertices, faces, threads=threads)


def _vertices_of(mesh: Trimesh, threads: int | None) -> Points:
    return Points(mesh.vertices, threads=threads)


class _Follower(Generic[_Shape]):
    """Holds a shape that is built from a mesh, and builds it again when the mesh has changed."""

    def __init__(self, build: Callable[[Trimesh, int | None], _Shape], mesh: Trimesh, threads: int | None) -> None:
        self._build: Callable[[Trimesh, int | None], _Shape] = build
        self._mesh, self._threads = mesh, threads
        self._built: tuple[int, _Shape] | None = None

    def current(self) -> _Shape:
        # trimesh's own caches go by this hash, which reads the arrays only after they were touched.
        key, built = hash(self._mesh), self._built
        if built is None or built[0] != key:
            self._built = built = key, self._build(self._mesh, self._threads)
        return built[1]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_built": None}


class _Rays:
    """Stands in for `mesh.ray`. It ignores keywords that it does not know, as trimesh's `ray_triangle` does."""

    def __init__(self, mesh: Trimesh, threads: int | None) -> None:
        self.mesh, self._threads = mesh, threads
        self._surface = _Follower(_surface_of, mesh, threads)

    def intersects_location(self, ray_origins: ArrayLike, ray_directions: ArrayLike, multiple_hits: bool = True, *,
                            max_hits: int | None = None, **_: Any) -> tuple[Floats, _Indices, _Indices]:
        """Returns the point, the ray and the face of each crossing, by ray and then by distance."""
        if max_hits is not None and max_hits < 0:
            raise ValueError(f"max_hits must not be negative, but is {max_hits}")
        surface = self._surface.current()
        if multiple_hits:
            crossings = surface.cast_all(ray_origins, ray_directions, threads=self._threads)
            points, rays, faces = crossings.point, crossings.ray, crossings.face
        else:
            hits = surface.cast(ray_origins, ray_directions, threads=self._threads)
            points, rays, faces = hits.point[hits.hit], np.flatnonzero(hits.hit), hits.face[hits.hit]
        if max_hits is None:
            return points, rays, faces
        kept = np.arange(len(rays)) - np.searchsorted(rays, rays) < max_hits
        return points[kept], rays[kept], faces[kept]

    def intersects_first(self, ray_origins: ArrayLike, ray_directions: ArrayLike, **_: Any) -> _Indices:
        """Returns the first face that each ray hits, or -1."""
        return self._surface.current().cast(ray_origins, ray_directions, threads=self._threads).face

    def intersects_any(self, ray_origins: ArrayLike, ray_directions: ArrayLike, **_: Any) -> NDArray[np.bool_]:
        """Tells whether each ray hits."""
        return self._surface.current().cast_any(ray_origins, ray_directions, threads=self._threads)

    def contains_points(self, points: ArrayLike) -> NDArray[np.bool_]:
        """Tells whether each point is inside."""
        return self._surface.current().contains(points, threads=self._threads)


# trimesh's two back ends take the options of this one method in different orders.
class _TriangleRays(_Rays):
    def intersects_id(self, ray_origins: ArrayLike, ray_directions: ArrayLike, return_locations: bool = False,
                      multiple_hits: bool = True, **options: Any) -> tuple[Array, ...]:
        """Returns the face and the ray of each crossing, and its point if `return_locations` is set."""
        points, rays, faces = self.intersects_location(ray_origins, ray_directions, multiple_hits, **options)
        return (faces, rays, points) if return_locations else (faces, rays)


class _EmbreeRays(_Rays):
    def intersects_id(self, ray_origins: ArrayLike, ray_directions: ArrayLike, multiple_hits: bool = True,
                      max_hits: int | None = None, return_locations: bool = False) -> tuple[Array, ...]:
        """Returns the face and the ray of each crossing, and its point if `return_locations` is set."""
        points, rays, faces = self.intersects_location(ray_origins, ray_directions, multiple_hits, max_hits=max_hits)
        return (faces, rays, points) if return_locations else (faces, rays)


class _Proximity:
    """Stands in for `mesh.nearest`."""

    def __init__(self, rays: _Rays) -> None:
        self._rays, self._surface, self._threads = rays, rays._surface, rays._threads
        self._vertices = _Follower(_vertices_of, rays.mesh, rays._threads)

    def on_surface(self, points: ArrayLike) -> tuple[Floats, Floats, _Indices]:
        """Returns the nearest point of the surface to each point, its distance and its face."""
        hits = self._surface.current().nearest(points, threads=self._threads)
        return hits.point, hits.distance, hits.face

    def vertex(self, points: ArrayLike) -> tuple[Floats, _Indices]:
        """Returns the distance to the nearest vertex, and its number. A lone point gets two scalars."""
        hits = self._vertices.current().nearest(points, threads=self._threads)
        return (hits.distance[0], hits.face[0]) if np.shape(points) == (3,) else (hits.distance, hits.face)

    def signed_distance(self, points: ArrayLike) -> Floats:
        """Returns the distance to the surface, which is positive inside and within `trimesh.tol.merge` of it."""
        from trimesh import tol

        mesh, hits = self._rays.mesh, self._surface.current().nearest(points, threads=self._threads)
        inside = self._rays.contains_points(points)
        if len(mesh.faces) > 0 and not mesh.is_watertight:
            # A sheet holds nothing, but trimesh counts what lies squarely behind a face as inside.
            heights = np.einsum("...i,...i", np.asarray(points, np.float64) - hits.point, hits.normal)
            inside = np.where(np.isclose(np.abs(heights), hits.distance), ~hits.front, inside)
        return np.where(inside | (hits.distance <= tol.merge), hits.distance, -hits.distance)
