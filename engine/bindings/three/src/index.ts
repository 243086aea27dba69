export { memoryUsed } from "./engine.js";
export { type Classes, install } from "./install/install.js";
