// Selection by a rectangle or a lasso.
import { Box2, type Object3D, type Vector2, Vector3 } from "three";
import { Topology } from "../engine.js";
import { Shape } from "../shapes/shape.js";

import { type Body, type Wire, isSurface } from "./bodies.js";
import { type Filter, itemsIn } from "./graph.js";
import { hasOwnShape, originOf } from "./kinds/custom.js";
import { finishSplatTrees } from "./kinds/splats.js";
import { cursorAt } from "./pixel.js";
import { bodiesInReach } from "./reach.js";
import { rolesAmong } from "./roles.js";
import { shade, shadeAll } from "./shading.js";
import { type SelectMode, Stage, isEven, sectionsOf } from "./stage.js";
import { foundOn, trim } from "./strokes.js";
import type { View } from "./view.js";
import { type Volume, volumeOf } from "./volume.js";

/** An object, or one instance of it, that a selection takes. */
export interface Selected {
  object: Object3D;
  /** Of an `InstancedMesh`. */
  instanceId?: number;
  /** Of a `BatchedMesh`. */
  batchId?: number;
  /** With `primitives`, in rising order: each as the `faceIndex` or the `index` of an `Intersection` names it. */
  indices?: number[];
}

/** The engine's shape of the centres or centre lines that are drawn, and the primitive that each of them is. */
function traceWire(
  view: View,
  wire: Wire,
  volume?: Volume,
): { shape: Shape | undefined; primitives: Uint32Array } {
  const [draw] = wire.draws;
  const { union } = draw.clipping;
  const toLocal = wire.matrix.clone().invert();
  const planes = union.map((plane) => plane.clone().applyMatrix4(toLocal));
  const isWhole = isEven(draw, union);
  const isDrawn = (primitive: number) =>
    isWhole || [0, 0.5, 1].some((along) => !shade(foundOn(view, wire, primitive, { along, gap: 0 }), union));
  const all = wire.primitives(volume);
  const size = wire.form === "points" ? 3 : 6;
  const positions = new Float32Array(size * all.length);
  const [start, end] = [new Vector3(), new Vector3()];
  let count = 0;
  const primitives = all.filter((primitive) => {
    wire.ends(primitive, start, end);
    if (!Number.isFinite(start.dot(end)) || !trim(start, end, planes) || !isDrawn(primitive)) return false;
    start.toArray(positions, size * count);
    end.toArray(positions, size * ++count - 3);
    return true;
  });
  const topology = wire.form === "points" ? Topology.points : Topology.segments;
  const fill = positions.subarray(0, size * count);
  const shape =
    count > 0 ? Shape.from(topology, (draft) => draft.positions(fill.length / 3).set(fill)) : undefined;
  return { shape, primitives };
}

/** The bodies that match, each with the numbers of its primitives. */
function selectBodies(
  bodies: readonly Body[],
  volume: Volume,
  outline: readonly Vector2[],
  mode: SelectMode,
) {
  const { view } = volume;
  const roleOf = mode.visible ? rolesAmong(view, bodies) : () => 0;
  const traced = new Map<Body, Uint32Array>();
  // To select through a mesh is to take the triangles on its far side too.
  const cullsFaces = mode.visible || !mode.primitives;
  const matches = new Stage(view, sectionsOf(bodies), cullsFaces).use((stage) => {
    for (const body of bodies) {
      const role = roleOf(body);
      if (role === undefined) continue;
      if (isSurface(body)) {
        stage.add(body, body.shape(), role);
        continue;
      }
      const { shape, primitives } = traceWire(
        view,
        body,
        mode.inside && !mode.primitives ? undefined : volume,
      );
      traced.set(body, primitives);
      stage.add(body, shape, role);
      shape?.free();
    }
    return stage.select(outline, mode);
  });
  const numbersOf = (body: Body, places: Float64Array) => {
    const primitives = traced.get(body);
    return Array.from(places, (place) => body.numberOf(primitives ? primitives[place] : place));
  };
  return [...matches].map(([body, places]) => [body, numbersOf(body, places)] as const);
}

/** Where nothing hides anything, the engine needs only this many bodies at a time, which keeps its scene small. */
const bodiesPerStage = 16;

export function select(
  root: Object3D,
  view: View,
  outline: readonly Vector2[],
  mode: SelectMode,
  filter?: Filter,
): Selected[] {
  const volume = volumeOf(view, new Box2().setFromPoints([...outline]));
  const items = itemsIn(root, volume, cursorAt(view, outline[0]), filter);
  const isSeen = (body: Body) => body.draws.some((draw) => !shadeAll(draw));
  const origins = items.filter((item) => item.isAsked && !hasOwnShape(item)).map(originOf);
  const bodies = bodiesInReach(items, volume)
    .concat(origins)
    .filter((body) => mode.visible || isSeen(body));

  if (mode.visible) finishSplatTrees(bodies);
  const matches = new Map<Body, number[]>();
  const step = mode.visible ? bodies.length : bodiesPerStage;
  for (let first = 0; first < bodies.length; first += step)
    for (const [body, numbers] of selectBodies(bodies.slice(first, first + step), volume, outline, mode))
      matches.set(body, numbers);

  // An object or an instance may have several bodies, which follow each other.
  const selection: Selected[] = [];
  const seen = bodies.filter(isSeen);
  for (let first = 0, end = 0; first < seen.length; first = end) {
    const { item, instance } = seen[first];
    while (seen[end]?.item === item && seen[end].instance === instance) end++;
    const own = seen.slice(first, end).map((body) => matches.get(body));
    if (mode.inside && !mode.primitives ? !own.every(Boolean) : !own.some(Boolean)) continue;
    const indices = mode.primitives
      ? [...new Set(own.flatMap((numbers) => numbers ?? []))].sort((a, b) => a - b)
      : undefined;
    selection.push({ object: item.object, ...instance, ...(indices && { indices }) });
  }
  return selection;
}
