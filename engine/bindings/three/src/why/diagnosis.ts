// The engine's diagnosis of rays, which native/diagnosis exports.
import packed from "diagnosis.wasm";
import type { Ray } from "three";
import { type Pointer, type Wasm, compile, instantiate } from "../wasm.js";
import type { View } from "./view.js";

export enum Insight {
  refused = 0,
  unexplained = 1,
  explained = 2,
  correct = 3,
}

export interface Diagnosis {
  insight: Insight;
  text: string;
}

interface Exports {
  malloc(bytes: number): Pointer;
  free(memory: Pointer): void;
  diagnose_log(log: Pointer): Insight;
  diagnosis_text(): Pointer;
}

let running: Wasm<Exports> | undefined;

/** One click in the input format of docs/my-picking-is-off.md. */
export function logOf({ camera, picture, cursor }: View, ray: Ray): string {
  const webgpu = 2001;
  return Object.entries({
    clip: camera.coordinateSystem === webgpu || camera.reversedDepth ? "direct3d" : "opengl",
    depth: camera.reversedDepth ? "reversed" : "standard",
    view: camera.matrixWorldInverse.elements,
    projection: camera.projectionMatrix.elements,
    viewport: [picture.left, picture.top, picture.width, picture.height],
    cursor: [cursor.clientX, cursor.clientY],
    origin: ray.origin.toArray().map(Number),
    direction: ray.direction.toArray().map(Number),
    engine: "three",
  })
    .map(([key, values]) => `raypick: ${key} ${[values].flat().join(" ")}\n`)
    .join("");
}

export function diagnose(logs: readonly string[]): Diagnosis {
  running ??= instantiate<Exports>(compile(packed));
  const wasm = running;
  const bytes = new TextEncoder().encode(`${logs.join("")}\0`);
  const log = wasm.exports.malloc(bytes.length);
  wasm.u8.set(bytes, log);
  const insight = wasm.exports.diagnose_log(log);
  wasm.exports.free(log);
  const start = wasm.exports.diagnosis_text();
  return {
    insight,
    text: new TextDecoder().decode(wasm.u8.subarray(start, wasm.u8.indexOf(0, start))).trim(),
  };
}
