// Picker on Gaussian splats, of three.js's own class and attached to other objects.
import assert from "node:assert/strict";
import { test } from "node:test";
import { attachSplats, detachSplats } from "raypick/three";
import * as THREE from "three";
import {
  at,
  card,
  geometryOf,
  nameAt,
  orthographic,
  perspective,
  pickerOf,
  placed,
  raycasterAt,
} from "./picker_scene.js";
import {
  arraysOf,
  attachedTo,
  blob,
  gaussianSplatOf,
  loopOver,
  matrixOf,
  randomSplats,
  withClass,
} from "./splat_scenes.js";

const near = (actual, expected, margin = 1e-3) =>
  assert.ok(Math.abs(actual - expected) <= margin, `${actual} is not ${expected}`);

const grid = Array.from({ length: 150 }, (_, n) => at((n % 15) * 1.31 - 9, Math.floor(n / 15) * 1.73 - 8));

/** There are enough events that the first are scanned and the last have a tree. */
function assertAgreesWithLoop(picker, object, splats, keeps = () => true) {
  const isInRange = (point) => Math.abs(point.clone().project(picker.camera).z) <= 1;
  const loop = loopOver(splats, object.matrixWorld, (point) => isInRange(point) && keeps(point));
  let hits = 0;
  for (const event of grid) {
    const { hit } = loop(raycasterAt(event, picker.camera).ray);
    const picked = picker.pick(event);
    assert.equal(picked?.splat, hit?.splat, JSON.stringify(event));
    if (!hit) continue;
    hits++;
    near(picked.distance, hit.distance);
    near(picked.point.distanceTo(hit.point), 0);
  }
  assert.ok(hits > 15 && hits < grid.length - 15, `${hits} rays hit`);
}

/** Mirrors, shears and moves the object. */
function skewed(object) {
  const parent = new THREE.Group().add(object);
  parent.scale.set(-1.3, 0.8, 1.1);
  object.rotation.set(0.4, 0.9, -0.3);
  object.position.set(0.5, -1, 0.3);
  return parent;
}

const makers = [
  ["a GaussianSplat", withClass, gaussianSplatOf],
  ["attached arrays", {}, (splats) => attachedTo(new THREE.Object3D(), splats)],
];

for (const [kind, options, make] of makers) {
  const cloud = (name, ...splats) => placed(make(splats), name);

  test(`${kind}: picks equal a loop over all the splats, under any matrix and camera`, options, () => {
    const inside = new THREE.PerspectiveCamera(90, 4 / 3, 1.5, 4).translateZ(3);
    [orthographic(), perspective(), inside].forEach((camera, seed) => {
      const splats = randomSplats(seed + 1, 1500);
      const object = make(splats);
      assertAgreesWithLoop(pickerOf([skewed(object)], camera), object, splats);
    });
  });

  test(`${kind}: a hit is where faint splats add up to a half, with three.js's fields`, options, () => {
    const disc = { ...blob([0, 0, 0], 2, 0.4), scale: [2, 0.001, 2] };
    const object = cloud("scan", blob([0, -3, 0], 2, 1), disc, blob([0, 3, 0], 2, 0.4));
    const picker = pickerOf([object.rotateX(Math.PI / 2)]);
    const { point, distance, normal, ...rest } = picker.pick(at(0, 0));
    const fields = {
      splat: 1,
      index: 1,
      face: null,
      faceIndex: null,
      barycoord: null,
      element: "face",
      gap: 0,
    };
    assert.deepEqual(rest, { object, ...fields });
    near(distance, 15);
    near(point.length(), 0);
    near(normal.y, 1);
  });

  test(`${kind}: splats hide meshes, lines and points only where they are solid`, options, () => {
    const line = placed(new THREE.Line(geometryOf([-9, 0.5, -1], [9, 0.5, -1])), "line");
    const wall = card("wall", -2);
    wall.scale.setScalar(5);
    const front = card("front", 2).translateY(-3);
    const picker = pickerOf([
      cloud("scan", blob([0, 0, 0], 2, 1), blob([7, 0, 0], 1, 0.4)),
      line,
      wall,
      front,
    ]);
    assert.deepEqual(
      [nameAt(picker, 0, 0.5), nameAt(picker, 0, -1.5), nameAt(picker, 7, 0), nameAt(picker, 7, 0.5)],
      ["scan", "front", "wall", "line"],
    );
    assert.equal(nameAt(picker, 0, 0, { radius: 8 }), "scan");
    assert.equal(nameAt(picker, 7, 0, { radius: 8 }), "line");
    assert.deepEqual(
      picker.pickAll(at(0, -1.5)).map(({ object }) => object.name),
      ["front", "scan", "wall"],
    );
    assert.equal(picker.explain(at(0, 0), wall).by.name, "scan");
    Object.assign(wall.material, { depthTest: false, transparent: true });
    wall.renderOrder = 1;
    assert.equal(nameAt(picker, 0, 0), "wall");
  });

  test(`${kind}: of two objects, each adds up alone and the nearer wins in any order`, options, () => {
    const faint = [1, 2].map((z) => cloud("faint", blob([0, 0, 3 + z], 1, 0.4)));
    const [front, back] = [cloud("front", blob([0, 0, 1], 1, 1)), cloud("back", blob([0, 0, -1], 1, 1))];
    for (back.renderOrder of [-1, 1]) assert.equal(nameAt(pickerOf([front, back, ...faint]), 0, 0), "front");
  });

  test(`${kind}: a radius does not widen splats, and a snap takes a centre in sight`, options, () => {
    const object = cloud("scan", blob([0.5, 0, -3], 0.1, 1), blob([0, 0, 0], 1, 1), blob([5, 0, 0], 0.05, 1));
    const picker = pickerOf([object]);
    assert.equal(picker.pick(at(5.5, 0), { radius: 10 }), null);
    assert.deepEqual(picker.pickAll(at(5.5, 0), { radius: 10 }), []);
    for (const [x, splat, centre] of [
      [5.5, 2, 5],
      [0.5, 1, 0],
    ]) {
      const hit = picker.pick(at(x, 0), { radius: 10, snap: true });
      assert.deepEqual([hit.splat, hit.index, hit.vertex, hit.element], [splat, splat, splat, "vertex"]);
      near(hit.point.distanceTo(new THREE.Vector3(centre, 0, 0)), 0);
      near(hit.gap, 5);
    }
  });

  test(`${kind}: selection gives splats by number, through everything or in sight`, options, () => {
    const absent = blob([0, 0, 0], Number.NaN, 1);
    const behind = [blob([0.2, 0, -3], 0.1, 1), blob([6, 0, -3], 0.1, 1)];
    const object = make([absent, ...behind, blob([0, 0, 0], 2, 1), blob([12, 0, 0], 3, 0.1)]);
    const [hidden, lid] = [card("hidden", -5), card("lid", 1).translateX(6)];
    hidden.scale.setScalar(0.3);
    const picker = pickerOf([placed(object, "scan"), hidden, lid]);
    const select = (mode) => picker.select({ from: at(-3, -3), to: at(9, 3) }, mode);
    const names = (mode) => select(mode).map((one) => one.object.name);
    assert.deepEqual(select({ primitives: true })[0], { object, indices: [1, 2, 3] });
    assert.deepEqual(select({ primitives: true, visible: true })[0], { object, indices: [3] });
    assert.deepEqual(names({ visible: true }), ["scan", "lid"]);
    assert.deepEqual(names({ inside: true }), ["hidden", "lid"]);
  });

  test(`${kind}: visibility, layers and filters apply, and explain names each reason`, options, () => {
    const object = cloud("scan", blob([0, 0, 0], 1, 1), blob([8, 0, 0], 1, 0.31), blob([0, 8, 14.5], 1, 1));
    const picker = pickerOf([object]);
    const explain = (x, y, settings) => picker.explain(at(x, y), object, settings);
    assert.equal(explain(0, 0).reason, "hit");
    assert.equal(explain(8, 0).reason, "transparent");
    assert.match(explain(8, 0).text, /"scan" is only 31% opaque here/);
    assert.match(explain(10.9, 0).text, /less than 1% opaque/);
    assert.equal(explain(0, 8).reason, "clipped");
    const passed = explain(-4, 0, { radius: 50 });
    assert.equal(passed.reason, "passes_by");
    near(passed.gap, 40);
    assert.equal(explain(0, 0, { filter: (node) => node !== object }).reason, "filtered");
    object.layers.set(1);
    assert.equal(explain(0, 0).reason, "filtered");
    object.layers.set(0);
    object.visible = false;
    assert.equal(explain(0, 0).reason, "hidden");
  });
}

const planeAt = (x, y, z, constant) => new THREE.Plane(new THREE.Vector3(x, y, z).normalize(), constant);

test("clipping planes take splats out before they count", withClass, () => {
  const splats = randomSplats(7, 1500);
  const object = gaussianSplatOf(splats);
  const planes = [planeAt(0.3, 0, -1, 1), planeAt(1, 1, -1, 2)];
  const group = Object.assign(skewed(object), {
    isClippingGroup: true,
    enabled: true,
    clippingPlanes: planes,
  });
  const isKept = (point) => (plane) => plane.distanceToPoint(point) >= 0;
  const picker = pickerOf([group]);
  assertAgreesWithLoop(picker, object, splats, (point) => planes.every(isKept(point)));
  group.clipIntersection = true;
  assertAgreesWithLoop(picker, object, splats, (point) => planes.some(isKept(point)));
});

test("a plane that clips only the splats also applies to snapping, selection and explain", withClass, () => {
  const object = gaussianSplatOf([blob([0.3, 0, 3], 1, 1), blob([0, 0, 0], 1, 1), blob([6, 0, 3], 1, 1)]);
  const clipper = { isClippingGroup: true, enabled: true, clippingPlanes: [planeAt(0, 0, -1, 1)] };
  const picker = pickerOf([Object.assign(new THREE.Group().add(object), clipper), card("wall", -4)]);
  assert.equal(picker.pick(at(0.3, 0)).splat, 1);
  assert.equal(picker.pick(at(0.3, 0), { radius: 10, snap: true }).splat, 1);
  for (const visible of [false, true])
    assert.deepEqual(
      picker.select({ from: at(-9, -3), to: at(9, 3) }, { primitives: true, visible })[0].indices,
      [1],
    );
  assert.equal(picker.explain(at(6, 0), object).reason, "sectioned");
});

test("a GaussianSplat follows its attributes, its material and a raycast that opts out", withClass, () => {
  const object = placed(gaussianSplatOf([blob([0, 0, 0], 0.5, 1)]), "scan");
  const picker = pickerOf([object, card("front", 1).translateY(2)]);
  const { position, covariance, color } = object.splatGeometry.attributes;
  assert.deepEqual([nameAt(picker, 0, -0.1), nameAt(picker, 1.5, -1.5)], ["scan", null]);
  position.setX(0, 9).needsUpdate = true;
  assert.deepEqual([nameAt(picker, 0, -0.1), nameAt(picker, 9, 0)], [null, "scan"]);
  covariance.setX(0, 400).needsUpdate = true;
  assert.deepEqual([nameAt(picker, 0, -0.1), nameAt(picker, 0, 0.1)], ["scan", "front"]);
  object.material.depthTest = false;
  assert.equal(nameAt(picker, 0, 0.1), "scan");
  object.material.opacity = 0;
  assert.equal(nameAt(picker, 9, 0), null);
  object.material.opacity = 1;
  object.raycast = () => null;
  assert.equal(nameAt(picker, 9, 0), null);
  Reflect.deleteProperty(object, "raycast");
  color.setW(0, 0.4).needsUpdate = true;
  assert.equal(nameAt(picker, 9, 0), null);
  covariance.setX(0, -1).needsUpdate = true;
  assert.throws(() => nameAt(picker, 9, 0), /splats of the GaussianSplat "scan": .*negative variance/);
});

test("attached splats may be covariances, quaternions with w first, or any kind of attribute", () => {
  const splats = randomSplats(11, 800);
  const { centers, opacities, scales, rotations } = arraysOf(splats);
  const covariances = splats.flatMap((splat) => {
    const axes = new THREE.Matrix3().setFromMatrix4(matrixOf(splat));
    const { elements } = axes.clone().multiply(axes.clone().transpose());
    return [0, 1, 2, 4, 5, 8].map((place) => elements[place]);
  });
  const rows = splats.flatMap(({ center }, i) => [...covariances.slice(6 * i, 6 * i + 6), ...center]);
  const interleaved = new THREE.InterleavedBuffer(Float32Array.from(rows), 9);
  const colors = Uint8Array.from(splats.flatMap(({ opacity }) => [1, 2, 3, Math.round(255 * opacity)]));
  const wFirst = rotations.map((_, i) => rotations[(i & ~3) + ((i + 3) & 3)]);
  const object = new THREE.Object3D();
  const picker = pickerOf([object]);
  for (const arrays of [
    { centers, opacities, covariances: Float64Array.from(covariances) },
    { centers, opacities, scales, rotations: wFirst, order: "wxyz" },
    {
      centers: new THREE.InterleavedBufferAttribute(interleaved, 3, 6),
      opacities: new THREE.BufferAttribute(colors, 4, true),
      covariances: new THREE.InterleavedBufferAttribute(interleaved, 6, 0),
    },
  ]) {
    attachSplats(object, arrays);
    assertAgreesWithLoop(picker, object, splats);
  }
});

test("attached splats take the place of a geometry and a raycast, until they are detached", () => {
  const object = card("card");
  object.geometry.setDrawRange(0, 3);
  object.raycast = (raycaster, hits) => THREE.Mesh.prototype.raycast.call(object, raycaster, hits);
  const picker = pickerOf([object]);
  const names = () => [-1, 7, 12].map((x) => nameAt(picker, x, 1));
  const arrays = arraysOf([blob([0, 9, 0], 1, 1), blob([7, 1, 0], 1, 1)]);
  attachSplats(object, arrays);
  assert.deepEqual(names(), [null, "card", null]);
  arrays.centers[3] = 12;
  const centers = new THREE.BufferAttribute(arrays.centers, 3);
  attachSplats(object, { ...arrays, centers });
  assert.deepEqual(names(), [null, null, "card"]);
  centers.setX(1, 7).needsUpdate = true;
  assert.deepEqual(names(), [null, "card", null]);
  detachSplats(object);
  assert.deepEqual(names(), ["card", null, null]);
});

test("covariances may be half floats, and there may be no splats at all", () => {
  const object = new THREE.Object3D().rotateY(Math.PI / 2);
  const picker = pickerOf([object]);
  const halves = [1, 0, 0, 1, 0, 4].map(THREE.DataUtils.toHalfFloat);
  const covariances = new THREE.Float16BufferAttribute(halves, 6);
  attachSplats(object, { centers: new Float32Array(3), opacities: Float32Array.of(1), covariances });
  assert.deepEqual([picker.pick(at(2, 0))?.splat, picker.pick(at(3, 0))], [0, null]);
  attachSplats(object, arraysOf([]));
  assert.equal(picker.pick(at(0, 0), { radius: 9, snap: true }), null);
  assert.deepEqual(picker.select({ from: at(-9, -9), to: at(9, 9) }), []);
});

test("splats that have no tree yet hide a cloud of points from a radius", () => {
  const spots = grid.map((_, n) => [(n % 15) / 10 - 0.7, Math.floor(n / 15) / 10 + 0.2, -0.3]);
  const material = new THREE.PointsMaterial({ size: 1, sizeAttenuation: false });
  const points = new THREE.Points(geometryOf(...spots, [0, 1.5, 1]), material);
  const picker = pickerOf([attachedTo(new THREE.Object3D(), [blob([0, 0, 0], 3, 1)]), points]);
  const { object, index } = picker.pick(at(0, 0), { radius: 20 });
  assert.deepEqual([object, index], [points, spots.length]);
});

test("bad arrays are refused with their cause, and leave the old ones attached", () => {
  const splats = [blob([0, 0, 0], 1, 1), blob([5, 0, 0], 1, 1)];
  const object = placed(attachedTo(new THREE.Object3D(), splats), "scan");
  const good = arraysOf(splats);
  for (const [change, pattern] of [
    [{ centers: new Float32Array(7) }, /centers needs 3 numbers for each splat, and has 7/],
    [{ rotations: new Float32Array(4) }, /"scan": centers holds 2 splats, but rotations holds 1/],
    [{ scales: good.scales.map(() => -4.5) }, /-4\.5.*logarithms/],
    [{ opacities: Float32Array.of(0.5, 2.5) }, /splat 1 .*2\.5.*logit/],
    [{ opacities: Uint8Array.of(1, 0) }, /opacities must be a Float32Array.*normalized/],
    [{ centers: [0, 0, 0, 5, 0, 0] }, /centers must be a Float32Array/],
    [{ scales: new THREE.BufferAttribute(good.rotations, 4) }, /scales has an itemSize of 4, and needs 3/],
    [{ rotations: undefined }, /either scales and rotations or covariances/],
    [{ covariances: new Float32Array(12) }, /either scales and rotations or covariances/],
    [{ order: "zyxw" }, /"xyzw" or "wxyz", not zyxw/],
  ])
    assert.throws(() => attachSplats(object, { ...good, ...change }), pattern);
  assert.throws(() => attachSplats(good), /takes an Object3D/);
  assert.equal(nameAt(pickerOf([object]), 5, 0), "scan");
});
