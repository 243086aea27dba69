// A red layer of splats before a green one, with a blue card between. Each channel of the picture then says how
// much of a pixel that layer gives.
import { Picker } from "raypick/three";
import { GaussianSplat } from "three/addons/objects/GaussianSplat.js";
import { createGaussianSplatGeometry, writeCovariance } from "three/addons/utils/GaussianSplatUtils.js";
import * as THREE from "three/webgpu";

const [width, height] = [96, 72];
const perLayer = 150;

function layers() {
  const count = 2 * perLayer;
  const [centers, covariances] = [new Float32Array(3 * count), new Float32Array(6 * count)];
  const colors = new Uint8ClampedArray(4 * count);
  const between = (low, high) => low + (high - low) * THREE.MathUtils.seededRandom();
  THREE.MathUtils.seededRandom(1);
  for (let i = 0; i < count; i++) {
    const isFront = i < perLayer;
    centers.set([between(-2, 1) + (isFront ? 0 : 1.5), between(-1.5, 1.5), isFront ? 1 : -1], 3 * i);
    writeCovariance(covariances, 6 * i, between(0.1, 0.3), between(0.1, 0.2), 0.01, 0, 0, between(-1, 1), 1);
    colors.set([255 * isFront, 255 * !isFront, 0, between(20, 220)], 4 * i);
  }
  return new GaussianSplat(createGaussianSplatGeometry(centers, covariances, colors));
}

/** three.js leaves out what is past two standard deviations, and a few such rims can hide a third of a pixel. */
function nameShown([red, green, blue]) {
  const isClose = (opacity) => opacity > 0.25 && opacity < 0.55;
  if (isClose(red)) return undefined;
  if (red > 0.5) return "front";
  if (blue > 0) return "card";
  return isClose(red + green) ? undefined : red + green > 0.5 ? "back" : "nothing";
}

const namePicked = (hit) =>
  !hit ? "nothing" : hit.splat === undefined ? "card" : hit.splat < perLayer ? "front" : "back";

const renderer = new THREE.WebGPURenderer({ forceWebGL: true, alpha: false });
renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
renderer.setSize(width, height);
document.body.append(renderer.domElement);

window.compareSplats = async () => {
  await renderer.init();
  const splats = layers().rotateZ(0.2);
  splats.scale.set(1.1, 0.9, 1);
  const card = new THREE.Mesh(new THREE.PlaneGeometry(7, 1), new THREE.MeshBasicMaterial({ color: "blue" }));
  // Without `clipIntersection`, three.js may clip the corners of the quad and not the splats.
  const clipper = Object.assign(new THREE.ClippingGroup().add(splats), {
    clippingPlanes: [new THREE.Plane(new THREE.Vector3(1, 0, 0), 1.3)],
    clipIntersection: true,
  });
  const scene = new THREE.Scene().add(clipper, card.translateY(-1.01));
  const camera = new THREE.PerspectiveCamera(40, width / height, 0.5, 50).translateZ(8);
  renderer.render(scene, camera);

  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(renderer.domElement, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const { left, top } = renderer.domElement.getBoundingClientRect();
  const picker = new Picker(scene, camera, renderer);
  const [agreed, faults] = [{}, []];
  for (let y = 0; y < height; y++)
    for (let x = y % 2; x < width; x += 2) {
      const shown = nameShown([0, 1, 2].map((channel) => data[4 * (y * width + x) + channel] / 255));
      const picked = namePicked(picker.pick({ clientX: left + x + 0.5, clientY: top + y + 0.5 }));
      if (shown === picked) agreed[shown] = (agreed[shown] ?? 0) + 1;
      else if (shown) faults.push(`(${x}, ${y}) shows ${shown}, and the pick takes ${picked}.`);
    }
  return { agreed, faults };
};
