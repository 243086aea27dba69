"""Answers against their closed forms, at map coordinates."""

import numpy as np
import pytest

import raypick
from solids import UTM, assert_same, ball, box, shift

RNG = np.random.default_rng(2)


def test_no_crossing_is_lost_or_doubled_at_edges_and_vertices():
    mesh = ball(4, radius=30, at=UTM)
    count = 100_000
    start, end = mesh.vertices[RNG.choice(mesh.faces, count)[:, :2].T]
    targets = start + RNG.choice([0, 0.5, 0.123], (count, 1)) * (end - start)
    origins = UTM + RNG.uniform(-5, 5, (count, 3))
    crossings = mesh.cast_all(origins, targets - origins)
    assert np.array_equal(crossings.ray, np.arange(count))
    assert np.abs(crossings.point - targets).max() < 1e-7
    assert (mesh.cast(origins, targets - origins).distance == crossings.distance).all()


def test_distances_from_a_box():
    mesh, points = box(2, at=UTM), RNG.uniform(-4, 4, (5000, 3))
    beyond = np.abs(points) - 2
    expected = np.linalg.norm(np.maximum(beyond, 0), axis=1) + np.minimum(beyond.max(axis=1), 0)
    assert mesh.signed_distance(points + UTM) == pytest.approx(expected, abs=1e-8)
    assert (mesh.contains(points + UTM) == (expected < 0)).all()
    hits = mesh.nearest(points + UTM)
    assert (hits.front == (expected > 0)).all()
    corners = mesh.vertices[mesh.faces[hits.face]]
    assert np.abs(np.einsum("nc,ncx->nx", hits.barycentric, corners - UTM) + UTM - hits.point).max() < 1e-8
    assert (mesh.nearest(points + UTM, max_distance=1).hit == (np.abs(expected) <= 1)).all()


def test_the_shadow_of_a_tower():
    scene = raypick.Scene()
    scene.add(box([50, 50, 1]), shift(*UTM - [0, 0, 1]))
    scene.add(box([2, 3, 5]), shift(*UTM + [0, 0, 5]))
    x, y = np.meshgrid(np.arange(2.25, 40, 0.5), np.arange(-9.75, 10, 0.5))
    ground = scene.cast(np.stack([x, y, 0 * x + 20], axis=-1) + UTM, [0, 0, -1])
    assert (scene.cast_any(ground, [-2, 0, 1]) == ((x < 22) & (np.abs(y) < 3))).all()


def test_a_thin_wall_is_measured_from_its_surface():
    outer, inner = box(1, at=UTM), box(1 - 1e-5, at=UTM)
    shell = raypick.Mesh(np.vstack([outer.vertices, inner.vertices]),
                         np.vstack([outer.faces, inner.faces[:, ::-1] + 8]))
    surface = shell.nearest(UTM + RNG.uniform(-0.9, 0.9, (500, 3)) * [1, 0, 1] + [0, 2, 0])
    assert shell.cast(surface, -surface.normal).distance == pytest.approx(1e-5, abs=1e-8)
    assert shell.cast_all(surface[0], [0, -1, 0]).distance == pytest.approx([1e-5, 2 - 1e-5, 2], abs=1e-8)
    assert not shell.cast_any(surface, surface.normal + [0.9, 0, 0]).any()
    assert (shell.cast(surface.point, -surface.normal).distance < 1e-8).all()


def test_a_ray_from_a_miss_is_a_miss():
    mesh = box()
    hits = mesh.cast([[0, 0, 5], [9, 9, 5]], [0, 0, -1])
    assert mesh.cast(hits[:, np.newaxis], [[0, 0, -1], [0, 0, 1]]).distance.tolist() == [[2, np.inf], [np.inf] * 2]


def test_range_and_culling():
    def distance(**options):
        return box().cast([0, 0, 5], [0, 0, -3], **options).distance.tolist()

    assert distance(max_distance=[3.9, 4]) == [np.inf, 4]
    assert distance(min_distance=[4, 4.1]) == [4, 6]
    assert distance(min_distance=4.1, cull="back") == [np.inf]


def test_the_nearest_point_of_a_cloud():
    cloud, probes = RNG.random((300, 3)), RNG.random((200, 3))
    distances = np.linalg.norm(probes[:, np.newaxis] - cloud, axis=-1)
    hits = raypick.Points(cloud + UTM).nearest(probes + UTM)
    assert (hits.face == distances.argmin(axis=1)).all() and (hits.triangle == -1).all()
    assert hits.distance == pytest.approx(distances.min(axis=1), abs=1e-8)


def test_threads_change_no_answer():
    mesh, rays = ball(), RNG.normal(size=(2, 20_000, 3))
    assert_same(mesh.cast(*rays), mesh.cast(*rays, threads=1))
    assert_same(mesh.cast_all(*rays, threads=10 ** 12), mesh.cast_all(*rays, threads=1))
