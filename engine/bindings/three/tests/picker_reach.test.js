// `Picker` with a radius, its snapping, and what it says of a miss.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as THREE from "three";
import {
  alphaTexture,
  at,
  card,
  fakeRenderer,
  geometryOf,
  nameAt,
  orthographic,
  perspective,
  pickerOf,
  placed,
} from "./picker_scene.js";
import { Random, makers, move } from "./random_objects.js";

const rounded = (x) => Math.round(1e4 * x) / 1e4 + 0;
const summary = (hit) => hit && [hit.object.name, hit.element, ...hit.point.toArray().map(rounded)];
const lineAt = (name, x, z, settings) =>
  placed(
    new THREE.Line(geometryOf([0, -9, 0], [0, 9, 0]), new THREE.LineBasicMaterial(settings)),
    name,
    x,
    0,
    z,
  );

test("a radius is in CSS pixels from the drawn edge", () => {
  const cloud = placed(
    new THREE.Points(geometryOf([0, 0, 0]), new THREE.PointsMaterial({ size: 40 })),
    "cloud",
  );
  for (const object of [card("card"), cloud]) {
    const picker = pickerOf([object], orthographic(), fakeRenderer({ pixelRatio: 2 }));
    assert.equal(rounded(picker.pick(at(2.7, 1), { radius: 8 }).gap), 7);
    assert.equal(picker.pick(at(2.7, 1), { radius: 6.9 }), null);
  }
  const { point, uv } = pickerOf([card("card")]).pick(at(2.7, 1), { radius: Number.POSITIVE_INFINITY });
  assert.deepEqual([...point, ...uv].map(rounded), [2, 1, 0, 1, 0.75]);
});

test("a line in reach wins over the surface under the cursor, unless it is hidden or far behind", () => {
  const takes = (line) => nameAt(pickerOf([card("card"), line]), 1.7, 0, { radius: 8 });
  assert.equal(takes(lineAt("line", 1.2, 0)), "line");
  assert.equal(takes(lineAt("line", 1.2, 3)), "line");
  assert.equal(takes(lineAt("line", 1.2, -0.3)), "card");
  assert.equal(takes(lineAt("line", 2.2, -0.3)), "line");
  assert.equal(takes(lineAt("line", 2.2, -5)), "card");
  assert.equal(takes(lineAt("line", 1.2, -5, { depthTest: false, transparent: true })), "line");
  assert.equal(takes(lineAt("line", 1.2, 3, { transparent: true, opacity: 0 })), "card");
});

test("a surface in reach wins over the one under the cursor only as an overlay, or over a background", () => {
  const takes = (small, large) => {
    const wall = card("large", 0, large);
    wall.scale.setScalar(9);
    return nameAt(pickerOf([wall, card("small", -1, small)]), 2.5, 0, { radius: 8 });
  };
  assert.equal(takes({}, {}), "large");
  assert.equal(takes({ depthTest: false }, {}), "small");
  assert.equal(takes({}, { depthWrite: false }), "small");
});

test("a radius reaches only what is drawn", () => {
  const gapWith = (settings) => {
    const picker = pickerOf([card("card", 0, settings), placed(card("other"), "other", 0, -3.9, -1)]);
    return picker.pick(at(2.5, 1), { radius: 27 })?.gap;
  };
  const keepsLeft = new THREE.Plane(new THREE.Vector3(-1, 0, 0), 0);
  assert.ok(Math.abs(gapWith({ clippingPlanes: [keepsLeft] }) - 25) < 1);
  assert.ok(Math.abs(gapWith({ map: alphaTexture([[255, 0]]), alphaTest: 0.5 }) - 25) < 1);
  for (const settings of [{ side: THREE.BackSide }, { colorWrite: false }, { transparent: true, opacity: 0 }])
    assert.equal(gapWith(settings), undefined);
});

test("a snap takes a visible vertex, then an edge, then the face", () => {
  const box = placed(new THREE.Mesh(new THREE.BoxGeometry(4, 4, 4)), "box", 0, 0, -2);
  const picker = pickerOf([box], perspective());
  const snap = (x, y) => picker.pick(at(x, y), { radius: 6, snap: true });
  // The far corner is drawn nearer to this cursor, and is hidden.
  assert.deepEqual(summary(snap(1.7, 1.7)), ["box", "vertex", 2, 2, 0]);
  assert.deepEqual(
    [...new THREE.Vector3().fromBufferAttribute(box.geometry.attributes.position, snap(1.7, 1.7).vertex)],
    [2, 2, 2],
  );
  assert.deepEqual(summary(snap(2.3, -0.5)), ["box", "edge", 2, -0.5, 0]);
  assert.equal(snap(2.3, -0.5).edge.distance(), 4);
  assert.deepEqual(summary(snap(1, -1)), ["box", "face", 1, -1, 0]);

  picker.renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(-1, 0, 0), 0.5)];
  assert.deepEqual(summary(snap(0.7, 2.2)), ["box", "vertex", 0.5, 2, 0]);
  assert.equal(snap(0.7, 2.2).vertex, undefined);
});

test("a snap takes points and the ends of lines, and no corner of a sprite", () => {
  const cloud = placed(new THREE.Points(geometryOf([5, 5, 0], [1, 1, -1])), "cloud");
  const sprite = placed(new THREE.Sprite(), "sprite", -5, 0, 0);
  const picker = pickerOf([cloud, lineAt("line", 9, 0), card("card"), sprite]);
  const snap = (x, y) => summary(picker.pick(at(x, y), { radius: 6, snap: true }));
  assert.deepEqual(snap(5.3, 5), ["cloud", "vertex", 5, 5, 0]);
  assert.equal(snap(1.2, 0.9)[0], "card");
  assert.deepEqual(snap(9.1, 8.6), ["line", "vertex", 9, 9, 0]);
  assert.deepEqual(snap(9.1, 3), ["line", "edge", 9, 3, 0]);
  assert.deepEqual(snap(-4.6, 0.3), ["sprite", "face", -4.6, 0.3, 0]);
});

test("pickAll starts with what pick takes, and lists each other object in reach once", () => {
  const picker = pickerOf([
    card("card", 1),
    lineAt("hidden", 1.5, 0),
    lineAt("line", 2.2, 0.9),
    placed(card(), "beside", 4.4, 0, 2),
  ]);
  const names = picker.pickAll(at(1.8, 0), { radius: 8 }).map((hit) => hit.object.name);
  assert.deepEqual(names, ["line", "beside", "card", "hidden"]);
});

for (const [kind, make] of Object.entries(makers))
  test(`${kind}: no click within the gap of a pick with a radius hits, and one at its point does`, () => {
    let count = 0;
    for (let seed = 0; seed < 10; seed++) {
      const random = new Random(seed);
      const object = make(random);
      move(random, object);
      const picker = pickerOf([object], random.of([orthographic, perspective])());
      const [x, y] = [random.between(-4, 4), random.between(-4, 4)];
      const hit = picker.pick(at(x, y), { radius: 60 });
      if (!(hit?.gap > 0)) continue;
      count++;
      for (let n = 0; n < 30; n++) {
        const [angle, distance] = [random.between(0, 7), 0.099 * hit.gap * random.of([1, random.next()])];
        assert.equal(
          picker.pick(at(x + distance * Math.cos(angle), y + distance * Math.sin(angle))),
          null,
          `seed ${seed}`,
        );
      }
      const { point } = object.isPoints ? picker.pick(at(x, y), { radius: 60, snap: true }) : hit;
      const drawn = point.clone().project(picker.camera);
      assert.ok(picker.pick(at(20 * drawn.x, 15 * drawn.y), { radius: 1 })?.gap <= 1, `seed ${seed}`);
    }
    assert.ok(count > 2);
  });

test("explain names what is in front, and the gap of a miss", () => {
  const [front, back] = [card('<b>"front"', 1), card("back")];
  const group = new THREE.Group().add(front);
  const picker = pickerOf([group, back]);
  assert.equal(picker.explain(at(1, 0), group).reason, "hit");
  assert.match(picker.explain(at(1, 0)).text, /^The Mesh "<b>.* is what the pick takes/);
  assert.equal(picker.explain(at(9, 9)).reason, "passes_by");
  assert.deepEqual(picker.explain(at(1, 0), back), {
    reason: "occluded",
    by: front,
    text: 'The Mesh "back" loses to the Mesh "<b>\\"front\\"".',
  });
  const { gap, ...miss } = picker.explain(at(3.2, 0), back, { radius: 8 });
  assert.deepEqual(
    [rounded(gap), miss],
    [
      12,
      {
        reason: "passes_by",
        text: 'The Mesh "back" is drawn 12.0 px from the cursor, and the radius is 8 px.',
      },
    ],
  );
  assert.equal(picker.explain(at(30, 0), back).reason, "outside_viewport");
  assert.equal(picker.explain(at(1, 0), card("stray")).reason, "filtered");
  group.visible = false;
  assert.equal(picker.explain(at(1, 0), front).by, group);
  group.clear();
  assert.equal(picker.explain(at(1, 0), group).reason, "degenerate");
  const past = lineAt("line", 9, -200);
  assert.equal(pickerOf([past]).explain(at(9, 0), past).reason, "clipped");
});
