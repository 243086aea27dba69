// The engine's copy of an object's Gaussian splats.
import type { Object3D } from "three";
import { engine } from "../engine.js";
import type { Pointer } from "../wasm.js";
import { type Attribute, Stamp, copyAttribute, isReadable } from "./attributes.js";
import type { Bounds } from "./bounds.js";
import { cached } from "./cache.js";
import { Shape } from "./shape.js";
import { type SplatAttributes, type SplatSource, attributesOf, splatSourceOf } from "./splat_sources.js";

/** What gives the splats their size and direction. */
enum Form {
  covariances = 0,
  xyzw = 1,
  wxyz = 2,
}

/** native/engine/splats.cpp. */
interface Exports {
  /**
   * `numbers` has each of the arrays in turn, as floats, in the order of `widths`. It gives 0 if the engine
   * refuses them. Either way it writes a report: the reason, as a C string, or the box that the splats fill.
   */
  splats_new(numbers: Pointer, count: number, form: Form, report: Pointer, reportBytes: number): Pointer;
}

const reportBytes = 400;

/** How many numbers each array has for a splat. */
export const widths = { centers: 3, opacities: 1, scales: 3, rotations: 4, covariances: 6 } as const;
export type ArrayName = keyof typeof widths;
export const arrayNames = /* @__PURE__ */ Object.keys(widths) as ArrayName[];

const isColor = (name: ArrayName, { itemSize }: Attribute) => name === "opacities" && itemSize === 4;

/** Returns the names of the arrays that there are. */
function check(splats: SplatAttributes): ArrayName[] {
  const { centers, scales, rotations, covariances } = splats;
  if (!centers || !splats.opacities || (covariances ? scales || rotations : !(scales && rotations)))
    throw new TypeError("splats need centers and opacities, and either scales and rotations or covariances");
  const names = arrayNames.filter((name) => splats[name]);
  for (const name of names) {
    const attribute = splats[name] as Attribute;
    const { itemSize, count } = attribute;
    if (itemSize !== widths[name] && !isColor(name, attribute))
      throw new RangeError(`${name} has an itemSize of ${itemSize}, and needs ${widths[name]}`);
    if (!isReadable(attribute)) throw new TypeError(`${name} has no array to read`);
    if (count !== centers.count)
      throw new RangeError(`centers holds ${centers.count} splats, but ${name} holds ${count}`);
  }
  return names;
}

function write(name: ArrayName, attribute: Attribute, target: Float32Array): void {
  const { count } = attribute;
  if (isColor(name, attribute)) for (let i = 0; i < count; i++) target[i] = attribute.getW(i);
  else copyAttribute(attribute, widths[name], { start: 0, count }, target);
}

export interface Splats {
  readonly shape: Shape;
  /** They hold all that a ray can meet, and not only the centres. */
  readonly bounds: Bounds;
}

function copy(splats: SplatAttributes): Splats {
  const names = check(splats);
  const { count } = splats.centers;
  const wasm = engine();
  const bytes = names.reduce((sum, name) => sum + 4 * widths[name] * count, reportBytes);
  const report = bytes < 2 ** 32 ? wasm.exports.malloc(bytes) >>> 0 : 0;
  if (!report) throw new RangeError("the engine is out of memory");
  try {
    let at = (report + reportBytes) / 4;
    for (const name of names) {
      write(name, splats[name] as Attribute, wasm.f32.subarray(at));
      at += widths[name] * count;
    }
    const form = splats.covariances ? Form.covariances : splats.order === "wxyz" ? Form.wxyz : Form.xyzw;
    const exports = wasm.exports as unknown as Exports;
    const geometry = exports.splats_new(report + reportBytes, count, form, report, reportBytes);
    if (!geometry)
      throw new RangeError(String.fromCharCode(...wasm.u8.subarray(report, wasm.u8.indexOf(0, report))));
    const [x, y, z, halfX, halfY, halfZ] = wasm.f64.subarray(report / 8);
    return { shape: new Shape(geometry), bounds: { x, y, z, halfX, halfY, halfZ } };
  } finally {
    wasm.exports.free(report);
  }
}

const copyOf = /* @__PURE__ */ cached((source: SplatSource, { type, name }: Object3D) => {
  const attributes = attributesOf(source);
  let splats: Splats;
  try {
    splats = copy(attributes);
  } catch (error) {
    const whose = name ? `${type} ${JSON.stringify(name)}` : type;
    const Refusal = error instanceof TypeError ? TypeError : RangeError;
    throw new Refusal(`raypick: cannot take the splats of the ${whose}: ${(error as Error).message}`);
  }
  const stamps = arrayNames.map((array) => new Stamp(attributes[array]));
  return {
    splats,
    free: () => splats.shape.free(),
    isCurrent(now: SplatSource): boolean {
      const attributesNow = attributesOf(now);
      return stamps.every((stamp, i) => stamp.matches(attributesNow[arrayNames[i]]));
    },
  };
});

/** A `GaussianSplat` that is disposed of does not dispose of its `splatGeometry`. */
function onDispose({ target }: { target: Object3D }): void {
  const source = splatSourceOf(target);
  if (source) copyOf.drop(source);
}

/** It throws for bad data, since no other method would answer by the same rule. */
export function splatsOf(object: Object3D, source = splatSourceOf(object) as SplatSource): Splats {
  object.addEventListener("dispose", onDispose);
  return copyOf(source, object).splats;
}
