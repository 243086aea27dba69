// A renderer whose picture says what is drawn in each pixel: every object, instance or group has a red of its own.
import * as THREE from "three";

export const size = { width: 80, height: 60 };

/** Reds are this far apart, so that a rounding in the shader cannot turn one into the next. */
const step = 4;

/** The number of the paint that has this red, from 0 to 255. The background is 0. */
export const paintOf = (red) => Math.round(red / step);

export function newRenderer() {
  const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  return renderer;
}

/** An empty scene before a camera at z = 6, with the `renderer` put back as it was made. */
export function newStage(renderer, pixelRatio = 1) {
  renderer.setPixelRatio(pixelRatio);
  renderer.setSize(size.width, size.height);
  renderer.setScissorTest(false);
  renderer.clippingPlanes = [];
  renderer.localClippingEnabled = false;
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(50, size.width / size.height, 0.5, 50);
  camera.position.set(0.3, 0.2, 6);
  let paints = 0;
  const colour = () => new THREE.Color((++paints * step) / 255, 0, 0);
  const paint = (options, Material = THREE.MeshBasicMaterial) =>
    new Material({ color: colour(), transparent: false, ...options });
  const add = (object, position = [0, 0, 0], parent = scene) => {
    object.position.set(...position);
    parent.add(object);
    return object;
  };
  const mesh = (geometry, position, options) => add(new THREE.Mesh(geometry, paint(options)), position);
  const backdrop = () => mesh(new THREE.PlaneGeometry(9, 4), [0, 0, -3]);
  return { renderer, scene, camera, colour, paint, add, mesh, backdrop };
}

/** The paint that the renderer gives to what an intersection names. */
export function paintOfHit(hit) {
  if (!hit) return 0;
  const { object } = hit;
  const material = Array.isArray(object.material) ? object.material[hit.face.materialIndex] : object.material;
  const colour = material.color.clone();
  const instance = hit.instanceId ?? hit.batchId;
  const { color, instanceColorStart } = object.geometry.attributes;
  if (instance !== undefined) object.getColorAt(instance, colour);
  else if (material.vertexColors && object.isLineSegments2)
    colour.fromBufferAttribute(instanceColorStart, hit.faceIndex);
  else if (material.vertexColors) colour.fromBufferAttribute(color, hit.face?.a ?? hit.index);
  return paintOf(colour.r * 255);
}
