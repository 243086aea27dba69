// Why the raycast throws, or gives NaN: `throws` and `nan_hit`.
import type { Object3D } from "three";
import { asA, type Drawable } from "./graph.js";
import type { Inquiry } from "./inquiry.js";
import { type Finding, hitsOf, rawHitsOf, type Suspect } from "./replay.js";
import { nameOf } from "./words.js";

/** The message of what `work` throws, if it does. */
function errorOf(work: () => unknown): string | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    return String((error as Error)?.message ?? error);
  }
}

const needsCamera = (node: Object3D) => asA("Sprite", node) || asA("LineSegments2", node);

function kindOf(value: unknown): string {
  if (Array.isArray(value)) return "an array";
  if (asA("Object3D", (value as { scene?: unknown })?.scene))
    return "a loader's result, whose object is its .scene";
  return value && typeof value === "object" ? `of the class ${value.constructor?.name}` : String(value);
}

function badList({ cast, listed }: Inquiry): Suspect | undefined {
  const entries: unknown[] = cast.objects
    ? Array.from({ length: cast.objects.length }, (_, at) => cast.objects[at])
    : [];
  const place = entries.findIndex((entry) => !asA("Object3D", entry));
  if (cast.objects && place < 0) return undefined;
  const what = cast.objects ? `objects[${place}] is ${kindOf(entries[place])}` : `objects is ${cast.objects}`;
  const error = errorOf(() => rawHitsOf(cast));
  if (error === undefined) return undefined;
  return {
    mend: (assign) => assign(cast, "objects", listed),
    describe: () => ({
      cause: "throws",
      text: `The raycast throws "${error}", because ${what}. It takes a flat array of Object3Ds.`,
      fix: "objects.push(object) for each Object3D, such as gltf.scene, once it has loaded",
    }),
  };
}

function culpritsOf({ cast }: Inquiry): Map<Object3D, string> {
  const culprits = new Map<Object3D, string>();
  const nodes = new Set(cast.objects);
  for (const node of nodes) {
    const error = node.layers.test(cast.raycaster.layers)
      ? errorOf(() => node.raycast(cast.raycaster, []))
      : undefined;
    if (error !== undefined) culprits.set(node, error);
    if (cast.recursive === true) for (const child of node.children) nodes.add(child);
  }
  return culprits;
}

function describeCulprit({ cast }: Inquiry, node: Object3D, error: string): Finding {
  const text = `The raycast throws "${error}" at ${nameOf(node)}, so it returns nothing.`;
  const { material, geometry } = node as Drawable;
  const group =
    Array.isArray(material) && geometry.groups.find(({ materialIndex = 0 }) => !material[materialIndex]);
  if (needsCamera(node) && !cast.raycaster.camera)
    return {
      cause: "throws",
      text: `${text} It needs raycaster.camera, which setFromCamera sets and raycaster.set does not.`,
      fix: "raycaster.camera = camera",
    };
  if (group)
    return {
      cause: "throws",
      text: `${text} A group of its geometry uses material ${group.materialIndex}, which its array of materials lacks.`,
      fix: `object.material[${group.materialIndex}] = new THREE.MeshBasicMaterial({ visible: false })`,
    };
  return { cause: "throws", text, fix: "Mend that object, or leave it out: object.raycast = () => {}" };
}

function badObject(inquiry: Inquiry): Suspect | undefined {
  const { cast, camera } = inquiry;
  const error = errorOf(() => rawHitsOf(cast));
  if (error === undefined) return undefined;
  const [first] = culpritsOf(inquiry);
  return {
    mend: (assign) => camera && !cast.raycaster.camera && assign(cast.raycaster, "camera", camera),
    describe: () =>
      first
        ? describeCulprit(inquiry, ...first)
        : { cause: "throws", text: `The raycast throws "${error}".` },
  };
}

export const stillThrows = ({ cast }: Inquiry): boolean => errorOf(() => rawHitsOf(cast)) !== undefined;

/** Every comparison with NaN is false, so such hits pass every test and spoil the sorting. */
function nanHit(inquiry: Inquiry): Suspect | undefined {
  const hits = stillThrows(inquiry) ? [] : rawHitsOf(inquiry.cast);
  const { object } = hits.find(({ distance }) => Number.isNaN(distance)) ?? {};
  if (!object || hits[0]?.distance === hitsOf(inquiry.cast)[0]?.distance) return undefined;
  const place = object.matrixWorld.elements.every(Number.isFinite)
    ? "Its vertices, instances or bones hold NaN, or a scale of 0."
    : "Its matrixWorld holds NaN, as from an undefined position, rotation or scale.";
  return {
    mend() {},
    describe: () => ({
      cause: "nan_hit",
      text: `${nameOf(object)} gives hits at a distance of NaN, which put the hits out of order. ${place}`,
      fix: "hits.filter((hit) => !Number.isNaN(hit.distance)).sort((a, b) => a.distance - b.distance); or, better, mend those numbers",
    }),
  };
}

/** Each is asked with the earlier ones mended. */
export const spoilers = [badList, badObject, nanHit];
