export { memoryUsed } from "./engine.js";
