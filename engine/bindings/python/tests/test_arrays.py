"""What goes in and what comes out."""

import re

import numpy as np
import pytest

import raypick
from solids import UTM, arrays_of, assert_same, ball, box

TRIANGLE = [[0, 0, 0], [4, 0, 0], [0, 4, 0]]
DOWN = [0, 0, -1]
RNG = np.random.default_rng(1)
ORIGINS = RNG.integers(0, 9, (70, 3))
DIRECTIONS = RNG.integers(0, 3, (70, 3))


def test_a_hit_and_a_miss():
    hits = raypick.Mesh(TRIANGLE, [[0, 1, 2]]).cast([[1, 2, 5], [9, 9, 5]], [0, 0, -7])
    nan = [np.nan] * 3
    np.testing.assert_equal(arrays_of(hits), {
        "hit": [True, False], "distance": [5, np.inf], "point": [[1, 2, 0], nan], "normal": [[0, 0, 1], nan],
        "front": [True, False], "object": [0, -1], "part": [0, -1], "face": [0, -1], "triangle": [0, -1],
        "barycentric": [[0.25, 0.25, 0.5], nan]})


def unaligned(array):
    records = np.zeros(len(array), [("flag", "u1"), ("xyz", "f8", 3)])
    records["xyz"] = array
    return records["xyz"]


def read_only(array):
    return np.frombuffer(array.astype(float).tobytes()).reshape(array.shape)


LAYOUTS = {
    **{kind: lambda array, kind=kind: array.astype(kind)
       for kind in ["i1", "u1", "i2", "u4", "i8", "u8", "f2", "f4", "g", ">f8", ">i4", "O"]},
    "list": lambda array: array.tolist(),
    "columns": lambda array: np.asfortranarray(array, float),
    "backward": lambda array: array[::-1].astype(float)[::-1],
    "mirrored": lambda array: array[:, ::-1].astype(float)[:, ::-1],
    "interleaved": lambda array: np.hstack([array, array]).astype("f4")[:, 3:],
    "unaligned": unaligned,
    "read-only": read_only,
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_every_type_and_stride_gives_the_same(layout):
    plain = box(2, at=(7, 7, 7))
    mesh = raypick.Mesh(layout(plain.vertices), layout(plain.faces))
    expected = plain.cast(ORIGINS.astype(float), DIRECTIONS.astype(float), max_distance=9.0)
    assert 5 < expected.hit.sum() < 65
    assert_same(mesh.cast(layout(ORIGINS), layout(DIRECTIONS), max_distance=layout(ORIGINS * 0 + 9)[0][0]), expected)
    assert_same(mesh.nearest(layout(ORIGINS)), plain.nearest(ORIGINS.astype(float)))


def test_doubles_keep_their_digits():
    mesh = raypick.Mesh(np.array(TRIANGLE) * 1e-3 + UTM, [[0, 1, 2]])
    assert (mesh.vertices == np.array(TRIANGLE) * 1e-3 + UTM).all()
    hits = mesh.cast(UTM + [[1e-6, 1e-6, 1e-7], [-1e-6, 1e-6, 1e-7]], DOWN)
    assert hits.distance == pytest.approx([1e-7, np.inf], rel=1e-5)


def test_a_mesh_keeps_its_own_copy():
    vertices = np.array(TRIANGLE, float)
    mesh = raypick.Mesh(vertices, [[0, 1, 2]])
    vertices[:] = 9
    assert mesh.vertices.tolist() == TRIANGLE and mesh.faces.tolist() == [[0, 1, 2]]
    assert not mesh.vertices.flags.writeable and not mesh.faces.flags.writeable


def test_arguments_broadcast_across_blocks():
    mesh = ball(1)
    origins = RNG.normal(size=(3, 500, 1, 3))
    directions = RNG.normal(size=(1100, 3)).astype("f4")
    reach = RNG.random((500, 1))
    grid = mesh.cast_any(origins, directions, max_distance=reach)
    assert grid.shape == (3, 500, 1100)
    for layer, row in (0, 0), (1, 476), (2, 499):
        assert (grid[layer, row] == mesh.cast(origins[layer, row], directions, max_distance=reach[row]).hit).all()
    assert 0.01 < grid.mean() < 0.5


def test_crossings_are_numbered_across_blocks():
    origins = np.zeros((2, 20_000, 3)) + [0.3, 0.2, 5]
    origins[:, ::2, 0] = 7
    crossings = box().cast_all(origins, DOWN)
    assert (crossings.ray == np.repeat(np.arange(1, 40_000, 2), 2)).all()
    assert (crossings.distance.reshape(-1, 2) == [4, 6]).all()


def test_one_ray_and_none():
    assert box().cast([0, 0, 5], DOWN).distance.tolist() == [4]
    assert box().cast([], DOWN).point.shape == (0, 3)
    assert len(box().cast_all(np.empty((0, 3)), DOWN)) == len(box().cast_all([9, 9, 9], DOWN)) == 0
    assert box().contains([]).shape == (0,)
    empty = raypick.Mesh([], [])
    assert empty.bounds is None and not empty.cast([0, 0, 0], DOWN) and empty.signed_distance([0, 0, 0]) == np.inf


def test_what_is_not_finite_finds_nothing():
    mesh = box()
    points = np.ma.masked_equal([[np.nan, 0, 0], [0, np.inf, 0], [-9999, 0, 0], [0, 0, 0]] * 20, -9999)
    found = [False, False, False, True] * 20
    for answers in (mesh.cast(points, [1, 0, 0]).hit, mesh.cast_any([0, 0, 0], points + [0, 0, 1]),
                    mesh.contains(points),
                    mesh.nearest(points).hit, np.isfinite(mesh.signed_distance(points))):
        assert answers.tolist() == found
    assert not mesh.cast([0, 0, 0], [0, 0, 0])


def test_hits_index_as_their_arrays_do():
    hits = box().cast(np.array([[[0, 0, 5], [9, 9, 5]]] * 3), DOWN)
    assert hits[hits.hit].point.tolist() == [[0, 0, 1]] * 3
    assert hits[..., 1].point.shape == (3, 3) and not hits[..., 1].hit.any()
    assert hits[2, 0].distance == 4
    assert box().cast(hits.point[0, 0], DOWN).distance == 0


@pytest.mark.parametrize("call, message", [
    (lambda: raypick.Mesh([[0, 0], [1, 1]], []), "vertices must have shape (n, 3), not (2, 2)"),
    (lambda: raypick.Mesh([TRIANGLE], []), "vertices must have shape (n, 3), not (1, 3, 3)"),
    (lambda: raypick.Mesh([[0, 0, 0], [1, 1]], []), "vertices[1] has 2 numbers"),
    (lambda: raypick.Mesh([[0, 0, 0], [0, np.nan, 0]], []), "vertices[1] = [0.0, nan, 0.0] is not finite"),
    (lambda: raypick.Mesh([[0, 0, 0], [0, 1e300, 0]], []), "vertex 1 (0, 1e+300, 0) is past the limit"),
    (lambda: raypick.Mesh(TRIANGLE, [[0, 1, 2], [1, 2, 3]]), "faces[1] = [1, 2, 3] has an index out of range"),
    (lambda: raypick.Mesh(TRIANGLE, [[0, 1, -1]]), "faces[0] = [0, 1, -1] has an index out of range"),
    (lambda: raypick.Mesh(TRIANGLE, [[0, 1, 2 ** 32 + 2]]), "faces[0] = [0, 1, 4294967298] has an index out of range"),
    (lambda: raypick.Mesh(TRIANGLE, [[0, 1, 1.5]]), "faces[0] = [0.0, 1.0, 1.5] has an index that is not a whole"),
    (lambda: raypick.Mesh(TRIANGLE, [[3, 0, 1, 2]]), "faces must have shape (n, 3), not (1, 4); if they are convex"),
    (lambda: raypick.Points(np.zeros(2, [("x", "f4"), ("y", "f4"), ("z", "f4")])), "points has the fields x, y, z"),
    (lambda: raypick.Scene().to_mesh(), "no visible triangles"),
    (lambda: raypick.Points([[0, 0, np.inf]]), "points[0] = [0.0, 0.0, inf] is not finite"),
    (lambda: box().with_vertices(TRIANGLE), "vertices has 3 rows, but the mesh has 8"),
    (lambda: box().cast(np.zeros((3, 5)), DOWN), "origins must have shape (n, 3), not (3, 5)"),
    (lambda: box().cast([0, 0, 1j], DOWN), "origins must hold real numbers, not complex128"),
    (lambda: box().cast([0, 0, 1], None), "directions must hold real numbers, not NoneType"),
    (lambda: box().cast(np.ones((4, 3)), np.ones((5, 3))), "origins has 4, but directions has 5"),
    (lambda: box().cast([0, 0, 1], DOWN, min_distance=[0, -1]), "min_distance must not be negative"),
    (lambda: box().cast([0, 0, 1], DOWN, cull="front"), "cull must be 'none' or 'back' or 'material', not 'front'"),
    (lambda: box().cast([0, 0, 1], DOWN, threads=0), "threads must be 1 or more"),
    (lambda: box().cast([0, 0, 1], DOWN, exclude=[0, 4]), "exclude[1] is 4, but there is no object"),
    (lambda: box().nearest(box().nearest([0, 0, 1])), "pass one of them, such as .point"),
])
def test_bad_data_is_named(call, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        call()


def test_hits_have_a_shape_and_iterate_by_rows():
    hits = box().cast(np.zeros((2, 4, 3)), DOWN)
    assert hits.shape == (2, 4) and [row.shape for row in hits] == [(4,), (4,)]
