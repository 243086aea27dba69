// A small program for the tests of `why`: a camera at z = 10, a canvas that is not at the page's corner, and clicks.
import assert from "node:assert/strict";
import { why } from "raypick/three/why";
import * as THREE from "three";

export const rect = { left: 90, top: 50, width: 600, height: 400 };

export function named(name, object, ...position) {
  if (position.length > 0) object.position.set(...position);
  return Object.assign(object, { name });
}

export const box = (name, ...position) =>
  named(name, new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()), ...position);

export const card = (name, ...position) =>
  named(name, new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial()), ...position);

export const geometryOf = (...points) =>
  new THREE.BufferGeometry().setFromPoints(points.map((point) => new THREE.Vector3(...point)));

/** The `objects` in a scene, as a render leaves them. `aim` sets the ray and the event for a point of the world. */
export function program(
  objects,
  camera = new THREE.PerspectiveCamera(50, rect.width / rect.height, 0.1, 100),
) {
  const scene = new THREE.Scene().add(...objects);
  camera.position.z = 10;
  for (const root of [scene, camera]) root.updateMatrixWorld();
  const viewport = new THREE.Vector4(0, 0, rect.width, rect.height);
  const renderer = {
    domElement: { getBoundingClientRect: () => rect, clientWidth: rect.width, clientHeight: rect.height },
    getViewport: (target) => target.copy(viewport),
    getSize: (target) => target.set(rect.width, rect.height),
    getPixelRatio: () => 1,
    clippingPlanes: [],
    localClippingEnabled: true,
  };
  const question = { raycaster: new THREE.Raycaster(), objects: [...objects], camera, renderer };
  function aim(x, y, z = 0) {
    const pointer = new THREE.Vector3(x, y, z).project(camera);
    question.raycaster.setFromCamera(pointer, camera);
    question.event = {
      clientX: rect.left + ((pointer.x + 1) / 2) * rect.width,
      clientY: rect.top + ((1 - pointer.y) / 2) * rect.height,
    };
  }
  aim(0.1, 0.2);
  return { scene, viewport, question, aim, ...question };
}

/** Leaves out what lets `why` judge the ray. */
export const blind = { camera: undefined, renderer: undefined, event: undefined };

/** Every value that can be reached from `root`, but for the listeners by which the engine frees its copies. */
function stateOf(root) {
  const seen = new Set([root]);
  const state = [];
  for (const object of seen)
    for (const key of Reflect.ownKeys(object).filter((name) => name !== "_listeners")) {
      const { value } = Object.getOwnPropertyDescriptor(object, key);
      state.push([key, value]);
      if (value && typeof value === "object") seen.add(value);
    }
  return state;
}

/** Asks `why`, checks that it gives the `cause`, says all the `patterns` and changes nothing, and returns its text. */
export function expectCause({ question }, changes, cause, ...patterns) {
  const asked = { ...question, ...changes };
  const before = stateOf(asked);
  const { cause: given, text } = why(asked);
  const after = stateOf(asked);
  if (process.env.RAYPICK_SHOW) console.log(`--- ${given}\n${text}`);
  assert.equal(given, cause, text);
  for (const pattern of patterns) assert.match(text, pattern);
  assert.doesNotMatch(text, /\[object |(?<!is |an |properties of )undefined/);
  const changed = before.find(
    ([key, value], at) => key !== after[at]?.[0] || !Object.is(value, after[at][1]),
  );
  assert.equal(changed?.[0], undefined);
  assert.equal(after.length, before.length);
  return text;
}

/** Runs the first line of code that `text` offers, with these variables, and returns its value. */
export function applyFix(text, variables) {
  const [, line] = text.match(
    /Fix: (.*?)(?:;? (?:before|after) .*|; or, .*|, all .*|, just .*|, before .*)?$/m,
  );
  const names = { THREE, ...variables };
  return new Function(...Object.keys(names), "line", "return eval(line)")(...Object.values(names), line);
}
