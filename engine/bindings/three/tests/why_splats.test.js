// `why` and `install` on Gaussian splats, whose geometry is only a quad.
import assert from "node:assert/strict";
import { test } from "node:test";
import { install } from "raypick/three";
import * as THREE from "three";
import { attachedTo, blob, gaussianSplatOf, randomSplats, withClass } from "./splat_scenes.js";
import { applyFix, blind, box, expectCause, named, program } from "./why_scenes.js";

const scanOf = (...splats) => named("scan", gaussianSplatOf(splats));

function assertNoTalkOfTheQuad(text) {
  assert.doesNotMatch(text, /overridden|shader|GPU|InstancedBufferGeometry|geometry\.attributes|library/);
}

test("install() leaves a GaussianSplat's intersections as they are", withClass, () => {
  const object = gaussianSplatOf(randomSplats(3, 500, 2));
  const raycaster = new THREE.Raycaster(new THREE.Vector3(0.1, 0.2, 9), new THREE.Vector3(0, 0, -1));
  const before = raycaster.intersectObject(object);
  const uninstall = install();
  const after = raycaster.intersectObject(object);
  uninstall();
  assert.ok(before.length > 3);
  assert.deepEqual(after, before);
});

test("why tells which splat a raycast took, and where the splats are solid", withClass, () => {
  const object = scanOf(blob([0.1, 0.2, 0], 0.5, 1), blob([0.1, 0.2, 4], 0.5, 0.2));
  const solid = /half opaque at a distance of 10\b/;
  assertNoTalkOfTheQuad(expectCause(program([object]), {}, "hit", /splat 1, whose opacity is 0\.2\b/, solid));
  assert.doesNotMatch(expectCause(program([object]), { ...blind, object }, "hit", /splat 1/), solid);
});

test("why tells that splats in front are not solid", withClass, () => {
  const object = box("door");
  const scene = program([object, scanOf(blob([0.07, 0.14, 3], 0.5, 0.31))]);
  assertNoTalkOfTheQuad(expectCause(scene, { object }, "occluded", /only 31% opaque/));
});

test("why tells of splats that are solid together and that a raycast skips", withClass, () => {
  const object = scanOf(...Array.from({ length: 9 }, (_, n) => blob([0, 0, n / 10], 1, 0.15)));
  assertNoTalkOfTheQuad(expectCause(program([object]), {}, "faint_splats", /under 0\.2/, /Picker/));
});

test("why measures the gap to the splats, though the ray goes through the quad", withClass, () => {
  const object = scanOf(blob([3.1, 0.2, 0], 0.1, 1));
  const text = expectCause(program([object]), { object }, "passes_by", /gap of 3 units/, /nearest splat/);
  assertNoTalkOfTheQuad(text);
});

test("why mends a GaussianSplat's own bounds, and its own raycast", withClass, () => {
  const object = scanOf(blob([3, 0, 0], 0.3, 1));
  const scene = program([object]);
  object.computeBoundingSphere();
  object.splatGeometry.attributes.position.setX(0, 0).needsUpdate = true;
  const text = expectCause(scene, { object }, "stale_bounds", /splatGeometry/);
  assertNoTalkOfTheQuad(text);
  applyFix(text, { object });
  expectCause(scene, { object }, "hit");
  object.raycast = () => {};
  expectCause(scene, {}, "custom_raycast", /half opaque/);
});

test("why sees splats that the other entry has attached", () => {
  const object = named("scan", attachedTo(new THREE.Object3D(), [blob([0, 0, 0], 1, 1)]));
  object.raycast = () => {};
  assert.doesNotMatch(expectCause(program([object]), {}, "faint_splats", /Object3D "scan"/), /0\.2/);
});
