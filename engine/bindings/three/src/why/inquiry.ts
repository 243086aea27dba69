// What each step of `why` works from.
import type { Camera, Intersection, Object3D } from "three";
import type { PickRenderer } from "../picker/picture.js";
import { asA, type Drawable, isDrawable, isInScene, rootOf, withDescendants } from "./graph.js";
import type { Cast } from "./replay.js";
import type { View } from "./view.js";

export interface Inquiry {
  /** A mend may change it. */
  cast: Cast;
  /** The objects that the caller meant to list. */
  listed: Object3D[];
  /** The roots of what is taken to be drawn. */
  scenes: Object3D[];
  /** The camera that draws, or else the raycaster's. */
  camera: Camera | undefined;
  renderer: PickRenderer | undefined;
  /** It is there only if the cursor's ray is known. */
  view: View | undefined;
}

/** What should be hit: some objects with their descendants. */
export interface Target {
  nodes: Set<Object3D>;
  drawables: Drawable[];
}

export function targetOf(objects: readonly Object3D[]): Target {
  const nodes = withDescendants(objects);
  return { nodes: new Set(nodes), drawables: nodes.filter(isDrawable) };
}

export const hitOn = (target: Target, hits: Intersection[]): Intersection | undefined =>
  hits.find((hit) => target.nodes.has(hit.object));

/** The scenes that hold the `nodes`. If none does, their roots stand in for the scene. */
export function scenesOf(nodes: readonly Object3D[]): Object3D[] {
  const roots = [...new Set(nodes.map(rootOf))];
  const scenes = roots.filter((root) => asA("Scene", root));
  return scenes.length > 0 ? scenes : roots;
}

/** Whether a scene is known, and `node` is in none. */
export const isAdrift = ({ scenes }: Inquiry, node: Object3D): boolean =>
  scenes.some(isInScene) && !isInScene(node);
