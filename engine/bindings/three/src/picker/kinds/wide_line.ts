// A `Line2`, `LineSegments2` or `Wireframe` of three.js's addons: a mesh that draws one instance for each segment.
import {
  type InstancedBufferGeometry,
  type Intersection,
  MathUtils,
  type Mesh,
  type Object3D,
  Vector3,
} from "three";
import { Topology } from "../../engine.js";
import { Stamp, isReadable } from "../../shapes/attributes.js";
import { boundsOf } from "../../shapes/bounds.js";
import { cached } from "../../shapes/cache.js";
import { Shape } from "../../shapes/shape.js";
import type { Cursor, Kind, Touch } from "../bodies.js";
import { touchSegment } from "../strokes.js";
import { unitAt } from "../view.js";
import { type Volume, allPrimitives, meets, primitivesIn, widened } from "../volume.js";

interface LineMaterial {
  readonly linewidth: number;
  readonly worldUnits: boolean;
  readonly dashed: boolean;
  readonly dashScale: number;
  readonly dashOffset: number;
  readonly dashSize: number;
  readonly gapSize: number;
}

export const isWideLine = (object: Object3D): boolean =>
  ((object as Mesh).geometry as { isLineSegmentsGeometry?: true }).isLineSegmentsGeometry === true;

const segmentsOf = /* @__PURE__ */ cached((geometry: InstancedBufferGeometry) => {
  const { instanceStart, instanceEnd } = geometry.attributes;
  const stamps = [new Stamp(instanceStart), new Stamp(instanceEnd)];
  const shape = Shape.from(Topology.segments, (draft) => {
    const [positions, end] = [draft.positions(2 * instanceStart.count), new Vector3()];
    for (let n = 0; n < instanceStart.count; n++) {
      end.fromBufferAttribute(instanceStart, n).toArray(positions, 6 * n);
      end.fromBufferAttribute(instanceEnd, n).toArray(positions, 6 * n + 3);
    }
  });
  return {
    shape,
    free: () => shape?.free(),
    isCurrent: ({ attributes }: InstancedBufferGeometry) =>
      stamps[0].matches(attributes.instanceStart) && stamps[1].matches(attributes.instanceEnd),
  };
});

function volumeFor(volume: Volume, { linewidth = 1, worldUnits }: LineMaterial): Volume {
  const { pixel, picture } = volume.view;
  const half = linewidth / 2;
  return widened(
    volume,
    worldUnits ? { pixels: 0, world: half } : { pixels: half * pixel * picture.pixelRatio, world: 0 },
  );
}

/** In world units, a segment is a capsule. */
function touchCapsule(a: Vector3, b: Vector3, { view, ray }: Cursor, radius: number): Touch {
  const onLine = new Vector3();
  const distance = Math.sqrt(Math.max(0, ray.distanceSqToSegment(a, b, undefined, onLine)));
  return {
    gap: (distance - radius) / unitAt(view, onLine),
    along: Math.min(1, onLine.distanceTo(a) / b.distanceTo(a)) || 0,
  };
}

export const wideLine: Kind = {
  isWire: true,
  isNear({ geometry, material, matrixWorld }: Mesh, volume) {
    const [a, b] = [boundsOf(geometry.attributes.instanceStart), boundsOf(geometry.attributes.instanceEnd)];
    const both = a &&
      b && {
        ...a,
        halfX: Math.max(a.halfX, Math.abs(a.x - b.x) + b.halfX),
        halfY: Math.max(a.halfY, Math.abs(a.y - b.y) + b.halfY),
        halfZ: Math.max(a.halfZ, Math.abs(a.z - b.z) + b.halfZ),
      };
    return meets(volumeFor(volume, material as unknown as LineMaterial), both, matrixWorld);
  },
  bodies(item) {
    const { geometry, matrixWorld: matrix } = item.object as Mesh<InstancedBufferGeometry>;
    const { instanceStart, instanceEnd, instanceDistanceStart, instanceDistanceEnd } = geometry.attributes;
    if (!isReadable(instanceStart) || !isReadable(instanceEnd)) return [];
    const count = Math.min(geometry.instanceCount, instanceStart.count);
    const material = item.draws[0].material as unknown as LineMaterial;
    const half = material.linewidth / 2;
    return [
      {
        form: "segments",
        item,
        matrix,
        draws: [item.draws[0]],
        corners: () => [],
        numberOf: (segment) => segment,
        primitives(volume) {
          const shape = volume && segmentsOf(geometry).shape;
          if (!shape?.rest()) return allPrimitives(count);
          return primitivesIn(volumeFor(volume as Volume, material), shape, matrix).filter((n) => n < count);
        },
        ends(segment, start, end) {
          start.fromBufferAttribute(instanceStart, segment);
          end.fromBufferAttribute(instanceEnd, segment);
        },
        touch: (a, b, cursor) =>
          material.worldUnits ? touchCapsule(a, b, cursor, half) : touchSegment(a, b, cursor, () => half),
        isBetweenDashes(segment, { along }) {
          if (!material.dashed) return false;
          // A dashed line has no round caps.
          if (along === 0 || along === 1) return true;
          const [from, to] = [instanceDistanceStart, instanceDistanceEnd].map((one) =>
            isReadable(one) ? one.getX(segment) : 0,
          );
          const distance = material.dashScale * MathUtils.lerp(from, to, along) + material.dashOffset;
          return (
            MathUtils.euclideanModulo(distance, material.dashSize + material.gapSize) > material.dashSize
          );
        },
        fields({ point, primitive }, ray) {
          const onRay = ray.at(point.clone().sub(ray.origin).dot(ray.direction), new Vector3());
          const fields = {
            point: onRay,
            pointOnLine: point,
            face: null,
            faceIndex: primitive,
            uv: null,
            uv1: null,
          };
          return fields as unknown as Partial<Intersection>;
        },
      },
    ];
  },
};
