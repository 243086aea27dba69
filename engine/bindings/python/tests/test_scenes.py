"""Instances, edits and copies."""

import copy
import pickle

import numpy as np
import pytest

import raypick
from solids import assert_same, ball, box, shift

ABOVE = [[0, 0, 9], [5, 0, 9], [10, 0, 9]]
DOWN = [0, 0, -1]


@pytest.fixture
def row():
    scene = raypick.Scene()
    for x in 0, 5, 10:
        scene.add(box(), shift(x, 0, 0), name=f"box at {x}")
    return scene


def test_edits_take_effect_at_once(row):
    def tops():
        hits = row.cast(ABOVE, DOWN)
        return hits.object.tolist(), (9 - hits.distance).tolist()

    assert tops() == ([0, 1, 2], [1, 1, 1])
    row.set_transform(0, np.diag([1, 1, 3, 1]))
    row.set_transform(np.array([2, 1]), [shift(5, 0, 1), shift(10, 0, 4)])
    assert tops() == ([0, 2, 1], [3, 2, 5])
    assert (row.transform(1) == shift(10, 0, 4)).all()
    row.set_shape(1, box().with_vertices(box().vertices * 2))
    row.set_visible(2, False)
    row.remove(0)
    assert tops() == ([-1, -1, 1], [-np.inf, -np.inf, 6])
    assert row.add(box()) == 3
    assert dict(row.objects) == {1: "box at 5", 2: "box at 10", 3: "object 3"}


def test_a_refused_edit_changes_nothing(row):
    with pytest.raises(ValueError, match=r"transform\[1\] must have 0, 0, 0, 1 as its last row"):
        row.set_transform([0, 1], [shift(1, 1, 1), shift(1, 1, 1).T])
    with pytest.raises(ValueError, match="object is 3, but there is no object"):
        row.remove(3)
    with pytest.raises(TypeError, match="to_mesh"):
        row.add(row)
    assert row.bounds.tolist() == [[-1, -1, -1], [11, 1, 1]]


def test_hits_are_left_only_while_their_object_stands(row):
    hits = row.cast(ABOVE, DOWN)
    roof = row.add(box(), shift(5, 0, 4))
    row.set_transform(roof, shift(0, 0, 4))
    assert row.cast_any(hits, [0, 0, 1]).tolist() == [True, False, False]
    row.set_transform(2, shift(10, 0, 1))
    assert row.cast(hits[:2], DOWN).distance.tolist() == [2, 2]
    with pytest.raises(ValueError, match="hits on object 2, which has changed since"):
        row.cast(hits, DOWN)
    with pytest.raises(ValueError, match="another mesh or scene"):
        box().cast(hits, DOWN)


def test_one_mesh_of_a_scene_keeps_its_normals_outward(row):
    row.set_transform(1, shift(5, 0, 0) @ np.diag([-1, 1, 2, 1]))
    row.set_visible(2, False)
    row.add(raypick.Points([[0, 0, 5]]))
    joined, expected = row.to_mesh().cast(ABOVE, DOWN), row.cast(ABOVE, DOWN)
    np.testing.assert_equal((joined.distance, joined.normal), (expected.distance, expected.normal))
    assert joined.distance.tolist() == [8, 7, np.inf]


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda scene: pickle.loads(pickle.dumps(scene))])
def test_a_copy_of_a_scene_goes_its_own_way(row, clone):
    row.remove(0)
    row.set_visible(row.add(ball(), shift(5, 0, 3)), False)
    row.add(raypick.Points([[0, 0, 8]]))
    twin = clone(row)
    assert_same(twin.nearest(ABOVE), row.nearest(ABOVE))
    assert twin.objects == row.objects
    twin.remove(1)
    assert row.cast(ABOVE, DOWN).object.tolist() == [-1, 1, 2]


def test_a_pickled_mesh_takes_the_hits_of_the_original():
    mesh = raypick.Mesh(ball().vertices.astype("f4"), ball().faces)
    hits = mesh.cast(ABOVE, [0.01, 0.02, -1])
    twin, twin_hits = pickle.loads(pickle.dumps((mesh, hits)))
    assert twin.vertices.dtype == np.float32
    assert_same(twin.cast(twin_hits, DOWN), mesh.cast(hits, DOWN))
    assert b"_shapes" not in pickle.dumps(mesh)
