// The draw calls that the renderer would make for an object: one for each group that has a material.
import {
  type Material,
  type Mesh,
  type MeshBasicMaterial,
  NormalBlending,
  type Object3D,
  type Scene,
} from "three";
import { splatSourceOf } from "../shapes/splat_sources.js";
import type { Fragment } from "./bodies.js";
import { type Clipping, clippingOf } from "./clipping.js";
import type { PickRenderer } from "./picture.js";

export interface Draw {
  readonly object: Object3D;
  readonly material: Material;
  readonly materialIndex: number;
  /** The elements that it draws, of the geometry's index or else of its vertices. `end` may be infinite. */
  readonly start: number;
  readonly end: number;
  readonly clipping: Clipping;
  /** Its object's place in the walk of the scene, and a fraction for its group. */
  readonly sequence: number;
  /** These are worked out on first use. */
  alpha?: number | ((fragment: Fragment) => number);
  sortKey?: number[];
}

/** It stands in for the material of an object that has only a `raycast`. */
const plainMaterial = {
  id: 0,
  visible: true,
  colorWrite: true,
  depthTest: true,
  depthWrite: true,
  opacity: 1,
  blending: NormalBlending,
} as Material;

/** Splats that have no material are drawn by another object's shader, which blends them and does not clip. */
const splatMaterial: Material = /* @__PURE__ */ Object.assign({}, plainMaterial, {
  isShaderMaterial: true,
  transparent: true,
  depthWrite: false,
});

/** The geometry of splats is only the quad that each is drawn on, so its range and groups say nothing. */
const asSplats = ({ material }: Partial<Mesh>): Partial<Mesh> => ({
  material: (Array.isArray(material) ? material[0] : material) ?? splatMaterial,
});

/** What decides how any object is drawn. */
export interface Pass {
  readonly renderer?: PickRenderer | undefined;
  readonly overrideMaterial?: Material | null | undefined;
}

export function passOf(object: Object3D, renderer: Pass["renderer"]): Pass {
  let root = object;
  while (root.parent) root = root.parent;
  return { renderer, overrideMaterial: (root as Scene).overrideMaterial };
}

/** Those of hidden materials are among them. */
export function drawsOf(object: Object3D, { renderer, overrideMaterial }: Pass, sequence = 0): Draw[] {
  const drawn: Partial<Mesh> = splatSourceOf(object) ? asSplats(object as Mesh) : (object as Mesh);
  const { geometry, material: materials = plainMaterial } = drawn;
  const whole = { start: 0, count: Number.POSITIVE_INFINITY, materialIndex: 0 };
  const range = geometry?.drawRange ?? whole;
  const groups = Array.isArray(materials) ? (geometry?.groups ?? []) : [whole];
  const draws: Draw[] = [];
  for (const { start, count, materialIndex = 0 } of groups) {
    const own = Array.isArray(materials) ? materials[materialIndex] : materials;
    if (!own) continue;
    const material = (own.visible && own.allowOverride !== false && overrideMaterial) || own;
    draws.push({
      object,
      material,
      materialIndex,
      start: Math.max(0, start, range.start),
      end: Math.min(start + count, range.start + range.count),
      clipping: clippingOf(object, material, renderer),
      sequence: sequence + draws.length / groups.length,
    });
  }
  return draws;
}

export const drawsTriangle = ({ start, end }: Draw, triangle: number): boolean =>
  3 * triangle >= start && 3 * triangle + 3 <= end;

export const isWireframe = ({ material }: Draw): boolean =>
  (material as MeshBasicMaterial).wireframe === true;
