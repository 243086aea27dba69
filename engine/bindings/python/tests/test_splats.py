import pickle

import numpy as np
import pytest

import raypick


def random_splats(count=300):
    rng = np.random.default_rng(1)
    centers, scales = rng.uniform(-1, 1, (count, 3)), np.exp(rng.uniform(-3.5, -1, (count, 3)))
    rotations, opacities = rng.normal(size=(count, 4)), rng.uniform(0, 1, count)
    w, v = np.split(rotations / np.linalg.norm(rotations, axis=1, keepdims=True), [1], axis=1)
    turned = np.stack([axis + 2 * np.cross(v, np.cross(v, axis) + w * axis) for axis in np.eye(3)], axis=2)
    axes = turned * scales[:, None, :]
    return centers, opacities, scales, rotations, axes @ axes.transpose(0, 2, 1)


def median_depths(centers, opacities, covariances, origin, directions):
    inverse, offsets = np.linalg.inv(covariances), centers - origin
    a = np.einsum("ri,sij,rj->rs", directions, inverse, directions)
    b = np.einsum("ri,sij,sj->rs", directions, inverse, offsets)
    squared = np.einsum("si,sij,sj->s", offsets, inverse, offsets) - b * b / a
    alpha = np.where((squared <= 9) & (b >= 0), np.minimum(0.99, opacities * np.exp(-squared / 2)), 0)
    order = np.argsort(b / a, axis=1)
    solid = np.cumprod(1 - np.take_along_axis(alpha, order, 1), axis=1) < 0.5
    rows = np.arange(len(directions))
    splat = order[rows, solid.argmax(axis=1)]
    return np.where(solid[:, -1], splat, -1), np.where(solid[:, -1], (b / a)[rows, splat], np.inf)


def test_every_form_of_the_arrays_gives_the_median_depth():
    centers, opacities, scales, rotations, covariances = random_splats()
    origin = np.array([0.2, 0.1, 4])
    directions = np.random.default_rng(2).uniform(-1.5, 1.5, (200, 3)) - origin
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    splat, depth = median_depths(centers, opacities, covariances, origin, directions)
    assert 40 < np.count_nonzero(splat >= 0) < 160
    utm = np.array([5e5, 4e6, 0])
    far_off = raypick.Splats(centers + utm, opacities, covariances=covariances)
    for splats, shift in (
        (raypick.Splats(centers, opacities, scales=scales, rotations=rotations, order="wxyz"), 0),
        (raypick.Splats(np.asfortranarray(centers, np.float32), opacities[:, None], scales=scales.tolist(),
                        rotations=rotations[:, [1, 2, 3, 0]], order="xyzw"), 0),
        (raypick.Splats(centers, opacities, covariances=covariances.reshape(-1, 9)[:, [0, 1, 2, 4, 5, 8]]), 0),
        (far_off, utm), (pickle.loads(pickle.dumps(far_off)), utm),
    ):
        hits = splats.cast(origin + shift, directions)
        assert np.array_equal(hits.face, splat)
        assert np.allclose(hits.distance, depth, rtol=0, atol=1e-5)
        assert np.allclose(splats.centers, centers + shift, rtol=0, atol=1e-6)


def test_they_are_rendered_explained_and_selected_in_a_scene():
    splats = raypick.Splats([[0, 0, 0], [np.nan, 0, 0], [2, 0, 0]], [0.9, 1, 0.31], covariances=[np.eye(3) / 100] * 3)
    scene = raypick.Scene()
    scene.add(splats, np.diag([1, 1, 3, 1]))
    camera = raypick.Camera.look_at([0, 0, 10], [0, 0, 0], [0, 1, 0], (101, 101), fov_y=90)
    for found in scene, pickle.loads(pickle.dumps(scene)):
        image = found.render(camera)
        assert image.depth[50, 50] == pytest.approx(10)
        assert set(image.face.flat) == {-1, 0}
    assert "only 31% opaque" in str(scene.explain(camera, [60.1, 50], 0))
    assert scene.select(camera, [[0, 0], [100, 100]]).face.tolist() == [0, 2]
    assert scene.nearest([3, 0, 0]).face == 2
    assert np.array_equal(scene.parts()[0].vertices, [[0, 0, 0], [np.nan] * 3, [2, 0, 0]], equal_nan=True)


def test_those_of_a_file_can_be_filtered_and_used_again(tmp_path):
    record = np.dtype([("center", "<f4", 3), ("scale", "<f4", 3), ("rgba", "u1", 4), ("rotation", "u1", 4)])
    np.array([((0, 0, 0), (3, 1, 2), (9, 9, 9, 255), (192, 128, 128, 192)),
              ((0, 0, 5), (1, 1, 1), (9, 9, 9, 153), (255, 128, 128, 128))], record).tofile(tmp_path / "scan.splat")
    splats = pickle.loads(pickle.dumps(raypick.load(tmp_path / "scan.splat").parts()[0].splats))
    assert np.allclose(splats.opacities, [1, 0.6])
    assert np.allclose(splats.covariances[0], np.diag([1, 9, 4]))
    solid = splats.opacities > 0.9
    cleaned = raypick.Splats(splats.centers[solid], splats.opacities[solid], covariances=splats.covariances[solid])
    assert [one.cast([0, 0, 9], [0, 0, -1]).distance for one in (splats, cleaned)] == [4, 9]
    scene = raypick.Scene()
    scene.add(raypick.Points([[0, 0, 0]]))
    assert scene.parts()[0].splats is None


@pytest.mark.parametrize("change, error, words", [
    ({"scales": [[1, -4.5, 1]]}, ValueError, r"scales\[0\].*np.exp"),
    ({"opacities": [3.2]}, ValueError, "logit"),
    ({"opacities": [1, 1]}, ValueError, r"opacities must have shape \(1,\)"),
    ({"rotations": [[1, 0, 0]]}, ValueError, r"rotations must have shape \(1, 4\)"),
    ({"order": None}, TypeError, "wxyz"),
    ({"order": "zyxw"}, ValueError, "order must be"),
    ({"covariances": [np.eye(3)]}, TypeError, "either"),
])
def test_bad_arrays_are_refused(change, error, words):
    good = {"centers": [[0, 0, 0]], "opacities": [1], "scales": [[1, 1, 1]], "rotations": [[1, 0, 0, 0]],
            "order": "wxyz"}
    with pytest.raises(error, match=words):
        raypick.Splats(**good | change)
