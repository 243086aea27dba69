// The geometries that a `BatchedMesh` keeps in its one buffer, each as a shape of its own.
import type { BatchedMesh, BufferGeometry, DataTexture } from "three";
import { Topology } from "../engine.js";
import { Stamp, copyAttribute, hasReadableVertices } from "./attributes.js";
import { type Bounds, measure } from "./bounds.js";
import { cached } from "./cache.js";
import { type Draft, Shape } from "./shape.js";

/** `start` and `count` are of the batch's index, or of its vertices if it has none. */
export interface GeometryInfo {
  readonly vertexStart: number;
  readonly vertexCount: number;
  readonly start: number;
  readonly count: number;
}

/** A batch has no public way to list its instances, nor to tell that they have moved. */
export type Batch = BatchedMesh & {
  readonly _instanceInfo: { active: boolean; visible: boolean; geometryIndex: number }[];
  readonly _geometryInfo: GeometryInfo[];
  readonly _matricesTexture: DataTexture;
};

/** Whether its private fields are still those of `Batch`, and its buffers can be read. */
export function isKnownBatch(mesh: BatchedMesh): mesh is Batch {
  const { _instanceInfo, _geometryInfo, _matricesTexture, geometry } = mesh as Batch;
  return (
    Array.isArray(_instanceInfo) &&
    Array.isArray(_geometryInfo) &&
    Boolean(_matricesTexture) &&
    hasReadableVertices(geometry)
  );
}

function fill({ index, attributes }: BufferGeometry, info: GeometryInfo, draft: Draft): void {
  const { vertexStart: start, vertexCount: count } = info;
  copyAttribute(attributes.position, 3, { start, count }, draft.positions(count));
  if (!index) return;
  const indices = draft.indices(info.count);
  for (let i = 0; i < indices.length; i++) indices[i] = index.getX(info.start + i) - start;
}

/** One geometry of a batch. Its shape numbers triangles and vertices from its own first. */
export class BatchPart {
  readonly info: GeometryInfo;
  readonly bounds: Bounds;
  private made?: { shape: Shape | undefined };

  constructor(
    private readonly geometry: BufferGeometry,
    info: GeometryInfo,
  ) {
    this.info = { ...info };
    this.bounds = measure(geometry.attributes.position, { start: info.vertexStart, count: info.vertexCount });
  }

  get shape(): Shape | undefined {
    this.made ??= { shape: Shape.from(Topology.triangles, (draft) => fill(this.geometry, this.info, draft)) };
    return this.made.shape;
  }

  free(): void {
    this.made?.shape?.free();
  }
}

/** The parts that have been asked for, by geometry id. Whatever changes a part also updates the positions. */
export const partsOf = /* @__PURE__ */ cached((geometry: BufferGeometry) => {
  const stamps = [new Stamp(geometry.attributes.position), new Stamp(geometry.index)];
  const parts = new Map<number, BatchPart>();
  return {
    isCurrent: (now: BufferGeometry) =>
      stamps[0].matches(now.attributes.position) && stamps[1].matches(now.index),
    free() {
      for (const part of parts.values()) part.free();
    },
    /** The geometry that an instance of the batch draws. */
    drawnBy(batch: Batch, instance: number): BatchPart {
      const id = batch._instanceInfo[instance].geometryIndex;
      const part = parts.get(id) ?? new BatchPart(geometry, batch._geometryInfo[id]);
      parts.set(id, part);
      return part;
    },
  };
});
