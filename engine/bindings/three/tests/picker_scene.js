// A scene in which a world unit is ten pixels, and the origin is at the centre of a canvas of 400 by 300.
import { Picker } from "raypick/three";
import * as THREE from "three";

/** As much of a renderer as a `Picker` may count on. */
export function fakeRenderer({ width = 400, height = 300, pixelRatio = 1, viewport, domElement } = {}) {
  return {
    domElement: domElement ?? {
      getBoundingClientRect: () => ({ left: 0, top: 0, width, height }),
      clientLeft: 0,
      clientTop: 0,
      clientWidth: width,
      clientHeight: height,
    },
    getViewport: (target) => target.set(...(viewport ?? [0, 0, width, height])),
    getSize: (target) => target.set(width, height),
    getPixelRatio: () => pixelRatio,
    clippingPlanes: [],
    localClippingEnabled: true,
  };
}

export const orthographic = () => new THREE.OrthographicCamera(-20, 20, 15, -15, 1, 100).translateZ(15);

/** It shows the plane z = 0 as the orthographic camera does. */
export const perspective = () => new THREE.PerspectiveCamera(90, 4 / 3, 1, 100).translateZ(15);

export function pickerOf(objects, camera = orthographic(), renderer = fakeRenderer()) {
  const scene = new THREE.Scene().add(...objects);
  scene.updateMatrixWorld();
  camera.updateWorldMatrix(true, false);
  return new Picker(scene, camera, renderer);
}

/** The event over a point of the plane z = 0. */
export const at = (x, y) => ({ clientX: 200 + 10 * x, clientY: 150 - 10 * y });

export function placed(object, name, x = 0, y = 0, z = 0) {
  object.position.set(x, y, z);
  return Object.assign(object, { name });
}

/** A square of 4 by 4 that faces the camera. */
export const card = (name, z = 0, settings = {}) =>
  placed(new THREE.Mesh(new THREE.PlaneGeometry(4, 4), new THREE.MeshBasicMaterial(settings)), name, 0, 0, z);

export const geometryOf = (...points) =>
  new THREE.BufferGeometry().setAttribute("position", new THREE.Float32BufferAttribute(points.flat(), 3));

/** White, with one alpha for each texel, in rows from the first. */
export function alphaTexture(rows, settings = {}) {
  const data = Uint8Array.from(rows.flat().flatMap((alpha) => [255, alpha, 255, alpha]));
  return Object.assign(new THREE.DataTexture(data, rows[0].length, rows.length), settings, {
    needsUpdate: true,
  });
}

/** The name of what a pick takes over a point, or null. */
export const nameAt = (picker, x, y, options) => picker.pick(at(x, y), options)?.object.name ?? null;

/** The ray of a `Raycaster` for an event on the default canvas. */
export function raycasterAt({ clientX, clientY }, camera) {
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(new THREE.Vector2(clientX / 200 - 1, 1 - clientY / 150), camera);
  return raycaster;
}
