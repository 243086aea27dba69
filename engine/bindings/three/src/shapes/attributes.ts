// Reads three.js's attributes, and notices when they change.
import { type BufferAttribute, type BufferGeometry, DataUtils, type InterleavedBufferAttribute } from "three";

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

export const versionOf = (attribute: Attribute): number =>
  (attribute as BufferAttribute).version ?? (attribute as InterleavedBufferAttribute).data?.version;

/** What an attribute, or the lack of one, was like when it was read. */
export class Stamp {
  private readonly version: number;
  private readonly array: unknown;
  private readonly count: number;

  constructor(private readonly attribute: Attribute | null | undefined) {
    this.version = attribute ? versionOf(attribute) : 0;
    this.array = attribute?.array;
    this.count = attribute?.count ?? 0;
  }

  matches(attribute: Attribute | null | undefined): boolean {
    if (attribute !== this.attribute) return false;
    return (
      !attribute ||
      (versionOf(attribute) === this.version &&
        attribute.array === this.array &&
        attribute.count === this.count)
    );
  }
}

/** An attribute may lie only on the GPU, or have given up its array after an upload. */
export const isReadable = (attribute: Attribute | null | undefined): attribute is Attribute =>
  Boolean(attribute?.array) && Number.isInteger(attribute?.count);

/** An element is a place in the geometry's index, or a vertex if it has none. */
export const vertexAt = ({ index }: BufferGeometry, element: number): number =>
  index ? index.getX(element) : element;

export const elementCountOf = ({ index, attributes }: BufferGeometry): number =>
  (index ?? attributes.position)?.count ?? 0;

export const hasReadableVertices = ({ index, attributes }: BufferGeometry): boolean =>
  isReadable(attributes.position) && (!index || isReadable(index));

/** Whether its array holds just its values, `width` to an element. */
export function isPacked(attribute: Attribute, width: number): boolean {
  const kinds = attribute as { isInterleavedBufferAttribute?: true; isFloat16BufferAttribute?: true };
  return (
    attribute.itemSize === width &&
    attribute.array.length >= width * attribute.count &&
    !(attribute.normalized || kinds.isInterleavedBufferAttribute || kinds.isFloat16BufferAttribute)
  );
}

/** A run of an attribute's elements. */
export interface Range {
  readonly start: number;
  readonly count: number;
}

/** `getComponent` does not decode half floats, as `getX` and its kin do. */
function laterComponent(attribute: Attribute, element: number, component: number): number {
  return "isFloat16BufferAttribute" in attribute
    ? DataUtils.fromHalfFloat(attribute.array[attribute.itemSize * element + component])
    : attribute.getComponent(element, component);
}

/** Writes `width` numbers of each element in the range, as three.js's own getters give them. */
export function copyAttribute(
  attribute: Attribute,
  width: 1 | 3 | 4 | 6,
  { start, count }: Range,
  target: Float32Array | Uint32Array,
): void {
  if (isPacked(attribute, width) && start + count <= attribute.count) {
    target.set(attribute.array.subarray(width * start, width * (start + count)));
    return;
  }
  for (let i = 0; i < count; i++) {
    target[width * i] = attribute.getX(start + i);
    if (width === 1) continue;
    target[width * i + 1] = attribute.getY(start + i);
    target[width * i + 2] = attribute.getZ(start + i);
    if (width >= 4) target[width * i + 3] = attribute.getW(start + i);
    for (let k = 4; k < width; k++) target[width * i + k] = laterComponent(attribute, start + i, k);
  }
}
