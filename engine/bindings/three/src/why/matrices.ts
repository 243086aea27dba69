// What an update of the matrices would give. It is worked out here, since `updateMatrixWorld` of a control or
// a helper has effects that cannot be undone.
import { Matrix4, type Object3D } from "three";
import { asA, lineage } from "./graph.js";
import { type Assign, temporarily } from "./replay.js";

/** Whether `matrixAutoUpdate` and `matrixWorldAutoUpdate` are obeyed when they are off. */
export type Switches = "obeyed" | "ignored";

/** Matrices that differ by float's rounding alone are the same. */
export function areAlike(one: Matrix4, other: Matrix4, tolerance = 1e-6): boolean {
  return one.elements.every(
    (value, place) =>
      Math.abs(value - (other.elements[place] as number)) <= tolerance * (1 + Math.abs(value)),
  );
}

/** The matrix that the position, rotation and scale of `node` make. */
export function composed(node: Object3D): Matrix4 {
  return temporarily((assign) => {
    assign(node, "matrix", node.matrix.clone());
    assign(node, "matrixWorldNeedsUpdate", false);
    node.updateMatrix();
    return node.matrix;
  });
}

function localMatrix(node: Object3D, switches: Switches): Matrix4 {
  if (!node.matrixAutoUpdate && switches === "obeyed") return node.matrix;
  const matrix = composed(node);
  // A program that writes the matrix itself leaves the position alone.
  return node.matrixAutoUpdate || !areAlike(matrix, new Matrix4()) ? matrix : node.matrix;
}

/** The up-to-date `matrixWorld` of each of the `nodes` and their ancestors whose own is out of date. */
export function staleMatrices(nodes: readonly Object3D[], switches: Switches): Map<Object3D, Matrix4> {
  const fresh = new Map<Object3D | null, Matrix4>([[null, new Matrix4()]]);
  const stale = new Map<Object3D, Matrix4>();
  for (const node of nodes.flatMap((one) => lineage(one).reverse())) {
    if (fresh.has(node)) continue;
    const matrix =
      node.matrixWorldAutoUpdate === false && switches === "obeyed"
        ? node.matrixWorld
        : new Matrix4().multiplyMatrices(fresh.get(node.parent) as Matrix4, localMatrix(node, switches));
    fresh.set(node, matrix);
    if (!areAlike(matrix, node.matrixWorld)) stale.set(node, matrix);
  }
  return stale;
}

export function assignMatrices(matrices: Map<Object3D, Matrix4>, assign: Assign): void {
  for (const [node, matrix] of matrices) {
    assign(node, "matrixWorld", matrix);
    // No later step may take it for stale.
    assign(node, "matrixWorldAutoUpdate", false);
    const [camera, skinned] = [asA("Camera", node), asA("SkinnedMesh", node)];
    if (camera) assign(camera, "matrixWorldInverse", matrix.clone().invert());
    if (skinned?.bindMode === "attached") assign(skinned, "bindMatrixInverse", matrix.clone().invert());
  }
}
