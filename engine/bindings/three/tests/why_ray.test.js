// What `why` says of the ray and of the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as THREE from "three";
import { applyFix, blind, box, expectCause, named, program, rect } from "./why_scenes.js";

const pointerAt = (x, y, { width, height } = rect) =>
  new THREE.Vector2((x / width) * 2 - 1, 1 - (y / height) * 2);

/** A click on a door, on a scrolled page of 800 × 600 with a pixel ratio of 2. */
function clicked(camera) {
  const scene = program([box("door", 2, 1, 0)], camera);
  const page = { innerWidth: 800, innerHeight: 600, devicePixelRatio: 2, getComputedStyle: () => ({}) };
  const canvas = Object.assign(scene.renderer.domElement, {
    width: 1200,
    height: 800,
    ownerDocument: { defaultView: page },
  });
  function click(...point) {
    scene.aim(...point);
    const { event } = scene.question;
    Object.assign(event, { pageX: event.clientX, pageY: event.clientY + 130 });
    return { event, x: event.clientX - rect.left, y: event.clientY - rect.top };
  }
  return { ...scene, canvas, click, ...click(2.1, 1.2) };
}

const pointers = [
  [
    /window\.innerWidth \* 2 - 1.*corner is at \(90, 50\).*window is 800 × 600/,
    ({ event }) => pointerAt(event.clientX, event.clientY, { width: 800, height: 600 }),
  ],
  [
    /x = event\.clientX \/ rect\.width.*not subtracted/,
    ({ event }) => pointerAt(event.clientX, event.clientY),
  ],
  [/event\.pageY - rect\.top.*scrolling/, ({ x, y }) => pointerAt(x, y + 130)],
  [/canvas\.width.*1200 × 800/, ({ x, y, canvas }) => pointerAt(x, y, canvas)],
  [/sign of y.*y_flipped/, ({ x, y }) => pointerAt(x, rect.height - y)],
  [/from -1 to 1/, ({ x, y }) => new THREE.Vector2(x / rect.width, 1 - y / rect.height)],
  [/pointer is in pixels/, ({ x, y }) => new THREE.Vector2(x, y)],
  [/divided by 640 × 480/, ({ x, y }) => pointerAt(x, y, { width: 640, height: 480 })],
  [/off by \(0, 37\)/, ({ x, y }) => pointerAt(x, y + 37)],
  [
    /Only its x is wrong.*parentheses/,
    ({ event, y }) => pointerAt(0, y).setX((event.clientX - rect.left / rect.width) * 2 - 1),
  ],
  [/pointer is still \(0, 0\)/, () => new THREE.Vector2()],
  [/ray is NaN.*changedTouches/, () => new THREE.Vector2(Number.NaN, Number.NaN)],
];

const cameras = {
  perspective: () => undefined,
  orthographic: () => new THREE.OrthographicCamera(-6, 6, 4, -4, 0.1, 100),
};

for (const [kind, camera] of Object.entries(cameras))
  test(`wrong_ray: each wrong pointer is named and mended, ${kind}`, () => {
    for (const [pattern, pointerOf] of pointers) {
      const scene = clicked(camera());
      scene.raycaster.setFromCamera(pointerOf(scene), scene.camera);
      const text = expectCause(
        scene,
        {},
        "wrong_ray",
        pattern,
        /With that mended: The first hit is Mesh "door"/,
      );
      applyFix(text, { ...scene, pointer: new THREE.Vector2() });
      expectCause(scene, {}, "hit");
    }
  });

test("a right ray may be a fraction of a pixel off, start on the near plane, or come of a touch", () => {
  const scene = clicked();
  const { raycaster, camera, x, y, event } = scene;
  raycaster.setFromCamera(pointerAt(x + 0.9, y + 0.9), camera);
  expectCause(scene, { event: { changedTouches: [event] } }, "hit");
  raycaster.ray.recast(0.2);
  expectCause(scene, {}, "hit");
  raycaster.ray.recast(20);
  expectCause(scene, {}, "wrong_ray");
});

test("wrong_ray: a raycaster that is never set, or set a click late", () => {
  const scene = clicked();
  expectCause(scene, { raycaster: new THREE.Raycaster() }, "wrong_ray", /has not been called/);
  expectCause(
    scene,
    { raycaster: new THREE.Raycaster(), ...blind },
    "nothing_there",
    /Has setFromCamera been called/,
  );
  const late = scene.raycaster.ray.clone();
  scene.click(-2, 0);
  scene.raycaster.ray.copy(late);
  expectCause(scene, {}, "wrong_ray", /ray of the previous click/);
});

test("wrong_ray: another camera, one that has moved since, and a stale inverse", () => {
  const scene = clicked();
  const { raycaster, camera, x, y } = scene;
  const other = Object.assign(camera.clone().translateX(3), { name: "spare" });
  other.updateMatrixWorld();
  raycaster.setFromCamera(pointerAt(x, y), other);
  expectCause(scene, {}, "wrong_ray", /was given PerspectiveCamera "spare"/);
  raycaster.camera = camera;
  expectCause(scene, {}, "wrong_ray", /starts at \(3, 0, 10\), and the camera is at \(0, 0, 10\)/);
  raycaster.setFromCamera(pointerAt(x, y), camera.clone());
  expectCause(scene, {}, "hit");
  camera.projectionMatrixInverse.scale(new THREE.Vector3(2, 2, 1));
  raycaster.setFromCamera(pointerAt(x, y), camera);
  applyFix(expectCause(scene, {}, "wrong_ray", /projectionMatrixInverse/), scene);
  raycaster.setFromCamera(pointerAt(x, y), camera);
  expectCause(scene, {}, "hit");
});

test("wrong_ray: the engine diagnoses a ray that is made by hand, and several together", () => {
  const scene = clicked();
  scene.raycaster.camera = null;
  scene.raycaster.ray.direction.negate();
  expectCause(scene, {}, "wrong_ray", /reversed: your code/);

  const turned = clicked();
  const texts = [
    [-4, 3],
    [4, 2],
    [0, -3],
  ].map((point) => {
    turned.click(...point);
    turned.raycaster.ray.direction.applyAxisAngle(new THREE.Vector3(0, 1, 0), 0.2);
    return expectCause(turned, {}, "wrong_ray");
  });
  assert.match(texts[2], /Your 3 rays.*turned by 11\.5°/s);
});

test("wrong_ray: a ray from camera.position, for a camera with a parent and for an orthographic one", () => {
  const fromPosition = ({ raycaster, camera, x, y }) => {
    const point = new THREE.Vector3(...pointerAt(x, y), 0.5).unproject(camera);
    raycaster.set(camera.position, point.sub(camera.position).normalize());
    raycaster.camera = null;
  };
  const carried = clicked();
  named("player", new THREE.Group(), 1, 0, 2).add(carried.camera).updateMatrixWorld();
  fromPosition({ ...carried, ...carried.click(2.1, 1.2) });
  expectCause(carried, {}, "wrong_ray", /starts at camera\.position.*parent, Group "player"/);
  const flat = clicked(cameras.orthographic());
  fromPosition(flat);
  expectCause(flat, {}, "wrong_ray", /This camera is orthographic/);
});

test("a direction that is not of unit length, or NaN, with and without the cursor", () => {
  const scene = clicked();
  scene.raycaster.ray.direction.multiplyScalar(7);
  expectCause(scene, {}, "wrong_ray", /length of 7/);
  expectCause(scene, blind, "invalid_ray", /length of 7/, /With that mended: The first hit is Mesh "door"/);
  scene.raycaster.ray.direction.x = Number.NaN;
  expectCause(scene, blind, "invalid_ray", /NaN/);
});

test("with the pointer locked, the cursor is the middle of the picture", () => {
  const scene = clicked();
  Object.assign(scene.canvas.ownerDocument, {
    pointerLockElement: scene.canvas,
    elementFromPoint: () => ({}),
  });
  applyFix(expectCause(scene, {}, "wrong_ray", /pointer is locked/), scene);
  expectCause(scene, {}, "nothing_there");
});

test("with two viewports, a right ray in the one that was not drawn last is not blamed", () => {
  const scene = program([box("door")], new THREE.PerspectiveCamera(50, 300 / 400));
  scene.viewport.set(300, 0, 300, 400);
  const event = { clientX: rect.left + 155, clientY: rect.top + 205 };
  scene.raycaster.setFromCamera(pointerAt(155, 205, { width: 300, height: 400 }), scene.camera);
  expectCause(scene, { event }, "hit", /assumed that this camera draws in 300 × 400 at \(90, 50\)/);
  const viewport = new THREE.Vector4(0, 0, 300, 400);
  assert.doesNotMatch(expectCause(scene, { event, viewport }, "hit"), /Note/);
  expectCause(scene, { event: { clientX: 5, clientY: 5 } }, "hit", /outside.*ray was not checked/);
  scene.raycaster.setFromCamera(pointerAt(155, 205), scene.camera);
  expectCause(
    scene,
    { event, viewport },
    "wrong_ray",
    /canvas's whole rectangle is 600 × 400/,
    /\(rect\.width - 300\)/,
  );
});

test("a camera that did not draw the last frame is doubted", () => {
  const scene = clicked();
  const [door] = scene.objects;
  const drawWith = ({ matrixWorldInverse }) =>
    door.modelViewMatrix.multiplyMatrices(matrixWorldInverse, door.matrixWorld);
  drawWith(scene.camera);
  assert.doesNotMatch(expectCause(scene, {}, "hit"), /Note/);
  const other = scene.camera.clone().translateX(5);
  other.updateMatrixWorld();
  drawWith(other);
  expectCause(scene, {}, "hit", /drawn last from \(5, 0, 10\)/);
});

test("covered: by another element, with what else is wrong", () => {
  const scene = clicked();
  const page = Object.assign(scene.canvas.ownerDocument, { elementFromPoint: () => scene.canvas });
  expectCause(scene, {}, "hit");
  page.elementFromPoint = () => ({ localName: "div", id: "labels", classList: [] });
  expectCause(scene, { event: { ...scene.event, isTrusted: true, target: scene.canvas } }, "hit");
  scene.raycaster.far = 1;
  expectCause(
    scene,
    {},
    "covered",
    /<div id="labels">/,
    /pointerEvents = "none"/,
    /Apart from that: .*raycaster\.far/,
  );
});
