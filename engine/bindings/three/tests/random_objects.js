// Seeded three.js objects of every kind, in every layout that three.js allows.
import * as THREE from "three";

export class Random {
  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x9e3779b1);
  }
  /** A linear congruential generator, with the constants of Numerical Recipes. */
  next() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return this.state / 2 ** 32;
  }
  between = (low, high) => low + (high - low) * this.next();
  below = (count) => Math.floor(count * this.next());
  chance = (share) => this.next() < share;
  of = (choices) => choices[this.below(choices.length)];
  vector = (size) => new THREE.Vector3(...[0, 1, 2].map(() => this.between(-size, size)));
  turn = (most = 3) => new THREE.Quaternion().setFromEuler(new THREE.Euler(...this.vector(most)));
  scale = () =>
    new THREE.Vector3(...[0, 1, 2].map(() => this.between(0.4, 1.6) * (this.chance(0.1) ? -1 : 1)));
  matrix = (spread) => new THREE.Matrix4().compose(this.vector(spread), this.turn(), this.scale());
}

/** The same values, which lie from -1 to 1, in another layout. */
function relaid(random, { array, itemSize, count }) {
  const padded = (Kind, stride) => new THREE.InterleavedBuffer(new Kind(stride * count), stride);
  const attribute = random.of([
    () => new THREE.BufferAttribute(new Float32Array(array.length), itemSize),
    () => new THREE.BufferAttribute(new Float64Array(array.length), itemSize),
    () => new THREE.BufferAttribute(new Int16Array(array.length), itemSize, true),
    () => new THREE.Float16BufferAttribute(new Uint16Array(array.length), itemSize),
    () => new THREE.InterleavedBufferAttribute(padded(Float32Array, itemSize + 3), itemSize, 2),
    () => new THREE.InterleavedBufferAttribute(padded(Int16Array, itemSize + 1), itemSize, 1, true),
  ])();
  for (const [i, value] of array.entries())
    attribute[`set${"XYZW"[i % itemSize]}`](Math.floor(i / itemSize), value);
  return attribute;
}

export function plainGeometry(random) {
  const detail = 1 + random.below(12);
  return random.of([
    () => new THREE.SphereGeometry(0.9, 3 + detail, 2 + detail),
    () => new THREE.TorusKnotGeometry(0.5, 0.2, 8 + 4 * detail, 6),
    () => new THREE.PlaneGeometry(1.8, 1.8, detail, detail),
    () => new THREE.BoxGeometry(1.2, 1.2, 1.2),
    () => new THREE.CylinderGeometry(0.3, 0.7, 1.6, 3 + detail, detail),
  ])();
}

function limitDrawRange(random, geometry, step) {
  const { count } = geometry.index ?? geometry.attributes.position;
  const start = step * random.below(count / step / 2);
  if (random.chance(0.3))
    geometry.setDrawRange(start, random.of([1 / 0, count, random.below(count - start)]));
}

function geometryOf(random) {
  const geometry = random.chance(0.3) ? plainGeometry(random).toNonIndexed() : plainGeometry(random);
  if (random.chance(0.3)) geometry.setAttribute("uv1", geometry.attributes.uv.clone());
  for (const [name, attribute] of Object.entries(geometry.attributes))
    if (name !== "position" && random.chance(0.2)) geometry.deleteAttribute(name);
    else geometry.setAttribute(name, relaid(random, attribute));
  return geometry;
}

const materialOf = (random) =>
  new THREE.MeshBasicMaterial({ side: random.of([THREE.FrontSide, THREE.BackSide, THREE.DoubleSide]) });

/** The groups may overlap, and leave gaps. */
function meshParts(random) {
  const geometry = geometryOf(random);
  limitDrawRange(random, geometry, 3);
  if (random.chance(0.6)) return [geometry, materialOf(random)];
  const triangles = (geometry.index ?? geometry.attributes.position).count / 3;
  geometry.clearGroups();
  for (let group = 0; group < 3; group++)
    geometry.addGroup(3 * random.below(triangles / 2), 3 * random.below(triangles), random.below(2));
  return [geometry, [materialOf(random), materialOf(random)]];
}

function addMorphTargets(random, geometry) {
  const { position } = geometry.attributes;
  geometry.morphTargetsRelative = random.chance(0.5);
  geometry.morphAttributes.position = [0, 1].map(() => {
    const bend = random.vector(0.5);
    const points = Array.from({ length: position.count }, (_, i) => {
      const rest = new THREE.Vector3().fromBufferAttribute(position, i);
      const offset = bend.clone().multiplyScalar(rest.y);
      return geometry.morphTargetsRelative ? offset : offset.add(rest).multiplyScalar(0.6);
    });
    return relaid(random, new THREE.BufferGeometry().setFromPoints(points).attributes.position);
  });
}

function skinned(random) {
  const [geometry, material] = meshParts(random);
  const { position } = geometry.attributes;
  // Weights in bytes seldom sum to one, and three.js takes them as they are.
  const Weights = random.of([Float32Array, Uint8Array]);
  const weights = new THREE.BufferAttribute(new Weights(4 * position.count), 4, Weights === Uint8Array);
  const joints = new THREE.Uint16BufferAttribute(4 * position.count, 4);
  const steepness = random.of([1, 8]);
  for (let i = 0; i < position.count; i++) {
    // With a steep blend, most vertices follow one bone alone.
    const along = THREE.MathUtils.clamp((steepness * position.getY(i) + 1) / 2, 0, 1);
    weights.setXYZW(i, (1 - along) ** 2, 2 * along * (1 - along), along ** 2, 0);
    joints.setXYZW(i, 0, 1, 2, 0);
  }
  geometry.setAttribute("skinWeight", weights).setAttribute("skinIndex", joints);
  if (random.chance(0.4)) addMorphTargets(random, geometry);
  const mesh = new THREE.SkinnedMesh(geometry, material);
  const bones = [0, 1, 2].map(() => new THREE.Bone().translateY(0.3));
  mesh.add(bones[0].add(bones[1].add(bones[2])));
  mesh.position.copy(random.vector(1));
  mesh.bind(new THREE.Skeleton(bones));
  mesh.bindMode = random.of([THREE.AttachedBindMode, THREE.DetachedBindMode]);
  return mesh;
}

function morphed(random) {
  const [geometry, material] = meshParts(random);
  addMorphTargets(random, geometry);
  return new THREE.Mesh(geometry, material);
}

function instanced(random) {
  const mesh = new THREE.InstancedMesh(...meshParts(random), 30);
  for (let i = 0; i < mesh.count; i++) mesh.setMatrixAt(i, random.matrix(3));
  return mesh;
}

function batched(random) {
  const batch = new THREE.BatchedMesh(40, 20000, 20000, materialOf(random));
  const indexed = random.chance(0.6);
  batch.userData.newGeometry = () => (indexed ? plainGeometry(random) : plainGeometry(random).toNonIndexed());
  // Reserved space need not hold whole triangles.
  const ids = [0, 1, 2].map(() => batch.addGeometry(batch.userData.newGeometry(), 3001, 3001));
  for (let i = 0; i < 20; i++) batch.setMatrixAt(batch.addInstance(random.of(ids)), random.matrix(3));
  return batch;
}

function wires(Kind) {
  return (random) => {
    const geometry = geometryOf(random);
    limitDrawRange(random, geometry, Kind === THREE.LineSegments ? 2 : 1);
    return new Kind(geometry);
  };
}

export const makers = {
  Mesh: (random) => new THREE.Mesh(...meshParts(random)),
  "morphed Mesh": morphed,
  SkinnedMesh: skinned,
  InstancedMesh: instanced,
  BatchedMesh: batched,
  Points: wires(THREE.Points),
  Line: wires(THREE.Line),
  LineLoop: wires(THREE.LineLoop),
  LineSegments: wires(THREE.LineSegments),
};

/** A new place and pose, which changes no buffer. */
export function move(random, object) {
  random.matrix(0.5).decompose(object.position, object.quaternion, object.scale);
  for (const bone of object.skeleton?.bones ?? []) {
    bone.quaternion.copy(random.turn(0.7));
    bone.scale.copy(
      random.chance(0.3) ? random.scale() : new THREE.Vector3(1, 1, random.of([1, 1, 1, 1, 1e-5])),
    );
  }
  object.morphTargetInfluences?.forEach((_, i, all) => {
    all[i] = random.of([0, random.between(-1, 1.5)]);
  });
}

function editBatch(random, batch) {
  const instance = random.below(10);
  random.of([
    () => batch.setMatrixAt(instance, random.matrix(3)),
    () => batch.setVisibleAt(instance, !batch.getVisibleAt(instance)),
    () => batch.setGeometryIdAt(instance, random.below(3)),
    () => batch.setGeometryAt(random.below(3), batch.userData.newGeometry()),
    () => batch.deleteInstance(batch.addInstance(0)),
    () => batch.setMatrixAt(batch.addInstance(1), random.matrix(3)),
  ])();
}

/** Changes a buffer, as a program must for the picture to change. */
export function edit(random, object) {
  if (object.isBatchedMesh) return editBatch(random, object);
  const { geometry } = object;
  const { position, skinIndex } = geometry.attributes;
  const reshape = (attribute) => {
    const shift = random.vector(0.3);
    for (let i = 0; i < attribute.count; i++)
      attribute.setXYZ(
        i,
        ...new THREE.Vector3().fromBufferAttribute(attribute, i).multiplyScalar(0.7).add(shift),
      );
    attribute.needsUpdate = true;
  };
  const reverse = (attribute) => {
    attribute.array.reverse();
    attribute.needsUpdate = true;
  };
  const edits = [
    () => reshape(position),
    () =>
      geometry.setAttribute("position", new THREE.Float32BufferAttribute(3 * position.count, 3)) &&
      geometry.attributes.position.array.forEach((_, i, all) => {
        all[i] = -1.3 * position[`get${"XYZ"[i % 3]}`](Math.floor(i / 3));
      }),
    () => geometry.dispose(),
    geometry.index && (() => reverse(geometry.index)),
    skinIndex && (() => reverse(skinIndex)),
    geometry.morphAttributes.position && (() => reshape(geometry.morphAttributes.position[1])),
    object.isInstancedMesh && (() => object.setMatrixAt(random.below(30), random.matrix(3))),
    object.isInstancedMesh && (() => Object.assign(object, { count: random.below(31) })),
    object.isInstancedMesh &&
      (() => {
        for (let i = 0; i < 30; i++) object.instanceMatrix.array[16 * i + 12] += 1;
        object.instanceMatrix.needsUpdate = true;
      }),
  ];
  random.of(edits.filter(Boolean))();
}
