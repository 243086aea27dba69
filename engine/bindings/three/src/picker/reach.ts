// What is drawn within a radius of the cursor.
import type { Vector3 } from "three";
import {
  type Body,
  type Cursor,
  type Found,
  type Item,
  drawsWires,
  isOnSplats,
  isSurface,
  isWire,
} from "./bodies.js";
import type { Draw } from "./draws.js";
import { hasOwnShape } from "./kinds/custom.js";
import { finishSplatTrees } from "./kinds/splats.js";
import { nearestOnWires } from "./near_wires.js";
import { ignoresDepth, writesDepth } from "./order.js";
import { bodiesIn, withSurfacesIn } from "./pixel.js";
import { rolesAmong } from "./roles.js";
import { shadeAll } from "./shading.js";
import { Sight, depthBehind, wouldCover } from "./sight.js";
import { Search, Stage, sectionsOf } from "./stage.js";
import { type Volume, volumeAround } from "./volume.js";

export interface Reach {
  readonly items: readonly Item[];
  readonly cursor: Cursor;
  readonly radius: number;
  readonly snap: boolean;
}

/** Gaps that differ by less than this many pixels differ only by rounding. */
const gapMargin = 1e-6;

/** An object with a custom `raycast` is reached by its geometry, if that is what it draws. */
export const bodiesInReach = (items: readonly Item[], volume: Volume): Body[] =>
  bodiesIn(
    items.filter((item) => !item.isAsked || hasOwnShape(item)),
    volume,
  );

/** It leaves out the faces that are under the cursor, which the search of that pixel has judged. */
function searchSurfaces(
  bodies: readonly Body[],
  { view, position }: Cursor,
  search: Search,
  radius: number,
): Found[] {
  const surfaces = bodies.filter(isSurface);
  if (surfaces.length === 0) return [];
  if (search === Search.snapped) finishSplatTrees(surfaces);
  const roleOf = rolesAmong(view, surfaces);
  return new Stage(view, sectionsOf(surfaces)).use((stage) => {
    for (const surface of surfaces) {
      const role = roleOf(surface);
      if (role !== undefined) stage.add(surface, surface.shape(), role);
    }
    return stage
      .pick(search, position, radius)
      .filter(({ draw, element, gap }) => !shadeAll(draw) && (element !== "face" || gap > gapMargin));
  });
}

function nearestWire(
  { items, cursor, radius: whole, snap }: Reach,
  radius: number,
  under?: Found,
): Found | undefined {
  const { view } = cursor;
  const volume = volumeAround(view, cursor.position, radius);

  const wires = bodiesInReach(items.filter(drawsWires), volume).filter(isWire);
  // A line that is seen past the edge of the surface under the cursor, far behind it, is not what was meant.
  const admits =
    under &&
    ((draw: Draw, point: Vector3) =>
      wouldCover(
        view,
        draw,
        under.draw,
        snap || depthBehind(cursor, under, point) <= whole ? "before" : "behind",
      ));
  return withSurfacesIn(items, volume, (surfacesAt) => {
    const search = { cursor, radius, volume, admits, sight: new Sight(view, surfacesAt) };
    if (!snap) return nearestOnWires(wires, "anywhere", search);
    const lines = wires.filter((wire) => wire.form === "segments");
    return nearestOnWires(wires, "vertices", search) ?? nearestOnWires(lines, "anywhere", search);
  });
}

function nearestSurface({ items, cursor, snap }: Reach, radius: number, under?: Found): Found | undefined {
  const { view } = cursor;
  // Beside a surface that is under the cursor, another wins only if it is drawn over it at any depth.
  const wins = (draw: Draw, element: Found["element"]) =>
    !under || wouldCover(view, draw, under.draw, element === "face" ? "behind" : "before");
  const isOrdinary = ({ draws }: Item) => !draws.some(({ material }) => ignoresDepth(material));
  const isSolid = under && (writesDepth(under.draw.material) || isOnSplats(under));
  if (!snap && isSolid && items.every(isOrdinary)) return undefined;
  const bodies = bodiesInReach(items, volumeAround(view, cursor.position, radius));
  return searchSurfaces(bodies, cursor, snap ? Search.snapped : Search.nearest, radius).find((found) =>
    wins(found.draw, found.element),
  );
}

const ranks = { vertex: 0, edge: 1, face: 2 };

/** What a pick takes in place of `under`, which is what is drawn at the cursor, if anything. */
export function nearestInReach(reach: Reach, under?: Found): Found | undefined {
  // The search widens in steps, since the number of things in reach grows with the square of the radius.
  for (let step = 2; ; step *= 4) {
    const radius = Math.min(step, reach.radius);
    const [wire, surface] = [nearestWire(reach, radius, under), nearestSurface(reach, radius, under)];
    const isWireBetter =
      wire &&
      (!surface ||
        ((reach.snap && ranks[wire.element] - ranks[surface.element]) || wire.gap - surface.gap) <=
          gapMargin);
    const found = isWireBetter ? wire : surface;
    if (radius === reach.radius || (found && (!reach.snap || found.element === "vertex"))) return found;
  }
}

/** The nearest place of each body in reach, hidden or not, except for surfaces that are under the cursor. */
export function allInReach({ items, cursor, radius }: Reach): Found[] {
  const volume = volumeAround(cursor.view, cursor.position, radius);
  const bodies = bodiesInReach(items, volume);
  const onWires = bodies
    .filter(isWire)
    .flatMap((wire) => nearestOnWires([wire], "anywhere", { cursor, radius, volume }) ?? []);
  return searchSurfaces(bodies, cursor, Search.allInReach, radius).concat(onWires);
}
