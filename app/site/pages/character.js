// A skinned character, made in code. The caller hands over three.js, so that a page, a worker and a program
// under node can each use their own copy.

/** @import * as Three from "three" */
/** @typedef {typeof import("three")} Library */

/**
 * @typedef {object} Part A capsule that stands upright in the rest pose.
 * @property {string[]} bones The bones that move it, from the top down.
 * @property {[y: number, radius: number]} top
 * @property {[y: number, radius: number]} bottom
 * @property {number} [x]
 * @property {number} [z]
 * @property {number} [width] A scale along x.
 * @property {number} [depth] A scale along z.
 * @property {number} shade What the material's colour is multiplied by.
 * @property {number} share Its percentage of the triangles.
 */

const sides = Object.entries({ left: 1, right: -1 });

/** In metres, with the character facing +z. A parent comes before its children. */
const joints = [
  { name: "hips", parent: "", x: 0, y: 0.7 },
  { name: "spine", parent: "hips", x: 0, y: 0.84 },
  { name: "chest", parent: "spine", x: 0, y: 1 },
  { name: "head", parent: "chest", x: 0, y: 1.22 },
  ...sides.flatMap(([side, sign]) => [
    { name: `${side}Arm`, parent: "chest", x: sign * 0.21, y: 1.1 },
    { name: `${side}Forearm`, parent: `${side}Arm`, x: sign * 0.21, y: 0.83 },
    { name: `${side}Hand`, parent: `${side}Forearm`, x: sign * 0.21, y: 0.59 },
    { name: `${side}Thigh`, parent: "hips", x: sign * 0.105, y: 0.68 },
    { name: `${side}Shin`, parent: `${side}Thigh`, x: sign * 0.105, y: 0.38 },
    { name: `${side}Foot`, parent: `${side}Shin`, x: sign * 0.105, y: 0.11 },
  ]),
];

/** @type {(side: string, sign: number) => Part[]} */
// biome-ignore format: a part to a line
const pairedParts = (side, sign) => [
  { bones: [`${side}Arm`, `${side}Forearm`], x: sign * 0.21, top: [1.1, 0.072], bottom: [0.61, 0.052], shade: 0.8, share: 8 },
  { bones: [`${side}Hand`], x: sign * 0.21, top: [0.55, 0.07], bottom: [0.51, 0.08], depth: 0.8, shade: 1, share: 3 },
  { bones: [`${side}Thigh`, `${side}Shin`], x: sign * 0.105, top: [0.68, 0.1], bottom: [0.14, 0.068], shade: 0.8, share: 9 },
  { bones: [`${side}Foot`], x: sign * 0.105, z: 0.045, top: [0.08, 0.078], bottom: [0.075, 0.08], width: 1.1, depth: 1.8, shade: 0.45, share: 3 },
  { bones: ["head"], x: sign * 0.07, z: 0.248, top: [1.47, 0.024], bottom: [1.43, 0.024], depth: 0.6, shade: 5, share: 1 },
];

/** @type {Part[]} */
// biome-ignore format: a part to a line
const parts = [
  { bones: ["chest", "spine", "hips"], top: [1.02, 0.205], bottom: [0.77, 0.215], depth: 0.82, shade: 1, share: 22 },
  { bones: ["head"], top: [1.46, 0.235], bottom: [1.43, 0.24], width: 1.12, shade: 1, share: 20 },
  { bones: ["head"], z: 0.15, top: [1.455, 0.125], bottom: [1.44, 0.127], width: 1.5, depth: 0.9, shade: 0.015, share: 10 },
  ...sides.flatMap(([side, sign]) => pairedParts(side, sign)),
];

/** A joint bends the skin for this many metres above and below it. */
const blend = 0.09;

/** @param {string} bone */
const indexOf = (bone) => joints.findIndex(({ name }) => name === bone);

/**
 * @param {Library} three
 * @param {Part} part
 * @param {number} triangles
 */
function surfaceOf(three, { top, bottom, x = 0, z = 0, width = 1, depth = 1 }, triangles) {
  const taper = Math.asin((bottom[1] - top[1]) / (top[0] - bottom[0]));
  const outline = new three.Path()
    .absarc(0, bottom[0], bottom[1], -Math.PI / 2, taper)
    .absarc(0, top[0], top[1], taper, Math.PI / 2);
  // These counts make the quads about square.
  const girth = Math.PI * (top[1] + bottom[1]);
  const segments = Math.max(3, Math.round(Math.sqrt((triangles / 2) * (girth / outline.getLength()))));
  const rings = Math.max(2, Math.round(triangles / 2 / segments));
  return new three.LatheGeometry(outline.getSpacedPoints(rings), segments)
    .scale(width, 1, depth)
    .translate(x, 0, z);
}

/**
 * The weights of these bones, listed from the top down, for a vertex at height `y`.
 * @param {Library} three
 * @param {number[]} bones
 * @param {number} y
 */
function weightsAt(three, bones, y) {
  const below = bones.map((bone, place) => {
    if (place === 0) return 1;
    // Two bones meet where the child begins.
    const joint = joints[Math.max(bone, bones[place - 1])];
    return 1 - three.MathUtils.smoothstep(y, joint.y - blend, joint.y + blend);
  });
  return below.map((weight, place) => weight - (below[place + 1] ?? 0));
}

/**
 * The character's indexed geometry, with normals, vertex colours and skin weights. Characters can share it.
 * From 2,000 `triangles` up, the count is met to within 2%.
 * @param {Library} three
 * @param {number} triangles
 */
export function characterGeometry(three, triangles) {
  const surfaces = parts.map((part) => surfaceOf(three, part, (triangles * part.share) / 100));
  const count = surfaces.reduce((sum, surface) => sum + surface.attributes.position.count, 0);
  const [position, normal, color] = [3, 3, 3].map((size) => new Float32Array(size * count));
  const skinIndex = new Uint16Array(4 * count);
  const skinWeight = new Float32Array(4 * count);
  const index = [];
  let vertex = 0;
  for (const [place, surface] of surfaces.entries()) {
    const bones = parts[place].bones.map(indexOf);
    const positions = surface.attributes.position;
    position.set(positions.array, 3 * vertex);
    normal.set(surface.attributes.normal.array, 3 * vertex);
    color.fill(parts[place].shade, 3 * vertex, 3 * (vertex + positions.count));
    for (const corner of surface.index?.array ?? []) index.push(vertex + corner);
    for (let own = 0; own < positions.count; own++, vertex++) {
      skinIndex.set(bones, 4 * vertex);
      skinWeight.set(weightsAt(three, bones, positions.getY(own)), 4 * vertex);
    }
  }
  return new three.BufferGeometry()
    .setIndex(index)
    .setAttribute("position", new three.BufferAttribute(position, 3))
    .setAttribute("normal", new three.BufferAttribute(normal, 3))
    .setAttribute("color", new three.BufferAttribute(color, 3))
    .setAttribute("skinIndex", new three.BufferAttribute(skinIndex, 4))
    .setAttribute("skinWeight", new three.BufferAttribute(skinWeight, 4));
}

/**
 * A character 1.7 m tall that stands at the origin, with a skeleton of its own of 16 named bones.
 * @template {Three.Material} Material
 * @param {Library} three
 * @param {Three.BufferGeometry} geometry From `characterGeometry`.
 * @param {Material} material
 */
export function createCharacter(three, geometry, material) {
  const character = new three.SkinnedMesh(geometry, material);
  const bones = joints.map(({ name }) => Object.assign(new three.Bone(), { name }));
  for (const [place, { parent, x, y }] of joints.entries()) {
    const above = joints[indexOf(parent)] ?? { x: 0, y: 0 };
    bones[place].position.set(x - above.x, y - above.y, 0);
    (bones[indexOf(parent)] ?? character).add(bones[place]);
  }
  character.updateMatrixWorld();
  character.bind(new three.Skeleton(bones));
  return character;
}

/**
 * Poses a character at a moment of its dance. The caller then updates its world matrices.
 * @param {Three.SkinnedMesh} character
 * @param {number} seconds
 */
export function dance(character, seconds) {
  const bone = (/** @type {string} */ name) => character.skeleton.bones[indexOf(name)];
  const beat = 3.2 * seconds;
  const sway = Math.sin(beat);
  // The arms rise for a cheer and fall again, out of step with the beat.
  const cheer = (1 - Math.cos(0.7 * seconds)) / 2;
  const crouch = 0.12 + 0.34 * sway ** 2;
  const hop = 0.2 * cheer ** 4 * Math.cos(beat) ** 2;
  const leg = joints[indexOf("leftThigh")].y - joints[indexOf("leftFoot")].y;

  bone("hips").position.set(0.04 * sway, joints[0].y + hop - leg * (1 - Math.cos(crouch)), 0);
  bone("hips").rotation.set(0, 0.25 * Math.sin(beat / 2), 0);
  bone("spine").rotation.set(0.15 * crouch, 0, 0.11 * sway);
  bone("chest").rotation.set(0, 0.2 * Math.sin(beat / 2), 0.09 * sway);
  bone("head").rotation.set(0.3 * crouch - 0.15 - 0.2 * cheer, 0.3 * Math.sin(0.9 * seconds), -0.1 * sway);
  for (const [side, sign] of sides) {
    const swing = sign * sway;
    bone(`${side}Arm`).rotation.set(0.5 * swing * (1 - cheer), 0, sign * (0.45 + 1.7 * cheer) + 0.2 * sway);
    bone(`${side}Forearm`).rotation.set(
      (cheer - 1) * (1.1 - 0.4 * swing),
      0,
      cheer * (0.25 * sign + 0.3 * sway),
    );
    bone(`${side}Hand`).rotation.set(0, 0, 0.3 * sway);
    bone(`${side}Thigh`).rotation.set(-crouch, 0.25 * sign, 0.1 * sign - 0.07 * sway, "ZYX");
    bone(`${side}Shin`).rotation.set(2 * crouch, 0, 0);
    bone(`${side}Foot`).rotation.set(2 * hop - crouch, 0, 0);
  }
}
