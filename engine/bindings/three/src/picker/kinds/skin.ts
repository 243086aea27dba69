// A `SkinnedMesh` whose weights do not sum to one. The engine would scale them, and the vertex shader does not.
import { type SkinnedMesh, Vector3 } from "three";
import { Topology } from "../../engine.js";
import { copyAttribute } from "../../shapes/attributes.js";
import { cached } from "../../shapes/cache.js";
import { Shape } from "../../shapes/shape.js";
import { trianglesOf } from "../../shapes/triangles.js";
import { vertexReaderOf } from "./vertices.js";

/** Weights that were rounded to floats or to 16 bits stay within this of one. */
const sumMargin = 1e-4;

const looseShapes = /* @__PURE__ */ new WeakMap<Shape, boolean>();

/** `rest` is the shape of the mesh's geometry, which is replaced when the weights change. */
export function hasLooseWeights({ geometry }: SkinnedMesh, rest: Shape): boolean {
  if (!looseShapes.has(rest)) {
    const weights = geometry.attributes.skinWeight;
    let isLoose = false;
    for (let i = 0; i < weights.count && !isLoose; i++)
      isLoose =
        Math.abs(weights.getX(i) + weights.getY(i) + weights.getZ(i) + weights.getW(i) - 1) > sumMargin;
    looseShapes.set(rest, isLoose);
  }
  return looseShapes.get(rest) as boolean;
}

function poseOf({ bindMatrix, bindMatrixInverse, skeleton, morphTargetInfluences }: SkinnedMesh): number[] {
  const matrices = [
    bindMatrix,
    bindMatrixInverse,
    ...skeleton.boneInverses,
    ...skeleton.bones.map((bone) => bone.matrixWorld),
  ];
  return matrices.flatMap((matrix) => matrix.elements).concat(morphTargetInfluences ?? []);
}

/** Returns a function that poses a vertex as the shader does. `getVertexPosition` differs for such weights. */
function skinnerOf(mesh: SkinnedMesh): (vertex: number) => Vector3 {
  const { bindMatrix, bindMatrixInverse, skeleton, geometry } = mesh;
  const { skinIndex, skinWeight } = geometry.attributes;
  const joints = skeleton.bones.map((bone, i) =>
    bindMatrixInverse
      .clone()
      .multiply(bone.matrixWorld)
      .multiply(skeleton.boneInverses[i])
      .multiply(bindMatrix),
  );
  const read = vertexReaderOf(mesh);
  const [morphed, moved, sum] = [new Vector3(), new Vector3(), new Vector3()];
  return (vertex) => {
    read(vertex, morphed);
    sum.set(0, 0, 0);
    for (const get of ["getX", "getY", "getZ", "getW"] as const) {
      const weight = skinWeight[get](vertex);
      if (weight)
        sum.addScaledVector(moved.copy(morphed).applyMatrix4(joints[skinIndex[get](vertex)]), weight);
    }
    return sum;
  };
}

/** The mesh with every vertex posed. It is kept until the pose changes. */
export const bakedOf = /* @__PURE__ */ cached((mesh: SkinnedMesh, rest: Shape) => {
  const { index, attributes } = mesh.geometry;
  const pose = poseOf(mesh);
  const shape = Shape.from(Topology.triangles, (draft) => {
    const [positions, skin] = [draft.positions(attributes.position.count), skinnerOf(mesh)];
    for (let i = 0; i < attributes.position.count; i++) skin(i).toArray(positions, 3 * i);
    if (index) copyAttribute(index, 1, { start: 0, count: index.count }, draft.indices(index.count));
  });
  return {
    shape,
    free: () => shape?.free(),
    isCurrent: (now: SkinnedMesh) =>
      trianglesOf(now.geometry) === rest && poseOf(now).every((value, i) => value === pose[i]),
  };
});
