// `Picker` takes what the renderer draws. tests/browser compares it with real pictures.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as THREE from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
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

const keepsRight = () => new THREE.Plane(new THREE.Vector3(1, 0, 0), 0);
const keepsTop = () => new THREE.Plane(new THREE.Vector3(0, 1, 0), 0);

/** A 1 for each quarter of a card that takes a click: top left, top right, bottom left, bottom right. */
const quarters = (picker) =>
  [
    [-1, 1.1],
    [1, 1.1],
    [-1, -1.1],
    [1, -1.1],
  ]
    .map(([x, y]) => Number(nameAt(picker, x, y) === "front"))
    .join("");

const corner = (settings) =>
  alphaTexture(
    [
      [255, 0],
      [0, 0],
    ],
    settings,
  );

/** How the front card is changed, which of its quarters are then drawn, and why the others are not. */
const cases = {
  nothing: [() => {}, "1111"],
  "an invisible ancestor": [(mesh) => Object.assign(mesh.parent, { visible: false }), "0000", "hidden"],
  "an invisible material": [{ visible: false }, "0000", "hidden"],
  "another layer": [(mesh) => mesh.layers.set(3), "0000", "filtered"],
  "an ancestor in another layer": [(mesh) => mesh.parent.layers.set(3), "1111"],
  "the back side": [{ side: THREE.BackSide }, "0000", "back_face"],
  "a half turn": [(mesh) => mesh.rotateY(Math.PI), "0000", "back_face"],
  "a mirror": [(mesh) => mesh.scale.setX(-1), "1111"],
  "a place before the near plane": [(mesh) => mesh.position.setZ(14.5), "0000", "clipped"],
  "a draw range": [(mesh) => mesh.geometry.setDrawRange(6, 12), "0110"],
  "a draw range from inside a triangle": [
    (mesh) => mesh.geometry.setIndex([0, ...mesh.geometry.index.array]).setDrawRange(7, 12),
    "0110",
  ],
  groups: [
    (mesh) => {
      mesh.material = [mesh.material, new THREE.MeshBasicMaterial({ visible: false })];
      for (const [n, material] of [0, 1, 2, 0].entries()) mesh.geometry.addGroup(6 * n, 6, material);
    },
    "1001",
  ],
  "a local plane": [{ clippingPlanes: [keepsRight()] }, "0101", "sectioned"],
  "two local planes": [{ clippingPlanes: [keepsRight(), keepsTop()] }, "0100", "sectioned"],
  clipIntersection: [
    { clippingPlanes: [keepsRight(), keepsTop()], clipIntersection: true },
    "1101",
    "sectioned",
  ],
  "local clipping turned off": [
    (mesh, renderer) => {
      mesh.material.clippingPlanes = [keepsRight()];
      renderer.localClippingEnabled = false;
    },
    "1111",
  ],
  "a global plane": [(_, renderer) => renderer.clippingPlanes.push(keepsTop()), "1100", "sectioned"],
  "a shader that does not clip": [
    (mesh) => Object.assign(mesh, { material: new THREE.ShaderMaterial({ clippingPlanes: [keepsTop()] }) }),
    "1111",
  ],
  "a ClippingGroup": [
    (mesh) =>
      Object.assign(mesh.parent, { isClippingGroup: true, enabled: true, clippingPlanes: [keepsTop()] }),
    "1100",
    "sectioned",
  ],
  "no opacity": [{ transparent: true, opacity: 0 }, "0000", "transparent"],
  "no opacity and no blending": [{ opacity: 0 }, "1111"],
  "little opacity": [{ transparent: true, opacity: 0.05 }, "1111"],
  "no colour": [{ colorWrite: false }, "0000", "transparent"],
  "opacity under the alpha test": [{ opacity: 0.4, alphaTest: 0.5 }, "0000", "transparent"],
  "a map with no alpha test": [{ map: corner() }, "1111"],
  "a blended map": [{ map: corner(), transparent: true }, "0010", "transparent"],
  "a map": [{ map: corner(), alphaTest: 0.5 }, "0010", "transparent"],
  "a flipped map": [{ map: corner({ flipY: true }), alphaTest: 0.5 }, "1000", "transparent"],
  "a filtered map": [
    { map: corner({ magFilter: THREE.LinearFilter, repeat: new THREE.Vector2(0.6, 0.6) }), alphaTest: 0.5 },
    "1011",
    "transparent",
  ],
  "a repeated map": [
    { map: corner({ wrapS: THREE.RepeatWrapping, offset: new THREE.Vector2(-0.5, 0) }), alphaTest: 0.5 },
    "0001",
    "transparent",
  ],
  "a clamped map": [
    { map: corner({ offset: new THREE.Vector2(-1, 0) }), alphaTest: 0.5 },
    "0011",
    "transparent",
  ],
  "a mirrored map": [
    { map: corner({ wrapT: THREE.MirroredRepeatWrapping, offset: new THREE.Vector2(0, 1) }), alphaTest: 0.5 },
    "1000",
    "transparent",
  ],
  "a map and an alpha map": [
    { map: alphaTexture([[255, 0]]), alphaMap: alphaTexture([[0], [255]]), alphaTest: 0.5 },
    "1000",
    "transparent",
  ],
  "a map of floats": [
    {
      map: new THREE.DataTexture(
        Float32Array.of(1, 1, 1, 0.4, 1, 1, 1, 0.6),
        2,
        1,
        THREE.RGBAFormat,
        THREE.FloatType,
      ),
      alphaTest: 0.5,
    },
    "0101",
    "transparent",
  ],
  "a map that cannot be read": [{ map: new THREE.Texture({ width: 4, height: 4 }), alphaTest: 0.5 }, "1111"],
  "a second UV channel": [
    ({ geometry, material }) => {
      geometry.setAttribute(
        "uv1",
        new THREE.BufferAttribute(
          geometry.attributes.uv.array.map((x) => 1 - x),
          2,
        ),
      );
      material.setValues({ map: corner({ channel: 1 }), alphaTest: 0.5 });
    },
    "0100",
    "transparent",
  ],
  "vertex alphas": [
    ({ geometry, material }) => {
      const colors = Array.from({ length: 9 }, (_, n) => [1, 1, 1, geometry.attributes.uv.getX(n)]);
      geometry.setAttribute("color", new THREE.Float32BufferAttribute(colors.flat(), 4));
      material.setValues({ vertexColors: true, alphaTest: 0.5 });
    },
    "0101",
    "transparent",
  ],
  "a raycast that does nothing": [(mesh) => Object.assign(mesh, { raycast: () => null }), "0000", "filtered"],
};

for (const [name, [change, expected, reason]] of Object.entries(cases))
  test(`a card with ${name} is picked, selected and explained where it is drawn`, () => {
    const front = Object.assign(card("front", 1), { geometry: new THREE.PlaneGeometry(4, 4, 2, 2) });
    const renderer = fakeRenderer();
    const group = new THREE.Group().add(front);
    if (typeof change === "function") change(front, renderer);
    else front.material.setValues(change);
    const back = Object.assign(card("back"), { renderOrder: -1 });
    const picker = pickerOf([group, back], orthographic(), renderer);
    assert.equal(quarters(picker), expected);

    for (const [n, [x, y]] of [
      [-1, 1.1],
      [1, 1.1],
      [-1, -1.1],
      [1, -1.1],
    ].entries()) {
      const isDrawn = expected[n] === "1";
      if (reason || isDrawn) assert.equal(picker.explain(at(x, y), front).reason, isDrawn ? "hit" : reason);
      for (const visible of name.includes("inside a triangle") ? [] : [false, true]) {
        const selection = picker.select(
          { from: at(x - 0.1, y - 0.1), to: at(x + 0.1, y + 0.1) },
          { visible },
        );
        assert.equal(
          selection.some(({ object }) => object === front),
          isDrawn,
          `quarter ${n}, visible ${visible}`,
        );
      }
    }
  });

test("a mirrored instance or camera shows the other side", () => {
  const { geometry, material } = card("card");
  const mesh = placed(new THREE.InstancedMesh(geometry, material, 1), "card");
  mesh.setMatrixAt(0, new THREE.Matrix4().makeScale(-1, 1, 1));
  const picker = pickerOf([mesh]);
  assert.equal(nameAt(picker, 1, 0), null);
  picker.camera.projectionMatrix.premultiply(new THREE.Matrix4().makeScale(1, -1, 1));
  assert.equal(nameAt(picker, 1, 0), "card");
});

test("the order of drawing and the depth test decide what is on top", () => {
  const top = (nearer, further, order = 0) => {
    const cards = [
      card("nearer", 1, nearer),
      Object.assign(card("further", 0, further), { renderOrder: order }),
    ];
    return nameAt(pickerOf(cards), 1, 0);
  };
  assert.equal(top({}, {}, 1), "nearer");
  assert.equal(top({}, { depthTest: false }, 1), "further");
  assert.equal(top({}, { depthTest: false }, -1), "nearer");
  assert.equal(top({}, { depthTest: false, transparent: true }, -1), "further");
  assert.equal(top({ depthWrite: false }, {}, 1), "further");
  assert.equal(top({}, { depthFunc: THREE.GreaterDepth }, 1), "further");
  assert.equal(top({ colorWrite: false }, {}, 1), null);
  assert.equal(top({ colorWrite: false }, {}, -1), "further");
  const glass = { transparent: true, opacity: 0.5, depthWrite: false };
  assert.equal(top(glass, glass, 1), "nearer");

  const decal = card("decal", 0, { polygonOffset: true, polygonOffsetUnits: -1 });
  const picker = pickerOf([decal, card("wall")]);
  assert.equal(nameAt(picker, 1, 0), "decal");
  decal.material.polygonOffset = false;
  assert.equal(nameAt(picker, 1, 0), "wall");
});

test("a group's renderOrder comes before its members'", () => {
  const overlay = (name, renderOrder) => Object.assign(card(name, 0, { depthTest: false }), { renderOrder });
  const group = Object.assign(new THREE.Group().add(overlay("member", 0)), { renderOrder: 1 });
  const names = pickerOf([group, overlay("other", 5), card("solid", 3)])
    .pickAll(at(1, 0))
    .map((hit) => hit.object.name);
  assert.deepEqual(names, ["member", "solid", "other"]);
});

test("the level of detail is the one that the next frame draws", () => {
  const lod = new THREE.LOD().addLevel(card("fine"), 0).addLevel(card("coarse"), 10);
  const picker = pickerOf([lod]);
  assert.deepEqual(
    picker.pickAll(at(1, 0)).map((hit) => hit.object.name),
    ["coarse"],
  );
  assert.equal(picker.explain(at(1, 0), lod.children[0]).reason, "hidden");
  lod.update(picker.camera);
  picker.camera.zoom = 2;
  assert.equal(nameAt(picker, 1, 0), "fine");
  lod.autoUpdate = false;
  assert.equal(nameAt(picker, 1, 0), "coarse");
});

/** How many pixels to the right of the origin, or above it, the first object is drawn. */
function extent(picker, direction = [1, 0]) {
  let pixels = 0;
  while (pixels < 99 && picker.pick(at(...direction.map((x) => (x * (pixels + 0.125)) / 10)))) pixels += 0.25;
  return pixels;
}

test("a point is a square of its drawn size", () => {
  const sized = (settings, camera, renderer) =>
    pickerOf([new THREE.Points(geometryOf([0, 0, 0]), new THREE.PointsMaterial(settings))], camera, renderer);
  assert.equal(extent(sized({ size: 12 }, orthographic())), 6);
  assert.equal(extent(sized({ size: 12 }, orthographic()), [1, 1]), 6);
  assert.equal(extent(sized({ size: 3 }, perspective())), 15);
  assert.equal(
    extent(sized({ size: 3, sizeAttenuation: false }, perspective(), fakeRenderer({ pixelRatio: 2 }))),
    1.5,
  );
  assert.equal(extent(sized({ size: 0.01 }, perspective(), fakeRenderer({ pixelRatio: 2 }))), 0.25);
  const textured = sized({ size: 40, map: corner(), alphaTest: 0.5 });
  textured.scene.children[0].name = "front";
  assert.equal(quarters(textured), "0010");
});

test("of the points that cover the cursor, the front one that is drawn is taken", () => {
  const geometry = geometryOf([0, 0, 0], [0.2, 0, 2], [0, 0.2, 1], [0, 0, 3], [0, 0, 14.5]);
  const cloud = new THREE.Points(geometry, new THREE.PointsMaterial({ size: 8 }));
  const picker = pickerOf([cloud]);
  assert.deepEqual(
    picker.pickAll(at(0, 0)).map((hit) => hit.index),
    [3, 1, 2, 0],
  );
  geometry.setDrawRange(0, 3);
  assert.equal(picker.pick(at(0, 0)).index, 1);
  geometry.morphAttributes.position = [geometry.clone().translate(10, 0, 0).attributes.position];
  cloud.morphTargetInfluences = [0.5];
  assert.deepEqual([picker.pick(at(0, 0)), picker.pick(at(5, 0)).index], [null, 1]);
});

test("a line is one pixel of the drawing buffer wide, and has its dashes", () => {
  const line = new THREE.Line(
    geometryOf([0, -5, 0], [0, 5, 0]),
    new THREE.LineBasicMaterial({ linewidth: 9 }),
  );
  assert.equal(extent(pickerOf([line])), 0.5);
  assert.equal(extent(pickerOf([line], perspective(), fakeRenderer({ pixelRatio: 2 }))), 0.25);
  line.computeLineDistances().material = new THREE.LineDashedMaterial({ dashSize: 6, gapSize: 2 });
  const picker = pickerOf([line]);
  assert.equal(extent(picker, [0, 1]), 10);
  assert.equal(picker.pick(at(0, 2), { radius: 1 }).object, line);
});

test("a loop is closed, and segments are apart, within the draw range", () => {
  const geometry = geometryOf([9, 9, 0], [0, 0, 0], [4, 0, 0], [4, 4, 0], [0, 4, 0], [-9, 9, 0]);
  geometry.setDrawRange(1, 4);
  const indices = (Kind) =>
    [
      [2, 0],
      [4, 2],
      [2, 4],
      [0, 2],
      [5, 5],
    ]
      .map(([x, y]) => pickerOf([new Kind(geometry)]).pick(at(x, y))?.index ?? "-")
      .join("");
  assert.deepEqual([THREE.Line, THREE.LineLoop, THREE.LineSegments].map(indices), [
    "123--",
    "1234-",
    "1-3--",
  ]);
});

test("a wide line has its width in pixels or in world units, and round caps", () => {
  const wide = (settings) =>
    pickerOf(
      [new Line2(new LineGeometry().setPositions([0, -5, 0, 0, 0, 0]), new LineMaterial(settings))],
      perspective(),
    );
  assert.equal(extent(wide({ linewidth: 14 })), 7);
  assert.equal(extent(wide({ linewidth: 14 }), [1, 1]), 5);
  assert.equal(extent(wide({ linewidth: 1, worldUnits: true })), 5);
});

test("a sprite has its drawn size", () => {
  const sprite = new THREE.Sprite();
  sprite.scale.set(0.4, 2, 1);
  sprite.rotateY(1);
  const picker = pickerOf([sprite], perspective());
  assert.deepEqual([extent(picker), extent(picker, [0, 1])], [2, 10]);
  sprite.material.setValues({ sizeAttenuation: false });
  assert.equal(extent(picker), 30);
});

test("a wireframe is only its edges", () => {
  const picker = pickerOf([card("wires", 1, { wireframe: true }), card("back")]);
  assert.deepEqual(
    [nameAt(picker, 1, 0), nameAt(picker, 1, 1), nameAt(picker, 1, -2.02)],
    ["back", "wires", "wires"],
  );
  const { uv, faceIndex } = picker.pick(at(1, -2.02));
  assert.deepEqual([uv.toArray(), faceIndex], [[0.75, 0], 1]);
});

test("a custom raycast says where its object is, and the picture whether it is drawn", () => {
  class Ball extends THREE.Object3D {
    raycast({ ray }, hits) {
      const point = ray.intersectSphere(new THREE.Sphere(this.position, 1), new THREE.Vector3());
      if (point) hits.push({ distance: point.distanceTo(ray.origin), point, object: this, mine: 7 });
    }
  }
  const ball = placed(new Ball(), "ball", 2, 0, -0.5);
  const picker = pickerOf([ball, card("card")]);
  assert.deepEqual(
    [1.05, 1.9, 2.9, 3.1].map((x) => nameAt(picker, x, 0)),
    ["card", "ball", "ball", null],
  );
  assert.equal(picker.pick(at(2.5, 0)).mine, 7);
  assert.deepEqual(picker.select({ from: at(1.5, -1), to: at(3, 1) }, { inside: true }), [{ object: ball }]);
  picker.renderer.clippingPlanes = [keepsTop()];
  assert.deepEqual([nameAt(picker, 2.5, 0.1), nameAt(picker, 2.5, -0.1)], ["ball", null]);
});

test("data that the engine refuses is left to three.js's own raycast", () => {
  const mesh = card("card");
  mesh.geometry.computeBoundingSphere();
  mesh.geometry.attributes.position.setX(0, Number.NaN);
  mesh.geometry.setDrawRange(3, 3);
  const cloud = placed(new THREE.Points(geometryOf([Number.NaN, 0, 0], [9, 0, 0])), "cloud");
  const lost = card("lost");
  lost.position.x = Number.NaN;
  const picker = pickerOf([
    mesh,
    cloud,
    lost,
    new THREE.Mesh(),
    new THREE.Points(),
    new THREE.Line(),
    new THREE.BatchedMesh(1, 3, 3),
  ]);
  assert.deepEqual(
    [nameAt(picker, 1, -1), nameAt(picker, 9, 0), nameAt(picker, 5, 5, { radius: 9 })],
    ["card", "cloud", null],
  );
  assert.deepEqual(picker.select({ from: at(8, -1), to: at(10, 1) }), [{ object: cloud }]);
});

test("a filter leaves out an object and its descendants", () => {
  const dragged = card("dragged", 2).add(card("child"));
  const picker = pickerOf([dragged, card("floor")]);
  const filter = (object) => object !== dragged;
  assert.equal(nameAt(picker, 1, 0, { filter }), "floor");
  assert.equal(picker.explain(at(1, 0), dragged.children[0], { filter }).reason, "filtered");
});
