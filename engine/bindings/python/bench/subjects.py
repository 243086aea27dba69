"""The benchmark's meshes, rays and points."""

from typing import NamedTuple

import numpy as np
import trimesh
from numpy.typing import NDArray

import raypick

Floats = NDArray[np.float64]
UTM = np.array([634_567.23, 4_812_345.15, 210.0])


class Subject(NamedTuple):
    name: str
    mesh: raypick.Mesh
    is_closed: bool


def site() -> Subject:
    """A square kilometre of rough hills."""
    side = 501
    x, y = np.meshgrid(*[np.linspace(-500, 500, side)] * 2)
    z = 40 * np.sin(x / 90) * np.cos(y / 70) + 6 * np.sin(x / 11 + y / 17) + np.random.default_rng(1).random(x.shape)
    first = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    faces = (first + [0, 1, side + 1, 0, side + 1, side]).reshape(-1, 3)
    return Subject("site", raypick.Mesh(np.stack([x, y, z], axis=-1).reshape(-1, 3) + UTM, faces), False)


def boulder() -> Subject:
    """A closed, bumpy ball, 100 m across. All of its surface can be seen from near `UTM`."""
    ball = trimesh.creation.icosphere(7)
    x, y, z = ball.vertices.T
    radius = 50 + 4 * np.sin(7 * x) * np.sin(6 * y + 1) + 2 * np.cos(11 * z)
    return Subject("boulder", raypick.Mesh(ball.vertices * radius[:, np.newaxis] + UTM, ball.faces), True)


def model(path: str) -> Subject:
    """A model that is closed, or nearly so."""
    scene = raypick.load(path)
    return Subject(scene.objects[0], scene.to_mesh(), True)


def middle_and_size(mesh: raypick.Mesh) -> tuple[Floats, Floats]:
    low, high = mesh.vertices.min(axis=0), mesh.vertices.max(axis=0)
    return (low + high) / 2, high - low


def camera_rays(mesh: raypick.Mesh, side: int) -> tuple[Floats, Floats]:
    """An image from above and to one side, most of which shows the mesh."""
    middle, size = middle_and_size(mesh)
    x, y = np.meshgrid(*[np.linspace(-0.45, 0.45, side)] * 2)
    targets = middle + np.stack([x, y, 0 * x], axis=-1).reshape(-1, 3) * size
    eye = middle + size.max() * np.array([0.2, -0.5, 1.2])
    return np.tile(eye, (len(targets), 1)), targets - eye


def scattered_rays(mesh: raypick.Mesh, count: int) -> tuple[Floats, Floats]:
    """From all round the mesh to random points of its bounds."""
    middle, size = middle_and_size(mesh)
    rng = np.random.default_rng(2)
    outward = rng.normal(size=(count, 3))
    origins = middle + outward / np.linalg.norm(outward, axis=1, keepdims=True) * np.linalg.norm(size)
    return origins, middle + (rng.random((count, 3)) - 0.5) * size - origins


def scan_points(mesh: raypick.Mesh, count: int) -> Floats:
    """Points near the surface, in no order."""
    rng = np.random.default_rng(3)
    centres = mesh.vertices[rng.choice(mesh.faces, count)].mean(axis=1)
    return np.asarray(centres + rng.normal(scale=0.002 * middle_and_size(mesh)[1].max(), size=(count, 3)))


def box_points(mesh: raypick.Mesh, count: int) -> Floats:
    middle, size = middle_and_size(mesh)
    return middle + (np.random.default_rng(4).random((count, 3)) - 0.5) * 1.2 * size


def rays_at_edges(mesh: raypick.Mesh, count: int) -> tuple[Floats, Floats]:
    """From inside the boulder, half at vertices and half at points of edges. Each crosses it once."""
    rng = np.random.default_rng(5)
    start, end = mesh.vertices[rng.choice(mesh.faces, count)[:, :2].T]
    along = rng.random((count, 1)) * (np.arange(count) % 2)[:, np.newaxis]
    origins = UTM + rng.uniform(-5, 5, (count, 3))
    return origins, start + along * (end - start) - origins
