// Why the raycast never tests an object: `not_tested`, `layers` and `custom_raycast`.
import type { Object3D } from "three";
import {
  asA,
  type Drawable,
  hasBoundsTree,
  hasCustomRaycast,
  isDrawable,
  isInScene,
  lineage,
  stockRaycast,
  withDescendants,
} from "./graph.js";
import { type Inquiry, isAdrift, type Target, targetOf } from "./inquiry.js";
import type { Advice, Cast, Finding, Suspect } from "./replay.js";
import { layersIn, layersText, nameOf, namesOf, sentences } from "./words.js";

/** A suspect that `isCertain` leaves out all of the object, wherever the ray goes. */
export interface Barrier extends Suspect {
  isCertain: boolean;
}

const canBeHit = (node: Object3D) => isDrawable(node) || !!asA("LOD", node) || hasCustomRaycast(node);

/** A `raycast` that returns false keeps the raycaster from the children. */
const stopsDescent = ({ raycaster }: Cast, node: Object3D) =>
  hasCustomRaycast(node) &&
  node.layers.test(raycaster.layers) &&
  (node.raycast(raycaster, []) as unknown) === false;

function reachedBy(cast: Cast): Set<Object3D> {
  const nodes = new Set(Array.isArray(cast.objects) ? cast.objects : []);
  if (cast.recursive === true)
    for (const node of nodes)
      if (node.children.length > 0 && !stopsDescent(cast, node))
        for (const child of node.children) nodes.add(child);
  return nodes;
}

/** What `clone()` or a second load keeps of `node`. All sprites share one geometry. */
function likeness(node: Object3D): string {
  const geometry = asA("Sprite", node) ? undefined : (node as Drawable).geometry;
  return `${node.type} ${node.name || (geometry ?? node).uuid}`;
}

/** An object like `node` that is in a scene if `node` is not, and the other way round. */
function twinOf(node: Object3D, others: Iterable<Object3D>): Object3D | undefined {
  return [...others].find(
    (other) => likeness(other) === likeness(node) && isInScene(other) !== isInScene(node),
  );
}

function notAnArray(objects: unknown): Advice {
  const single = asA("Object3D", objects);
  const given = single ? nameOf(single) : `this ${(objects as object).constructor?.name ?? "value"}`;
  return {
    text: sentences(
      `intersectObjects takes an array, and tests nothing when it is given ${given}.`,
      single && "(If your code calls intersectObject, give why [object].)",
    ),
    fix: single ? "raycaster.intersectObject(object)" : "raycaster.intersectObjects(Array.from(values))",
  };
}

function whyUnreached({ cast, listed, scenes }: Inquiry, node: Object3D): Advice {
  if (!Array.isArray(cast.objects)) return notAnArray(cast.objects);
  const name = nameOf(node);
  const ancestor = lineage(node).find((above) => listed.includes(above));
  if (ancestor && cast.recursive !== true)
    return {
      text: `${name} is a descendant of ${nameOf(ancestor)}, and recursive is ${typeof cast.recursive === "boolean" ? "false" : "not the value true"}, so descendants are not tested.`,
      fix: "raycaster.intersectObjects(objects, true)",
    };
  const stop = ancestor && lineage(node).find((above) => above !== node && stopsDescent(cast, above));
  if (stop)
    return {
      text: `The raycast method of ${nameOf(stop)} returns false, which keeps the raycaster from its descendant ${name}.`,
      fix: "Return nothing from that raycast method.",
    };
  if (!isInScene(node)) {
    const twin = twinOf(node, withDescendants(scenes));
    if (twin)
      return {
        text: `${name} is in no scene, and is not reached from objects. The scene holds a like object, ${nameOf(twin)}, which may be its clone or its replacement.`,
        fix: "Keep the object that you add to the scene, and compare hit.object with that one.",
      };
  }
  const twin = isInScene(node) && twinOf(node, reachedBy(cast));
  if (twin)
    return {
      text: `${name} is not reached from objects. They hold a like object, ${nameOf(twin)}, which is in no scene: it may be the original of a clone, or one that was replaced.`,
      fix: "objects.push(object) for the very object that you add to the scene, and take the old one out.",
    };
  return {
    text: sentences(
      listed.length === 0
        ? `objects is empty, so ${name} is not tested. The array may have been made before the object was loaded or added.`
        : `${name} is not tested: neither it nor an ancestor is in objects, which holds ${namesOf(listed)}.`,
      !isInScene(node) && scenes.some(isInScene) && "It is in no scene either, so it is not drawn.",
    ),
    fix: "objects.push(object) once it exists, or raycaster.intersectObjects(scene.children)",
  };
}

function unreached(inquiry: Inquiry, testable: Object3D[]): Barrier | undefined {
  const { cast, listed } = inquiry;
  const reached = reachedBy(cast);
  const left = testable.filter((node) => !reached.has(node));
  if (left.length === 0) return undefined;
  return {
    isCertain: left.length === testable.length,
    mend(assign) {
      const drawn = new Set(left.filter(isInScene).map(likeness));
      const isReplaced = (root: Object3D) =>
        isAdrift(inquiry, root) && withDescendants([root]).some((node) => drawn.has(likeness(node)));
      assign(cast, "objects", [...new Set([...listed.filter((root) => !isReplaced(root)), ...left])]);
    },
    describe: (hit) => ({
      cause: "not_tested",
      ...whyUnreached(inquiry, left.find((node) => node === hit?.object) ?? (left[0] as Object3D)),
    }),
  };
}

function onOtherLayers({ cast: { raycaster } }: Inquiry, testable: Object3D[]): Barrier | undefined {
  const left = testable.filter((node) => !node.layers.test(raycaster.layers));
  if (left.length === 0) return undefined;
  return {
    isCertain: left.length === testable.length,
    mend(assign) {
      for (const node of left) assign(node.layers, "mask", node.layers.mask | (raycaster.layers.mask || 1));
      assign(raycaster.layers, "mask", raycaster.layers.mask || 1);
    },
    describe(hit) {
      const node = left.find((one) => one === hit?.object) ?? (left[0] as Object3D);
      const [[own], [wanted = 0]] = [layersIn(node.layers.mask), layersIn(raycaster.layers.mask)];
      const above = wanted > 0 && lineage(node).find((one) => one.layers.test(raycaster.layers));
      return {
        cause: "layers",
        text: sentences(
          `${nameOf(node)} is on ${layersText(node.layers.mask)}, and the raycaster tests ${layersText(raycaster.layers.mask)}.`,
          above
            ? `Its ancestor ${nameOf(above)} is on the raycaster's layer, but layers are not inherited.`
            : "A raycaster has layers of its own, and does not follow the camera's.",
        ),
        fix:
          above || own === undefined
            ? `object.traverse((child) => child.layers.enable(${wanted}))`
            : `raycaster.layers.enable(${own})`,
      };
    },
  };
}

function overridden({ drawables }: Target): Barrier | undefined {
  // The method of three-mesh-bvh is sound, and a fault of its tree is found later.
  const custom = drawables.filter((node) => hasCustomRaycast(node) && !hasBoundsTree(node));
  if (custom.length === 0) return undefined;
  return {
    isCertain: false,
    mend(assign) {
      for (const node of custom) assign(node, "raycast", stockRaycast(node));
    },
    describe(hit) {
      const node = custom.find((one) => one === hit?.object) ?? (custom[0] as Object3D);
      const isOwn = Object.hasOwn(node, "raycast");
      return {
        cause: "custom_raycast",
        text: `The raycast method of ${nameOf(node)} is overridden ${isOwn ? "on the object itself" : `by its class, ${node.constructor.name}`}, and reports no hit on it where three.js's own method does.`,
        fix: isOwn ? "delete object.raycast" : "Call super.raycast(raycaster, intersects) in that method.",
      };
    },
  };
}

/** Undefined if the target has nothing that a raycast could hit. */
export function barriers(inquiry: Inquiry, objects: readonly Object3D[]): Barrier[] | undefined {
  const target = targetOf(objects);
  const testable = [...target.nodes].filter(canBeHit);
  if (testable.length === 0) return undefined;
  return [unreached(inquiry, testable), onOtherLayers(inquiry, testable), overridden(target)].filter(
    (barrier) => barrier !== undefined,
  );
}

export function nothingToHit(object: Object3D): Finding {
  const isElement = "element" in object;
  return {
    cause: "not_tested",
    text: `${nameOf(object)} has no mesh, line, points or sprite in it, so there is nothing to hit.`,
    fix: isElement
      ? 'It is drawn as an element of the page, so use object.element.addEventListener("click", …).'
      : "If it is still loading, wait for the loader. Otherwise give it a mesh to be picked by: object.add(mesh)",
  };
}
