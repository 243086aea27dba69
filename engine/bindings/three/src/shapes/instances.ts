// Finds the instances near a ray. To the engine each is a segment, the diagonal of its bounding box, so it is
// scanned while it moves and gets a tree once it rests, as any shape does.
import type { DataTexture, InstancedMesh, Ray } from "three";
import { Topology } from "../engine.js";
import { Stamp, isReadable } from "./attributes.js";
import { type Batch, partsOf } from "./batches.js";
import { type Bounds, boundsOf, isAffine } from "./bounds.js";
import { cached } from "./cache.js";
import { Shape } from "./shape.js";

/** Writes the least and the greatest corner of the bounds under matrix n. */
function writeBox(bounds: Bounds, matrices: ArrayLike<number>, n: number, corners: Float32Array): void {
  const { x, y, z, halfX, halfY, halfZ } = bounds;
  for (let axis = 0, at = 16 * n; axis < 3; axis++, at++) {
    const [a, b, c] = [matrices[at], matrices[at + 4], matrices[at + 8]];
    const centre = a * x + b * y + c * z + matrices[at + 12];
    const half = Math.abs(a) * halfX + Math.abs(b) * halfY + Math.abs(c) * halfZ;
    corners[6 * n + axis] = centre - half;
    corners[6 * n + 3 + axis] = centre + half;
  }
  // No such box holds a projected one, and the engine refuses NaN.
  if (!isAffine(matrices, 16 * n)) corners[6 * n] = Number.NaN;
}

/** The meshes whose `setMatrixAt` has been called since their boxes were made, if anything reports it. */
export const movedInstances = /* @__PURE__ */ new WeakSet<InstancedMesh>();

export const boxesOfInstances = /* @__PURE__ */ cached((mesh: InstancedMesh) => {
  const { instanceMatrix, count } = mesh;
  const stamp = new Stamp(instanceMatrix);
  const bounds = boundsOf(mesh.geometry.attributes.position);
  movedInstances.delete(mesh);
  const shape =
    bounds && isReadable(instanceMatrix) && Number.isInteger(count) && count <= instanceMatrix.count
      ? Shape.from(Topology.segments, (draft) => {
          const corners = draft.positions(2 * count);
          for (let n = 0; n < count; n++) writeBox(bounds, instanceMatrix.array, n, corners);
        })
      : undefined;
  return {
    shape,
    free: () => shape?.free(),
    isCurrent: (now: InstancedMesh) =>
      stamp.matches(now.instanceMatrix) &&
      now.count === count &&
      !movedInstances.has(now) &&
      boundsOf(now.geometry.attributes.position) === bounds,
  };
});

/** An instance that has been deleted draws none. */
const geometryIdOf = (info: Batch["_instanceInfo"][number]): number =>
  info.active ? info.geometryIndex : -1;

/** Older batches do not announce their own disposal, but their textures do. */
export const boxesOfBatch = /* @__PURE__ */ cached((texture: DataTexture, batch: Batch) => {
  const { version } = texture;
  const parts = partsOf(batch.geometry);
  const ids = batch._instanceInfo.map(geometryIdOf);
  const shape = Shape.from(Topology.segments, (draft) => {
    const corners = draft.positions(2 * ids.length);
    const matrices = texture.image.data as Float32Array;
    for (let n = 0; n < ids.length; n++)
      if (ids[n] >= 0) writeBox(parts.drawnBy(batch, n).bounds, matrices, n, corners);
  });
  return {
    shape,
    free: () => shape?.free(),
    isCurrent: () =>
      texture.version === version &&
      partsOf(batch.geometry) === parts &&
      batch._instanceInfo.length === ids.length &&
      batch._instanceInfo.every((info, n) => geometryIdOf(info) === ids[n]),
  };
});

/**
 * In rising order, every instance that is within `radius` of a ray in the mesh's space, and a few more. Morph
 * targets do not count. There is no answer for bad data.
 */
export function instancesNear(mesh: InstancedMesh, ray: Ray, radius = 0): number[] | undefined {
  if (mesh.count <= 0) return [];
  const { shape } = boxesOfInstances(mesh);
  return shape?.rest() ? shape.candidates(ray, radius) : undefined;
}

/** The same for the visible instances of a batch. */
export function batchInstancesNear(batch: Batch, ray: Ray, radius = 0): number[] | undefined {
  const instances = batch._instanceInfo;
  if (instances.length === 0) return [];
  const { shape } = boxesOfBatch(batch._matricesTexture, batch);
  const found = shape?.rest() ? shape.candidates(ray, radius) : undefined;
  return found?.filter((n) => instances[n].active && instances[n].visible);
}
