export { memoryUsed } from "./engine.js";
export { type Classes, install } from "./install/install.js";
export { type SplatArray, type SplatArrays, attachSplats, detachSplats } from "./picker/attach.js";
export type { Explanation } from "./picker/explain.js";
export type { PickHit } from "./picker/hits.js";
export {
  type PickOptions,
  Picker,
  type QueryOptions,
  type Region,
  type SelectOptions,
} from "./picker/picker.js";
export type { PickEvent, PickRenderer } from "./picker/picture.js";
export type { Selected } from "./picker/select.js";
