// Where an object's Gaussian splats are: in the arrays that were attached to it, or in a `GaussianSplat`.
import type { BufferGeometry, EventDispatcher, Object3D } from "three";
import type { Attribute } from "./attributes.js";

/** There are either scales and rotations, or covariances. */
export interface SplatAttributes {
  readonly centers: Attribute;
  /** With four numbers to a splat it is a colour, whose alpha is the opacity. */
  readonly opacities: Attribute;
  readonly scales?: Attribute | undefined;
  readonly rotations?: Attribute | undefined;
  readonly covariances?: Attribute | undefined;
  readonly order?: "xyzw" | "wxyz" | undefined;
}

/** Like a geometry, it tells its copies when it is disposed of. */
export type Attachment = EventDispatcher<{ dispose: object }> & { readonly splats: SplatAttributes };

export type SplatSource = Attachment | BufferGeometry;

/** An attachment is kept on its object, so that `why`, which is a bundle of its own, sees it too. */
export const attached: unique symbol = /* @__PURE__ */ Symbol.for("raypick.splats");

export interface SplatObject extends Object3D {
  [attached]?: Attachment;
  readonly isGaussianSplat?: true;
  readonly splatGeometry?: BufferGeometry;
}

export const splatSourceOf = (object: SplatObject): SplatSource | undefined =>
  object[attached] ?? (object.isGaussianSplat && object.splatGeometry);

export function attributesOf(source: SplatSource): SplatAttributes {
  if ("splats" in source) return source.splats;
  const { position, color, covariance } = source.attributes;
  return { centers: position, opacities: color, covariances: covariance };
}
