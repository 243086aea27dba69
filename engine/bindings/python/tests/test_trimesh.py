"""raypick.trimesh.attach, against closed forms and against trimesh's own answers."""

import copy
import gc
import pickle
import subprocess
import sys
import weakref

import numpy as np
import pytest
import trimesh
from numpy.testing import assert_allclose, assert_array_equal

import raypick
from raypick.trimesh import attach

UTM = np.array([528980.85, 5183526.1, 312.3])
DOWN = [[0.1, 0.2, 9]], [[0, 0, -1]]


def box(**options):
    return attach(trimesh.creation.box(use_embree=False, **options))


def own(mesh):
    return trimesh.Trimesh(mesh.vertices.copy(), mesh.faces.copy(), process=False, use_embree=False)


def scatter(count, seed=0):
    return np.random.default_rng(seed).uniform(-1.5, 1.5, (count, 3))


def heights(mesh):
    return mesh.ray.intersects_location(*DOWN)[0][:, 2].tolist()


def assert_same(ours, theirs):
    for our, their in zip(ours, theirs, strict=True):
        assert (our.dtype, our.shape) == (their.dtype, their.shape)
        assert_allclose(our, their, rtol=0, atol=1e-12)


@pytest.fixture
def torus():
    return trimesh.creation.torus(1, 0.4, 12, 8)


@pytest.mark.parametrize("multiple_hits", [True, False])
def test_crossings_are_trimeshs_by_ray_and_then_by_distance(torus, multiple_hits):
    origins, directions = scatter(200), scatter(200, seed=1)
    points, rays, faces = own(torus).ray.intersects_location(origins, directions, multiple_hits=multiple_hits)
    order = np.lexsort((np.linalg.norm(points - origins[rays], axis=1), rays))
    points, rays, faces = points[order], rays[order], faces[order]
    assert len(rays) > 40

    ours, given = attach(torus).ray, dict(ray_origins=origins, ray_directions=directions, multiple_hits=multiple_hits)
    assert_same(ours.intersects_location(**given), (points, rays, faces))
    assert_same(ours.intersects_id(**given), (faces, rays))
    assert_same(ours.intersects_id(**given, return_locations=True), (faces, rays, points))


def test_answers_for_each_ray_or_point_are_trimeshs(torus):
    def answers(mesh, points=scatter(200), directions=scatter(200, seed=1)):
        return (mesh.ray.intersects_first(points, directions), mesh.ray.intersects_any(points, directions),
                mesh.contains(points), mesh.nearest.signed_distance(points), *mesh.nearest.on_surface(points)[:2],
                *mesh.nearest.vertex(points), *mesh.nearest.vertex(points[0].reshape(1, 1, 3)))

    assert_same(answers(attach(torus)), answers(own(torus)))
    assert_array_equal(torus.nearest.on_surface(torus.triangles_center)[2], np.arange(len(torus.faces)))
    assert torus.nearest.vertex(torus.vertices[5]) == (0, 5) and np.ndim(torus.nearest.vertex([0, 0, 0])[1]) == 0


def test_max_hits_keeps_the_nearest_and_is_unlimited_by_default():
    stack = attach(trimesh.util.concatenate([box().apply_translation([0, 0, -2 * level]) for level in range(60)]))
    origins, directions = [[0.1, 0.2, 9], [5, 5, 9], [0.1, 0.2, 0]], [[0, 0, -1]] * 3
    assert np.bincount(stack.ray.intersects_id(origins, directions)[1]).tolist() == [120, 0, 119]
    _, rays, points = stack.ray.intersects_id(origins, directions, max_hits=2, return_locations=True)
    assert (rays.tolist(), points[:, 2].tolist()) == ([0, 0, 2, 2], [0.5, -0.5, -0.5, -1.5])
    with pytest.raises(ValueError, match="max_hits"):
        stack.ray.intersects_id(origins, directions, max_hits=-1)


def test_positional_options_follow_the_back_end_that_was_replaced():
    assert [len(array) for array in box().ray.intersects_id(*DOWN, True, False)] == [1, 1, 1]

    mesh = trimesh.creation.box()
    mesh.ray = type("RayMeshIntersector", (), {"__module__": "trimesh.ray.ray_pyembree"})()
    for _ in range(2):
        attach(mesh)
        assert [len(array) for array in mesh.ray.intersects_id(*DOWN, False)] == [1, 1]
        assert [len(array) for array in mesh.ray.intersects_id(*DOWN, True, 1, True)] == [1, 1, 1]


@pytest.mark.parametrize("multiple_hits", [True, False])
@pytest.mark.parametrize("origins", [[], [[5, 5, 5]], [[np.nan, 0, 0]]])
def test_no_crossings_keep_their_shapes_and_types(origins, multiple_hits):
    nothing = np.empty((0, 3)), np.empty(0, np.int64), np.empty(0, np.int64)
    assert_same(box().ray.intersects_location(origins, [[0, 0, 1]] * len(origins), multiple_hits), nothing)


@pytest.mark.parametrize("centre", [np.zeros(3), UTM])
def test_rays_at_edges_and_vertices_cross_once(centre):
    mesh = attach(trimesh.creation.icosphere(3).apply_translation(centre))
    targets = np.vstack([mesh.vertices, mesh.vertices[mesh.edges_unique].mean(axis=1)])
    origins = centre + 0.2 * scatter(len(targets))
    points, rays, _ = mesh.ray.intersects_location(origins, targets - origins)
    assert_array_equal(rays, np.arange(len(targets)))
    assert_allclose(points, targets, rtol=0, atol=1e-8)
    assert_array_equal(mesh.ray.intersects_id(origins, targets - origins)[1], rays)


@pytest.mark.parametrize("method", ["ray", "max_sphere"])
@pytest.mark.parametrize("centre", [np.zeros(3), UTM])
def test_thickness_from_points_on_the_surface(centre, method):
    place = trimesh.transformations.compose_matrix(angles=[0.3, 0.5, 0.7], translate=centre)
    plate = box(extents=[9, 9, 0.25], transform=place)
    points = trimesh.transform_points(scatter(50) * [1, 1, 0] + [0, 0, 0.125], place)
    normals = np.tile(place[:3, 2], (50, 1))
    assert np.bincount(plate.ray.intersects_id(points, -normals)[1]).tolist() == [2] * 50
    assert not plate.ray.intersects_any(points + 1e-6 * normals, normals).any()
    assert_allclose(trimesh.proximity.thickness(plate, points, normals=normals, method=method), 0.25, atol=1e-7)


def test_signed_distance_is_positive_inside_and_on_the_surface():
    points = [[0, 0, 0.25], [0, 0, 2], [0, 0, 0.5 + 1e-9]]
    mesh = box()
    assert_allclose(mesh.nearest.signed_distance(points), [0.25, -1.5, 1e-9], rtol=1e-6)
    mesh.invert()
    assert_allclose(mesh.nearest.signed_distance(points), [0.25, -1.5, 1e-9], rtol=1e-6)


def test_signed_distance_is_positive_behind_a_sheet():
    sheet = attach(trimesh.Trimesh([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], [[0, 1, 2], [0, 2, 3]]))
    points = np.vstack([[[0, 0, -2], [0, 0, 2], [4, 0, -4]], scatter(50)])
    assert sheet.nearest.signed_distance(points)[:3].tolist() == [2, -2, -5]
    assert_allclose(sheet.nearest.signed_distance(points), own(sheet).nearest.signed_distance(points))


def test_contains_survives_flipped_faces_overlaps_and_cavities():
    points, mesh = scatter(300) / 2, box()
    mesh.faces[::2] = mesh.faces[::2, ::-1].copy()
    inside = (np.abs(points) < 0.5).all(axis=1)
    assert_array_equal(mesh.contains(points), inside)
    assert_array_equal(mesh.nearest.signed_distance(points) > 0, inside)
    assert attach(box() + box().apply_translation([0.2, 0.2, 0.2])).contains([[0.1, 0.1, 0.1]]).all()
    cavity = box(extents=[0.1] * 3)
    cavity.invert()
    assert attach(box() + cavity).contains([[0, 0, 0], [0, 0, 0.2]]).tolist() == [False, True]


@pytest.mark.parametrize("edit, expected", [
    (lambda mesh: mesh.apply_translation([0, 0, 1]), [1.5, 0.5]),
    (lambda mesh: mesh.apply_transform(np.diag([1, 1, -4, 1])), [2, -2]),
    (lambda mesh: setattr(mesh, "vertices", mesh.vertices * 2), [1, -1]),
    (lambda mesh: mesh.vertices[:, 2].__iadd__(1), [1.5, 0.5]),
    (lambda mesh: mesh.faces.__setitem__(mesh.face_normals[:, 2] > 0, 0), [-0.5]),
    (lambda mesh: mesh.update_faces(mesh.face_normals[:, 2] > 0), [0.5]),
])
def test_follows_edits(edit, expected):
    mesh = box()
    assert heights(mesh) == [0.5, -0.5]
    edit(mesh)
    assert heights(mesh) == expected
    assert mesh.nearest.on_surface([[0, 0, expected[0]]])[1] == 0


def test_follows_renumbered_vertices():
    mesh = box()
    for edit in (mesh.unmerge_vertices, mesh.merge_vertices, lambda: mesh.apply_scale(2)):
        edit()
        assert_array_equal(mesh.vertices[mesh.nearest.vertex(mesh.vertices * 1.1)[1]], mesh.vertices)


def test_follows_a_primitives_parameters():
    mesh = attach(trimesh.primitives.Box())
    assert heights(mesh) == [0.5, -0.5]
    mesh.primitive.extents = [1, 1, 4]
    assert heights(mesh) == [2, -2]
    mesh.apply_translation([0, 0, 1])
    assert heights(mesh) == [3, -1] and mesh.contains([[0, 0, 2.5]]).all()


def test_builds_one_tree_until_the_mesh_changes(monkeypatch):
    builds = []
    monkeypatch.setattr("raypick.trimesh.Mesh", lambda *given, threads: builds.append(threads) or raypick.Mesh(*given))
    mesh = attach(trimesh.creation.box(), threads=1)
    for _ in range(2):
        heights(mesh), mesh.nearest.signed_distance(mesh.vertices[:2]), mesh.contains(mesh.triangles_center)
    assert builds == [1]


def test_a_pickle_stays_attached_to_its_own_mesh_and_holds_no_tree():
    mesh = box()
    heights(mesh), mesh.nearest.vertex([0, 0, 0])
    assert b"Revision" not in pickle.dumps(mesh)
    twin = pickle.loads(pickle.dumps(mesh)).apply_translation([0, 0, 1])
    assert twin.ray.__module__ == "raypick.trimesh"
    assert (heights(twin), heights(mesh)) == ([1.5, 0.5], [0.5, -0.5])
    assert pickle.loads(pickle.dumps(mesh.nearest.signed_distance))([[0, 0, 0]]) == 0.5


@pytest.mark.parametrize("duplicate", [trimesh.Trimesh.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_a_plain_mesh_until_it_is_attached(duplicate):
    mesh = box()
    heights(mesh)
    twin = duplicate(mesh).apply_translation([0, 0, 1])
    assert twin.ray.__module__.startswith("trimesh.")
    assert (heights(attach(twin)), heights(mesh)) == ([1.5, 0.5], [0.5, -0.5])


def test_an_attached_mesh_is_collected():
    mesh = box()
    mesh.nearest.signed_distance([[0, 0, 0]])
    alive = weakref.ref(mesh)
    del mesh
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize("arrays", [(), ([], []), ([[0, 0, 0]], None)])
def test_a_mesh_without_faces_has_nothing_to_find(arrays):
    mesh = attach(trimesh.Trimesh(*arrays, process=False))
    assert heights(mesh) == [] and not mesh.contains([[0, 0, 0]]).any()
    assert mesh.nearest.on_surface([[0, 0, 0]])[2] == -1 and mesh.nearest.signed_distance([[0, 0, 0]]) == -np.inf


def test_only_a_vertex_that_a_face_uses_must_be_finite():
    mesh = box()
    mesh.vertices = np.vstack([mesh.vertices, [[np.nan, 0, 0], [0, 0, 8]]])
    assert heights(mesh) == [0.5, -0.5] and mesh.nearest.on_surface([[0, 0, 8]])[1] == 7.5
    assert np.isnan(mesh.vertices[8, 0])
    mesh.faces[0, 0] = 8
    with pytest.raises(ValueError, match=r"vertices\[8\]"):
        heights(mesh)


def test_degenerate_faces_keep_the_numbers_of_the_others():
    mesh = box()
    faces = mesh.ray.intersects_id(*DOWN)[0]
    mesh.faces = np.vstack([[[0, 0, 0], [0, 7, 7]], mesh.faces])
    assert_array_equal(mesh.ray.intersects_id(*DOWN)[0], faces + 2)
    assert_allclose(mesh.nearest.signed_distance([[0.1, -0.2, 0.45], [-0.5, -0.5, -1.5]]), [0.05, -1])


@pytest.mark.parametrize("thing, message", [
    (trimesh.Scene(), r"Scene; attach each mesh"),
    (trimesh.PointCloud([[0, 0, 0]]), r"PointCloud; raypick\.Points"),
    ("part.stl", r"must be a trimesh\.Trimesh, not a builtins\.str"),
])
def test_refuses_what_is_not_a_mesh(thing, message):
    with pytest.raises(TypeError, match=message):
        attach(thing)


def test_refuses_a_bad_thread_count_at_once():
    with pytest.raises(ValueError, match="threads"):
        attach(trimesh.Trimesh(), threads=0)


def test_needs_no_other_package():
    subprocess.run([sys.executable, "-c", """if True:
        import sys
        sys.modules.update(scipy=None, rtree=None, embreex=None)
        import raypick.trimesh
        assert "trimesh" not in sys.modules
        import trimesh
        mesh, centre, up = raypick.trimesh.attach(trimesh.creation.box()), [[0, 0, 0]], [[0, 0, 1]]
        assert trimesh.proximity.thickness(mesh, [[0, 0, 0.5]], normals=up) == 1
        assert mesh.nearest.vertex(centre)[0] > 0.8 and mesh.nearest.signed_distance(centre) == 0.5
        mesh.faces[0] = mesh.faces[0, ::-1].copy()
        assert mesh.contains(centre)
    """], check=True)
