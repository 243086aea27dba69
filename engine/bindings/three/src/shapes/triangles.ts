// The engine's copy of a geometry's triangles, with its skin and morph targets.
import type { BufferGeometry, Mesh } from "three";
import { Topology } from "../engine.js";
import { type Attribute, Stamp, copyAttribute, isReadable } from "./attributes.js";
import { cached } from "./cache.js";
import { type Searchable, inPlace } from "./in_place.js";
import { type Draft, Shape, isDeformed } from "./shape.js";

const noTargets: Attribute[] = [];
const targetsOf = (geometry: BufferGeometry): Attribute[] => geometry.morphAttributes.position ?? noTargets;

function writeOffsets(
  target: Attribute,
  base: Attribute | undefined,
  count: number,
  offsets: Float32Array,
): void {
  copyAttribute(target, 3, { start: 0, count }, offsets);
  for (let i = 0; base && i < count; i++) {
    offsets[3 * i] -= base.getX(i);
    offsets[3 * i + 1] -= base.getY(i);
    offsets[3 * i + 2] -= base.getZ(i);
  }
}

function fill(geometry: BufferGeometry, draft: Draft): void {
  const { index, attributes } = geometry;
  const { position, skinIndex, skinWeight } = attributes;
  const vertices = { start: 0, count: position.count };
  copyAttribute(position, 3, vertices, draft.positions(position.count));
  if (index) copyAttribute(index, 1, { start: 0, count: index.count }, draft.indices(index.count));
  if (skinIndex && skinWeight) {
    copyAttribute(skinIndex, 4, vertices, draft.joints());
    copyAttribute(skinWeight, 4, vertices, draft.weights());
  }
  const base = geometry.morphTargetsRelative ? undefined : position;
  for (const target of targetsOf(geometry)) writeOffsets(target, base, position.count, draft.morphTarget());
}

const copyOf = /* @__PURE__ */ cached((geometry: BufferGeometry) => {
  const { position, skinIndex, skinWeight } = geometry.attributes;
  const sources = [position, geometry.index, skinIndex, skinWeight];
  const stamps = sources.map((source) => new Stamp(source));
  const targets = targetsOf(geometry).map((target) => new Stamp(target));
  const relative = geometry.morphTargetsRelative;
  const readable = position && [...sources, ...targetsOf(geometry)].every((one) => !one || isReadable(one));
  return {
    shape: undefined as Shape | undefined,
    /** Whether the shape has still to be made. */
    isPending: Boolean(readable),
    queriesInPlace: 0,
    free(): void {
      this.shape?.free();
    },
    isCurrent(now: BufferGeometry): boolean {
      const targetsNow = targetsOf(now);
      for (let i = 0; i < targets.length; i++) if (!targets[i].matches(targetsNow[i])) return false;
      return (
        targetsNow.length === targets.length &&
        now.morphTargetsRelative === relative &&
        stamps[0].matches(now.attributes.position) &&
        stamps[1].matches(now.index) &&
        stamps[2].matches(now.attributes.skinIndex) &&
        stamps[3].matches(now.attributes.skinWeight)
      );
    },
  };
});

/** All its triangles, whatever its draw range and groups. There is no shape for bad data. */
export function trianglesOf(geometry: BufferGeometry): Shape | undefined {
  const copy = copyOf(geometry);
  if (copy.isPending) {
    copy.shape = Shape.from(Topology.triangles, (draft) => fill(geometry, draft));
    copy.isPending = false;
  }
  return copy.shape;
}

/** The mesh's triangles as it now stands, ready for one ray. There are none if the engine cannot take them. */
export function trianglesForRay(mesh: Mesh): Searchable | undefined {
  const { geometry } = mesh;
  const copy = copyOf(geometry);
  const scan = copy.isPending && !isDeformed(mesh) && inPlace(geometry, copy.queriesInPlace++);
  if (scan) return scan;
  const shape = copy.shape ?? trianglesOf(geometry);
  return shape?.pose(mesh) ? shape : undefined;
}
