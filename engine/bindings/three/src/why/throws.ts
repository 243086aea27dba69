// Why the raycast throws.
import type { Object3D } from "three";
import { asA, type Drawable } from "./graph.js";
import type { Inquiry } from "./inquiry.js";
import { type Finding, hitsOf, mended, type Suspect } from "./replay.js";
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
  const error = errorOf(() => hitsOf(cast));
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
  const error = errorOf(() => hitsOf(cast));
  if (error === undefined) return undefined;
  const culprits = culpritsOf(inquiry);
  const [first] = culprits;
  if (!first) throw new Error(`why: the raycast throws "${error}", though no object's raycast does.`);
  const finding = describeCulprit(inquiry, ...first);
  const lendCamera: Suspect = {
    mend: (assign) => camera && !cast.raycaster.camera && assign(cast.raycaster, "camera", camera),
    describe: () => finding,
  };
  const remaining = mended([lendCamera], () => culpritsOf(inquiry));
  return {
    mend(assign) {
      lendCamera.mend(assign);
      for (const node of remaining.keys()) assign(node, "raycast", () => {});
    },
    describe: () => finding,
  };
}

/** Each is asked with the earlier ones mended. */
export const throwers = [badList, badObject];
