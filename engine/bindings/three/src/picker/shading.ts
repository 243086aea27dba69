// Whether a fragment leaves a mark, as the rasteriser and the fragment shader decide.
import { AdditiveBlending, BackSide, FrontSide, type Material, NormalBlending, type Plane } from "three";
import { alphaOf, uniformAlphaOf } from "./alpha.js";
import type { Fragment } from "./bodies.js";
import { isClipped } from "./clipping.js";
import type { Draw } from "./draws.js";

/** The last two write no colour, but may still write depth. */
export type Unshaded =
  | "hidden_material"
  | "back_face"
  | "clipping_plane"
  | "dash"
  | "alpha_test"
  | "color_write"
  | "transparent";

/** Less than this changes no channel of eight bits. */
const leastAlpha = 0.5 / 255;

/** Whether its alpha says how much of what is behind a fragment shows. */
export const blendsByAlpha = ({ transparent, blending }: Material): boolean =>
  blending === AdditiveBlending || (transparent && blending === NormalBlending);

function byAlpha(material: Material, alpha: number): Unshaded | undefined {
  const isClear = alpha < leastAlpha;
  if (alpha < material.alphaTest || (isClear && (material.alphaHash || material.alphaToCoverage)))
    return "alpha_test";
  if (!material.colorWrite) return "color_write";
  return isClear && blendsByAlpha(material) ? "transparent" : undefined;
}

/** Why nothing of a draw leaves a mark, if that is so. */
export const shadeAll = (draw: Draw): Unshaded | undefined =>
  draw.material.visible ? byAlpha(draw.material, uniformAlphaOf(draw) ?? 1) : "hidden_material";

export const isCulled = ({ side, draw }: Fragment): boolean =>
  side !== undefined && draw.material.side === (side === "front" ? BackSide : FrontSide);

/** Why a fragment leaves no mark, if that is so. `passed` are clipping planes that have been applied. */
export function shade(fragment: Fragment, passed: readonly Plane[] = []): Unshaded | undefined {
  const { material, clipping } = fragment.draw;
  if (!material.visible) return "hidden_material";
  if (isCulled(fragment)) return "back_face";
  if (isClipped(clipping, fragment.point, passed)) return "clipping_plane";
  return fragment.isBetweenDashes ? "dash" : byAlpha(material, alphaOf(fragment));
}

/** Whether a fragment that is shaded so gets as far as the depth test. */
export const reachesDepthTest = (unshaded: Unshaded | undefined): boolean =>
  !unshaded || unshaded === "color_write" || unshaded === "transparent";
