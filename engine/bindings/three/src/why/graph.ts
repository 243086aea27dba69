// Reads the scene graph. Its objects may be of another copy of three.js, so only their flags tell their class.
import type {
  BatchedMesh,
  BufferGeometry,
  Camera,
  InstancedMesh,
  Line,
  LOD,
  Material,
  Mesh,
  Object3D,
  Points,
  Scene,
  SkinnedMesh,
  Sprite,
} from "three";

interface Classes {
  BatchedMesh: BatchedMesh;
  Camera: Camera;
  GaussianSplat: Mesh & { splatGeometry: BufferGeometry };
  InstancedMesh: InstancedMesh;
  Line: Line;
  LineSegments: Line;
  LineLoop: Line;
  LineSegments2: Mesh;
  LOD: LOD;
  Mesh: Mesh;
  Object3D: Object3D;
  Points: Points;
  Scene: Scene;
  SkinnedMesh: SkinnedMesh;
  Sprite: Sprite;
}

export type Drawable = Mesh | Line | Points | Sprite;

/** `value` if it is of that class, or else undefined. */
export function asA<Name extends keyof Classes>(name: Name, value: unknown): Classes[Name] | undefined {
  return (value as Record<string, unknown> | undefined)?.[`is${name}`] ? (value as Classes[Name]) : undefined;
}

export const isDrawable = (node: Object3D): node is Drawable =>
  (["Mesh", "Line", "Points", "Sprite"] as const).some((name) => asA(name, node));

/** The member of `raycaster.params` whose threshold applies to `node`, if any does. */
export function thresholdKey(node: Object3D): "Line" | "Points" | "Line2" | undefined {
  if (asA("LineSegments2", node)) return "Line2";
  return (["Line", "Points"] as const).find((name) => asA(name, node));
}

export const materialsOf = (node: Object3D): Material[] =>
  [(node as Drawable).material].flat().filter(Boolean);

/** `node`, its parent, and so on up to its root. */
export function lineage(node: Object3D): Object3D[] {
  const nodes = [];
  for (let next: Object3D | null = node; next; next = next.parent) nodes.push(next);
  return nodes;
}

export const rootOf = (node: Object3D): Object3D => lineage(node).at(-1) ?? node;

export const isInScene = (node: Object3D): boolean => lineage(node).some((above) => asA("Scene", above));

/** The `roots` and all their descendants, each once. */
export function withDescendants(roots: Iterable<Object3D>): Object3D[] {
  const nodes = new Set(roots);
  for (const node of nodes) for (const child of node.children) nodes.add(child);
  return [...nodes];
}

/** The objects that the caller meant to list, even if `objects` is not an array of them. */
export function meantObjects(objects: unknown): Object3D[] {
  const object = asA("Object3D", objects) ?? asA("Object3D", (objects as { scene?: unknown })?.scene);
  if (object) return [object];
  if (objects instanceof Map || objects instanceof Set) return meantObjects([...objects.values()]);
  if (Array.isArray(objects)) return objects.flatMap(meantObjects);
  const isRecord = objects && Object.getPrototypeOf(objects) === Object.prototype;
  return isRecord ? Object.values(objects).filter((value) => asA("Object3D", value)) : [];
}

/** The `raycast` that three.js gives the class of `node`, whatever a subclass or the program has put before it. */
export function stockRaycast(node: Object3D): Object3D["raycast"] {
  const methods = [];
  for (let link = Object.getPrototypeOf(node); link; link = Object.getPrototypeOf(link))
    if (Object.hasOwn(link, "raycast")) methods.unshift(link.raycast);
  // Object3D's comes first, then that of Mesh and its like, and then that of Mesh's own subclasses.
  const extendsMesh = (
    ["InstancedMesh", "SkinnedMesh", "BatchedMesh", "LineSegments2", "GaussianSplat"] as const
  ).some((name) => asA(name, node));
  const extendsObject = isDrawable(node) || asA("LOD", node);
  return methods[extendsMesh ? 2 : extendsObject ? 1 : 0] ?? node.raycast;
}

export const hasCustomRaycast = (node: Object3D): boolean => node.raycast !== stockRaycast(node);

export const hasBoundsTree = ({ geometry }: Drawable): boolean =>
  !!(geometry as { boundsTree?: unknown }).boundsTree;
