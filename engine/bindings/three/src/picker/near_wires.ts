// The places of lines and points that are drawn nearest to the cursor.
import { Vector3 } from "three";
import type { Cursor, Found, Touch, Wire } from "./bodies.js";
import type { Draw } from "./draws.js";
import { shade, shadeAll } from "./shading.js";
import type { Sight } from "./sight.js";
import { foundOn, touchOf, trim, worldEnds } from "./strokes.js";
import { depthOf, project } from "./view.js";
import type { Volume } from "./volume.js";

export interface WireSearch {
  readonly cursor: Cursor;
  readonly radius: number;
  /** It holds all that is within the radius. */
  readonly volume: Volume;
  /** With none, hidden places count too. */
  readonly sight?: Sight;
  readonly admits?: (draw: Draw, point: Vector3) => boolean;
}

/** The nearest place of each primitive, or only points and the ends of segments. */
export type Places = "anywhere" | "vertices";

interface Candidate extends Touch {
  readonly wire: Wire;
  readonly primitive: number;
  readonly point: Vector3;
  readonly depth: number;
}

function addCandidates(wire: Wire, places: Places, search: WireSearch, candidates: Candidate[]): void {
  const { cursor, radius, volume, admits } = search;
  const { view } = cursor;
  const [draw] = wire.draws;
  const planes = [...view.depthPlanes, ...draw.clipping.union];
  const offer = (primitive: number, touch: Touch | undefined) => {
    if (!touch || !(touch.gap <= radius)) return;
    const point = new Vector3().lerpVectors(...worldEnds(wire, primitive), touch.along);
    if (admits && !admits(draw, point)) return;
    const gap = Math.max(0, touch.gap);
    candidates.push({ wire, primitive, point, depth: depthOf(view, point), gap, along: touch.along });
  };
  const offerEnd = (primitive: number, along: number) => {
    const end = worldEnds(wire, primitive)[along];
    if (trim(end, end, planes))
      offer(primitive, { along, gap: project(view, end).distanceTo(cursor.position) });
  };
  for (const primitive of wire.primitives(volume)) {
    if (places === "anywhere" || wire.form === "points")
      offer(primitive, touchOf(wire, primitive, cursor, planes));
    else for (const along of [0, 1]) offerEnd(primitive, along);
  }
}

/** Of places that are equally near, it takes the front one. Gaps between dashes count as line. */
export function nearestOnWires(
  wires: readonly Wire[],
  places: Places,
  search: WireSearch,
): Found | undefined {
  const { cursor, sight } = search;
  const candidates: Candidate[] = [];
  for (const wire of wires) if (!shadeAll(wire.draws[0])) addCandidates(wire, places, search, candidates);
  for (const candidate of candidates.sort((a, b) => a.gap - b.gap || a.depth - b.depth)) {
    const { wire, primitive, point, gap, along } = candidate;
    // Its drawn edge is this far toward its centre.
    const position = project(cursor.view, point)
      .sub(cursor.position)
      .clampLength(0, gap)
      .add(cursor.position);
    if (sight?.isKnownHidden(wire.draws[0], point, position)) continue;
    const found = foundOn(cursor.view, wire, primitive, candidate);
    if (shade(found, found.draw.clipping.union) || sight?.shows(found, position) === false) continue;
    return places === "vertices"
      ? { ...found, element: "vertex", vertex: found.corners[along], edge: undefined }
      : found;
  }
  return undefined;
}
