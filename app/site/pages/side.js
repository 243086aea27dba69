// One side of the comparison: its canvas, its pointer and its figures.
import { WebGLRenderer } from "three";
import { Timing, rounded } from "./timing.js";

/** @import { Answer, Query } from "./crowd.js" */
/** @import { Spot, Stage } from "./stage.js" */

export class Side {
  timing = new Timing();
  /** @type {Query | undefined} The query whose answer is on the canvas. */
  shown;
  #figure;
  #renderer;
  #color;

  /**
   * Throws if the browser has no WebGL.
   * @param {HTMLElement} figure
   */
  constructor(figure) {
    this.#figure = figure;
    this.#color = getComputedStyle(figure).getPropertyValue("--side");
    this.canvas = /** @type {HTMLCanvasElement} */ (this.#part("canvas"));
    this.#renderer = new WebGLRenderer({ canvas: this.canvas, alpha: true, antialias: true });
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.#figure.querySelector(selector));
  }

  /** @param {Spot} spot */
  point({ x, y }) {
    Object.assign(this.#part(".pointer").style, { left: `${100 * x}%`, top: `${100 * y}%` });
  }

  /**
   * @param {Stage} stage
   * @param {Query} query
   * @param {Answer} answer
   * @param {string} note
   */
  draw(stage, query, { hit }, note) {
    if (query === this.shown) return;
    this.shown = query;
    const scale = Math.min(devicePixelRatio, 2);
    const width = Math.round(scale * this.canvas.clientWidth);
    if (width !== this.canvas.width) this.#renderer.setSize(width, scale * this.canvas.clientHeight, false);
    stage.draw(this.#renderer, query.seconds, hit, this.#color);
    this.#part(".hit").textContent = hit
      ? `Character ${hit.character + 1}, triangle ${hit.triangle.toLocaleString("en")}`
      : "No hit";
    this.#part(".pointer").dataset.note = note;
  }

  /** @param {{ isPlaying: boolean }} state */
  showTiming({ isPlaying }) {
    const { mean, perSecond } = this.timing;
    this.#part(".time b").textContent = mean > 0 ? rounded(mean) : "–";
    this.#part(".rate").textContent = isPlaying ? `${rounded(perSecond)} fps` : "paused in one pose";
  }
}
