// Walks the scene as the renderer does.
import type { Object3D } from "three";
import type { Item } from "./bodies.js";
import { drawsOf, passOf } from "./draws.js";
import { hasCustomRaycast } from "./kinds/custom.js";
import { kindOf } from "./kinds/kinds.js";
import { drawnLevelOf, hiderOf, hidingOf } from "./visibility.js";
import type { Volume } from "./volume.js";

/** Returns false for an object to leave out. */
export type Filter = (object: Object3D) => boolean;

/** What is drawn of an object and its descendants, and may be in the volume. */
export function itemsIn(root: Object3D, volume: Volume, filter?: Filter): Item[] {
  const { camera, renderer } = volume.view;
  const pass = passOf(root, renderer);
  const items: Item[] = [];
  const visit = (object: Object3D) => {
    if (filter && !filter(object)) return;
    const kind = kindOf(object);
    const isAsked = hasCustomRaycast(object);
    if (object.layers.test(camera.layers) && (isAsked || kind?.isNear(object, volume))) {
      const draws = drawsOf(object, pass, items.length).filter((draw) => draw.material.visible);
      if (draws.length > 0) items.push({ object, kind, draws, isAsked });
    }
    if (object.children.length === 0) return;
    const drawnLevel = drawnLevelOf(object, camera);
    for (const child of object.children) if (!hidingOf(child, drawnLevel)) visit(child);
  };
  if (!hiderOf(root, camera)) visit(root);
  return items;
}
