// The alpha that three.js's own shaders give a fragment.
import {
  AdditiveBlending,
  type Material,
  Matrix3,
  type Mesh,
  type MeshBasicMaterial,
  MirroredRepeatWrapping,
  NearestFilter,
  type Points,
  RepeatWrapping,
  SRGBColorSpace,
  type ShaderMaterial,
  type Texture,
  type Wrapping,
} from "three";
import { type Attribute, isReadable } from "../shapes/attributes.js";
import { splatSourceOf } from "../shapes/splat_sources.js";
import type { Fragment } from "./bodies.js";
import type { Draw } from "./draws.js";
import { Channel, texelsOf } from "./texels.js";

type Factor = (fragment: Fragment) => number;

function interpolate(
  attribute: Attribute,
  get: "getX" | "getY" | "getW",
  { corners, weights }: Fragment,
): number {
  // In this form equal values give exactly that value, so an alpha of 1 passes an alpha test of 1.
  const first = attribute[get](corners[0]);
  let sum = first;
  for (let i = 1; i < corners.length; i++) sum += weights[i] * (attribute[get](corners[i]) - first);
  return sum;
}

function wrap(texel: number, size: number, wrapping: Wrapping): number {
  if (wrapping !== RepeatWrapping && wrapping !== MirroredRepeatWrapping)
    return Math.max(0, Math.min(size - 1, texel));
  const period = wrapping === RepeatWrapping ? size : 2 * size;
  const within = texel - period * Math.floor(texel / period);
  return Math.min(within, 2 * size - 1 - within);
}

const toLinear = (value: number): number =>
  value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;

/** Samples as the magnification filter does. */
function samplerOf(texture: Texture, channel: Channel): ((u: number, v: number) => number) | undefined {
  const texels = texelsOf(texture);
  if (!texels || !(texels.width * texels.height > 0)) return undefined;
  const { width, height } = texels;
  const flips = texels.flips && texture.flipY;
  const decodes = channel === Channel.green && texture.colorSpace === SRGBColorSpace;
  const at = (column: number, fromBottom: number) => {
    const row = wrap(fromBottom, height, texture.wrapT);
    const value = texels.at(wrap(column, width, texture.wrapS), flips ? height - 1 - row : row, channel);
    return decodes ? toLinear(value) : value;
  };
  if (texture.magFilter === NearestFilter) return (u, v) => at(Math.floor(u * width), Math.floor(v * height));
  const mix = (a: number, b: number, t: number) => a + t * (b - a);
  return (u, v) => {
    const [x, y] = [u * width - 0.5, v * height - 0.5];
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const along = (line: number) => mix(at(column, line), at(column + 1, line), x - column);
    return mix(along(row), along(row + 1), y - row);
  };
}

function transformOf(texture: Texture | null): Matrix3 {
  if (!texture?.matrixAutoUpdate) return texture?.matrix ?? new Matrix3();
  const { offset, repeat, rotation, center } = texture;
  return new Matrix3().setUvTransform(offset.x, offset.y, repeat.x, repeat.y, rotation, center.x, center.y);
}

function textureFactor(
  { object, material }: Draw,
  texture: Texture | null,
  channel: Channel,
): Factor | undefined {
  const sample = texture && samplerOf(texture, channel);
  if (!sample) return undefined;
  // Points read both textures at one place: by their first UVs, or else across each square.
  const { isPoints } = object as Points;
  const e = transformOf(isPoints ? (material as MeshBasicMaterial).map : texture).elements;
  const uvs = (object as Mesh).geometry?.attributes[
    isPoints || !texture.channel ? "uv" : `uv${texture.channel}`
  ];
  if (uvs && !isReadable(uvs)) return undefined;
  return (fragment) => {
    const hasCorners = fragment.corners.length > 0;
    const isMapped = uvs && hasCorners;
    // A point that is only near the cursor has no texel, and a custom `raycast` may name none.
    if (!isMapped && !fragment.squareUv && (isPoints || !hasCorners)) return 1;
    const u = isMapped ? interpolate(uvs, "getX", fragment) : (fragment.squareUv?.[0] ?? 0);
    const v = isMapped ? interpolate(uvs, "getY", fragment) : (fragment.squareUv?.[1] ?? 0);
    return sample(e[0] * u + e[3] * v + e[6], e[1] * u + e[4] * v + e[7]);
  };
}

function factorsOf(draw: Draw): Factor[] {
  const { map, alphaMap, vertexColors } = draw.material as MeshBasicMaterial;
  const colors = (draw.object as Mesh).geometry?.attributes.color;
  const hasAlphas = vertexColors && isReadable(colors) && colors.itemSize === 4;
  const ofBatch = (draw.object as { _colorsTexture?: { image: { data: Float32Array } } })._colorsTexture;
  const factors: (Factor | undefined)[] = [
    textureFactor(draw, map, Channel.alpha),
    textureFactor(draw, alphaMap, Channel.green),
    hasAlphas
      ? (fragment) => (fragment.corners.length > 0 ? interpolate(colors, "getW", fragment) : 1)
      : undefined,
    ofBatch ? ({ instance }) => ofBatch.image.data[4 * (instance?.batchId ?? 0) + 3] : undefined,
  ];
  return factors.filter((factor) => factor !== undefined);
}

const readsAlpha = (material: Material): boolean =>
  material.transparent ||
  material.alphaTest > 0 ||
  material.alphaHash ||
  material.alphaToCoverage ||
  material.blending === AdditiveBlending;

function alphaOfDraw(draw: Draw): number | Factor {
  const { material } = draw;
  if (!readsAlpha(material)) return 1;
  // What a custom shader makes of its material's settings is unknown.
  if ((material as ShaderMaterial).isShaderMaterial)
    return "isLineMaterial" in material ? material.opacity : 1;
  const factors = material.opacity > 0 && !splatSourceOf(draw.object) ? factorsOf(draw) : [];
  if (factors.length === 0) return material.opacity;
  return (fragment) => factors.reduce((alpha, factor) => alpha * factor(fragment), material.opacity);
}

/** The one alpha of all that a draw makes, if it has one. */
export function uniformAlphaOf(draw: Draw): number | undefined {
  draw.alpha ??= alphaOfDraw(draw);
  return typeof draw.alpha === "number" ? draw.alpha : undefined;
}

export const alphaOf = (fragment: Fragment): number =>
  uniformAlphaOf(fragment.draw) ?? (fragment.draw.alpha as Factor)(fragment);
