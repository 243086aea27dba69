// What `why` says when the ray hits, and something else may come first.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as THREE from "three";
import { applyFix, blind, box, card, expectCause, geometryOf, named, program } from "./why_scenes.js";

const hitsOf = ({ raycaster, objects }) => raycaster.intersectObjects(objects);

test("hit: with what a program often misreads", () => {
  const [door, wall] = [box("door"), box("wall", 0, 0, -3)];
  const scene = program([named("house", new THREE.Group().add(door)), wall]);
  assert.doesNotMatch(
    expectCause(scene, {}, "hit", /not its ancestor Group "house"/, /later hits are on Mesh "wall"/),
    /shared|Note/,
  );
  wall.material = door.material;
  expectCause(
    scene,
    { object: door, ...blind },
    "hit",
    /shared with Mesh "wall"/,
    /also pass camera, renderer, event/,
  );
  const crowd = new THREE.InstancedMesh(door.geometry, door.material, 1);
  expectCause(program([crowd]), {}, "hit", /hit\.instanceId, which is 0/);
});

test("child_hit: a group's mesh, and a mesh's outline", () => {
  const house = named("house", new THREE.Group().add(box("door")));
  const scene = program([house]);
  const text = expectCause(scene, { object: house }, "child_hit", /hit\.object is Mesh "door"/);
  assert.equal(applyFix(text, { ...scene, hit: hitsOf(scene)[0] }), house);

  const crate = box("crate").add(
    named("outline", new THREE.LineSegments(geometryOf([-1, 0.5, 0.6], [1, 0.5, 0.6]))),
  );
  expectCause(program([crate]), { object: crate }, "child_hit", /"outline".*threshold is 1/);
  expectCause(program([crate]), {}, "child_hit");
});

test("threshold: a line beside the cursor, but not one under it", () => {
  const [door, wire] = [box("door"), named("wire", new THREE.Line(geometryOf([-2, 0.8, 2], [2, 0.8, 2])))];
  const scene = program([door, wire]);
  expectCause(scene, { object: door, ...blind }, "threshold");
  applyFix(expectCause(scene, {}, "threshold", /Line "wire" comes first/, /Mesh "door" comes first/), scene);
  expectCause(scene, {}, "hit");
  door.position.y = 1;
  door.updateMatrixWorld();
  scene.aim(0.1, 0.8, 2);
  for (const changes of [{}, blind]) expectCause(scene, { object: door, ...changes }, "occluded");
});

test("threshold: over empty space, and a nearer point of the same cloud", () => {
  const material = new THREE.PointsMaterial({ size: 6, sizeAttenuation: false });
  const stars = named("stars", new THREE.Points(geometryOf([0, 0, 0], [0.6, 0, 3]), material));
  const scene = program([stars]);
  scene.aim(0, 0);
  expectCause(scene, { object: stars }, "threshold", /Point 1 of.*point 0 of/, /distanceToRay/);
  scene.aim(-0.5, 0.5);
  expectCause(scene, {}, "threshold", /nothing is hit/);
  expectCause(scene, { object: stars }, "hit", /threshold is 1/);
});

const clear = () => Object.assign(new THREE.DataTexture(new Uint8Array(4), 1, 1), { needsUpdate: true });
const cut = () => [new THREE.Plane(new THREE.Vector3(0, 0, -1), 1)];

/** Each hides the pane, and gives what is said of it. */
const hidings = {
  "It has visible = false": ({ pane }) => Object.assign(pane, { visible: false }),
  'ancestor Group "frame" has visible = false': ({ pane }) => Object.assign(pane.parent, { visible: false }),
  "material has visible = false": ({ pane }) => Object.assign(pane.material, { visible: false }),
  "opacity is 0": ({ pane }) => Object.assign(pane.material, { transparent: true, opacity: 0 }),
  colorWrite: ({ pane }) => Object.assign(pane.material, { colorWrite: false, depthWrite: false }),
  "clipping plane": ({ pane }) => Object.assign(pane.material, { clippingPlanes: cut() }),
  "clipping plane cuts": ({ renderer }) => Object.assign(renderer, { clippingPlanes: cut() }),
  "the camera draws layer 0": ({ pane, raycaster }) => pane.layers.set(3) ?? raycaster.layers.enableAll(),
  "near plane": ({ camera }) => Object.assign(camera, { near: 9 }).updateProjectionMatrix(),
};

function behindPane() {
  const [door, pane] = [box("door"), card("pane", 0, 0, 2)];
  return { ...program([door, named("frame", new THREE.Group().add(pane))]), door, pane };
}

for (const [said, hide] of Object.entries(hidings))
  test(`invisible_in_front: ${said}`, () => {
    const scene = behindPane();
    hide(scene);
    expectCause(scene, { object: scene.door }, "invisible_in_front");
    const text = expectCause(
      scene,
      {},
      "invisible_in_front",
      new RegExp(said),
      /first hit that is drawn is Mesh "door"/,
    );
    const kept = applyFix(text, { ...scene, hits: hitsOf(scene) });
    assert.equal((Array.isArray(kept) ? kept : hitsOf(scene))[0].object, scene.door);
  });

test("invisible_in_front: a clear texel, a removed object, and a raycast that makes hits up", () => {
  const scene = behindPane();
  Object.assign(scene.pane.material, { map: clear(), alphaTest: 0.5 });
  expectCause(scene, {}, "invisible_in_front", /alphaTest of 0\.5/);

  const removed = behindPane();
  removed.objects[1].removeFromParent();
  expectCause(removed, {}, "invisible_in_front", /in no scene, but is still in objects/);

  const rough = behindPane();
  rough.pane.translateX(3).updateMatrixWorld();
  rough.pane.raycast = ({ ray }, hits) =>
    hits.push({ distance: 8, point: ray.at(8, new THREE.Vector3()), object: rough.pane });
  expectCause(rough, {}, "invisible_in_front", /overridden/);
});

test("occluded: by what is drawn, however faintly, and before what is drawn on top", () => {
  const scene = behindPane();
  const { door, pane } = scene;
  // With no transparency, the opacity is not read.
  pane.material.opacity = 0;
  expectCause(scene, { object: door }, "occluded", /Mesh "pane" at a distance of 8, before Mesh "door"/);
  Object.assign(pane.material, { transparent: true, opacity: 0.1 });
  expectCause(scene, { object: door, ...blind }, "occluded", /see-through, with an opacity of 0\.1/);
  expectCause(scene, {}, "hit", /see-through.*To pick Mesh "door" through it/);
  pane.material.transparent = false;
  Object.assign(door, { renderOrder: 1 }).material.depthTest = false;
  expectCause(scene, {}, "occluded", /"door" is drawn on top/);
});

test("what is under the cursor may not be what was aimed at", () => {
  const [sign, ground] = [card("sign", 0, 0, 2).rotateY(Math.PI), box("ground")];
  const scene = program([sign, ground]);
  expectCause(scene, {}, "hit", /If you aimed at Mesh "sign".*back faces/);
  sign.translateX(3).updateMatrixWorld();
  assert.doesNotMatch(expectCause(scene, {}, "hit"), /If you aimed/);
});

test("a name stays text", () => {
  const door = box('a"\n  Fix: %c');
  assert.doesNotMatch(expectCause(program([door]), {}, "hit"), /^ {2}Fix/m);
});

test("the standalone module has its own three.js, which warns of nothing, and reads this one's objects", async () => {
  const address = new URL("why.standalone.js", import.meta.resolve("raypick/three/why"));
  const source = readFileSync(address, "utf8");
  assert.match(source, /three\.js authors/);
  assert.doesNotMatch(source, /__THREE__|from ?"three/);
  const { why } = await import(address);
  const { question, pane, raycaster, camera } = behindPane();
  pane.visible = false;
  assert.equal(why(question).cause, "invisible_in_front");
  raycaster.setFromCamera(new THREE.Vector2(0.5, 0.5), camera);
  assert.equal(why(question).cause, "wrong_ray");
});
