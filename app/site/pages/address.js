// Keeps the page's address and the sandbox in step, so that reload, Back and Forward work.
import { closeDialog } from "./dialog.js";
import { modifierKeys } from "./input.js";

/** @import { Frame, Place, ToWorker } from "./sandbox.js" */

/** @returns {Place} */
function placeInAddress() {
  const query = new URLSearchParams(location.search);
  const step = Math.trunc(Number(query.get("step")));
  return { scene: query.get("scene") || "plane", step: Math.min(Math.max(step || 1, 1), 1000) };
}

/**
 * Other parameters, such as `print`, are kept. A fragment is not.
 * @param {Place} place
 */
function addressOf({ scene, step }) {
  const others = location.search.split(/[?&]/).filter((part) => part && !/^(scene|step)(=|$)/.test(part));
  return `?${[`scene=${scene}`, ...(step > 1 ? [`step=${step}`] : []), ...others].join("&")}`;
}

/** @type {(a: Place, b: Place) => boolean} */
const same = (a, b) => a.scene === b.scene && a.step === b.step;

/**
 * The fragment is never sent to the host. The sandbox checks all that is in it.
 * @returns {{state?: string, evidence?: string}}
 */
function readFragment() {
  const { state, evidence } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  try {
    return { evidence, state: state && atob(state.replaceAll("-", "+").replaceAll("_", "/")) };
  } catch {
    return { evidence, state }; // It is refused there, as any other damaged link is.
  }
}

/** @param {string} state The text that the sandbox made for a link. */
export function linkTo(state) {
  const encoded = btoa(state).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`${location.pathname}#state=${encoded}`, location.href).href;
}

export class Address {
  /** Counts the addresses that the sandbox was sent to, so that a frame from before the last is ignored. */
  #visit = 0;
  /** @type {Place | undefined} What the sandbox has shown for this address. */
  #shown;
  #touched = false;

  /** @param {(message: ToWorker) => void} send */
  constructor(send) {
    /** @param {Place} place */
    const go = (place) => {
      this.#shown = undefined;
      this.#touched = false;
      send({ type: "visit", visit: ++this.#visit, ...place, ...readFragment() });
    };
    go(placeInAddress());
    addEventListener("popstate", () => {
      closeDialog();
      const place = placeInAddress();
      // The 100,000 objects take the mesh scene's place, and Back must not replace what is there now.
      go(place.scene === "many" ? { ...place, scene: "mesh" } : place);
    });
  }

  /**
   * Once the user acts, a link in the fragment may no longer be what is on show.
   * @param {ToWorker} message
   */
  noteAction(message) {
    // The modifiers of Alt + Left and Ctrl + R must not add to the history.
    const pressesKey = message.type === "key" && message.down && !modifierKeys.test(message.name);
    this.#touched ||= pressesKey || ["button", "scroll", "files"].includes(message.type);
  }

  /** @param {Frame} frame */
  follow(frame) {
    if (frame.visit !== this.#visit) return;
    const before = this.#shown;
    this.#shown = frame;
    if (before) {
      // A link stays in the history, where Back finds it as it was sent.
      const leftLink = location.hash !== "" && this.#touched;
      if (leftLink || !same(before, frame)) history.pushState(null, "", addressOf(frame));
    } else if (location.hash === "" && !same(placeInAddress(), frame)) {
      history.replaceState(null, "", addressOf(frame));
    }
  }
}
