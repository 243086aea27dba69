// The crowd, and the timed ray at it. The page and its worker each have one, and run this same code.
import { characterGeometry, createCharacter, dance } from "./character.js";
// A worker has no import map, so three.js is named by its file.
import * as three from "./three.module.js";

/** @typedef {three.SkinnedMesh<three.BufferGeometry, three.MeshStandardMaterial>[]} Crowd */
/** @typedef {{ seconds: number, origin: number[], direction: number[] }} Query A pose, and a ray at it. */
/** @typedef {{ character: number, triangle: number, point: number[] }} Hit */
/** @typedef {{ hit: Hit | null, milliseconds: number }} Answer */

/** The characters in each row, from the front. */
const rows = [3, 4, 5];

/**
 * @param {number} triangles Of each character.
 * @returns {Crowd}
 */
export function createCrowd(triangles) {
  const geometry = characterGeometry(three, triangles);
  const crowd = rows.flatMap((count, row) =>
    Array.from({ length: count }, (_, place) => {
      const material = new three.MeshStandardMaterial({ vertexColors: true, roughness: 0.42 });
      const character = createCharacter(three, geometry, material);
      const across = place - (count - 1) / 2;
      character.position.set((1.62 - 0.14 * row) * across, 0, 1.75 * (1 - row) - 0.04 * across ** 2);
      character.rotation.y = 0.25 * Math.sin(5 * place + 3 * row);
      return character;
    }),
  );
  // At the first ray three.js caches its bounding spheres, and raypick copies the geometry. Neither is timed.
  cast(crowd, { seconds: 0, origin: [0, 1, 9], direction: [0, 0, -1] });
  return crowd;
}

/**
 * @param {Crowd} crowd
 * @param {number} seconds
 */
export function pose(crowd, seconds) {
  for (const [place, character] of crowd.entries()) {
    dance(character, seconds * (1 + 0.12 * Math.sin(7 * place)) + 3.7 * place);
    character.updateMatrixWorld();
  }
}

/**
 * Poses the crowd, and times one call of `intersectObjects`.
 * @param {Crowd} crowd
 * @param {Query} query
 * @returns {Answer}
 */
export function cast(crowd, { seconds, origin, direction }) {
  pose(crowd, seconds);
  const raycaster = new three.Raycaster(new three.Vector3(...origin), new three.Vector3(...direction));
  const start = performance.now();
  const [first] = raycaster.intersectObjects(crowd, false);
  const milliseconds = performance.now() - start;
  if (!first) return { hit: null, milliseconds };
  const character = crowd.findIndex((one) => one === first.object);
  return { hit: { character, triangle: first.faceIndex ?? 0, point: first.point.toArray() }, milliseconds };
}
