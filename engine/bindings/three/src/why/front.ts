// What comes first, when the ray does hit: `child_hit`, `threshold`, `invisible_in_front`, `occluded` and `hit`.
import type { Intersection, Object3D } from "three";
import { drawnAt, whyUndrawn } from "./drawn.js";
import {
  asA,
  hasCustomRaycast,
  isDrawable,
  lineage,
  materialsOf,
  thresholdKey,
  withDescendants,
} from "./graph.js";
import { hitOn, type Inquiry, type Target, targetOf } from "./inquiry.js";
import { staleMatrices } from "./matrices.js";
import type { Finding } from "./replay.js";
import { lookOfSplat } from "./splats.js";
import { hitOffset, hitsWithThreshold, roundThreshold, thresholdLine, thresholdOf } from "./thresholds.js";
import { hitText, nameOf, namesOf, roughly, sentences } from "./words.js";

const leaveOut = "leave it out of objects, or set its raycast = () => {}";

const helperOf = (node: Object3D) =>
  lineage(node).find(({ type }) => /Helper$|^TransformControls/.test(type));

function byThreshold(inquiry: Inquiry, first: Intersection, wanted: Target | undefined): Finding | undefined {
  const key = thresholdKey(first.object);
  const offset = hitOffset(inquiry, first);
  if (!key || !offset || offset.isUnderCursor) return undefined;
  const threshold = thresholdOf(inquiry.cast.raycaster, key);
  const isClear = (hit: Intersection | undefined) =>
    !hit || thresholdKey(hit.object) !== key || hitOffset(inquiry, hit)?.isUnderCursor;
  // The first try is three pixels, which a click on a line needs.
  const tries =
    key === "Line2"
      ? [0]
      : [3, 1, 0.3].map((pixels) => roundThreshold((offset.length / offset.pixels) * pixels));
  const lower = tries.find((one) => one < threshold && isClear(hitsWithThreshold(inquiry, key, one)[0]));
  const next = lower === undefined ? undefined : hitsWithThreshold(inquiry, key, lower)[0];
  const isOwnCloud = key === "Points" && wanted?.nodes.has(first.object);
  const helper = helperOf(first.object);
  return {
    cause: "threshold",
    text: sentences(
      `${key === "Points" ? `Point ${first.index} of ` : ""}${nameOf(first.object)} comes first, though it is ${roughly(offset.length)} units${inquiry.view ? ` (${roughly(offset.pixels)} px)` : ""} from the ray.`,
      `raycaster.params.${key}.threshold is ${roughly(threshold)}${key === "Line2" ? "" : " world units"}, and all within it is hit and sorted by distance along the ray.`,
      whyUndrawn(inquiry, first)?.text,
      lower !== undefined &&
        `With ${lower}, ${next ? `${key === "Points" && next.index !== undefined ? `point ${next.index} of ` : ""}${nameOf(next.object)} comes first` : "nothing is hit"}.`,
    ),
    fix: [
      lower !== undefined && thresholdLine(key, lower),
      isOwnCloud
        ? "take the hit with the least distanceToRay"
        : `if ${helper ? "that helper" : "it"} is never to be picked, ${leaveOut}`,
    ]
      .filter(Boolean)
      .join("; or, "),
  };
}

function byUndrawn(inquiry: Inquiry, hits: Intersection[], first: Intersection): Finding | undefined {
  const undrawn = whyUndrawn(inquiry, first);
  if (!undrawn) return undefined;
  const next = hits.find(
    (hit) => !whyUndrawn(inquiry, hit) && hitOffset(inquiry, hit)?.isUnderCursor !== false,
  );
  return {
    cause: "invisible_in_front",
    text: sentences(
      `The first hit is ${hitText(first)}, which is not drawn there.`,
      undrawn.text,
      next ? `The first hit that is drawn is ${hitText(next)}.` : "None of the hits is drawn there.",
    ),
    fix: undrawn.fix,
  };
}

/** Why something that is drawn may not look as if it were in the way. */
function lookOf(inquiry: Inquiry, hit: Intersection): string | undefined {
  const { object } = hit;
  if (asA("GaussianSplat", object)) return lookOfSplat(inquiry, hit);
  const [material] = materialsOf(object);
  const helper = helperOf(object);
  if (helper)
    return `It is ${helper === object ? "a helper" : `part of ${nameOf(helper)}`}, which a raycast hits like any object.`;
  if (asA("Mesh", object) && material && "wireframe" in material && material.wireframe)
    return "It is drawn as a wireframe, but its whole faces are hit.";
  if (material?.transparent && material.opacity < 1)
    return `It is see-through, with an opacity of ${roughly(material.opacity)}, which a raycast ignores.`;
  if (material && "transmission" in material && material.transmission)
    return "It is see-through, by its transmission, which a raycast ignores.";
  if (
    material &&
    "fragmentShader" in material &&
    /\bdiscard\b/.test(`${material.fragmentShader}`) &&
    !thresholdKey(object)
  )
    return "Its fragment shader may discard it there, which neither a raycast nor why can see.";
  if (material?.transparent)
    return "Its material is transparent, so it may be clear there, and a raycast ignores that.";
  if (hasCustomRaycast(object))
    return "Its raycast method is overridden, and may report a hit where it is not drawn.";
  return undefined;
}

const drawsOnTop = ({ object }: Intersection, over: Object3D) =>
  materialsOf(object).some(({ depthTest }) => !depthTest) ||
  (object.renderOrder > over.renderOrder && materialsOf(over).some(({ depthWrite }) => !depthWrite));

function occluded(inquiry: Inquiry, first: Intersection, own: Intersection): Finding {
  const isTie = own.distance - first.distance < 1e-6 * own.distance;
  const isOnTop = drawsOnTop(own, first.object);
  const isStale = staleMatrices([first.object], "obeyed").has(first.object);
  return {
    cause: "occluded",
    text: sentences(
      `The first hit is ${hitText(first)}, before ${hitText(own)}.`,
      isTie &&
        "They are at the same distance, so their order is that of objects or of rounding, and not that of drawing.",
      isOnTop &&
        `${nameOf(own.object)} is drawn on top through depthTest, depthWrite or renderOrder, but hits are sorted by distance alone.`,
      lookOf(inquiry, first),
      isStale &&
        `The matrixWorld of ${nameOf(first.object)} is out of date, so it is hit at its old place: call scene.updateMatrixWorld() first.`,
    ),
    fix:
      isOnTop || isTie
        ? "hits.sort((a, b) => b.object.renderOrder - a.object.renderOrder || a.distance - b.distance), with a higher renderOrder on what is on top"
        : `To pick through it, ${leaveOut}.`,
  };
}

const walkUp = "let picked = hit.object; while (picked && !objects.includes(picked)) picked = picked.parent";

function childHit(inquiry: Inquiry, object: Object3D, hits: Intersection[], first: Intersection): Finding {
  const stray = byThreshold(inquiry, first, undefined) ?? byUndrawn(inquiry, hits, first);
  const lookUp = inquiry.listed.includes(object)
    ? walkUp
    : "let picked = hit.object; while (picked && picked !== object) picked = picked.parent";
  return {
    cause: "child_hit",
    text: sentences(
      `hit.object is ${nameOf(first.object)}, which is a descendant of ${nameOf(object)}, so it has its own name and userData.`,
      !isDrawable(object) && `A ${object.type} is never hit itself.`,
      stray?.text,
    ),
    fix:
      stray && isDrawable(object)
        ? `${stray.fix}. To count a hit on it as one on its parent: ${lookUp}`
        : lookUp,
  };
}

/** Facts about a right hit that a program often misreads. */
function readings({ listed, scenes, cast }: Inquiry, hits: Intersection[], first: Intersection): unknown[] {
  const { object } = first;
  const [material] = materialsOf(object);
  const sharers = withDescendants(scenes).filter(
    (node) => node !== object && material && materialsOf(node).includes(material),
  );
  const owner = lineage(object).findLast(
    (node) => node !== object && !asA("Scene", node) && (listed.includes(node) || node.name),
  );
  const repeats = hits.filter((hit) => hit.object === object && hit.instanceId === first.instanceId).length;
  const behind = [...new Set(hits.map((hit) => hit.object))].filter((node) => node !== object);
  const id = (["instanceId", "batchId"] as const).find((key) => first[key] !== undefined);
  const isMoved = !object.matrixWorld.equals(object.matrixWorld.clone().identity());
  return [
    owner &&
      cast.recursive &&
      `hit.object is this ${object.type}, and not its ancestor ${nameOf(owner)}. To get that one, walk up hit.object.parent.`,
    id &&
      `hit.object is the whole ${nameOf(object)}, and hit.${id}, which is ${first[id]}, tells the instance${first[id] === 0 ? `. A test such as if (hit.${id}) fails for 0` : ""}.`,
    sharers.length > 0 &&
      `Its material is shared with ${namesOf(sharers)}, so a change of colour shows on all. Use object.material = object.material.clone().`,
    behind.length > 0 &&
      `The later hits are on ${namesOf(behind)}. hits[0] is the nearest, and a loop over all the hits acts on those too.`,
    repeats > 1 && `It is in the hits ${repeats} times, so a loop over them acts on it as often.`,
    isMoved && first.face && "hit.point is in world space, and hit.face.normal in the object's own.",
    "why replays the raycast into a new array. One that you pass as the third argument keeps its old hits until you empty it.",
  ];
}

function rightHit(inquiry: Inquiry, hits: Intersection[], first: Intersection, isSole: boolean): Finding {
  const offset = hitOffset(inquiry, first);
  const undrawn = whyUndrawn(inquiry, first);
  const behind = hits.find((hit) => hit.object !== first.object);
  const onTop = hits.find((hit) => hit.object !== first.object && drawsOnTop(hit, first.object));
  const look = lookOf(inquiry, first);
  const stray = offset?.isUnderCursor === false && byThreshold(inquiry, first, targetOf([first.object]));
  const facts = isSole ? readings(inquiry, hits, first).filter(Boolean) : [];
  return {
    cause: "hit",
    text: [
      sentences(
        `The first hit is ${hitText(first)}.`,
        isSole && undrawn && `It is not drawn there. ${undrawn.text} To skip it: ${undrawn.fix}.`,
        stray && `${stray.text} To narrow that: ${stray.fix}.`,
        (behind || asA("GaussianSplat", first.object)) && look,
        look && behind && `To pick ${nameOf(behind.object)} through it, ${leaveOut}.`,
        onTop &&
          `${nameOf(onTop.object)} is hit later, though depthTest, depthWrite or renderOrder draws it on top. Hits are sorted by distance alone, so look for it in the hits first.`,
        staleMatrices([first.object], "obeyed").has(first.object) &&
          "Its matrixWorld is out of date, so it is hit at its old place. Call object.updateWorldMatrix(true, true) first.",
        facts.length > 0 && "If the program still does the wrong thing, look at what it does with the hits:",
      ),
      ...facts.map((fact) => `  - ${fact}`),
    ].join("\n"),
  };
}

/** `hits` has one on `object`, or on anything if there is no `object`. `isSole` if nothing else was found wrong. */
export function inFront(
  inquiry: Inquiry,
  object: Object3D | undefined,
  hits: Intersection[],
  isSole: boolean,
): Finding {
  const first = hits[0] as Intersection;
  const target = object && targetOf([object]);
  const own = target && hitOn(target, hits);
  if (object && own === first && first.object !== object) return childHit(inquiry, object, hits, first);
  if (own === first) {
    // Of one cloud or line, a nearer part may come before the one that is under the cursor.
    const isAimed = (hit: Intersection) => hit.object === object && hitOffset(inquiry, hit)?.isUnderCursor;
    const stray = hits.some(isAimed) ? byThreshold(inquiry, first, target) : undefined;
    return stray ?? partUndrawn(inquiry, hits, first) ?? rightHit(inquiry, hits, first, isSole);
  }
  const stray = byThreshold(inquiry, first, target) ?? byUndrawn(inquiry, hits, first);
  return stray ?? (own ? occluded(inquiry, first, own) : rightHit(inquiry, hits, first, isSole));
}

/** Another instance, or a part that is cut away, may come before the part of the same object that is drawn. */
function partUndrawn(inquiry: Inquiry, hits: Intersection[], first: Intersection): Finding | undefined {
  const drawn = drawnAt(inquiry, [first.object], 0);
  return drawn && drawn.instanceId !== first.instanceId ? byUndrawn(inquiry, hits, first) : undefined;
}
