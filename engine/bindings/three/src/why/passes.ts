// A ray that misses with everything mended: `passes_by`, `nothing_there` and `unknown`.
import type { Object3D } from "three";
import { splatSourceOf } from "../shapes/splat_sources.js";
import { drawnAt } from "./drawn.js";
import { type Gap, gapTo } from "./gap.js";
import { asA, type Drawable, isDrawable, materialsOf, thresholdKey } from "./graph.js";
import { type Inquiry, type Target, targetOf } from "./inquiry.js";
import { depthOf, offsetFromCursor } from "./projection.js";
import type { Advice, Finding } from "./replay.js";
import { skippedSplats, splatRaycastRule } from "./splats.js";
import { hitsWithThreshold, offsetOf, roundThreshold, thresholdLine, thresholdOf } from "./thresholds.js";
import { nameOf, pointText, roughly, sentences } from "./words.js";

function gapText({ cast, view }: Inquiry, { object, length, point }: Gap): string {
  const { origin, direction } = cast.raycaster.ray;
  const isBehind = point.clone().sub(origin).dot(direction) < 0;
  const pixels = view && depthOf(view.camera, point) > 0 && offsetFromCursor(view, point).length();
  return sentences(
    `The ray passes ${nameOf(object)} with a gap of ${roughly(length)} units${pixels ? ` (${roughly(pixels)} px)` : ""}, at ${pointText(point)}.`,
    splatSourceOf(object) && "That is the centre of its nearest splat.",
    asA("GaussianSplat", object) && splatRaycastRule,
    isBehind &&
      `That is behind the ray, which starts at ${pointText(origin)} and runs along ${pointText(direction)}.`,
  );
}

/** A click this many pixels from a line or a point is plainly aimed at it. */
const aimRadius = 12;

/** The threshold with which the replay hits a line or a point that the cursor is on or near. */
function thresholdAdvice(inquiry: Inquiry, { object, length, point }: Gap): Advice | undefined {
  const key = thresholdKey(object);
  if (!key) return undefined;
  const { pixels, isUnderCursor } = offsetOf(inquiry, object, point);
  if (inquiry.view && !isUnderCursor && pixels > aimRadius) return undefined;
  const isInPixels = key === "Line2" && !(materialsOf(object)[0] as { worldUnits?: boolean }).worldUnits;
  const least = (isInPixels ? pixels : length) * (key === "Line2" ? 2 : 1);
  const enough = [1.5, 3, 10]
    .map((factor) => roundThreshold(least * factor))
    .find((threshold) => hitsWithThreshold(inquiry, key, threshold).some((hit) => hit.object === object));
  if (enough === undefined) return undefined;
  return {
    text: sentences(
      `raycaster.params.${key}.threshold is ${roughly(thresholdOf(inquiry.cast.raycaster, key))} ${isInPixels ? "pixels" : "world units"}, which is too small to reach it.`,
      key === "Points" && "The raycast does not read the size that a point is drawn at.",
      `With ${enough}, it is hit.`,
    ),
    fix: thresholdLine(key, enough),
  };
}

function unmeasurable(inquiry: Inquiry, object: Object3D, { drawables }: Target): Finding {
  const broken = drawables.find(({ matrixWorld }) => !matrixWorld.elements.every(Number.isFinite));
  const lacksCamera = !inquiry.camera && drawables.some((node) => asA("Sprite", node));
  const reason = broken
    ? `the matrixWorld of ${nameOf(broken)} holds NaN, as from an undefined position, rotation or scale`
    : lacksCamera
      ? "a sprite's place depends on a camera, and none was given"
      : "it has no primitive with finite vertices in its draw range";
  return {
    cause: "passes_by",
    text: `The ray misses ${nameOf(object)}, and the gap cannot be measured: ${reason}.`,
  };
}

function wireframeRemark(node: Object3D): string | false {
  return node.type.endsWith("Helper") && "A helper is made of lines, so the space inside it is not hit.";
}

export function passesBy(inquiry: Inquiry, object: Object3D): Finding {
  const target = targetOf([object]);
  const skipped = skippedSplats(inquiry, object);
  if (skipped) return skipped;
  const shapes = [...target.nodes].filter((node) => isDrawable(node) || splatSourceOf(node));
  const gap = gapTo(shapes, inquiry.cast.raycaster.ray, inquiry.camera);
  if (!gap) return unmeasurable(inquiry, object, target);
  const advice = thresholdAdvice(inquiry, gap);
  // A ray may go through the centre of a splat that is too faint to be hit.
  const isTouched = gap.length < 1e-9 * (1 + gap.point.length()) && !splatSourceOf(gap.object);
  const isMet = isTouched || drawnAt(inquiry, [object], 0);
  if (!advice && isMet && !thresholdKey(gap.object))
    return {
      cause: "unknown",
      text: `The ray goes through ${nameOf(gap.object)} or along its very edge, yet its raycast reports no hit, and nothing that why can mend changes that. A library may have replaced the raycast method of its whole class.`,
    };
  const whole = gap.object === object ? undefined : `It is the nearest part of ${nameOf(object)}.`;
  return {
    cause: "passes_by",
    text: sentences(gapText(inquiry, gap), whole, advice?.text, wireframeRemark(gap.object)),
    fix: advice?.fix,
  };
}

export function nothingThere(inquiry: Inquiry, drawables: Drawable[]): Finding {
  const gap = gapTo(drawables, inquiry.cast.raycaster.ray, inquiry.camera);
  const advice = gap && inquiry.view && thresholdAdvice(inquiry, gap);
  if (gap && advice)
    return { cause: "passes_by", text: `${gapText(inquiry, gap)} ${advice.text}`, fix: advice.fix };
  return {
    cause: "nothing_there",
    text: sentences(
      inquiry.view
        ? "The ray hits nothing, and why finds no geometry under the cursor."
        : "The ray hits nothing.",
      gap && `${gapText(inquiry, gap)} That is the nearest of objects.`,
      inquiry.listed.length === 0 &&
        "objects is empty: the array may have been made before anything was loaded or added.",
      "To ask about one object, pass it as object.",
    ),
  };
}
