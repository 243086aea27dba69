// A direct-mapped cache of geometries' bounding spheres, in front of `boundsOf`. Among thousands of geometries, a
// lookup in its `WeakMap` waits for memory for longer than three.js takes to pass a mesh by.
import type { BufferAttribute, BufferGeometry, Mesh, Ray } from "three";
import { type Bounds, isAffine } from "../shapes/bounds.js";

const rowCount = 2 ** 16;
/** The id, version and count of the positions, the sphere's centre and squared radius, and a spare. */
const rowLength = 8;

const rowOf = ({ id }: BufferGeometry): number => (id & (rowCount - 1)) * rowLength;

export class SphereTable {
  /** The system supplies its pages only as they are written. */
  private readonly rows = new Float64Array(rowCount * rowLength);

  /** Ids are unique only within one copy of three.js. Interleaved attributes, and older ones, have none. */
  constructor(private readonly Attribute: typeof BufferAttribute) {}

  remember(geometry: BufferGeometry, { x, y, z, halfX, halfY, halfZ }: Bounds): void {
    const { position } = geometry.attributes;
    if (!(position instanceof this.Attribute) || position.id === undefined) return;
    const { rows } = this;
    const at = rowOf(geometry);
    rows[at] = position.id;
    rows[at + 1] = position.version;
    rows[at + 2] = position.count;
    rows[at + 3] = x;
    rows[at + 4] = y;
    rows[at + 5] = z;
    rows[at + 6] = halfX * halfX + halfY * halfY + halfZ * halfZ;
  }

  /** Whether the mesh's sphere at rest is known, and the ray's line misses it. */
  rejects({ origin, direction }: Ray, { geometry, matrixWorld }: Mesh): boolean {
    const { rows } = this;
    const { position } = geometry.attributes;
    const at = rowOf(geometry);
    if (!(position instanceof this.Attribute)) return false;
    if (rows[at] !== position.id || rows[at + 1] !== position.version || rows[at + 2] !== position.count)
      return false;
    const e = matrixWorld.elements;
    const x = rows[at + 3];
    const y = rows[at + 4];
    const z = rows[at + 5];
    const toX = e[0] * x + e[4] * y + e[8] * z + e[12] - origin.x;
    const toY = e[1] * x + e[5] * y + e[9] * z + e[13] - origin.y;
    const toZ = e[2] * x + e[6] * y + e[10] * z + e[14] - origin.z;
    // No matrix stretches by more than its Frobenius norm.
    const stretch =
      e[0] * e[0] +
      e[1] * e[1] +
      e[2] * e[2] +
      (e[4] * e[4] + e[5] * e[5] + e[6] * e[6]) +
      (e[8] * e[8] + e[9] * e[9] + e[10] * e[10]);
    // The factors cover the rounding of the difference.
    const outside = 0.9999999999 * (toX * toX + toY * toY + toZ * toZ) - 1.000001 * stretch * rows[at + 6];
    const ahead = toX * direction.x + toY * direction.y + toZ * direction.z;
    return outside * direction.lengthSq() > ahead * ahead && isAffine(e, 0);
  }
}
