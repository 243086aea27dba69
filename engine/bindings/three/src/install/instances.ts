// `raycast` for instanced and batched meshes: the instances near the ray, each as a mesh.
import type { BatchedMesh, InstancedMesh, Intersection, Mesh, Raycaster } from "three";
import { isKnownBatch, partsOf } from "../shapes/batches.js";
import { isAffine } from "../shapes/bounds.js";
import { batchInstancesNear, instancesNear } from "../shapes/instances.js";
import type { Shape } from "../shapes/shape.js";
import { trianglesOf } from "../shapes/triangles.js";
import { type Scratch, drawnCountOf, drawsWholeTriangles, fewTriangles, localRay } from "./meshes.js";

/** The ray in the mesh's space, if the mesh is one that can be taken. */
function rayAt(mesh: Mesh, raycaster: Raycaster, { inverse, ray }: Scratch) {
  const usable = mesh.material && isAffine(mesh.matrixWorld.elements, 0);
  return usable ? localRay(raycaster.ray, mesh.matrixWorld, inverse, ray) : undefined;
}

/** Puts the stand-in at an instance, and returns the ray in its space. */
function rayAtInstance(mesh: InstancedMesh | BatchedMesh, n: number, raycaster: Raycaster, scratch: Scratch) {
  const { matrixWorld } = scratch.standIn.mesh;
  mesh.getMatrixAt(n, matrixWorld);
  return localRay(raycaster.ray, matrixWorld.premultiply(mesh.matrixWorld), scratch.inverse, scratch.ray);
}

const ifReady = (shape: Shape | undefined): Shape | undefined => (shape?.rest() ? shape : undefined);

/** Both return false, having added nothing, for a mesh that three.js's own method must take. */
export function castAtInstances(
  mesh: InstancedMesh,
  raycaster: Raycaster,
  hits: Intersection[],
  scratch: Scratch,
): boolean {
  const { geometry } = mesh;
  const inMesh = rayAt(mesh, raycaster, scratch);
  const instances = inMesh && drawsWholeTriangles(mesh) ? instancesNear(mesh, inMesh) : undefined;
  if (!instances) return false;
  if (instances.length === 0) return true;
  const count = drawnCountOf(geometry);
  const shape = ifReady(count > 3 * fewTriangles ? trianglesOf(geometry) : undefined);
  const { standIn } = scratch;
  try {
    standIn.borrow(mesh);
    for (const instanceId of instances) {
      const ray = rayAtInstance(mesh, instanceId, raycaster, scratch);
      const before = hits.length;
      if (ray) standIn.intersect({ raycaster, hits, ray }, mesh, geometry.drawRange.start, count, shape);
      for (let i = before; i < hits.length; i++) hits[i].instanceId = instanceId;
    }
  } finally {
    standIn.giveBack();
  }
  return true;
}

export function castAtBatch(
  batch: BatchedMesh,
  raycaster: Raycaster,
  hits: Intersection[],
  scratch: Scratch,
): boolean {
  if (!isKnownBatch(batch) || Array.isArray(batch.material)) return false;
  const inBatch = rayAt(batch, raycaster, scratch);
  const instances = inBatch && batchInstancesNear(batch, inBatch);
  if (!instances) return false;
  const parts = partsOf(batch.geometry);
  const { standIn } = scratch;
  try {
    standIn.borrow(batch);
    for (const batchId of instances) {
      const ray = rayAtInstance(batch, batchId, raycaster, scratch);
      if (!ray) continue;
      const part = parts.drawnBy(batch, batchId);
      const { start, count } = part.info;
      const before = hits.length;
      const shape = ifReady(count > 3 * fewTriangles ? part.shape : undefined);
      standIn.intersect({ raycaster, hits, ray }, batch, start, count, shape, start);
      for (let i = before; i < hits.length; i++) hits[i].batchId = batchId;
    }
  } finally {
    standIn.giveBack();
  }
  return true;
}
