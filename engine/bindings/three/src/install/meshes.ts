// `raycast` for meshes. The engine names the few triangles near the ray, and three.js's own code tests them, so
// that every field of an intersection is its own.
import type { BufferGeometry, Intersection, Matrix4, Mesh, Ray, Raycaster, SkinnedMesh } from "three";
import { elementCountOf } from "../shapes/attributes.js";
import { boundsOf, isAffine, passesBy } from "../shapes/bounds.js";
import type { Searchable } from "../shapes/in_place.js";
import { isDeformed } from "../shapes/shape.js";
import { trianglesForRay } from "../shapes/triangles.js";
import { dropRepeats } from "./shared_edges.js";
import type { SphereTable } from "./sphere_table.js";

/** three.js tests a mesh's triangles in this method, once its own bounds have let the ray through. */
export type TestableMesh = Mesh & {
  _computeIntersections(raycaster: Raycaster, hits: Intersection[], ray: Ray): void;
};

/** A call of `raycast`, with the ray in the space of the object at hand. */
export interface Cast {
  readonly raycaster: Raycaster;
  readonly hits: Intersection[];
  readonly ray: Ray;
}

/** Up to this many triangles, a copy in the engine would save too little. */
export const fewTriangles = 16;

/** Writes the ray in an object's space. There is none if the matrix flattens the object. */
export function localRay(world: Ray, matrixWorld: Matrix4, inverse: Matrix4, local: Ray): Ray | undefined {
  local.copy(world).applyMatrix4(inverse.copy(matrixWorld).invert());
  return Number.isNaN(local.direction.x + local.origin.x) ? undefined : local;
}

interface VertexReader {
  _computeIntersections?: unknown;
  getVertexPosition?: unknown;
  getVertexAttribute?: unknown;
  applyBoneTransform?: unknown;
}

/** Whether three.js reads the vertices of two meshes with the same methods. A subclass may have its own. */
function readsAs(one: VertexReader, other: VertexReader): boolean {
  return (
    one._computeIntersections === other._computeIntersections &&
    one.getVertexPosition === other.getVertexPosition &&
    one.getVertexAttribute === other.getVertexAttribute &&
    one.applyBoneTransform === other.applyBoneTransform
  );
}

const startsTriangle = ({ start }: { start: number }): boolean => start >= 0 && start % 3 === 0;

/** A range that starts within a triangle makes other triangles of the same vertices. */
export const drawsWholeTriangles = ({ geometry, material }: Mesh): boolean =>
  startsTriangle(geometry.drawRange) && (!Array.isArray(material) || geometry.groups.every(startsTriangle));

/** Stands in for the user's mesh with a draw range of its own, so that theirs is never changed. */
export class StandIn {
  private readonly blank: Pick<Mesh, "material"> & Pick<BufferGeometry, "attributes" | "morphAttributes">;

  constructor(readonly mesh: TestableMesh) {
    const { attributes, morphAttributes } = mesh.geometry;
    this.blank = { material: mesh.material, attributes, morphAttributes };
  }

  /** Takes the source's buffers and materials, but not its pose or its place. */
  borrow({ geometry, material }: Mesh): void {
    const own = this.mesh.geometry;
    own.index = geometry.index;
    own.attributes = geometry.attributes;
    own.groups = geometry.groups;
    own.morphAttributes = geometry.morphAttributes;
    own.morphTargetsRelative = geometry.morphTargetsRelative;
    this.mesh.material = material;
  }

  borrowPose(source: Mesh): void {
    this.mesh.morphTargetInfluences = source.morphTargetInfluences;
    const own = this.mesh as Mesh as SkinnedMesh;
    const skinned = source as SkinnedMesh;
    if (!own.isSkinnedMesh) return;
    own.skeleton = skinned.skeleton;
    own.bindMatrix = skinned.bindMatrix;
    own.bindMatrixInverse = skinned.bindMatrixInverse;
  }

  /** Lets go of the user's data, so that it can be collected. */
  giveBack(): void {
    const { mesh, blank } = this;
    mesh.geometry.index = null;
    mesh.geometry.attributes = blank.attributes;
    mesh.geometry.morphAttributes = blank.morphAttributes;
    mesh.material = blank.material;
    if ("skeleton" in mesh) mesh.skeleton = undefined;
  }

  /**
   * Adds the hits on `count` elements from `start`, as the `owner`'s. The shape, which is ready for a query,
   * has its first triangle at the element `first`. Without one, all are tested.
   */
  intersect(cast: Cast, owner: Mesh, start: number, count: number, shape?: Searchable, first = 0): void {
    const { raycaster, hits, ray } = cast;
    const before = hits.length;
    const range = this.mesh.geometry.drawRange;
    const triangles = shape?.candidates(ray, 0, { start: (start - first) / 3, count: Math.ceil(count / 3) });
    if (triangles) {
      range.count = 3;
      for (const triangle of triangles) {
        range.start = first + 3 * triangle;
        this.mesh._computeIntersections(raycaster, hits, ray);
      }
    } else {
      range.start = start;
      range.count = count;
      this.mesh._computeIntersections(raycaster, hits, ray);
    }
    for (let i = before; i < hits.length; i++) hits[i].object = owner;
    if (hits.length > before + 1) dropRepeats(hits, before, ray);
  }
}

/** What the methods of one class work with. Each is made from the copy of three.js that it serves. */
export interface Scratch {
  readonly standIn: StandIn;
  readonly spheres: SphereTable;
  readonly ray: Ray;
  readonly inverse: Matrix4;
}

/** How many elements its draw range holds. */
export function drawnCountOf(geometry: BufferGeometry): number {
  const { start, count } = geometry.drawRange;
  return Math.max(0, Math.min(count, elementCountOf(geometry) - start));
}

/** Returns false, having added nothing, for a mesh that three.js's own method must take. */
export function castAtMesh(
  mesh: Mesh,
  raycaster: Raycaster,
  hits: Intersection[],
  scratch: Scratch,
): boolean {
  if (!readsAs(mesh, scratch.standIn.mesh)) return false;
  // Most calls end here, so the rest is kept apart and this much can be inlined.
  const passes = !isDeformed(mesh) && scratch.spheres.rejects(raycaster.ray, mesh);
  return passes || intersectMesh(mesh, raycaster, hits, scratch);
}

function intersectMesh(mesh: Mesh, raycaster: Raycaster, hits: Intersection[], scratch: Scratch): boolean {
  const { geometry, matrixWorld } = mesh;
  const { standIn } = scratch;
  const bounds = boundsOf(geometry.attributes.position);
  if (!bounds) return false;
  scratch.spheres.remember(geometry, bounds);
  if (!isDeformed(mesh) && passesBy(raycaster.ray, raycaster.far, bounds, matrixWorld)) return true;
  if (!mesh.material || !drawsWholeTriangles(mesh) || !isAffine(matrixWorld.elements, 0)) return false;
  const ray = localRay(raycaster.ray, matrixWorld, scratch.inverse, scratch.ray);
  if (!ray) return true;

  const count = drawnCountOf(geometry);
  const shape = count > 3 * fewTriangles ? trianglesForRay(mesh) : undefined;
  if (count > 3 * fewTriangles && !shape) return false;
  try {
    standIn.borrow(mesh);
    standIn.borrowPose(mesh);
    standIn.mesh.matrixWorld = matrixWorld;
    standIn.intersect({ raycaster, hits, ray }, mesh, geometry.drawRange.start, count, shape);
  } finally {
    standIn.giveBack();
  }
  return true;
}
