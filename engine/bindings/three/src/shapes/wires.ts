// The engine's copy of a geometry as lines or points. Vertex n of the copy is the geometry's element n: the
// vertex that its index names there, if it has one.
import type { BufferGeometry, Line, LineSegments, Points } from "three";
import { Topology } from "../engine.js";
import { Stamp, copyAttribute, hasReadableVertices } from "./attributes.js";
import { cached } from "./cache.js";
import { type Draft, Shape } from "./shape.js";

function fill({ index, attributes: { position } }: BufferGeometry, draft: Draft): void {
  const { count } = index ?? position;
  const positions = draft.positions(count);
  if (!index) copyAttribute(position, 3, { start: 0, count }, positions);
  for (let i = 0; index && i < count; i++) {
    const vertex = index.getX(i);
    positions[3 * i] = position.getX(vertex);
    positions[3 * i + 1] = position.getY(vertex);
    positions[3 * i + 2] = position.getZ(vertex);
  }
}

const copiesAs = (topology: Topology) =>
  cached((geometry: BufferGeometry) => {
    const { index, attributes } = geometry;
    const stamps = [new Stamp(attributes.position), new Stamp(index)];
    const shape = hasReadableVertices(geometry)
      ? Shape.from(topology, (draft) => fill(geometry, draft))
      : undefined;
    return {
      shape,
      free: () => shape?.free(),
      isCurrent: (now: BufferGeometry) =>
        stamps[0].matches(now.attributes.position) && stamps[1].matches(now.index),
    };
  });

const asPoints = /* @__PURE__ */ copiesAs(Topology.points);
const asSegments = /* @__PURE__ */ copiesAs(Topology.segments);
const asStrip = /* @__PURE__ */ copiesAs(Topology.lineStrip);

/** All its points or segments, at rest, without the one that closes a loop. There is no shape for bad data. */
export function wiresOf(object: Line | Points): Shape | undefined {
  if ((object as Points).isPoints) return asPoints(object.geometry).shape;
  return ((object as LineSegments).isLineSegments ? asSegments : asStrip)(object.geometry).shape;
}
