"""Images, picks, explanations and selection."""

import pickle

import numpy as np
import pytest

import raypick
from raypick import Camera
from solids import UTM, assert_same, ball, box, shift

SIZE = 64, 48
FOCAL = 24 / np.tan(np.radians(20))
INTRINSICS = [[FOCAL, 0, 31.5], [0, FOCAL, 23.5], [0, 0, 1]]
EYE = UTM + [0, 0, 10]
FLIP = np.diag([1, -1, -1, 1])
VIEW = shift(*-EYE)
OPENGL = np.array([[FOCAL / 32, 0, 0, 0], [0, FOCAL / 24, 0, 0], [0, 0, -101 / 99, -200 / 99], [0, 0, -1, 0]])
TO_REVERSED_VULKAN = np.array([[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -0.5, 0.5], [0, 0, 0, 1]])
CAMERAS = {
    "look-at": Camera.look_at(EYE, UTM, [0, 1, 0], SIZE, fov_y=40),
    "intrinsics": Camera.from_intrinsics(INTRINSICS, (FLIP @ VIEW)[:3], SIZE),
    "OpenGL": Camera.from_matrices(VIEW, OPENGL, SIZE),
    "Vulkan": Camera.from_matrices(VIEW, TO_REVERSED_VULKAN @ OPENGL, SIZE, clip="vulkan", depth="reversed"),
}
ABOVE = CAMERAS["look-at"]


@pytest.fixture
def scene():
    scene = raypick.Scene()
    scene.add(box([3, 3, 1]), shift(*UTM - [0, 0, 1]), name="table")
    scene.add(box(0.5), shift(*UTM + [1, 2, 1.5]), name="crate")
    scene.add(box(0.5), shift(*UTM - [0, 0, 5]), name="mouse")
    return scene


@pytest.mark.parametrize("camera", CAMERAS.values(), ids=CAMERAS)
def test_the_depth_of_a_slope(camera):
    slope = raypick.Mesh(UTM + [[-90, -90, -18 + 9], [90, -90, 18 + 9], [0, 90, -9]], [[0, 1, 2]])  # z = 0.2 x - 0.1 y
    x, y = np.meshgrid((np.arange(64) - 31.5) / FOCAL, (23.5 - np.arange(48)) / FOCAL)
    image = slope.render(pickle.loads(pickle.dumps(camera)))
    assert image.depth == pytest.approx(10 / (1 + 0.2 * x - 0.1 * y), abs=1e-7)
    assert image.distance == pytest.approx(image.depth * np.sqrt(1 + x * x + y * y), abs=1e-7)


def test_intrinsics_project_as_opencv_does():
    intrinsics = np.array([[50, 2, 20.3], [0, 70, 30.9], [0, 0, 1]])
    extrinsic = FLIP @ VIEW
    image = box(9, at=UTM).render(Camera.from_intrinsics(intrinsics, extrinsic, SIZE))
    projected = (image.point @ extrinsic[:3, :3].T + extrinsic[:3, 3]) @ intrinsics.T
    pixels = np.dstack(np.meshgrid(range(64), range(48)))
    assert projected[..., :2] / projected[..., 2:] == pytest.approx(pixels, abs=1e-6)


def test_near_and_far_clip():
    def depth(**planes):
        camera = Camera.from_intrinsics(INTRINSICS, FLIP @ VIEW, SIZE, **planes)
        return box(at=UTM).pick(camera, [31, 23]).depth[0]

    assert [depth(near=8.9, far=9.1), depth(near=9.1), depth(far=8.9)] == pytest.approx([9, 11, np.inf])


def test_a_height_map(scene):
    image = scene.render(Camera.orthographic(EYE, UTM, [0, 1, 0], (8, 8), height=8))
    assert image.depth[3].tolist() == [np.inf] + [10] * 6 + [np.inf]
    assert image.depth[2, 5] == image.distance[2, 5] == 8


def test_a_pick_is_a_pixel_of_the_image(scene):
    image = scene.render(ABOVE)
    assert np.unique(image.object).tolist() == [-1, 0, 1]
    assert_same(scene.pick(ABOVE, [[40, 7], [30, 30], [0, 0]]), image[[7, 30, 0], [40, 30, 0]])
    assert image.object[7, 40] == 1
    assert not scene.pick(ABOVE, [[30, -1], [np.nan, 3]]).hit.any()
    assert scene.pick(ABOVE, [9, 20], radius=4) and not scene.pick(ABOVE, [9, 20])


def test_a_cloud_shows_in_an_image():
    cloud = raypick.Points(UTM + [[0, 0, 0], [0, 0, 2], [1, 0, 0]])
    image = cloud.render(ABOVE)
    assert image.face[23, 31] == 1 and image.depth[23, 31] == 8 and image.face[23, 38] == 2
    assert cloud.select(ABOVE, [[35, 0], [60, 40]]).face.tolist() == [2]


def test_explanations(scene):
    assert scene.explain(ABOVE, [31, 23]).reason == "hit"
    hidden = scene.explain(ABOVE, [31, 23], 2)
    assert (hidden.reason, hidden.by) == ("occluded", 0) and str(hidden).startswith("mouse: ")
    beside = scene.explain(ABOVE, [2, 23.5])
    assert (beside.reason, beside.object) == ("passes_by", 0)
    assert beside.pixels == pytest.approx(31.5 - 0.3 * FOCAL - 2)
    with pytest.raises(ValueError, match="the scene is empty"):
        raypick.Scene().explain(ABOVE, [0, 0])


@pytest.mark.parametrize("camera", CAMERAS.values(), ids=CAMERAS)
def test_visible_selection_takes_what_the_image_shows(camera):
    mesh = ball(2, radius=3, at=UTM)
    shown = np.unique(mesh.render(camera).face[10:31, 20:51])
    assert mesh.select(camera, [[19.7, 9.7], [50.3, 30.3]], sight="visible").face.tolist() == shown[shown >= 0].tolist()


def test_selection_by_object(scene):
    def objects(outline, **options):
        return scene.select(ABOVE, outline, level="objects", **options).object.tolist()

    assert objects([[0, 0], [63, 47]]) == [0, 1, 2]
    assert objects([[0, 0], [63, 47]], sight="visible") == [0, 1]
    assert objects([[31, 5], [45, 35], [18, 35]], coverage="inside") == [2]
    assert objects([[0, 0], [1, 1]]) == []


@pytest.mark.parametrize("call, message", [
    (lambda: Camera.look_at(EYE, EYE, [0, 1, 0], SIZE), "eye is on its target"),
    (lambda: Camera.look_at(EYE, UTM, [0, 1], SIZE), "up must have shape"),
    (lambda: Camera.look_at(EYE, UTM, [0, 1, 0], (0, 4)), "size must be"),
    (lambda: Camera.from_intrinsics(np.transpose(INTRINSICS), VIEW, SIZE), "intrinsics must be"),
    (lambda: Camera.from_matrices(VIEW.T, OPENGL, SIZE), "view must have 0, 0, 0, 1 as its last row"),
    (lambda: box().select(ABOVE, [[1, 1]]), "outline must have 2 corners"),
])
def test_a_bad_camera_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_size_is_no_camera():
    with pytest.raises(TypeError, match="camera must be a raypick.Camera, not a tuple"):
        raypick.Scene().render((64, 48))
