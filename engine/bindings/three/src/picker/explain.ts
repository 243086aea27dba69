// Why a pick did not take an object.
import { type Object3D, Plane, Vector3 } from "three";
import { type Absence, absenceOfFragment, absenceOfObject } from "./absence.js";
import { type Cursor, type Found, type Item, isSurface, isWire } from "./bodies.js";
import { drawsOf, passOf } from "./draws.js";
import { type Filter, itemsIn } from "./graph.js";
import { askedFragments, hasCustomRaycast, optsOut } from "./kinds/custom.js";
import { kindOf } from "./kinds/kinds.js";
import { splats } from "./kinds/splats.js";
import { pick } from "./pick.js";
import { addSurfaces, bodiesIn, fragmentsOfWire } from "./pixel.js";
import { type Reach, nearestInReach } from "./reach.js";
import { shadeAll } from "./shading.js";
import { Search, Stage, sectionsOf } from "./stage.js";
import { isWithin } from "./visibility.js";
import { volumeAround } from "./volume.js";

/** Why a pick did or did not take an object, as a value and as a sentence. */
export interface Explanation {
  reason:
    | "hit"
    | "outside_viewport"
    | "hidden"
    | "filtered"
    | "degenerate"
    | "occluded"
    | "sectioned"
    | "transparent"
    | "back_face"
    | "clipped"
    | "passes_by";
  /** A whole sentence. Its wording may change. */
  text: string;
  /** For `occluded`, what the pick takes instead. For `hidden`, the object or ancestor that is not drawn. */
  by?: Object3D;
  /** For `passes_by`, how far from the cursor the object is drawn, in CSS pixels. */
  gap?: number;
}

const nameOf = ({ type, name }: Object3D): string =>
  name ? `the ${type} ${JSON.stringify(name)}` : `the ${type}`;

function explanation(object: Object3D, reason: Explanation["reason"], predicate: string): Explanation {
  return { reason, text: `T${nameOf(object).slice(1)} ${predicate}.` };
}

const wordings: Record<Absence["cause"], [Explanation["reason"], string]> = {
  invisible: ["hidden", "has visible set to false"],
  level_of_detail: ["hidden", "is a level of detail that is not drawn at this distance"],
  hidden_material: ["hidden", "has a material with visible set to false"],
  draw_range: ["hidden", "has no group with a material to draw"],
  layers: ["filtered", "is in none of the camera's layers"],
  clipping_plane: ["sectioned", "is cut away there by a clipping plane"],
  alpha_test: ["transparent", "fails its material's alpha test there"],
  transparent: ["transparent", "is fully transparent there"],
  color_write: ["transparent", "has a material with colorWrite set to false"],
  dash: ["transparent", "is between two dashes there"],
  back_face: ["back_face", "shows only the side that its material culls there"],
  depth_range: ["clipped", "is before the camera's near plane or past its far plane there"],
};

function explainAbsence(target: Object3D, { cause, object }: Absence): Explanation {
  const [reason, predicate] = wordings[cause];
  const whose = object === target ? predicate : `is not picked, because ${nameOf(object)} ${predicate}`;
  return { ...explanation(target, reason, whose), ...(reason === "hidden" && { by: object }) };
}

/** All that the cursor's ray meets of the items, drawn or not. */
function everyFragmentOf(items: readonly Item[], { view, position, ray }: Cursor): Found[] {
  const ahead = new Vector3(0, 0, -1).transformDirection(view.toWorld);
  const atEye = new Plane().setFromNormalAndCoplanarPoint(ahead, ray.at(1e-6, new Vector3()));
  const cursor = { view: { ...view, depthPlanes: view.isPerspective ? [atEye] : [] }, position, ray };
  const volume = volumeAround(cursor.view, position, 0);
  const bodies = bodiesIn(
    items.filter((item) => !item.isAsked),
    volume,
  );
  const crossings = new Stage(view, []).use((stage) => {
    addSurfaces(stage, bodies.filter(isSurface));
    return stage.pick(Search.everyCrossing, position);
  });
  return [
    ...crossings,
    ...bodies.filter(isWire).flatMap((wire) => fragmentsOfWire(wire, cursor, volume, "every")),
    ...items.flatMap((item) => (item.isAsked ? askedFragments(item, cursor) : [])),
  ].sort((a, b) => a.depth - b.depth);
}

/** What the target and its descendants would draw if nothing hid them. */
function everyItemOf(target: Object3D, { view }: Cursor): Item[] {
  const pass = passOf(target, view.renderer);
  const items: Item[] = [];
  target.traverse((object) => {
    const [kind, isAsked] = [kindOf(object), hasCustomRaycast(object)];
    if (kind || isAsked) items.push({ object, kind, isAsked, draws: drawsOf(object, pass, items.length) });
  });
  return items;
}

/** Why no click anywhere could take an item. */
function explainItem(target: Object3D, item: Item, cursor: Cursor, isKept: Filter): Explanation | undefined {
  const { object, draws } = item;
  const cause = draws.length === 0 ? "draw_range" : draws.every(shadeAll) && shadeAll(draws[0]);
  const absence = absenceOfObject(object, cursor.view.camera) ?? (cause ? { cause, object } : undefined);
  if (absence) return explainAbsence(target, absence);
  if (!isKept(object)) return explanation(target, "filtered", "is left out by the filter");
  if (item.isAsked && optsOut(object, cursor))
    return explanation(target, "filtered", "has a raycast method that does nothing");
  return undefined;
}

/** The splats among the items that the cursor's ray meets, if any, which are known not to be hit. */
function explainFaint(items: readonly Item[], { view, position }: Cursor): Explanation | undefined {
  const bodies = bodiesIn(
    items.filter(({ kind, isAsked, draws }) => kind === splats && !isAsked && !shadeAll(draws[0])),
    volumeAround(view, position, 0),
  ).filter(isSurface);
  const opacities = new Stage(view, sectionsOf(bodies)).use((stage) =>
    bodies.map((body) => (stage.add(body, body.shape()) ? stage.opacity(body, position) : 0)),
  );
  const most = Math.max(0, ...opacities);
  if (most === 0) return undefined;
  const { object } = bodies[opacities.indexOf(most)].item;
  const amount = most < 0.01 ? "less than 1%" : `only ${Math.min(49, Math.round(100 * most))}%`;
  return explanation(object, "transparent", `is ${amount} opaque here, and a pick needs more than 50%`);
}

/** A radius does not widen splats, so their gap is that of the nearest centre. */
function explainGap(target: Object3D, items: readonly Item[], { cursor, radius }: Reach): Explanation {
  const { width, height } = cursor.view.picture;
  const nearest = (among: readonly Item[], snap: boolean) =>
    nearestInReach({ cursor, items: among, radius: Math.hypot(width, height), snap })?.gap;
  const ofSplats = items.filter(({ kind }) => kind === splats);
  const [gap, toCentre] = [nearest(items, false), nearest(ofSplats, true)];
  if (toCentre !== undefined && !(gap !== undefined && gap <= toCentre)) {
    const unwidened = radius > 0 ? ". A radius does not widen splats" : "";
    const predicate = `has no splat under the cursor, and the nearest centre is ${toCentre.toFixed(1)} px away`;
    return { ...explanation(target, "passes_by", predicate + unwidened), gap: toCentre };
  }
  if (gap === undefined) return explanation(target, "passes_by", "is not drawn under the cursor or near it");
  const beyond = radius > 0 ? `, and the radius is ${radius} px` : "";
  return {
    ...explanation(target, "passes_by", `is drawn ${gap.toFixed(1)} px from the cursor${beyond}`),
    gap,
  };
}

function explainMiss(
  target: Object3D,
  reach: Reach,
  winner: Found | undefined,
  filter?: Filter,
): Explanation {
  const { cursor } = reach;
  const { camera, picture } = cursor.view;
  const by = winner?.draw.object;
  const occluded = by
    ? { ...explanation(target, "occluded", `loses to ${nameOf(by)}`), by }
    : explanation(
        target,
        "occluded",
        "fails the depth test, against something that writes depth and no colour",
      );
  const diagonal = Math.hypot(picture.width, picture.height);
  const drawn = itemsIn(target, volumeAround(cursor.view, cursor.position, diagonal), cursor, filter);
  if (pick({ ...reach, items: drawn })) return occluded;

  const absences = everyFragmentOf(everyItemOf(target, cursor), cursor).flatMap(
    (found) => absenceOfFragment(found, camera) ?? [],
  );
  // The far side of a closed mesh is always culled, and says less than any other cause.
  const absence = absences.find(({ cause }) => cause !== "back_face") ?? absences[0];
  if (absence) return explainAbsence(target, absence);
  return explainFaint(drawn, cursor) ?? explainGap(target, drawn, reach);
}

/** With no `reach`, the cursor is outside the picture. */
export function explain(
  root: Object3D,
  target: Object3D,
  reach: Reach | undefined,
  filter?: Filter,
): Explanation {
  if (!reach) return { reason: "outside_viewport", text: "The cursor is outside the renderer's viewport." };
  const winner = pick(reach);
  if (winner && isWithin(winner.draw.object, target))
    return explanation(winner.draw.object, "hit", "is what the pick takes");
  if (!isWithin(target, root)) return explanation(target, "filtered", "is not in the picker's scene");
  const isKept: Filter = (object) =>
    !filter || (filter(object) && (object === root || isKept(object.parent as Object3D)));
  const causes = everyItemOf(target, reach.cursor).map((item) =>
    explainItem(target, item, reach.cursor, isKept),
  );
  if (causes.length === 0) return explanation(target, "degenerate", "has nothing to draw");
  return (causes.every(Boolean) && causes[0]) || explainMiss(target, reach, winner, filter);
}
