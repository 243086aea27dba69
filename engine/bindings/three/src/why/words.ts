// How objects, numbers and lists are written.
import type { Intersection, Object3D, Vector3 } from "three";
import { asA, type Drawable, lineage } from "./graph.js";

/** Three significant digits, but all of a whole part. */
export const roughly = (value: number): string =>
  String(Math.abs(value) >= 100 ? Math.round(value) : Number(Number(value).toPrecision(3)));

export const pointText = ({ x, y, z }: Vector3): string =>
  `(${[x, y, z].map((value) => roughly(Math.abs(value) < 1e-9 ? 0 : value)).join(", ")})`;

function classOf(node: Object3D): string {
  // An InstancedMesh's type is "Mesh".
  return (["InstancedMesh", "BatchedMesh"] as const).find((name) => asA(name, node)) ?? node.type;
}

/** `Mesh "door"`, or `Mesh (BoxGeometry, id 12) in "house"` if it has no name. */
export function nameOf(node: Object3D): string {
  if (node.name) return `${classOf(node)} ${JSON.stringify(node.name)}`;
  const shape = !asA("GaussianSplat", node) && (node as Drawable).geometry?.type;
  const owner = lineage(node).find((above) => above.name);
  const traits = shape && shape !== "BufferGeometry" ? `${shape}, id ${node.id}` : `id ${node.id}`;
  return `${classOf(node)} (${traits})${owner ? ` in ${JSON.stringify(owner.name)}` : ""}`;
}

export function hitText({ object, instanceId, batchId, distance }: Intersection): string {
  const instance = instanceId ?? batchId;
  return `${instance === undefined ? "" : `instance ${instance} of `}${nameOf(object)} at a distance of ${roughly(distance)}`;
}

/** The first three, and how many more there are. */
export function namesOf(nodes: readonly Object3D[]): string {
  const names = nodes.slice(0, 3).map(nameOf);
  if (nodes.length > 3) names.push(`${nodes.length - 3} more`);
  return new Intl.ListFormat("en-GB").format(names);
}

/** The numbers of the layers in a mask. */
export const layersIn = (mask: number): number[] =>
  Array.from({ length: 32 }, (_, layer) => layer).filter((layer) => mask & (1 << layer));

export function layersText(mask: number): string {
  const layers = layersIn(mask);
  return layers.length === 0 ? "no layer" : `layer${layers.length > 1 ? "s" : ""} ${layers.join(", ")}`;
}

/** Joins the sentences that apply. */
export const sentences = (...parts: unknown[]): string =>
  parts.filter((part) => typeof part === "string" && part).join(" ");
