// The same crowd, hovered twice. raypick's side casts its ray on this thread. The other side's is cast in a
// worker, and that side gets a new frame only when its ray is answered, as a program that cast it would.
import { install } from "raypick/three";
import { cast, createCrowd } from "./crowd.js";
import { element } from "./dom.js";
import { Side } from "./side.js";
import { createStage, rayThrough } from "./stage.js";
import { Timing, rounded } from "./timing.js";

/** @import { Answer, Query } from "./crowd.js" */
/** @import { Spot } from "./stage.js" */

/**
 * @typedef {object} Setting
 * @property {boolean} hasGpu
 * @property {(cause: string) => void} fail Shows why the comparison cannot go on.
 */

/** While nothing changes, the last ray is cast this many times, so that there is a mean to show. */
const mostRepeats = 45;
/** The milliseconds between changes of the figures. */
const refresh = 250;
/** The second of the dance at which the page opens. */
const start = 2;
/** Where there is no GPU, a character is drawn with this many triangles. */
const coarse = 3000;

/**
 * Where the pointer wanders while the visitor's own is elsewhere.
 * @param {number} seconds
 * @returns {Spot}
 */
const wandering = (seconds) => ({
  x: 0.5 + 0.33 * Math.sin(0.42 * (seconds - start)),
  y: 0.44 + 0.2 * Math.cos(0.67 * (seconds - start)),
});

/** @param {number} ratio three.js's time over raypick's. */
function verdictOf(ratio) {
  if (!(ratio > 0 && Number.isFinite(ratio))) return "Measuring";
  return ratio >= 1 ? `${rounded(ratio)} times faster` : `${rounded(1 / ratio)} times slower`;
}

/**
 * Everything that starts afresh with another number of triangles.
 * @param {number} triangles
 * @param {Setting} setting
 */
function createTrial(triangles, { hasGpu, fail }) {
  const worker = new Worker(new URL("crowd_worker.js", import.meta.url), { type: "module" });
  const crowd = createCrowd(triangles);
  const trial = {
    triangles,
    worker,
    crowd,
    stage: createStage(hasGpu ? crowd : createCrowd(coarse)),
    /** @type {{ query: Query, ours: Answer, theirs?: Answer } | undefined} What the worker was last asked. */
    asked: undefined,
    hits: 0,
    misses: 0,
  };
  worker.addEventListener("message", ({ data }) => Object.assign(trial.asked ?? {}, { theirs: data }));
  worker.addEventListener("error", () => fail("The worker that casts three.js's own rays has stopped."));
  return trial;
}

/** @param {Setting} setting */
export function compare(setting) {
  element("p", "coarse").hidden = setting.hasGpu;
  install();
  const plain = new Side(element("figure", "plain"));
  const quick = new Side(element("figure", "quick"));
  const sides = [plain, quick];
  const detail = element("select", "detail");
  const play = element("button", "play");

  let trial = createTrial(Number(detail.value), setting);
  let isPlaying = false;
  let isInView = true;
  let seconds = start;
  /** @type {Spot | undefined} */
  let hovered;
  /** @type {Query | undefined} It is cleared when the pose or the pointer changes. */
  let query;
  let repeats = 0;
  const times = { frame: 0, figures: 0 };

  function showFigures() {
    for (const side of sides) side.showTiming({ isPlaying });
    element("strong", "ratio").textContent = verdictOf(plain.timing.mean / quick.timing.mean);
    element("span", "misses").textContent =
      `${trial.misses.toLocaleString("en")} of ${trial.hits.toLocaleString("en")}`;
  }

  /** @param {number} now */
  function takeWorkersAnswer(now) {
    if (!trial.asked?.theirs) return;
    const { query, ours, theirs } = trial.asked;
    trial.asked = undefined;
    const isMiss = ours.hit !== null && ours.hit.character !== theirs.hit?.character;
    if (ours.hit && query !== plain.shown) {
      trial.hits++;
      if (isMiss) trial.misses++;
    }
    plain.timing.add(now, theirs.milliseconds);
    plain.draw(trial.stage, query, theirs, isMiss ? "Missed" : "");
  }

  /** @param {number} now */
  function step(now) {
    if (isPlaying) {
      seconds += Math.min(now - times.frame, 250) / 1000;
      query = undefined;
    }
    if (!query) {
      const spot = hovered ?? wandering(seconds);
      for (const side of sides) side.point(spot);
      query = { seconds, ...rayThrough(spot) };
      repeats = 0;
    }
    takeWorkersAnswer(now);
    const isMeasuring = repeats++ < mostRepeats || quick.timing.mean === 0;
    if (isMeasuring || (!trial.asked && query !== plain.shown)) {
      const ours = cast(trial.crowd, query);
      quick.timing.add(now, ours.milliseconds);
      quick.draw(trial.stage, query, ours, "");
      if (!trial.asked) {
        trial.asked = { query, ours };
        trial.worker.postMessage({ triangles: trial.triangles, query });
      }
    }
    if (now - times.figures > refresh) {
      times.figures = now;
      showFigures();
    }
  }

  /** @param {number} now */
  function frame(now) {
    if (isInView) step(now);
    times.frame = now;
    requestAnimationFrame(frame);
  }

  function startTiming() {
    for (const side of sides) side.timing = new Timing();
    query = undefined;
  }

  /** @param {boolean} plays */
  function setPlaying(plays) {
    isPlaying = plays;
    play.textContent = plays ? "Pause" : "Play";
    if (plays) hovered = undefined;
    startTiming();
  }

  /** @param {Spot | undefined} spot */
  function hover(spot) {
    hovered = spot;
    query = undefined;
  }

  for (const { canvas } of sides) {
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"]))
      canvas.addEventListener(type, ({ offsetX, offsetY }) =>
        hover({ x: offsetX / canvas.clientWidth, y: offsetY / canvas.clientHeight }),
      );
    // A finger leaves when it lifts, and its ray should stay where it was.
    canvas.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || hover(undefined));
    canvas.addEventListener("webglcontextrestored", () => hover(hovered));
    new ResizeObserver(() => hover(hovered)).observe(canvas);
  }
  new IntersectionObserver((changes) => {
    isInView = changes[changes.length - 1].isIntersecting;
    if (isInView) startTiming();
  }).observe(element("div", "sides"));
  document.addEventListener("visibilitychange", startTiming);
  play.addEventListener("click", () => setPlaying(!isPlaying));
  detail.addEventListener("change", () => {
    trial.worker.terminate();
    trial.stage.dispose();
    trial = createTrial(Number(detail.value), setting);
    startTiming();
  });
  setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  requestAnimationFrame((now) => {
    times.frame = now;
    frame(now);
  });
}
