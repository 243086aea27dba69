// Walks the scene as the renderer does.
import type { Object3D } from "three";
import type { Cursor, Item } from "./bodies.js";
import { drawsOf, passOf } from "./draws.js";
import { hasCustomRaycast, optsOut } from "./kinds/custom.js";
import { kindOf } from "./kinds/kinds.js";
import { drawnLevelOf, hiderOf, hidingOf } from "./visibility.js";
import type { Volume } from "./volume.js";

/** Returns false for an object to leave out. */
export type Filter = (object: Object3D) => boolean;

/** What is drawn of an object and its descendants, and may be in the volume. Each custom `raycast` is tried at the cursor. */
export function itemsIn(root: Object3D, volume: Volume, cursor: Cursor, filter?: Filter): Item[] {
  const { camera, renderer } = volume.view;
  const pass = passOf(root, renderer);
  const items: Item[] = [];
  const add = (object: Object3D) => {
    const isAsked = hasCustomRaycast(object);
    if (isAsked ? optsOut(object, cursor) : !kindOf(object)?.isNear(object, volume)) return;
    const draws = drawsOf(object, pass, items.length).filter((draw) => draw.material.visible);
    if (draws.length > 0) items.push({ object, kind: kindOf(object), draws, isAsked });
  };
  const visit = (object: Object3D) => {
    if (filter && !filter(object)) return;
    if (object.layers.test(camera.layers)) add(object);
    if (object.children.length === 0) return;
    const drawnLevel = drawnLevelOf(object, camera);
    for (const child of object.children) if (!hidingOf(child, drawnLevel)) visit(child);
  };
  if (!hiderOf(root, camera)) visit(root);
  return items;
}
