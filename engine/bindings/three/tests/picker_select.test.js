// `Picker.select`: rectangles and lassos.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as THREE from "three";
import { at, card, geometryOf, orthographic, perspective, pickerOf, placed } from "./picker_scene.js";
import { Random, makers, move } from "./random_objects.js";

const rectangle = (x0, y0, x1, y1) => ({ from: at(x0, y0), to: at(x1, y1) });
const names = (selection) => selection.map(({ object }) => object.name);

test("a rectangle takes what it touches or holds, hidden or not", () => {
  const line = placed(new THREE.Line(geometryOf([-1, 1, 0], [1, 1, 0])), "line", 0, 0, -1);
  const sprite = placed(new THREE.Sprite(), "sprite", 4, 0, 0);
  const picker = pickerOf([card("front", 1), card("back"), line, sprite, placed(card(), "apart", 9, 9)]);
  assert.deepEqual(names(picker.select(rectangle(3.6, 3, -3, -3))), ["front", "back", "line", "sprite"]);
  assert.deepEqual(names(picker.select(rectangle(3.6, 3, -3, -3), { inside: true })), [
    "front",
    "back",
    "line",
  ]);
  assert.deepEqual(names(picker.select(rectangle(3.6, 3, -3, -3), { visible: true })), ["front", "sprite"]);
  assert.deepEqual(names(picker.select(rectangle(0, 3, -3, -3), { inside: true })), []);
  assert.deepEqual(picker.select([]), []);
});

test("a lasso may be concave", () => {
  const picker = pickerOf([card("in the bay"), placed(card(), "in the arm", -6, 0)]);
  const lasso = [
    [-9, 9],
    [-3, 9],
    [-3, -3],
    [3, -3],
    [3, 9],
    [9, 9],
    [9, -9],
    [-9, -9],
  ].map(([x, y]) => at(x, y));
  assert.deepEqual(names(picker.select(lasso)), ["in the arm"]);
});

test("what is visible follows overlays, backgrounds and depth masks", () => {
  const seen = (nearer, further, renderOrder) =>
    names(
      pickerOf([
        card("nearer", 1, nearer),
        Object.assign(card("further", 0, further), { renderOrder }),
      ]).select(rectangle(-1, -1, 1, 1), { visible: true }),
    );
  assert.deepEqual(seen({}, { depthTest: false }, 1), ["further"]);
  assert.deepEqual(seen({}, { depthTest: false }, -1), ["nearer"]);
  assert.deepEqual(seen({ depthWrite: false }, {}, 1), ["further"]);
  assert.deepEqual(seen({ colorWrite: false }, {}, 1), []);
});

test("instances are taken by number, more than fit in one search", () => {
  const mesh = new THREE.InstancedMesh(new THREE.PlaneGeometry(0.5, 0.5), new THREE.MeshBasicMaterial(), 900);
  for (let n = 0; n < 900; n++)
    mesh.setMatrixAt(n, new THREE.Matrix4().makeTranslation((n % 30) - 15, Math.floor(n / 30) - 14.5, 0));
  const left = Array.from({ length: 900 }, (_, n) => n).filter((n) => n % 30 < 15);
  const selection = pickerOf([mesh]).select(rectangle(-19, -15, 0, 15), { inside: true });
  assert.deepEqual(
    selection.map(({ instanceId }) => instanceId),
    left,
  );
});

test("primitives are listed as intersections number them", () => {
  const geometry = geometryOf([0, 0, 0], [1, 0, 0], [5, 0, 0], [6, 0, 0], [1, 1, 0], [0, 1, 0]);
  const listed = (object, options) =>
    pickerOf([object]).select(rectangle(-0.5, -3, 3, 3), { primitives: true, ...options })[0].indices;
  assert.deepEqual(listed(new THREE.Points(geometry.clone().setIndex([5, 2, 1]))), [1, 5]);
  assert.deepEqual(listed(new THREE.LineSegments(geometry)), [0, 4]);
  assert.deepEqual(listed(new THREE.Line(geometry)), [0, 1, 3, 4]);
  assert.deepEqual(listed(new THREE.Line(geometry), { inside: true }), [0, 4]);
  const box = placed(new THREE.Mesh(new THREE.BoxGeometry()), "box", 1);
  assert.equal(listed(box).length, 12);
  assert.deepEqual(listed(box, { visible: true }), [8, 9]);
});

test("a wireframe is taken by its edges, and a line by the part that is not clipped", () => {
  const keepsLeft = [new THREE.Plane(new THREE.Vector3(-1, 0, 0), 0)];
  const line = placed(
    new THREE.Line(
      geometryOf([-1, 5, 0], [9, 5, 0]),
      new THREE.LineBasicMaterial({ clippingPlanes: keepsLeft }),
    ),
    "line",
  );
  const picker = pickerOf([card("wires", 0, { wireframe: true }), line]);
  assert.deepEqual(names(picker.select(rectangle(1, 0, 1.5, 0.5))), []);
  assert.deepEqual(names(picker.select(rectangle(1, 0, 2.5, 6))), ["wires"]);
  assert.deepEqual(names(picker.select(rectangle(-2, 4, 1, 6), { inside: true })), ["line"]);
});

test("a visible selection of meshes is what picks at its pixels take", () => {
  const idOf = ({ object, instanceId, batchId }) => `${object.id} ${instanceId} ${batchId}`;
  let count = 0;
  for (let seed = 0; seed < 6; seed++) {
    const random = new Random(seed);
    const objects = ["Mesh", "morphed Mesh", "SkinnedMesh", "InstancedMesh", "BatchedMesh"].map((kind) =>
      makers[kind](random),
    );
    for (const object of objects) move(random, object);
    const picker = pickerOf(objects, random.of([orthographic, perspective])());
    const picked = new Set();
    for (let x = 190.5; x < 210; x++)
      for (let y = 140.5; y < 160; y++)
        for (const hit of [picker.pick({ clientX: x, clientY: y })]) if (hit) picked.add(idOf(hit));
    const selected = picker.select(rectangle(-1, -1, 1, 1), { visible: true }).map(idOf);
    assert.deepEqual(selected.sort(), [...picked].sort(), `seed ${seed}`);
    const through = picker.select(rectangle(-1, -1, 1, 1)).map(idOf);
    assert.ok(selected.every((id) => through.includes(id)));
    count += selected.length;
  }
  assert.ok(count > 20);
});
