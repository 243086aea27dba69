// Why a right ray does not hit an object: each cause, its fix, and the causes that must not be given in its place.
import assert from "node:assert/strict";
import { test } from "node:test";
import { install } from "raypick/three";
import { why } from "raypick/three/why";
import * as THREE from "three";
import { MeshBVH, acceleratedRaycast } from "three-mesh-bvh";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { applyFix, blind, box, card, expectCause, geometryOf, named, program } from "./why_scenes.js";

/** The `cause` is given with and without the cursor, and its fix makes `object` come first. */
function expectMended(scene, object, cause, ...patterns) {
  expectCause(scene, { object, ...blind }, cause, ...patterns);
  const text = expectCause(scene, { object }, cause, ...patterns, /With that mended: The first hit is/);
  applyFix(text, { ...scene, object, canvas: scene.renderer.domElement });
  expectCause(scene, { object }, "hit");
}

const instances = (count) =>
  named("crowd", new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), count));
const at = (x, y = 0) => new THREE.Matrix4().makeTranslation(x, y, 0);

test("not_tested: an object that is not listed, and one below a list that is not searched", () => {
  const [door, wall] = [box("door"), box("wall", 3, 0, 0)];
  const house = named("house", new THREE.Group().add(door));
  const scene = program([house, wall]);
  expectCause(
    scene,
    { objects: [wall] },
    "not_tested",
    /"door" is not tested.*holds Mesh "wall"/,
    /taken to be what you aimed at/,
  );
  expectCause(scene, { objects: [], scene: scene.scene }, "not_tested", /objects is empty/);
  for (const object of [house, door, undefined])
    expectCause(
      scene,
      { object, recursive: false },
      "not_tested",
      /"door" is a descendant of Group "house", and recursive is false/,
    );
  expectCause(scene, { object: door, recursive: [] }, "not_tested", /not the value true/);
  expectCause(
    scene,
    { object: door, objects: scene.scene },
    "not_tested",
    /takes an array/,
    /intersectObject\(object\)/,
  );
  expectCause(scene, { object: door, objects: new Set([door]) }, "not_tested", /given this Set/);
  expectCause(scene, { object: house, objects: [door], recursive: false }, "child_hit");
  house.raycast = () => false;
  expectCause(scene, { object: door }, "not_tested", /raycast method of Group "house" returns false/);
});

test("not_tested: a clone in place of its original, and a group with nothing in it", () => {
  const original = box("chair");
  const clone = original.clone();
  const scene = program([clone]);
  expectCause(
    scene,
    { object: clone, objects: [original] },
    "not_tested",
    /like object.*in no scene/,
    /The first hit is Mesh "chair"/,
  );
  expectCause(scene, { object: original }, "not_tested", /is in no scene.*may be its clone/);
  expectCause(scene, { object: named("model", new THREE.Group()) }, "not_tested", /nothing to hit/);
});

test("layers: the raycaster's, and a group's, which its children do not inherit", () => {
  const door = box("door");
  door.layers.set(2);
  expectMended(program([door]), door, "layers", /on layer 2, and the raycaster tests layer 0/);

  const house = named("house", new THREE.Group().add(box("door"), box("roof", 0, 3, 0)));
  const scene = program([house]);
  for (const { layers } of [house, house.children[1], scene.raycaster]) layers.set(1);
  applyFix(expectCause(scene, { object: house }, "layers", /"door".*not inherited/), { object: house });
  expectCause(scene, { object: house }, "child_hit");
});

test("layers is not blamed for a part that the ray would miss anyway", () => {
  const house = new THREE.Group().add(box("door", 3, 0, 0), box("roof", 0, 3, 0));
  house.children[0].layers.set(1);
  expectCause(program([house]), { object: house }, "passes_by");
});

test("custom_raycast: on an object and in a subclass, but not where three.js's own would miss too", () => {
  const door = Object.assign(box("door"), { raycast() {} });
  const scene = program([door]);
  expectCause(scene, {}, "custom_raycast");
  scene.aim(2, 0);
  expectCause(scene, { object: door }, "passes_by");
  scene.aim(0.1, 0.2);
  expectMended(scene, door, "custom_raycast", /on the object itself/);

  class Ghosts extends THREE.InstancedMesh {
    raycast() {}
  }
  const ghosts = new Ghosts(door.geometry, door.material, 1);
  expectCause(program([ghosts]), { object: ghosts }, "custom_raycast", /by its class, Ghosts/);
});

test("stale_matrix: an object, its parent, one in no scene, and one whose updates are off", () => {
  for (const mover of ["door", "house"]) {
    const door = box("door");
    const scene = program([named("house", new THREE.Group().add(door))]);
    scene.scene.getObjectByName(mover).position.x = 3;
    scene.aim(3, 0.1);
    expectCause(scene, {}, "stale_matrix");
    expectMended(scene, door, "stale_matrix", /at \(0, 0, 0\), and an update puts it at \(3, 0, 0\)/);
  }
  const scene = program([box("wall", -3, 0, 0)]);
  scene.objects.push(box("proxy", 3, 0, 0));
  scene.aim(3, 0.1);
  expectMended(scene, scene.objects[1], "stale_matrix", /in no scene, so no render updates it/);

  const frozen = Object.assign(box("frozen", 3, 0, 0), { matrixAutoUpdate: false });
  const still = program([frozen]);
  still.aim(3, 0.1);
  expectMended(still, frozen, "stale_matrix", /matrixAutoUpdate = false/);
});

test("stale_matrix is not given if an update would miss too, or for a matrix that is written by hand", () => {
  const door = box("door", 3, 0, 0);
  const scene = program([door]);
  door.position.x = 4;
  expectCause(scene, { object: door }, "passes_by");

  const placed = Object.assign(box("placed"), { matrixAutoUpdate: false, matrix: at(3) });
  expectCause(program([placed]), { object: placed }, "passes_by");
});

test("stale_camera: the camera has moved, and the ray is made from its old matrix", () => {
  const door = box("door", 3, 0, 0);
  const scene = program([door]);
  scene.camera.position.x = 3;
  for (const changes of [{}, blind])
    expectCause(scene, { object: door, ...changes }, "stale_camera", /camera\.updateWorldMatrix/);
  scene.camera.position.x = -3;
  expectCause(scene, { object: door }, "passes_by");
});

test("zero_scale: a flat object whose matrix has no inverse", () => {
  const sign = card("sign");
  sign.scale.set(2, 2, 0);
  const scene = program([sign]);
  applyFix(expectCause(scene, { object: sign }, "zero_scale", /scale of 0 along z/), { object: sign });
  sign.updateMatrixWorld();
  expectCause(scene, { object: sign }, "hit");
});

function skinned() {
  const { geometry, material } = box();
  const weights = Array.from({ length: 4 * geometry.attributes.position.count }, (_, place) =>
    Number(place % 4 === 0),
  );
  geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(weights, 4));
  geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(weights.length, 4));
  const mesh = named("hero", new THREE.SkinnedMesh(geometry, material).add(new THREE.Bone()));
  mesh.bind(new THREE.Skeleton(mesh.children));
  return mesh;
}

const movedAfterBounds = {
  vertices() {
    const mesh = card("flag");
    mesh.geometry.computeBoundingSphere();
    mesh.geometry.computeBoundingBox();
    mesh.geometry.attributes.position.applyMatrix4(at(3)).needsUpdate = true;
    return mesh;
  },
  instances() {
    const mesh = instances(1);
    mesh.computeBoundingSphere();
    mesh.setMatrixAt(0, at(3));
    mesh.instanceMatrix.needsUpdate = true;
    return mesh;
  },
  bones() {
    const mesh = skinned();
    mesh.computeBoundingSphere();
    mesh.children[0].position.x = 3;
    return mesh;
  },
};

for (const [moved, make] of Object.entries(movedAfterBounds))
  test(`stale_bounds: after the ${moved} move, unless install() is on`, () => {
    const object = make();
    const scene = program([object]);
    scene.aim(3.1, 0.2);
    assert.doesNotMatch(expectCause(scene, {}, "stale_bounds"), /needsUpdate/);
    const uninstall = install();
    try {
      expectCause(scene, { object }, "hit");
    } finally {
      uninstall();
    }
    scene.aim(-3, 0);
    expectCause(scene, { object }, "passes_by");
    scene.aim(3.1, 0.2);
    expectMended(scene, object, "stale_bounds", new RegExp(`do not follow the ${moved}`));
  });

test("stale_bounds: three-mesh-bvh's tree", () => {
  const flag = Object.assign(card("flag"), { raycast: acceleratedRaycast });
  flag.geometry.boundsTree = new MeshBVH(flag.geometry);
  flag.geometry.attributes.position.applyMatrix4(at(3));
  flag.geometry.boundingBox = null;
  const scene = program([flag]);
  scene.aim(3.1, 0.2);
  expectCause(scene, { object: flag }, "stale_bounds", /boundsTree\.refit/);
});

test("instances that moved with no needsUpdate, clicked where they are and where they are drawn", () => {
  const crowd = instances(1);
  crowd.computeBoundingSphere();
  crowd.setMatrixAt(0, at(3));
  const scene = program([crowd]);
  expectCause(
    scene,
    { object: crowd },
    "passes_by",
    /picture shows the old places.*instanceMatrix\.needsUpdate = true/,
  );
  expectCause(scene, {}, "nothing_there", /instanceMatrix\.needsUpdate = true/);
  scene.aim(3.1, 0.2);
  expectMended(scene, crowd, "stale_bounds", /needsUpdate has never been set/);
});

test("back_face: from behind, and from inside", () => {
  const sign = card("sign").rotateY(Math.PI);
  expectMended(program([sign]), sign, "back_face", /only the back faces/);
  const sky = box("sky");
  sky.scale.setScalar(50);
  expectMended(program([sky]), sky, "back_face", /inside/);
  const lining = card("lining");
  lining.material.side = THREE.BackSide;
  expectMended(program([lining]), lining, "back_face", /only the front faces/);
});

test("out_of_range: near, far, and behind an orthographic camera", () => {
  for (const [key, value] of Object.entries({ near: 20, far: 5 })) {
    const door = box("door");
    const scene = program([door]);
    scene.raycaster[key] = value;
    expectMended(scene, door, "out_of_range", new RegExp(`9.5, \\w+ raycaster.${key}, which is ${value}`));
  }
  const behind = box("behind", 0, 0, 15);
  const flat = program([behind], new THREE.OrthographicCamera(-6, 6, 4, -4, -50, 50));
  expectCause(flat, {}, "out_of_range");
  expectMended(flat, behind, "out_of_range", /camera\.near is -50/);
});

test("draw_range: a range, an instance past the count, and materials with no groups", () => {
  const [cut, crowd, bare] = [card("cut"), instances(3), card("bare")];
  cut.geometry.setDrawRange(0, 0);
  crowd.setMatrixAt(0, at(3));
  crowd.count = 1;
  expectCause(program([crowd]), { object: crowd }, "passes_by");
  crowd.setMatrixAt(1, at(0.1));
  bare.material = [bare.material];
  for (const [object, pattern] of [
    [cut, /drawRange of 0/],
    [crowd, /instance 1 and its count is 1/],
    [bare, /no group of/],
  ])
    expectCause(program([object]), { object }, "draw_range", pattern);
});

test("several causes are all told, the first first", () => {
  const sign = card("sign").rotateY(Math.PI);
  const scene = program([sign]);
  sign.position.x = 3;
  sign.layers.set(1);
  scene.aim(3.1, 0.2);
  scene.raycaster.far = 5;
  expectCause(
    scene,
    { object: sign },
    "layers",
    /layer 1.*matrixWorld.*back faces.*raycaster\.far.*The first hit is Mesh "sign"/s,
  );
});

test("passes_by: the gap to each kind of object", () => {
  const crowd = instances(2);
  crowd.setMatrixAt(0, at(-5));
  crowd.setMatrixAt(1, at(2));
  const batch = new THREE.BatchedMesh(1, 24, 36, new THREE.MeshBasicMaterial());
  batch.setMatrixAt(batch.addInstance(batch.addGeometry(new THREE.BoxGeometry())), at(2));
  const objects = [
    box("door", 2, 0, 0),
    crowd,
    batch,
    named("pin", new THREE.Sprite(), 2, 0, 0),
    new THREE.Line(geometryOf([1.5, -1, 0], [1.5, 1, 0])),
    new THREE.Points(geometryOf([1.5, 0, 0], [4, 0, 0])),
  ];
  for (const object of objects) {
    const scene = program([object]);
    scene.aim(0, 0);
    expectCause(scene, { object }, "passes_by", /gap of 1\.5 units \(6\d\.?\d? px\)/);
    expectCause(scene, { object, ...blind }, "passes_by", /gap of 1\.5 units/);
  }
  const behind = box("behind", 0, 0, 20);
  expectCause(program([behind]), { object: behind }, "passes_by", /behind the ray/);
});

test("nan_hit: an object at NaN, which newer versions of three.js hit everywhere", () => {
  const [lost, door] = [box("lost", Number.NaN, 0, 0), box("door")];
  const scene = program([lost, door]);
  const isHit = scene.raycaster.intersectObject(lost).length > 0;
  expectCause(scene, { object: lost }, isHit ? "nan_hit" : "passes_by", /holds NaN/);
  expectCause(scene, {}, isHit ? "nan_hit" : "hit", /The first hit is Mesh "door"/);
});

test("passes_by: a threshold that is too small for a large point, but not for one that is far from the cursor", () => {
  const stars = named(
    "stars",
    new THREE.Points(geometryOf([0, 0, 0]), new THREE.PointsMaterial({ size: 40, sizeAttenuation: false })),
  );
  const scene = program([stars]);
  scene.raycaster.params.Points.threshold = 0.01;
  scene.aim(3, 0);
  assert.doesNotMatch(expectCause(scene, { object: stars }, "passes_by"), /threshold/);
  scene.aim(0.3, 0);
  applyFix(expectCause(scene, {}, "passes_by", /threshold is 0\.01 world units, which is too small/), scene);
  expectCause(scene, {}, "hit");
});

test("passes_by: a shader that moves vertices is named as unknown, and a plain one is not", () => {
  const plain =
    "void main() { vUv = uv; vPosition = position; gl_Position = projectionMatrix * modelViewMatrix * vec4( position, 1.0 ); }";
  const patched = new THREE.MeshBasicMaterial();
  patched.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader.replace("#include <fog_vertex>", "gl_Position.x += 1.;");
  };
  const flag = card("flag", 3, 0, 0);
  const scene = program([flag]);
  for (const material of [
    new THREE.ShaderMaterial({ vertexShader: plain.replace("( position,", "( position + wave,") }),
    new THREE.MeshStandardMaterial({ displacementMap: new THREE.Texture() }),
    patched,
  ]) {
    flag.material = material;
    expectCause(scene, { object: flag }, "passes_by", /"flag" may not be drawn where its geometry is/);
    expectCause(scene, {}, "nothing_there", /why cannot see the result/);
  }
  flag.material = new THREE.ShaderMaterial({ vertexShader: plain });
  assert.doesNotMatch(expectCause(scene, { object: flag }, "passes_by"), /shader/);
});

test("no_resolution: a wide line that has none", () => {
  const route = named(
    "route",
    new Line2(new LineGeometry().setPositions([-2, 0.1, 0, 2, 0.1, 0]), new LineMaterial({ linewidth: 20 })),
  );
  route.material.resolution.set(0, 0);
  expectMended(program([route]), route, "no_resolution", /resolution of 0 × 0/);
});

test("throws: a sprite with no raycaster.camera, a list with a hole, and a missing material", (t) => {
  t.mock.method(console, "error", () => {});
  const [pin, door] = [named("pin", new THREE.Sprite()), box("door", 0, 0, -3)];
  const scene = program([pin, door]);
  expectCause(scene, { object: pin, objects: [pin, undefined] }, "throws", /objects\[1\] is undefined/);
  expectCause(scene, { object: pin, objects: [{ scene: pin }] }, "throws", /loader's result/);
  expectCause(scene, { object: pin, objects: undefined }, "throws", /objects is undefined/);
  scene.raycaster.camera = null;
  expectCause(scene, { object: pin, ...blind }, "throws", /raycaster\.camera = camera/);
  applyFix(
    expectCause(scene, { object: pin }, "throws", /Sprite "pin"/, /The first hit is Sprite "pin"/),
    scene,
  );
  door.material = [door.material];
  expectCause(scene, { object: pin }, "throws", /uses material 1/);
});

test("unknown: the class's own raycast has been replaced", (t) => {
  const door = box("door");
  t.mock.method(THREE.Mesh.prototype, "raycast", () => {});
  for (const changes of [{}, blind])
    expectCause(program([door]), { object: door, ...changes }, "unknown", /goes through/);
});

test("bad questions are refused by name", () => {
  const { question } = program([box("door")]);
  assert.throws(() => why(), /raycaster must be/);
  assert.throws(() => why({ raycaster: question.raycaster }), /objects must be/);
  for (const key of ["object", "scene", "camera", "renderer", "viewport"])
    assert.throws(() => why({ ...question, [key]: {} }), new RegExp(`why: ${key} must be`));
});
