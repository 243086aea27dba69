// Gaussian splats for the tests, and a loop over all of them that says where a ray hits.
import { attachSplats } from "raypick/three";
import * as THREE from "three";

const hasClass = Number.parseInt(THREE.REVISION) >= 188;

/** The options of a test that needs three.js's own class. */
export const withClass = { skip: !hasClass && "this three.js has no GaussianSplat" };

const { GaussianSplat } = hasClass ? await import("three/addons/objects/GaussianSplat.js") : {};
const utils = hasClass ? await import("three/addons/utils/GaussianSplatUtils.js") : {};

/** A round splat. */
export const blob = (center, size, opacity) => ({
  center,
  scale: [size, size, size],
  rotation: [0, 0, 0, 1],
  opacity,
});

/** Flat, long and round splats in a cube about the origin. Every opacity is a whole byte. */
export function randomSplats(seed, count, halfSide = 6) {
  THREE.MathUtils.seededRandom(seed);
  const some = (length, low, high) =>
    Array.from({ length }, () => Math.fround(low + (high - low) * THREE.MathUtils.seededRandom()));
  return Array.from({ length: count }, () => ({
    center: some(3, -halfSide, halfSide),
    scale: some(3, -3, 0).map((logarithm) => Math.fround(Math.exp(logarithm))),
    rotation: some(4, -1, 1),
    opacity: Math.round(some(1, 0, 255)[0]) / 255,
  }));
}

export function arraysOf(splats) {
  const column = (key) => Float32Array.from(splats.flatMap((splat) => splat[key]));
  const [centers, opacities, scales, rotations] = ["center", "opacity", "scale", "rotation"].map(column);
  return { centers, opacities, scales, rotations };
}

export function attachedTo(object, splats) {
  attachSplats(object, arraysOf(splats));
  return object;
}

export function gaussianSplatOf(splats) {
  const covariances = new Float32Array(6 * splats.length);
  splats.forEach(({ scale, rotation }, i) =>
    utils.writeCovariance(covariances, 6 * i, ...scale, ...rotation),
  );
  const colors = Uint8ClampedArray.from(splats.flatMap(({ opacity }) => [255, 255, 255, 255 * opacity]));
  return new GaussianSplat(utils.createGaussianSplatGeometry(arraysOf(splats).centers, covariances, colors));
}

/** From the unit sphere to a splat's ellipsoid at one standard deviation. */
export const matrixOf = ({ center, scale, rotation }) =>
  new THREE.Matrix4().compose(
    new THREE.Vector3(...center),
    new THREE.Quaternion(...rotation).normalize(),
    new THREE.Vector3(...scale),
  );

/**
 * Returns a function that gives a ray's `hit`, if it has one, and the `opacity` of all that it meets. Only the
 * splats count whose densest point passes `keeps`.
 */
export function loopOver(splats, matrixWorld, keeps = () => true) {
  const inverses = splats.map((splat) => matrixOf(splat).premultiply(matrixWorld).invert());
  const [start, step] = [new THREE.Vector3(), new THREE.Vector3()];
  return (ray) => {
    const met = [];
    inverses.forEach((inverse, splat) => {
      start.copy(ray.origin).applyMatrix4(inverse);
      ray.at(1, step).applyMatrix4(inverse).sub(start);
      const distance = -start.dot(step) / step.lengthSq();
      const squared = start.addScaledVector(step, distance).lengthSq();
      if (squared > 9 || distance < 0) return;
      const alpha = Math.min(0.99, splats[splat].opacity * Math.exp(-squared / 2));
      const point = ray.at(distance, new THREE.Vector3());
      if (keeps(point)) met.push({ splat, distance, point, alpha });
    });
    let hit;
    let transmittance = 1;
    for (const one of met.sort((a, b) => a.distance - b.distance)) {
      transmittance *= 1 - one.alpha;
      if (transmittance < 0.5) hit ??= one;
    }
    return { hit, opacity: 1 - transmittance };
  };
}
