// What is drawn within a radius of the cursor.
import { Vector3 } from "three";
import {
  type Body,
  type Cursor,
  type Found,
  type Item,
  type Touch,
  type Wire,
  isSurface,
  isWire,
} from "./bodies.js";
import { hasOwnShape, optsOut } from "./kinds/custom.js";
import { ignoresDepth, topOf, writesDepth } from "./order.js";
import { bodiesIn, cursorAt, fragmentsAt } from "./pixel.js";
import { rolesAmong } from "./roles.js";
import { shade, shadeAll } from "./shading.js";
import { Search, Stage, sectionsOf } from "./stage.js";
import { foundOn, touchOf, trim, worldEnds } from "./strokes.js";
import { depthOf, project, unitAt } from "./view.js";
import { type Volume, volumeAround } from "./volume.js";

export interface Reach {
  readonly items: readonly Item[];
  readonly cursor: Cursor;
  readonly radius: number;
  readonly snap: boolean;
}

/** An object with a custom `raycast` is reached by its geometry, if that is what it draws. */
export function bodiesInReach(items: readonly Item[], volume: Volume, cursor: Cursor): Body[] {
  const isReached = (item: Item) =>
    !item.isAsked || (hasOwnShape(item) && item.kind?.isNear(item.object, volume) && !optsOut(item, cursor));
  return bodiesIn(items.filter(isReached), volume);
}

function searchSurfaces(
  bodies: readonly Body[],
  { view, position }: Cursor,
  search: Search,
  radius: number,
): Found[] {
  const surfaces = bodies.filter(isSurface);
  if (surfaces.length === 0) return [];
  const roleOf = rolesAmong(view, surfaces);
  return new Stage(view, sectionsOf(surfaces)).use((stage) => {
    for (const surface of surfaces) {
      const role = roleOf(surface);
      if (role !== undefined) stage.add(surface, surface.shape(), role);
    }
    // On a silhouette either side may be named, and the engine has already tested the rest.
    return stage
      .pick(search, position, radius)
      .filter((found) => !shadeAll(found.draw))
      .map((found) => ({ ...found, side: undefined }));
  });
}

interface Candidate extends Touch {
  readonly wire: Wire;
  readonly primitive: number;
  readonly depth: number;
}

/** The nearest place of each primitive, or else its ends, by their gaps and then from front to back. */
function candidatesOn(
  wires: readonly Wire[],
  volume: Volume,
  { cursor, radius }: Reach,
  place: "nearest" | "ends",
) {
  const { view } = cursor;
  const candidates: Candidate[] = [];
  const point = new Vector3();
  for (const wire of wires) {
    const planes = [...view.depthPlanes, ...wire.draws[0].clipping.union];
    const offer = (primitive: number, touch: Touch | undefined) => {
      if (!touch || !(touch.gap <= radius)) return;
      const depth = depthOf(view, point.lerpVectors(...worldEnds(wire, primitive), touch.along));
      candidates.push({ wire, primitive, depth, gap: Math.max(0, touch.gap), along: touch.along });
    };
    for (const primitive of shadeAll(wire.draws[0]) ? [] : wire.primitives(volume)) {
      if (place === "nearest" || wire.form === "points")
        offer(primitive, touchOf(wire, primitive, cursor, planes));
      else
        for (const along of [0, 1]) {
          const end = worldEnds(wire, primitive)[along];
          if (trim(end, end, planes))
            offer(primitive, { along, gap: project(view, end).distanceTo(cursor.position) });
        }
    }
  }
  return candidates.sort((a, b) => a.gap - b.gap || a.depth - b.depth);
}

function* fragmentsOn(candidates: readonly Candidate[], { view }: Cursor): Generator<Found> {
  for (const candidate of candidates) {
    const found = foundOn(view, candidate.wire, candidate.primitive, candidate);
    if (!shade(found, found.draw.clipping.union)) yield found;
  }
}

/** How far a point is behind a surface's plane, in client pixels. */
function depthBehind({ view, ray }: Cursor, surface: Found, point: Vector3): number {
  const normal = surface.normal ?? ray.direction;
  const behind = (normal.dot(point) - normal.dot(surface.point)) * Math.sign(normal.dot(ray.direction));
  return behind / unitAt(view, surface.point);
}

/** Whether a fragment would be seen if it were in the other's pixel, and just before or just behind it. */
function wouldCover({ view }: Cursor, found: Found, other: Found, place: "before" | "behind"): boolean {
  const moved = {
    ...found,
    depth: other.depth + (place === "before" ? -1 : 1) * (1 + Math.abs(other.depth)),
  };
  return topOf(view, [other, moved]) === moved;
}

/** A line or point that is less than this many pixels behind a surface lies on it. */
const levelMargin = 0.5;

/** Returns a test of whether no surface hides a point of a wire. */
function sightAmong(items: readonly Item[], { view }: Cursor): (found: Found) => boolean {
  // A dense cloud behind a wall would otherwise cost a search for each of its points.
  const hiders = new Map<number, { cursor: Cursor; hider: Found }>();
  return (found) => {
    const position = project(view, found.point);
    const pixel = Math.floor(position.y) * Math.ceil(view.picture.width) + Math.floor(position.x);
    const known = hiders.get(pixel);
    if (known && depthBehind(known.cursor, known.hider, found.point) > levelMargin)
      if (!wouldCover(known.cursor, found, known.hider, "behind")) return false;
    const cursor = cursorAt(view, position);
    const apart = fragmentsAt(items, cursor)
      .filter((other) => other.draw.object !== found.draw.object || other.normal !== undefined)
      .filter(
        (other) =>
          ignoresDepth(other.draw.material) ||
          Math.abs(depthBehind(cursor, other, found.point)) > levelMargin,
      );
    const top = topOf(view, [...apart, found]);
    if (top && top !== found) hiders.set(pixel, { cursor, hider: top });
    return top === found;
  };
}

const ranks = { vertex: 0, edge: 1, face: 2 };

function nearestWithin(reach: Reach, under: Found | undefined, fullRadius: number): Found | undefined {
  const { items, cursor, radius, snap } = reach;
  const volume = volumeAround(cursor.view, cursor.position, radius);
  // Beside a surface that is under the cursor, another wins only if it is drawn over it at any depth.
  const mayWin = ({ draws, object }: Item) =>
    snap ||
    !under ||
    !writesDepth(under.draw.material) ||
    !("isMesh" in object) ||
    "isInstancedBufferGeometry" in (object as unknown as { geometry: object }).geometry ||
    draws.some(({ material }) => ignoresDepth(material) || (material as { wireframe?: boolean }).wireframe);
  const bodies = bodiesInReach(items.filter(mayWin), volume, cursor);

  const isInSight = sightAmong(items, cursor);
  const beatsUnder = (found: Found) =>
    !under ||
    wouldCover(
      cursor,
      found,
      under,
      snap || depthBehind(cursor, under, found.point) <= fullRadius ? "before" : "behind",
    );
  const onWires = (place: "nearest" | "ends") => {
    for (const found of fragmentsOn(candidatesOn(bodies.filter(isWire), volume, reach, place), cursor))
      if (beatsUnder(found) && isInSight(found)) return found;
    return undefined;
  };
  const end = snap ? onWires("ends") : undefined;
  const onWire: Found | undefined = end
    ? { ...end, element: "vertex", edge: undefined, vertex: end.corners[end.weights.indexOf(1)] }
    : onWires("nearest");

  const onSurface = searchSurfaces(bodies, cursor, snap ? Search.snapped : Search.nearest, radius).find(
    (found) =>
      found.element === "face"
        ? found.gap > 1e-6 && (!under || wouldCover(cursor, found, under, "behind"))
        : beatsUnder(found),
  );
  if (!onWire || !onSurface) return onWire ?? onSurface;
  const byRank = snap ? ranks[onWire.element] - ranks[onSurface.element] : 0;
  return (byRank || onWire.gap - onSurface.gap - 1e-6) <= 0 ? onWire : onSurface;
}

/** What a pick takes in place of `under`, which is what is drawn at the cursor, if anything. */
export function nearestInReach(reach: Reach, under?: Found): Found | undefined {
  // The search widens in steps, since the number of things in reach grows with the square of the radius.
  for (let step = 2; ; step *= 4) {
    const radius = Math.min(step, reach.radius);
    const found = nearestWithin({ ...reach, radius }, under, reach.radius);
    const isFinal = found && (reach.snap ? found.element === "vertex" : true);
    if (isFinal || radius === reach.radius) return found;
  }
}

/** The nearest place of each body in reach, hidden or not. */
export function allInReach(reach: Reach): Found[] {
  const { items, cursor, radius } = reach;
  const volume = volumeAround(cursor.view, cursor.position, radius);
  const bodies = bodiesInReach(items, volume, cursor);
  const onWires = bodies.filter(isWire).flatMap((wire) => {
    const [nearest] = fragmentsOn(candidatesOn([wire], volume, reach, "nearest"), cursor);
    return nearest ?? [];
  });
  return searchSurfaces(bodies, cursor, Search.allInReach, radius)
    .filter((found) => found.gap > 1e-6)
    .concat(onWires);
}
