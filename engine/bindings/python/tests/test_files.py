"""Models, scene files and poses."""

import base64
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
import trimesh

import raypick
from solids import UTM, box, shift

DOWN = [0, 0, -1]
SAMPLES = Path("/usr/share/assimp/models")
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs Debian's assimp-testmodels")


@pytest.mark.parametrize("extension", ["obj", "stl", "ply", "off", "glb"])
def test_what_trimesh_saves(tmp_path, extension):
    path = tmp_path / f"模型 é.{extension}"
    trimesh.creation.box(extents=[2, 4, 6]).export(path)
    assert raypick.load(path).signed_distance([[0, 0, 0], [0, 0, 5]]).tolist() == [-1, 2]


@needs_samples
@pytest.mark.parametrize("name", [
    "FBX/spider.fbx", "Collada/duck.dae", "Collada/duck.zae", "3DS/fels.3ds", "3MF/box.3mf", "IFC/AC14-FZK-Haus.ifc",
    "glTF/BoxTextured-glTF/BoxTextured.gltf", "glTF2/draco/2CylinderEngine.gltf",
])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_parts_of_a_model_are_where_its_hits_are(name):
    scene = raypick.load(SAMPLES / name)
    image, parts = scene.render(scene.default_camera()), scene.parts()
    seen = image[image.hit][::997]
    assert len(seen) > 10
    for hit in seen:
        corners = parts[hit.part].vertices[parts[hit.part].triangles[hit.triangle]]
        assert hit.barycentric @ corners == pytest.approx(hit.point, abs=1e-6 * np.ptp(scene.bounds))


def test_a_polygon_keeps_its_number_and_its_place_on_the_map(tmp_path):
    corners = "".join(f"v {x} {y} {z}\n" for x, y, z in UTM + [[0, 0, 0], [2, 0, 0], [2, 2, 0], [0, 2, 0], [4, 0, 0]])
    (tmp_path / "yard.obj").write_text(corners + "f 1 2 3 4\nf 2 5 3\n")
    hits = raypick.load(tmp_path / "yard.obj").cast(UTM + [[-0.001, 1, 3], [0.001, 1, 3], [2.5, 0.5, 3]], DOWN)
    assert hits.face.tolist() == [-1, 0, 1] and hits.triangle[2] == 2


def test_a_cloud_with_a_warning(tmp_path):
    header = ("ply\nformat ascii 1.0\nelement vertex 3\n"
              "property float x\nproperty float y\nproperty float z\nend_header\n")
    (tmp_path / "scan.ply").write_text(header + "0 0 0\nnan 0 0\n5 0 0\n")
    with pytest.warns(UserWarning, match="scan.ply"):
        scene = raypick.load(tmp_path / "scan.ply")
    assert scene.nearest([4, 0, 0]).face == 2
    assert scene.render(scene.default_camera()).hit.any()


def test_a_scene_file(tmp_path):
    (tmp_path / "room.json").write_text(json.dumps({
        "objects": [{"name": "ball", "type": "sphere", "center": [0, 0, 0], "radius": 2}],
        "camera": {"eye": [0, 0, 9], "target": [0, 0, 0]}, "viewport": {"size": [31, 21]}}))
    scene = raypick.load(tmp_path / "room.json")
    assert dict(scene.objects) == {0: "ball"} and scene.add(box()) == 1
    assert scene.render(scene.default_camera()).depth[10, 15] == pytest.approx(7)
    with pytest.raises(TypeError, match="load the file in each process"):
        pickle.dumps(scene)


@pytest.fixture
def lift(tmp_path):
    """A triangle that rises by 4 in 2 seconds."""
    numbers = np.array([0, 0, 0, 1, 0, 0, 0, 1, 0] + [0, 2] + [0, 0, 0, 0, 0, 4], "<f4")
    (tmp_path / "lift.gltf").write_text(json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "buffers": [{"byteLength": 68,
                     "uri": "data:application/octet-stream;base64," + base64.b64encode(numbers).decode()}],
        "bufferViews": [{"buffer": 0, "byteLength": 68}],
        "accessors": [{"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": count, "type": kind}
                      for offset, count, kind in [(0, 3, "VEC3"), (36, 2, "SCALAR"), (44, 2, "VEC3")]],
        "animations": [{"name": "Rise", "samplers": [{"input": 1, "output": 2}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]}))
    return tmp_path / "lift.gltf"


def test_poses(lift):
    def height():
        return scene.cast([0.2, 0.2, 99], DOWN).point[0, 2]

    scene = raypick.load(lift, time=0.5)
    assert scene.animations == [("Rise", 2, 0)] and height() == 1
    hits = scene.cast([0.2, 0.2, 99], DOWN)
    scene.pose("Rise", 1.5)
    with pytest.raises(ValueError, match="has changed since"):
        scene.cast(hits, DOWN)
    scene.set_transform(0, shift(0, 0, 10))
    scene.pose(0, 1)
    assert height() == 12 and (scene.to_mesh().vertices[:, 2] == 12).all()
    with pytest.raises(ValueError, match="Rise"):
        scene.pose("Fall")
    scene.set_shape(0, box())
    with pytest.raises(ValueError):
        scene.pose("Rise")
    assert scene.animations == [] and height() == 11


def test_a_bad_file_is_named(tmp_path):
    with pytest.raises(FileNotFoundError):
        raypick.load(tmp_path / "absent.obj")
    for name, text in ("bad.obj", "v 0 0 0\nf 1 2 3\n"), ("bad.3ds", "no model"):
        (tmp_path / name).write_text(text)
        with pytest.raises(ValueError, match=name):
            raypick.load(tmp_path / name)


@needs_samples
def test_a_crash_of_assimp_is_an_error(monkeypatch):
    monkeypatch.setattr(raypick._load, "_TRIAL", "import os; os.abort()")
    with pytest.raises(ValueError, match="duck.dae: its reader crashed"):
        raypick.load(SAMPLES / "Collada/duck.dae")
    assert raypick.load(SAMPLES / "FBX/box.fbx").bounds is not None
