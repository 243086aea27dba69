// The fragments that are drawn at one position of the screen.
import { LessEqualDepth, type Vector2 } from "three";
import { type Body, type Cursor, type Found, type Item, type Wire, isSurface, isWire } from "./bodies.js";
import { absenceOfObject } from "./absence.js";
import { askedFragments } from "./kinds/custom.js";
import { writesDepth } from "./order.js";
import { reachesDepthTest, shade } from "./shading.js";
import { Search, Stage, sectionsOf } from "./stage.js";
import { foundOn, touchOf, worldEnds } from "./strokes.js";
import { type View, depthOf, rayThrough } from "./view.js";
import { type Volume, volumeAround } from "./volume.js";

export const cursorAt = (view: View, position: Vector2): Cursor => ({
  view,
  position,
  ray: rayThrough(view, position),
});

/** Of the items whose data can be read. The rest are asked from now on. */
export function bodiesIn(items: readonly Item[], volume: Volume): Body[] {
  return items.flatMap((item) => {
    const bodies = item.kind?.isNear(item.object, volume) ? item.kind.bodies(item, volume) : [];
    item.isAsked ||= !bodies;
    return bodies ?? [];
  });
}

/** `Search.everyCrossing` also gives what is not drawn. */
export function crossingsOf(bodies: readonly Body[], { view, position }: Cursor, search: Search): Found[] {
  const surfaces = bodies.filter(isSurface);
  if (surfaces.length === 0) return [];
  return new Stage(view, search === Search.crossings ? sectionsOf(surfaces) : []).use((stage) => {
    for (const surface of surfaces) if (!stage.add(surface, surface.shape())) surface.item.isAsked = true;
    return stage.pick(search, position).filter(({ source }) => !(source as Body).item.isAsked);
  });
}

/** Which of a wire's fragments are wanted. */
export type Wanted = "every" | "undiscarded" | "unhidden";

export function fragmentsOfWire(wire: Wire, cursor: Cursor, volume: Volume, wanted: Wanted): Found[] {
  const { view } = cursor;
  const { material } = wire.draws[0];
  // Thousands of a cloud's points may cover one pixel, and most are behind one that was drawn before them.
  const prunes =
    wanted === "unhidden" &&
    wire.form === "points" &&
    writesDepth(material) &&
    material.depthFunc === LessEqualDepth;
  let front = Number.POSITIVE_INFINITY;
  const fragments: Found[] = [];
  for (const primitive of wire.primitives(volume)) {
    if (prunes && depthOf(view, worldEnds(wire, primitive)[0]) > front) continue;
    const touch = touchOf(wire, primitive, cursor, view.depthPlanes);
    if (!touch || !(touch.gap <= 0)) continue;
    const found = Object.assign(foundOn(view, wire, primitive, touch), {
      squareUv: touch.uv,
      isBetweenDashes: wire.isBetweenDashes?.(primitive, touch),
    });
    if (wanted !== "every" && !reachesDepthTest(shade(found))) continue;
    front = found.depth;
    fragments.push(found);
  }
  return fragments;
}

/** What the items' own `raycast` methods find, of what is not discarded. */
function askedAt(items: readonly Item[], cursor: Cursor): Found[] {
  const { camera, depthPlanes } = cursor.view;
  return items
    .flatMap((item) => (item.isAsked ? askedFragments(item, cursor) : []))
    .filter(
      (found) =>
        depthPlanes.every((plane) => plane.distanceToPoint(found.point) >= 0) &&
        !absenceOfObject(found.draw.object, camera) &&
        reachesDepthTest(shade(found)),
    );
}

/** Every fragment at the cursor that gets as far as the depth test. Lines and points count only if `wires` does. */
export function fragmentsAt(items: readonly Item[], cursor: Cursor, wires?: Wanted): Found[] {
  const volume = volumeAround(cursor.view, cursor.position, 0);
  const bodies = bodiesIn(
    items.filter((item) => !item.isAsked),
    volume,
  );
  const ofWires = wires
    ? bodies.filter(isWire).flatMap((wire) => fragmentsOfWire(wire, cursor, volume, wires))
    : [];
  return crossingsOf(bodies, cursor, Search.crossings).concat(ofWires, askedAt(items, cursor));
}
