// A `BatchedMesh`.
import { type BatchedMesh, Matrix4 } from "three";
import { isKnownBatch, partsOf } from "../../shapes/batches.js";
import { isSound } from "../../shapes/bounds.js";
import { boxesOfBatch } from "../../shapes/instances.js";
import type { Body, Kind } from "../bodies.js";
import { allPrimitives, meets, primitivesIn } from "../volume.js";
import { bodiesOf } from "./triangles.js";

export const batchedMesh: Kind = {
  isNear: () => true,
  bodies(item, volume) {
    const mesh = item.object as BatchedMesh;
    if (!isKnownBatch(mesh)) return mesh.geometry.attributes.position ? undefined : [];
    const instances = mesh._instanceInfo;
    const boxes = instances.length > 0 ? boxesOfBatch(mesh._matricesTexture, mesh).shape : undefined;
    const near = boxes?.rest()
      ? primitivesIn(volume, boxes, mesh.matrixWorld)
      : allPrimitives(instances.length);
    // Each instance draws the whole of its geometry.
    const draws = item.draws.map((draw) => ({ ...draw, start: 0, end: Number.POSITIVE_INFINITY }));
    const bodies: Body[] = [];
    for (const batchId of near) {
      if (!instances[batchId].active || !instances[batchId].visible) continue;
      const part = partsOf(mesh.geometry).drawnBy(mesh, batchId);
      const matrix = mesh.getMatrixAt(batchId, new Matrix4()).premultiply(mesh.matrixWorld);
      if (!meets(volume, isSound(part.bounds) ? part.bounds : undefined, matrix)) continue;
      const { start, count } = part.info;
      const shape = () => (part.shape?.rest() ? part.shape : undefined);
      const triangleCount = Math.floor(count / 3);
      bodies.push(
        ...bodiesOf({ item, draws, mesh, matrix, instance: { batchId }, start, triangleCount, shape }),
      );
    }
    return bodies;
  },
};
