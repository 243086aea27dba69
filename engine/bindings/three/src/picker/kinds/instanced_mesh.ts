// An `InstancedMesh`.
import { type InstancedMesh, Matrix4, type Mesh } from "three";
import { isReadable } from "../../shapes/attributes.js";
import { boxesOfInstances } from "../../shapes/instances.js";
import type { Body, Kind } from "../bodies.js";
import { type Volume, allPrimitives, meets, primitivesIn } from "../volume.js";
import { isTriangulated, placementOf } from "./mesh.js";
import { bodiesOf } from "./triangles.js";
import { isMorphed, morphedBoundsOf } from "./vertices.js";

function instancesIn(volume: Volume, mesh: InstancedMesh): Uint32Array {
  // The instances' boxes are those of the geometry at rest.
  const isAtRest = !mesh.morphTexture && !isMorphed(mesh);
  const shape = isAtRest && mesh.count > 0 ? boxesOfInstances(mesh).shape : undefined;
  return shape?.rest()
    ? primitivesIn(volume, shape, mesh.matrixWorld)
    : allPrimitives(Math.min(mesh.count, mesh.instanceMatrix.count));
}

/** A stand-in for the mesh that has one instance's morph influences. */
function poseOf(mesh: InstancedMesh, instanceId: number): Mesh {
  if (!mesh.morphTexture) return mesh;
  const posed: Mesh = Object.create(mesh);
  posed.morphTargetInfluences = mesh.geometry.morphAttributes.position?.map(() => 0) ?? [];
  mesh.getMorphAt(instanceId, posed);
  return posed;
}

export const instancedMesh: Kind = {
  isNear: () => true,
  bodies(item, volume) {
    const mesh = item.object as InstancedMesh;
    if (!isTriangulated(item) || !isReadable(mesh.instanceMatrix)) return undefined;
    const bodies: Body[] = [];
    const matrix = new Matrix4();
    for (const instanceId of instancesIn(volume, mesh)) {
      mesh.getMatrixAt(instanceId, matrix);
      const posed = poseOf(mesh, instanceId);
      if (meets(volume, morphedBoundsOf(posed), matrix.premultiply(mesh.matrixWorld)))
        bodies.push(
          ...bodiesOf({ ...placementOf(item, posed), matrix: matrix.clone(), instance: { instanceId } }),
        );
    }
    return bodies;
  },
};
