// Why a ray that is tested against an object does not hit it.
import {
  BackSide,
  DoubleSide,
  type InstancedMesh,
  type Intersection,
  Matrix4,
  type Object3D,
  Ray,
  type Vector2,
  Vector3,
} from "three";
import { neverUploaded } from "./doubts.js";
import { asA, type Drawable, hasBoundsTree, isInScene, lineage, materialsOf } from "./graph.js";
import type { Inquiry, Target } from "./inquiry.js";
import { areAlike, assignMatrices, composed, staleMatrices, type Switches } from "./matrices.js";
import { boundsHolders, type Suspect } from "./replay.js";
import { nameOf, pointText, roughly, sentences } from "./words.js";

/** Gives nothing if it cannot be the cause. Its `describe` is given a hit, since only a replay proves it. */
type Miss = (inquiry: Inquiry, target: Target) => Unproven | undefined;

export interface Unproven extends Suspect {
  describe(hit: Intersection): ReturnType<Suspect["describe"]>;
}

const positionOf = (matrix: Matrix4) => new Vector3().setFromMatrixPosition(matrix);

const noResolution: Miss = ({ view }, { drawables }) => {
  const unset = drawables
    .filter((node) => asA("LineSegments2", node))
    .flatMap((node) =>
      materialsOf(node).flatMap((material) => (material as { resolution?: Vector2 }).resolution ?? []),
    );
  // With no picture to go by, only a resolution of zero is surely wrong.
  const wrong = unset.filter(({ x, y }) =>
    view ? Math.abs(y / view.picture.height - 1) > 0.01 : x * y === 0,
  );
  const [first] = wrong;
  if (!first) return undefined;
  const { width, height } = view?.picture ?? { width: 400, height: 400 };
  return {
    mend(assign) {
      for (const resolution of wrong) {
        assign(resolution, "x", width);
        assign(resolution, "y", height);
      }
    },
    describe: ({ object }) => ({
      cause: "no_resolution",
      text: sentences(
        `The material of ${nameOf(object)} has a resolution of ${roughly(first.x)} × ${roughly(first.y)}, from which its raycast takes the line's width.`,
        view && `The picture is ${roughly(width)} × ${roughly(height)}.`,
        first.y === 0 && "A line that has not been rendered has none.",
      ),
      fix: "object.material.resolution.set(canvas.clientWidth, canvas.clientHeight)",
    }),
  };
};

function staleText(node: Object3D, fresh: Matrix4): string {
  const [was, is] = [positionOf(node.matrixWorld), positionOf(fresh)].map(pointText);
  const difference =
    was === is ? "has an old rotation or scale" : `puts it at ${was}, and an update puts it at ${is}`;
  return `The matrixWorld of ${nameOf(node)} is out of date: it ${difference}.`;
}

const staleMatrix =
  (switches: Switches): Miss =>
  (_, { nodes }) => {
    const movers = [...nodes].flatMap((node) => [node, ...(asA("SkinnedMesh", node)?.skeleton?.bones ?? [])]);
    const stale = staleMatrices(movers, switches);
    const isFrozen = (node: Object3D) =>
      node.matrixWorldAutoUpdate === false ||
      (!node.matrixAutoUpdate && !areAlike(composed(node), node.matrix));
    const frozen = switches === "ignored" ? [...stale.keys()].find(isFrozen) : undefined;
    if (stale.size === 0 || (switches === "ignored" && !frozen)) return undefined;
    return {
      mend: (assign) => assignMatrices(stale, assign),
      describe({ object }) {
        const [node, fresh] =
          [...stale].find(([one]) => one === object) ?? ([...stale][0] as [Object3D, Matrix4]);
        const text = staleText(node, fresh);
        if (frozen) {
          const key = frozen.matrixWorldAutoUpdate === false ? "matrixWorldAutoUpdate" : "matrixAutoUpdate";
          return {
            cause: "stale_matrix",
            text: `${text} ${nameOf(frozen)} has ${key} = false, so not even a render updates it.`,
            fix: `${key === "matrixAutoUpdate" ? "object.updateMatrix()" : `object.${key} = true`}; object.updateWorldMatrix(true, true)`,
          };
        }
        return {
          cause: "stale_matrix",
          text: `${text} ${isInScene(node) ? "It was added or moved after the last render, and a raycast updates no matrices." : "It is in no scene, so no render updates it."}`,
          fix: asA("SkinnedMesh", object)
            ? "scene.updateMatrixWorld(true) before the raycast"
            : "object.updateWorldMatrix(true, true) before the raycast",
        };
      },
    };
  };

const staleCamera: Miss = ({ cast: { raycaster } }) => {
  const { camera } = raycaster;
  if (!camera) return undefined;
  const stale = staleMatrices([camera], "obeyed");
  const fresh = stale.get(camera);
  const start = raycaster.ray.origin.clone().applyMatrix4(camera.matrixWorld.clone().invert());
  // A ray that does not start at the camera, or in its plane, was not made from this matrix.
  if (!fresh || ("isPerspectiveCamera" in camera ? start.length() : Math.abs(start.z)) > 1e-6)
    return undefined;
  const move = camera.matrixWorld.clone().invert().premultiply(fresh);
  return {
    mend(assign) {
      assign(raycaster, "ray", raycaster.ray.clone().applyMatrix4(move));
      assignMatrices(new Map([[camera, fresh]]), assign);
    },
    describe: () => ({
      cause: "stale_camera",
      text: `${staleText(camera, fresh)} setFromCamera made the ray from that old matrix.`,
      fix: "camera.updateWorldMatrix(true, false) before raycaster.setFromCamera(pointer, camera)",
    }),
  };
};

/** `matrix` with a very short axis in place of one of no length, or undefined if it has no single such axis. */
function thickened(matrix: Matrix4): Matrix4 | undefined {
  const axes = [0, 1, 2].map((column) => new Vector3().setFromMatrixColumn(matrix, column));
  const [one, other, third] = axes.filter((axis) => axis.lengthSq() > 0);
  if (!one || !other || third) return undefined;
  const place = axes.findIndex((axis) => axis.lengthSq() === 0);
  const length = (place === 1 ? -1e-4 : 1e-4) * one.length();
  axes[place]?.crossVectors(one, other).setLength(length);
  return new Matrix4().makeBasis(...(axes as [Vector3, Vector3, Vector3])).copyPosition(matrix);
}

const zeroScale: Miss = (_, { drawables }) => {
  const flat = drawables.filter((node) => !asA("Sprite", node) && thickened(node.matrixWorld));
  if (flat.length === 0) return undefined;
  return {
    mend: (assign) =>
      assignMatrices(
        new Map(flat.map((node) => [node, thickened(node.matrixWorld) ?? node.matrixWorld])),
        assign,
      ),
    describe({ object }) {
      const node = lineage(object).find(({ scale }) => scale.x * scale.y * scale.z === 0) ?? object;
      const axis = (["x", "y", "z"] as const).find((name) => node.scale[name] === 0) ?? "z";
      return {
        cause: "zero_scale",
        text: `${nameOf(node)} has a scale of 0 along ${axis}. It can be drawn so, but the raycast needs the inverse of its matrix, and there is none.`,
        fix: `object.scale.${axis} = 0.0001`,
      };
    },
  };
};

const staleBounds: Miss = (_, { drawables }) => {
  const holders = new Set(drawables.flatMap(boundsHolders));
  const cached = [...holders].filter((holder) => holder.boundingSphere || holder.boundingBox);
  if (cached.length === 0) return undefined;
  return {
    mend(assign) {
      for (const holder of cached)
        for (const key of ["boundingSphere", "boundingBox"] as const) assign(holder, key, null);
    },
    describe(hit) {
      const node = hit.object as Drawable;
      if (asA("GaussianSplat", node))
        return {
          cause: "stale_bounds",
          text: `The ray meets ${nameOf(node)}, but its cached bounds reject the ray first. three.js computes them once, and they do not follow the splatGeometry. Nor does the picture, which shows the splats as they were when the object was made.`,
          fix: "object.computeBoundingSphere(); after the splats move",
        };
      const local = hit.point.clone().applyMatrix4(node.matrixWorld.clone().invert());
      const own = asA("SkinnedMesh", node) ?? asA("InstancedMesh", node) ?? asA("BatchedMesh", node);
      const isOwnStale = own && (asA("SkinnedMesh", node) || !own.boundingSphere?.containsPoint(local));
      const moved = asA("SkinnedMesh", node) ? "bones" : isOwnStale ? "instances" : "vertices";
      const holder = isOwnStale ? own : node.geometry;
      const path = isOwnStale ? "object" : "object.geometry";
      const buffer = (!own || isOwnStale) && neverUploaded(node);
      return {
        cause: "stale_bounds",
        text: sentences(
          `The ray meets ${nameOf(node)}, but ${isOwnStale ? "its" : "its geometry's"} cached boundingSphere${holder.boundingBox ? " or boundingBox" : ""} rejects the ray first.`,
          `three.js computes bounds once, and they do not follow the ${moved}.`,
          buffer &&
            `${buffer}.needsUpdate has never been set either, so a change after the first render is not drawn.`,
        ),
        fix: sentences(
          buffer && `object.${buffer}.needsUpdate = true;`,
          `${path}.computeBoundingSphere();`,
          holder.boundingBox && `${path}.computeBoundingBox();`,
          own && !isOwnStale && "object.computeBoundingSphere();",
          `after the ${moved} move`,
        ),
      };
    },
  };
};

/** three-mesh-bvh keeps its tree on the geometry, and falls back on three.js's raycast without one. */
const staleTree: Miss = (_, { drawables }) => {
  const geometries = drawables
    .filter(hasBoundsTree)
    .map(({ geometry }) => geometry as { boundsTree?: unknown });
  if (geometries.length === 0) return undefined;
  return {
    mend(assign) {
      for (const geometry of geometries) assign(geometry, "boundsTree", undefined);
    },
    describe: ({ object }) => ({
      cause: "stale_bounds",
      text: `The ray meets ${nameOf(object)}, but the boundsTree that three-mesh-bvh built for its geometry rejects the ray. The tree does not follow edits, bones or morph targets.`,
      fix: "object.geometry.boundsTree.refit() after an edit, or object.geometry.disposeBoundsTree()",
    }),
  };
};

const backFace: Miss = (_, { drawables }) => {
  const culling = drawables
    .filter((node) => asA("Mesh", node))
    .flatMap(materialsOf)
    .filter(({ side }) => side !== DoubleSide);
  if (culling.length === 0) return undefined;
  return {
    mend(assign) {
      for (const material of culling) assign(material, "side", DoubleSide);
    },
    describe({ object, face }) {
      const materials = materialsOf(object);
      const { side } = materials[face?.materialIndex ?? 0] ?? materials[0] ?? {};
      const [met, kept] = side === BackSide ? ["front", "BackSide"] : ["back", "FrontSide"];
      return {
        cause: "back_face",
        text: `The ray meets only the ${met} faces of ${nameOf(object)}, whose material's side is THREE.${kept}. Either the ray starts ${side === BackSide ? "outside or in front of" : "inside or behind"} it, or its triangles are wound the other way.`,
        fix: `object.material${materials.length > 1 ? `[${face?.materialIndex}]` : ""}.side = THREE.DoubleSide`,
      };
    },
  };
};

const outOfRange: Miss = ({ cast: { raycaster } }) => {
  const { near, far } = raycaster;
  if (near === 0 && far === Number.POSITIVE_INFINITY) return undefined;
  return {
    mend(assign) {
      assign(raycaster, "near", 0);
      assign(raycaster, "far", Number.POSITIVE_INFINITY);
    },
    describe({ object, distance }) {
      const isBefore = distance < near;
      return {
        cause: "out_of_range",
        text: `The ray meets ${nameOf(object)} at a distance of ${roughly(distance)}, ${isBefore ? `before raycaster.near, which is ${near}` : `past raycaster.far, which is ${far}`}.`,
        fix: isBefore ? "raycaster.near = 0" : "raycaster.far = Infinity",
      };
    },
  };
};

/** An orthographic camera with a negative `near` draws what is behind it, where its rays do not reach. */
const behindCamera: Miss = ({ cast: { raycaster }, camera }) => {
  const near = camera && "isOrthographicCamera" in camera && "near" in camera ? (camera.near as number) : 0;
  if (!(near < 0)) return undefined;
  return {
    mend: (assign) => assign(raycaster, "ray", new Ray().copy(raycaster.ray).recast(near)),
    describe: ({ object }) => ({
      cause: "out_of_range",
      text: `${nameOf(object)} is behind the ray's origin. The orthographic camera draws it, since camera.near is ${near}, but setFromCamera starts the ray in the camera's own plane.`,
      fix: "raycaster.ray.recast(camera.near) after setFromCamera, or move the camera back and make near 0",
    }),
  };
};

/** Instances that were never placed keep the identity for their matrix. */
function placedCount({ instanceMatrix: { array, count } }: InstancedMesh): number {
  const matrix = new Matrix4();
  let placed = count;
  while (placed > 0 && matrix.fromArray(array, 16 * (placed - 1)).equals(new Matrix4())) --placed;
  return placed;
}

const drawRange: Miss = (_, { drawables }) => {
  // The unused end of a line's buffer holds zeros, which its threshold would let the ray hit.
  const isCut = (node: Drawable) =>
    asA("Mesh", node) &&
    (node.geometry.drawRange.start > 0 || node.geometry.drawRange.count < Number.POSITIVE_INFINITY);
  const isGrouped = (node: Drawable) => Array.isArray(node.material) && materialsOf(node).length > 0;
  const spare = (node: Drawable) => {
    const instanced = asA("InstancedMesh", node);
    return instanced && instanced.count < placedCount(instanced) ? instanced : undefined;
  };
  const partial = drawables.filter(
    (node) => !asA("BatchedMesh", node) && (isCut(node) || isGrouped(node) || spare(node)),
  );
  if (partial.length === 0) return undefined;
  return {
    mend(assign) {
      for (const node of partial) {
        const instanced = spare(node);
        assign(node.geometry, "drawRange", { start: 0, count: Number.POSITIVE_INFINITY });
        if (isGrouped(node)) assign(node, "material", materialsOf(node)[0] as never);
        if (instanced) assign(instanced, "count", placedCount(instanced));
        if (instanced) assign(instanced, "boundingSphere", null);
      }
    },
    describe({ object, instanceId = -1, faceIndex }) {
      const corner = 3 * (faceIndex ?? 0);
      const node = object as Drawable;
      const { start, count } = node.geometry.drawRange;
      const [text, fix] =
        isGrouped(node) &&
        !node.geometry.groups.some((group) => corner >= group.start && corner < group.start + group.count)
          ? [
              "it has an array of materials and no group of its geometry holds that face",
              "object.material = object.material[0]",
            ]
          : instanceId >= (spare(node)?.count ?? Number.POSITIVE_INFINITY)
            ? [
                `that is instance ${instanceId} and its count is ${spare(node)?.count}`,
                `object.count = ${instanceId + 1}`,
              ]
            : [
                `that part is outside its drawRange of ${count} from ${start}`,
                "object.geometry.setDrawRange(0, Infinity)",
              ];
      return {
        cause: "draw_range",
        text: `The ray meets ${nameOf(node)} where it is neither drawn nor tested, since ${text}.`,
        fix: `If it should be drawn: ${fix}`,
      };
    },
  };
};

/** In the order of the causes. */
export const misses: Miss[] = [
  noResolution,
  staleMatrix("obeyed"),
  staleMatrix("ignored"),
  staleCamera,
  zeroScale,
  staleBounds,
  staleTree,
  backFace,
  outOfRange,
  behindCamera,
  drawRange,
];
