// Goes through the causes in their order. It keeps each one mended while it looks for the next.
import type { Intersection, Object3D } from "three";
import { cover, deafCanvasDoubt } from "./cover.js";
import { aspectDoubt, cameraDoubt, instancesDoubt, sceneDoubt, shaderDoubt, uploadDoubt } from "./doubts.js";
import { drawnAt } from "./drawn.js";
import { inFront } from "./front.js";
import { isDrawable, meantObjects, rootOf, withDescendants } from "./graph.js";
import { hitOn, type Inquiry, isAdrift, scenesOf, type Target, targetOf } from "./inquiry.js";
import { misses, type Unproven } from "./misses.js";
import { nothingThere, passesBy } from "./passes.js";
import { type Answer, type Cause, checkQuestion, type Question } from "./question.js";
import { isUsable, rayFault, unsetRayDoubt } from "./ray.js";
import { barriers, nothingToHit } from "./reach.js";
import {
  type Assign,
  type Finding,
  guardCaches,
  hitsOf,
  mended,
  type Suspect,
  temporarily,
} from "./replay.js";
import { spoilers, stillThrows } from "./throws.js";
import { cursorOf, isPointerLocked, viewOf } from "./view.js";
import { hitText, nameOf } from "./words.js";

/** The fewest of the `suspects` whose mending makes the replay hit the target, and that hit. */
function proven(inquiry: Inquiry, target: Target, suspects: Unproven[]) {
  const hitWith = (some: Unproven[]) => mended(some, () => hitOn(target, hitsOf(inquiry.cast)));
  // An update may move the object away from the ray, so all together can fail where all but one would not.
  const sets = [
    ...suspects.map((suspect) => [suspect]),
    ...(suspects.length > 1 ? [suspects] : []),
    ...(suspects.length > 2 ? suspects.map((one) => suspects.filter((other) => other !== one)) : []),
  ];
  let needed = sets.find(hitWith);
  if (!needed) return undefined;
  for (const suspect of needed.length > 1 ? needed.toReversed() : []) {
    const fewer: Unproven[] = needed.filter((other) => other !== suspect);
    if (hitWith(fewer)) needed = fewer;
  }
  return { needed, hit: hitWith(needed) as Intersection };
}

const missesOf = (inquiry: Inquiry, target: Target) => misses.flatMap((miss) => miss(inquiry, target) ?? []);

/** Describes the `suspects`, and leaves them mended. */
function settle(suspects: readonly Suspect[], hit: Intersection | undefined, assign: Assign): Finding[] {
  const findings = suspects.map((suspect) => suspect.describe(hit));
  for (const suspect of suspects) suspect.mend(assign);
  return findings;
}

function aboutObject(inquiry: Inquiry, object: Object3D, isSole: boolean, assign: Assign): Finding[] {
  const target = targetOf([object]);
  const all = barriers(inquiry, [object]);
  if (!all) return [nothingToHit(object)];
  const certain = all.filter(({ isCertain }) => isCertain);
  const { needed = [], hit } = mended(certain, () => {
    const found = hitOn(target, hitsOf(inquiry.cast));
    if (found) return { needed: [], hit: found };
    const possible = all.filter(({ isCertain }) => !isCertain);
    return (
      proven(inquiry, target, [...possible, ...missesOf(inquiry, target)]) ?? { needed: [], hit: undefined }
    );
  });
  const inOrder = new Set([
    ...all.filter((one) => one.isCertain || (needed as Suspect[]).includes(one)),
    ...needed,
  ]);
  const findings = settle([...inOrder], hit, assign);
  // Nothing is gained by hitting what is neither listed nor drawn.
  if (findings[0]?.cause === "not_tested" && isAdrift(inquiry, object)) return findings;
  if (!hit) return [...findings, passesBy(inquiry, object)];
  return [...findings, inFront(inquiry, object, hitsOf(inquiry.cast), isSole && findings.length === 0)];
}

/** The listed objects that are not hit, and what would make one of them come first. */
function overlooked(inquiry: Inquiry, hits: Intersection[]) {
  const areHit = new Set(hits.map(({ object }) => object));
  const nodes = withDescendants(inquiry.listed).filter((node) => !areHit.has(node));
  const target = { nodes: new Set(nodes), drawables: nodes.filter(isDrawable) };
  const found = proven(inquiry, target, missesOf(inquiry, target));
  return found && mended(found.needed, () => target.nodes.has(hitsOf(inquiry.cast)[0]?.object as Object3D))
    ? found
    : undefined;
}

/** With no object asked for, and none drawn under the cursor. */
function aboutAnything(inquiry: Inquiry, isSole: boolean, assign: Assign): Finding[] {
  const hits = hitsOf(inquiry.cast);
  if (hits.length > 0) return [inFront(inquiry, undefined, hits, isSole)];
  const target = targetOf(inquiry.listed);
  const possible = barriers(inquiry, inquiry.listed) ?? [];
  const found = proven(inquiry, target, [...possible, ...missesOf(inquiry, target)]);
  if (!found) return [nothingThere(inquiry, target.drawables)];
  return [
    ...settle(found.needed, found.hit, assign),
    inFront(inquiry, undefined, hitsOf(inquiry.cast), false),
  ];
}

export const findingText = ({ text, fix }: Finding) => (fix ? `${text}\n  Fix: ${fix}` : text);

/** What the user may have aimed at, if it is not what `why` finds under the cursor. */
function otherAim(inquiry: Inquiry, drawn: Object3D): string | undefined {
  const found = overlooked(inquiry, hitsOf(inquiry.cast));
  if (!found || found.hit.object === drawn) return undefined;
  const findings = found.needed.map((suspect) => findingText(suspect.describe(found.hit)));
  return `If you aimed at ${nameOf(found.hit.object)}, which would come first with this mended: ${findings.join("\n")}`;
}

/** A thin line or a point is aimed at from this many pixels away. */
const aimRadius = 4;

/** The causes that lie in the page, the ray or the call, whatever is aimed at. */
function aboutCast({ renderer, event }: Question, inquiry: Inquiry, assign: Assign): Finding[] {
  const cursor = event && cursorOf(event);
  const covering =
    renderer && event && cursor && !isPointerLocked(renderer) && cover(renderer, event, cursor);
  const findings = covering ? [covering] : [];
  for (const check of [rayFault, ...spoilers]) {
    const suspect = (check === rayFault || isUsable(inquiry.cast.raycaster.ray)) && check(inquiry);
    if (suspect) findings.push(...settle([suspect], undefined, assign));
  }
  return findings;
}

function chainText(findings: Finding[]): string {
  const link = (previous: Finding | undefined) =>
    !previous ? "" : previous.cause === "covered" ? "Apart from that: " : "With that mended: ";
  return findings.map((finding, place) => link(findings[place - 1]) + findingText(finding)).join("\n");
}

function investigate(question: Question, inquiry: Inquiry, assign: Assign): Answer {
  const { cast, view, scenes, listed, renderer } = inquiry;
  const [original] = hitsOf(cast);
  const doubts = [
    deafCanvasDoubt(renderer),
    unsetRayDoubt(inquiry),
    // Both may only mean that there are several viewports, which one that is given settles.
    ...(view && !question.viewport ? [cameraDoubt(inquiry, question.object), aspectDoubt(view)] : []),
  ];
  const findings = aboutCast(question, inquiry, assign);
  const causeOf = () => (findings[0] as Finding).cause;
  if (!isUsable(cast.raycaster.ray) || stillThrows(inquiry))
    return { cause: causeOf(), text: chainText(findings) };

  const drawn = question.object
    ? undefined
    : (drawnAt(inquiry, scenes, 0) ?? drawnAt(inquiry, scenes, aimRadius))?.object;
  const object = question.object ?? drawn;
  const [first] = hitsOf(cast);
  const others = question.object ? [first?.object ?? []].flat() : [...listed, ...(drawn ? [] : scenes)];
  const involved = withDescendants([...(object ? [object] : []), ...others]).filter(isDrawable);
  const aside = drawn && otherAim(inquiry, drawn);
  const upload = uploadDoubt(involved);
  const isSole = findings.length === 0;
  findings.push(
    ...(object ? aboutObject(inquiry, object, isSole, assign) : aboutAnything(inquiry, isSole, assign)),
  );

  const has = (...causes: Cause[]) => findings.some(({ cause }) => causes.includes(cause));
  doubts.push(
    sceneDoubt(inquiry, question.object),
    shaderDoubt(involved),
    !has("stale_bounds") &&
      (upload ?? (isSole && has("passes_by", "nothing_there") && instancesDoubt(involved))),
  );
  const tellsFirstHit =
    has("throws", "nan_hit") || (findings.length === 1 && !has("passes_by", "unknown", "not_tested"));
  const lines = [
    chainText(findings),
    aside,
    ...doubts.map((doubt) => doubt && `Note: ${doubt}`),
    !tellsFirstHit &&
      `As it stands, the raycast gives ${original ? `${hitText(original)} first` : "no hit"}.`,
    drawn &&
      `${nameOf(drawn)} is taken to be what you aimed at, since it is under the cursor. To ask about another, pass it as object.`,
  ];
  return { cause: causeOf(), text: lines.filter(Boolean).join("\n") };
}

/**
 * Tells why `raycaster.intersectObjects(objects, recursive)` does not give `object` first. Call it where the
 * program raycasts. It tries each cause by replaying that raycast with only that thing mended, and leaves the
 * scene and the raycaster as they were.
 */
export function why(question: Question): Answer {
  checkQuestion(question);
  const { raycaster, objects, recursive = true, object, scene, renderer } = question;
  const { view, doubt } = viewOf(question);
  const camera = view?.camera ?? question.camera ?? raycaster.camera ?? undefined;
  const listed = meantObjects(objects);
  const known = [...(object ? [object] : []), ...listed];
  const scenes = scene ? [scene] : scenesOf([...known, ...(camera?.parent ? [camera] : [])]);
  return temporarily((assign) => {
    guardCaches(withDescendants([...scenes, ...known.map(rootOf)]), assign);
    const { cause, text } = investigate(
      question,
      { cast: { raycaster, objects, recursive }, listed, scenes, camera, renderer, view },
      assign,
    );
    return { cause, text: doubt ? `${text}\nNote: ${doubt}` : text };
  });
}
