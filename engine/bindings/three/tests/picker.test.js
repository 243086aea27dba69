// `Picker` from the event to the intersection: the canvas, the camera, and three.js's own fields.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Picker, install } from "raypick/three";
import * as THREE from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import {
  at,
  card,
  fakeRenderer,
  geometryOf,
  nameAt,
  orthographic,
  perspective,
  pickerOf,
  placed,
  raycasterAt,
} from "./picker_scene.js";
import { Random, edit, makers, move } from "./random_objects.js";

/** The first must have each field of the second, with numbers to within the tolerance. */
function assertHas(actual, expected, tolerance, path = "hit") {
  if (typeof expected === "number")
    assert.ok(Math.abs(actual - expected) <= tolerance, `${path}: ${actual} is not ${expected}`);
  else if (!expected || expected.isObject3D || typeof expected !== "object")
    assert.ok(actual === expected, path);
  else
    for (const key of Object.keys(expected))
      assertHas(actual?.[key], expected[key], tolerance, `${path}.${key}`);
}

const everywhere = () => new THREE.Sphere(new THREE.Vector3(), 1e30);

for (const kind of ["Mesh", "morphed Mesh", "SkinnedMesh", "InstancedMesh", "BatchedMesh"])
  test(`${kind}: pickAll has three.js's intersections as it is moved, posed and edited`, () => {
    let hitCount = 0;
    for (let seed = 0; seed < Number(process.env.RAYPICK_SEEDS ?? 12); seed++) {
      const random = new Random(seed);
      const object = makers[kind](random);
      // three.js tests the side of a mirrored instance that it does not draw.
      if (object.isInstancedMesh || object.isBatchedMesh)
        for (const one of [object.material].flat()) one.side = THREE.DoubleSide;
      // With weights that do not sum to one, three.js does not cast at what it draws.
      const weights = object.geometry.attributes.skinWeight;
      if (weights) {
        object.geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(weights.array, 4));
        object.normalizeSkinWeights();
      }
      const picker = pickerOf([object], random.of([orthographic, perspective])());
      for (let round = 0; round < 3; round++) {
        move(random, object);
        picker.scene.updateMatrixWorld();
        // It also tests a triangle that the draw range cuts short.
        object.geometry.drawRange.count -= object.geometry.drawRange.count % 3 || 0;
        for (let n = 0; n < 15; n++) {
          const event = at(random.between(-1.2, 1.2), random.between(-1.2, 1.2));
          const found = picker.pickAll(event);
          object.geometry.boundingSphere = object.boundingSphere = everywhere();
          object.getBoundingSphereAt = (_, sphere) => sphere.copy(everywhere());
          const own = raycasterAt(event, picker.camera).intersectObject(object);
          assert.equal(found.length, own.length, `seed ${seed}`);
          const idOf = (hit) => `${hit.instanceId} ${hit.batchId} ${hit.faceIndex} ${hit.face.materialIndex}`;
          for (const hit of own)
            assertHas(
              found.find((one) => idOf(one) === idOf(hit)),
              hit,
              1e-2,
              `seed ${seed}`,
            );
          if (own.length > 0) assert.ok(Math.abs(picker.pick(event).distance - own[0].distance) < 1e-4);
          hitCount += own.length;
        }
        edit(random, object);
        if (object.isInstancedMesh) object.instanceMatrix.needsUpdate = true;
      }
    }
    assert.ok(hitCount > 40, `${hitCount} hits`);
  });

test("points, lines, wide lines and sprites have three.js's fields", () => {
  const wide = new LineSegments2(
    new LineSegmentsGeometry().setPositions([9, 9, 0, 9, 8, 0, -5, 1, 0, 5, 1, 0]),
    new LineMaterial({ linewidth: 6 }),
  );
  wide.material.resolution.set(400, 300);
  const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ rotation: 0.4 }));
  sprite.scale.set(8, 5, 1);
  sprite.center.set(0.3, 0.6);
  const cloud = new THREE.Points(geometryOf([9, 9, 0], [2, 1, 0]).setIndex([1, 0]));
  for (const object of [cloud, new THREE.Line(geometryOf([9, 9, 0], [-5, 1, 0], [5, 1, 0])), wide, sprite]) {
    const picker = pickerOf([object], perspective());
    const event = at(2.01, 1.02);
    const [own] = raycasterAt(event, picker.camera).intersectObject(object);
    assertHas(picker.pick(event), own, 1e-3, object.type);
  }
});

test("it gives the same hit after install()", () => {
  const picker = pickerOf([card("card")]);
  const before = picker.pick(at(2.3, 1), { radius: 5 });
  const uninstall = install();
  const after = picker.pick(at(2.3, 1), { radius: 5 });
  uninstall();
  assert.equal(before.object.name, "card");
  assert.deepEqual(after, before);
});

const pointAt = (picker, clientX, clientY, options) =>
  picker
    .pick({ clientX, clientY }, options)
    ?.point.toArray()
    .map((x) => Math.round(1e6 * x) / 1e6 + 0) ?? null;

const wall = () => new THREE.Mesh(new THREE.PlaneGeometry(99, 99));

test("the canvas's place, borders, padding and CSS scale are allowed for", () => {
  // Its content is 200 by 150, for a renderer of 400 by 300, and a transform doubles it all.
  const padding = { paddingLeft: "10px", paddingRight: "30px", paddingTop: "5px", paddingBottom: "15px" };
  const domElement = {
    getBoundingClientRect: () => ({ left: 100, top: 50, width: 2 * 247, height: 2 * 178 }),
    ...{
      clientLeft: 7,
      clientTop: 2,
      clientWidth: 240,
      clientHeight: 170,
      offsetWidth: 247,
      offsetHeight: 178,
    },
    ownerDocument: { defaultView: { getComputedStyle: () => padding } },
  };
  const picker = pickerOf([wall()], orthographic(), fakeRenderer({ domElement, pixelRatio: 3 }));
  assert.deepEqual(pointAt(picker, 134 + 250, 64 + 50), [5, 10, 0]);
  assert.equal(pointAt(picker, 133, 100), null);

  // The picture is now half as wide as the content, and in its middle.
  picker.renderer = fakeRenderer({ domElement, width: 200 });
  Object.assign(padding, { objectFit: "contain", objectPosition: "50% 50%" });
  assert.deepEqual(pointAt(picker, 134 + 250, 64 + 50), [10, 10, 0]);
  assert.equal(pointAt(picker, 134 + 50, 100), null);
});

test("the viewport is the renderer's, the option's or an ArrayCamera's", () => {
  const renderer = fakeRenderer({ viewport: [200, 0, 200, 150], pixelRatio: 2 });
  const picker = pickerOf([wall()], orthographic(), renderer);
  assert.deepEqual(pointAt(picker, 350, 225), [10, 0, 0]);
  assert.equal(pointAt(picker, 50, 75), null);
  assert.deepEqual(pointAt(picker, 50, 75, { viewport: new THREE.Vector4(0, 150, 200, 150) }), [-10, 0, 0]);

  picker.renderer = { ...renderer, isWebGPURenderer: true };
  assert.deepEqual(pointAt(picker, 350, 75), [10, 0, 0]);
  picker.renderer = renderer;

  const cameras = [0, 1].map((n) =>
    Object.assign(perspective().translateY(n), { viewport: new THREE.Vector4(400 * n, 0, 400, 300) }),
  );
  for (const camera of cameras) camera.updateMatrixWorld();
  picker.camera = new THREE.ArrayCamera(cameras);
  assert.deepEqual(
    [pointAt(picker, 100, 225), pointAt(picker, 300, 225)],
    [
      [0, 0, 0],
      [0, 1, 0],
    ],
  );
});

test("a canvas that CSS turns is picked, and one that it tilts is refused", () => {
  // A quarter turn clockwise puts the top of the picture on the right.
  const matrix = { a: 0, b: 1, c: -1, d: 0, m13: 0, m23: 0, m14: 0, m24: 0 };
  const domElement = {
    getBoundingClientRect: () => ({ left: 0, top: 0, width: 300, height: 400 }),
    ...{ clientWidth: 400, clientHeight: 300, offsetWidth: 400, offsetHeight: 300, matches: () => false },
    ownerDocument: {
      defaultView: {
        getComputedStyle: () => ({ rotate: "90deg" }),
        DOMMatrix: class {
          constructor() {
            Object.assign(this, matrix);
          }
        },
      },
    },
  };
  const picker = pickerOf([wall()], orthographic(), fakeRenderer({ domElement }));
  assert.deepEqual(pointAt(picker, 250, 390), [19, 10, 0]);
  matrix.m13 = 0.5;
  assert.throws(() => pointAt(picker, 250, 390), /3D CSS transform/);
});

test("a touch event gives the finger that has changed", () => {
  const picker = pickerOf([card("card")]);
  assert.equal(picker.pick({ touches: [], changedTouches: [at(1, 1)] }).object.name, "card");
  assert.equal(picker.pick({ touches: [at(1, 1)], changedTouches: [at(9, 1)] }), null);
  assert.equal(picker.pick({ touches: [at(1, 1)] }).object.name, "card");
});

test("a hit is drawn under the cursor with any camera", () => {
  const changes = [
    (camera) => camera.setViewOffset(800, 600, 100, 250, 400, 300),
    (camera) => Object.assign(camera, { zoom: 2.5 }),
    (camera) => Object.assign(camera, { _reversedDepth: true }),
    (camera) => Object.assign(camera, { coordinateSystem: THREE.WebGPUCoordinateSystem }),
    (camera) => new THREE.Group().translateX(3).rotateY(0.3).add(camera),
  ];
  for (const make of [orthographic, perspective])
    for (const change of changes) {
      const camera = make();
      change(camera);
      camera.updateProjectionMatrix();
      const tooNear = wall();
      camera.add(tooNear.translateZ(-0.9));
      const picker = pickerOf([wall(), camera.parent ?? camera], camera);
      const [hit, ...others] = picker.pickAll({ clientX: 240, clientY: 90 });
      assertHas(hit.point.clone().project(camera), { x: 0.2, y: 0.4 }, 1e-9);
      assert.ok(hit.object !== tooNear && others.length === 0);
      tooNear.translateZ(-0.2).updateMatrixWorld();
      assert.ok(picker.pick({ clientX: 240, clientY: 90 }).object === tooNear);
    }
});

test("an orthographic camera may see behind itself, and none sees past its far plane", () => {
  const camera = Object.assign(orthographic(), { near: -10, far: 20 });
  camera.updateProjectionMatrix();
  const picker = pickerOf([card("behind", 20), card("past", -6)], camera);
  assert.deepEqual(
    picker.pickAll(at(0, 1)).map((hit) => hit.object.name),
    ["behind"],
  );
});

test("each call sees the scene, the camera and the buffers as they stand", () => {
  const mesh = card("card");
  const picker = pickerOf([mesh]);
  assert.equal(nameAt(picker, 1, 0), "card");
  mesh.geometry.translate(10, 0, 0);
  assert.deepEqual([nameAt(picker, 1, 0), nameAt(picker, 11, 0)], [null, "card"]);
  picker.camera = orthographic().translateX(10);
  picker.camera.updateMatrixWorld();
  assert.equal(nameAt(picker, 1, 0), "card");
  picker.scene = placed(new THREE.Group(), "empty");
  assert.equal(nameAt(picker, 1, 0), null);
});

test("an instance has its own morph influences", () => {
  const { geometry, material } = card("card");
  geometry.morphAttributes.position = [geometry.clone().translate(10, 0, 0).attributes.position];
  const mesh = new THREE.InstancedMesh(geometry, material, 2);
  for (const n of [0, 1]) mesh.setMorphAt(n, { morphTargetInfluences: [n] });
  const picker = pickerOf([mesh]);
  assert.deepEqual(
    [1, 5, 11].map((x) => picker.pick(at(x, 0))?.instanceId),
    [0, undefined, 1],
  );
});

test("bad input is refused with its cause", () => {
  const picker = pickerOf([card("card")]);
  assert.throws(
    () => new Picker(picker.camera, picker.scene, picker.renderer),
    /a scene, a camera and a renderer/,
  );
  for (const event of [undefined, new THREE.Vector2(), { clientX: Number.NaN, clientY: 0 }, { touches: [] }])
    assert.throws(() => picker.pick(event), /clientX and clientY/);
  for (const radius of [-1, Number.NaN, "8"])
    assert.throws(() => picker.pick(at(0, 0), { radius }), /radius/);
  assert.throws(() => picker.select(at(0, 0)), /from, to/);
  assert.throws(() => picker.explain(at(0, 0), { radius: 8 }), /Object3D/);
  picker.camera = new THREE.PerspectiveCamera(50, Number.NaN);
  assert.throws(() => picker.pick(at(0, 0)), /camera cannot see/);
  picker.renderer = fakeRenderer({ width: 0, height: 0 });
  assert.equal(picker.pick({ clientX: 0, clientY: 0 }), null);
});
