"""Meshes whose answers are known in closed form."""

import numpy as np
import trimesh

import raypick

UTM = np.array([634_567.23, 4_812_345.15, 210.0])


def box(half=1.0, at=(0, 0, 0)):
    unit = trimesh.creation.box(extents=[2, 2, 2])
    return raypick.Mesh(unit.vertices * half + at, unit.faces)


def ball(subdivisions=3, radius=1.0, at=(0, 0, 0)):
    unit = trimesh.creation.icosphere(subdivisions)
    return raypick.Mesh(unit.vertices * radius + at, unit.faces)


def shift(x, y, z):
    return trimesh.transformations.translation_matrix([x, y, z])


def arrays_of(hits):
    return {name: array for name, array in vars(hits).items() if isinstance(array, np.ndarray)}


def assert_same(hits, expected):
    np.testing.assert_equal(arrays_of(hits), arrays_of(expected))
