// Replaces the `raycast` methods of three.js's classes, which every `Raycaster` calls.
import {
  BatchedMesh,
  BufferAttribute,
  InstancedMesh,
  type Intersection,
  Line,
  LineSegments,
  Matrix4,
  Mesh,
  type Object3D,
  Points,
  REVISION,
  Ray,
  type Raycaster,
  SkinnedMesh,
  Sphere,
} from "three";
import { engine } from "../engine.js";
import { movedInstances } from "../shapes/instances.js";
import { castAtBatch, castAtInstances } from "./instances.js";
import { type Scratch, StandIn, type TestableMesh, castAtMesh } from "./meshes.js";
import { SphereTable } from "./sphere_table.js";
import { type WireScratch, castAtWires } from "./wires.js";

const imported = () => ({
  BatchedMesh,
  BufferAttribute,
  InstancedMesh,
  Line,
  LineSegments,
  Matrix4,
  Mesh,
  Points,
  REVISION,
  Ray,
  SkinnedMesh,
  Sphere,
});

/** The classes of one copy of three.js. Its whole namespace will do. */
export type Classes = ReturnType<typeof imported>;

type Undo = () => void;

/** Calls `method` first, and the class's own if that returns false. */
function precede<Self, Name extends keyof Self, A, B>(
  prototype: Self,
  name: Name,
  method: (self: Self, a: A, b: B) => boolean,
): Undo {
  const own = prototype[name] as (this: Self, a: A, b: B) => unknown;
  let active = true;
  function replacement(this: Self, a: A, b: B) {
    return active && method(this, a, b) ? undefined : own.call(this, a, b);
  }
  prototype[name] = replacement as Self[Name];
  return () => {
    // If another library has wrapped ours since, it stays, and ours only forwards.
    active = false;
    if (prototype[name] === replacement) prototype[name] = own as Self[Name];
  };
}

function replaceMethods(three: Classes): Undo[] {
  const raycast = <Self extends Object3D>(
    prototype: Self,
    method: (self: Self, raycaster: Raycaster, hits: Intersection[]) => boolean,
  ) => precede(prototype, "raycast", method);
  const spheres = new SphereTable(three.BufferAttribute);
  const scratchFor = (mesh: Mesh): Scratch => ({
    standIn: new StandIn(mesh as TestableMesh),
    spheres,
    ray: new three.Ray(),
    inverse: new three.Matrix4(),
  });
  const wireScratchFor = (standIn: Points | LineSegments): WireScratch => {
    standIn.geometry.boundingSphere = new three.Sphere(undefined, Number.POSITIVE_INFINITY);
    const indexOf = (vertices: number[]) => new three.BufferAttribute(new Uint32Array(vertices), 1);
    return {
      standIn,
      raycast: standIn.raycast,
      revision: Number.parseInt(three.REVISION),
      indexOf,
      ray: new three.Ray(),
      inverse: new three.Matrix4(),
    };
  };
  const [still, skinned, instance] = [new three.Mesh(), new three.SkinnedMesh(), new three.Mesh()].map(
    scratchFor,
  );
  const [points, lines] = [new three.Points(), new three.LineSegments()].map(wireScratchFor);
  const instanced = three.InstancedMesh.prototype;
  const batched = three.BatchedMesh.prototype;
  return [
    raycast(three.Mesh.prototype, (self, caster, hits) => castAtMesh(self, caster, hits, still)),
    raycast(three.SkinnedMesh.prototype, (self, caster, hits) => castAtMesh(self, caster, hits, skinned)),
    raycast(three.Points.prototype, (self, caster, hits) => castAtWires(self, caster, hits, points)),
    raycast(three.Line.prototype, (self, caster, hits) => castAtWires(self, caster, hits, lines)),
    raycast(
      instanced,
      (self, caster, hits) =>
        self.getMatrixAt === instanced.getMatrixAt && castAtInstances(self, caster, hits, instance),
    ),
    raycast(
      batched,
      (self, caster, hits) =>
        self.getMatrixAt === batched.getMatrixAt && castAtBatch(self, caster, hits, instance),
    ),
    // three.js's raycast sees a new matrix at once, even before `needsUpdate` is set.
    precede(instanced, "setMatrixAt", (self) => {
      movedInstances.add(self);
      return false;
    }),
  ];
}

/** For each copy of three.js, the callers that have not yet uninstalled. */
const installations = /* @__PURE__ */ new WeakMap<Classes["Mesh"], { callers: Set<Undo>; undos: Undo[] }>();

/**
 * Speeds up every `Raycaster`, with the same intersections. Edits, poses and moved instances are noticed by
 * themselves. Pass `three` only to serve a copy of three.js other than the one that is imported, such as
 * `AFRAME.THREE`.
 *
 * @returns A function that uninstalls. After several calls, the last to uninstall restores three.js's methods.
 */
export function install(three: Classes = imported()): () => void {
  engine();
  const installation = installations.get(three.Mesh) ?? { callers: new Set(), undos: replaceMethods(three) };
  installations.set(three.Mesh, installation);
  const uninstall = () => {
    if (!installation.callers.delete(uninstall) || installation.callers.size > 0) return;
    installations.delete(three.Mesh);
    for (const undo of installation.undos) undo();
  };
  installation.callers.add(uninstall);
  return uninstall;
}
