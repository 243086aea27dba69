// The fragments that are drawn at one position of the screen.
import { LessEqualDepth, type Vector2 } from "three";
import {
  type Body,
  type Cursor,
  type Found,
  type Item,
  type Surface,
  type Wire,
  drawsWires,
  isSurface,
  isWire,
} from "./bodies.js";
import { absenceOfObject } from "./absence.js";
import { askedFragments } from "./kinds/custom.js";
import { finishSplatTrees } from "./kinds/splats.js";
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
  const all: Body[] = [];
  for (const item of items) {
    const bodies = item.kind?.isNear(item.object, volume) ? item.kind.bodies(item, volume) : [];
    item.isAsked ||= !bodies;
    for (const body of bodies ?? []) all.push(body);
  }
  return all;
}

/** Puts the surfaces on a stage. An item that the engine refuses is asked from then on. */
export function addSurfaces(stage: Stage, surfaces: readonly Surface[]): void {
  for (const surface of surfaces) if (!stage.add(surface, surface.shape())) surface.item.isAsked = true;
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
    .filter((item) => item.isAsked)
    .flatMap((item) => askedFragments(item, cursor))
    .filter(
      (found) =>
        depthPlanes.every((plane) => plane.distanceToPoint(found.point) >= 0) &&
        !absenceOfObject(found.draw.object, camera) &&
        reachesDepthTest(shade(found)),
    );
}

/** Gives the fragments of surfaces and of asked items that get as far as the depth test. */
export type SurfaceSearch = (cursor: Cursor) => Found[];

/** This many in one query mean that a cloud of points lies behind the surfaces, and that more will follow. */
const manySearches = 16;

/** The search is good within the volume, until `use` returns. It costs nothing before it is first called. */
export function withSurfacesIn<Result>(
  items: readonly Item[],
  volume: Volume,
  use: (search: SurfaceSearch) => Result,
): Result {
  let surfaces: Surface[] | undefined;
  let stage: Stage | undefined;
  let searches = 0;
  try {
    return use((cursor) => {
      surfaces ??= bodiesIn(
        items.filter((item) => !item.isAsked && !item.kind?.isWire),
        volume,
      ).filter(isSurface);
      if (++searches === manySearches && surfaces.some(({ form }) => form === "splats")) {
        stage?.free();
        stage = undefined;
        finishSplatTrees(surfaces);
      }
      if (!stage && surfaces.length > 0) {
        stage = new Stage(volume.view, sectionsOf(surfaces));
        addSurfaces(stage, surfaces);
      }
      const crossings = stage?.pick(Search.crossings, cursor.position) ?? [];
      return crossings.filter(({ source }) => !(source as Body).item.isAsked).concat(askedAt(items, cursor));
    });
  } finally {
    stage?.free();
  }
}

/** Every fragment at the cursor that gets as far as the depth test. */
export function fragmentsAt(items: readonly Item[], cursor: Cursor, wanted: Wanted): Found[] {
  const volume = volumeAround(cursor.view, cursor.position, 0);
  const wires = bodiesIn(
    items.filter((item) => !item.isAsked && drawsWires(item)),
    volume,
  ).filter(isWire);
  const ofWires = wires.flatMap((wire) => fragmentsOfWire(wire, cursor, volume, wanted));
  return withSurfacesIn(items, volume, (surfacesAt) => surfacesAt(cursor)).concat(ofWires);
}
