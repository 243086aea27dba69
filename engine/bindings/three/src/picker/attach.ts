// Tells `Picker` of the Gaussian splats that another library draws.
import { BufferAttribute, EventDispatcher, type InterleavedBufferAttribute, type Object3D } from "three";
import type { Attribute } from "../shapes/attributes.js";
import {
  type Attachment,
  type SplatAttributes,
  type SplatObject,
  attached,
} from "../shapes/splat_sources.js";
import { type ArrayName, arrayNames, splatsOf, widths } from "../shapes/splats.js";

/** Some numbers for each splat, one splat after another. An attribute may be interleaved or normalized. */
export type SplatArray = Float32Array | Float64Array | BufferAttribute | InterleavedBufferAttribute;

/** Gaussian splats in an object's own space, each with either a scale and a rotation, or a covariance. */
export type SplatArrays = {
  /** x, y and z. */
  readonly centers: SplatArray;
  /** From 0 to 1, and not logits. An attribute with an `itemSize` of 4 is a colour, and gives its alpha. */
  readonly opacities: SplatArray;
} & (
  | {
      /** Three standard deviations, and not their logarithms. */
      readonly scales: SplatArray;
      /** Quaternions, of any length. */
      readonly rotations: SplatArray;
      /** The order of a quaternion's numbers. The default is `"xyzw"`, as in three.js. */
      readonly order?: "xyzw" | "wxyz" | undefined;
      readonly covariances?: undefined;
    }
  | {
      /** xx, xy, xz, yy, yz and zz. */
      readonly covariances: SplatArray;
      readonly scales?: undefined;
      readonly rotations?: undefined;
    }
);

function attributeOf(name: ArrayName, array: SplatArray | undefined): Attribute | undefined {
  if (array === undefined || (array as Attribute)?.itemSize) return array as Attribute | undefined;
  if (!ArrayBuffer.isView(array) || !/^Float/.test(array[Symbol.toStringTag]))
    throw new TypeError(
      `raypick: ${name} must be a Float32Array, a Float64Array or an attribute; bytes need a normalized one`,
    );
  if (array.length % widths[name] !== 0)
    throw new RangeError(
      `raypick: ${name} needs ${widths[name]} numbers for each splat, and has ${array.length}`,
    );
  return new BufferAttribute(array as Float32Array, widths[name]);
}

/**
 * Makes every `Picker` take the object for these splats, in place of its geometry and its `raycast`. Call it
 * again after you change a typed array, or set `needsUpdate` on an attribute. If it refuses the arrays, it
 * throws and changes nothing.
 */
export function attachSplats(object: Object3D, arrays: SplatArrays): void {
  if (!object?.isObject3D || !arrays)
    throw new TypeError("raypick: attachSplats takes an Object3D and then the arrays of its splats");
  const { order = "xyzw" } = arrays as { order?: string };
  if (order !== "xyzw" && order !== "wxyz")
    throw new RangeError(`raypick: the order of a quaternion is "xyzw" or "wxyz", not ${String(order)}`);
  const attributes = Object.fromEntries(arrayNames.map((name) => [name, attributeOf(name, arrays[name])]));
  const splats = { ...attributes, order } as SplatAttributes;
  const attachment: Attachment = Object.assign(new EventDispatcher<{ dispose: object }>(), { splats });
  splatsOf(object, attachment);
  detachSplats(object);
  Object.defineProperty(object, attached, { value: attachment, configurable: true });
}

/** Undoes `attachSplats`, and frees raypick's copy of the splats. */
export function detachSplats(object: Object3D): void {
  (object as SplatObject)[attached]?.dispatchEvent({ type: "dispose" });
  Reflect.deleteProperty(object, attached);
}
