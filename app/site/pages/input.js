// Turns the page's mouse, touch and keyboard events into the sandbox's.

/** @import { Input, Modifiers } from "./sandbox.js" */
/** @typedef {(input: Input) => void} Send */

export const onApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** @type {(event: Required<Modifiers>) => Modifiers} */
const modifiersOf = ({ shiftKey, ctrlKey, altKey, metaKey }) => ({ shiftKey, ctrlKey, altKey, metaKey });

/** @type {(canvas: HTMLCanvasElement, at: MouseEvent | Touch) => {x: number, y: number}} */
function onCanvas(canvas, { clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 */
function listenToMouse(canvas, send) {
  // Pointer events report only the first of several buttons, so presses are found as changes in `buttons`.
  let held = 0;
  /** @param {PointerEvent} event */
  const update = (event) => {
    if (event.pointerType === "touch") return;
    if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    send({ type: "move", ...onCanvas(canvas, event), touch: false });
    for (const button of [0, 1, 2]) {
      const down = Boolean(event.buttons & (1 << button));
      // A button that went down on the header is not a press here.
      if (down === Boolean(held & (1 << button)) || (down && event.button < 0)) continue;
      held ^= 1 << button;
      send({ type: "button", button, down, ...modifiersOf(event) });
    }
  };
  canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = update;
  canvas.onpointerleave = (event) => event.pointerType === "touch" || send({ type: "leave" });
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A notch is about 100 pixels or 3 lines. A pinch on a trackpad comes as a slow wheel with Ctrl.
      const perNotch = [event.ctrlKey ? 15 : 100, 3, 1][event.deltaMode];
      send({ type: "scroll", notches: -event.deltaY / perNotch });
    },
    { passive: false },
  );
}

/**
 * One finger is the left button, and two are the wheel.
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 */
function listenToTouch(canvas, send) {
  // A finger rolls by a few pixels in a tap, which must not make it a drag.
  const slop = 8;
  const zoomPerNotch = 1.15;
  /** @type {{x: number, y: number, dragging: boolean} | undefined} */
  let press;
  let spread = 0;
  /** @type {(x: number, y: number) => void} */
  const move = (x, y) => send({ type: "move", x, y, touch: true });

  /** @param {TouchEvent} event */
  const update = (event) => {
    event.preventDefault();
    const [first, second] = [...event.targetTouches].map((finger) => onCanvas(canvas, finger));
    if (press && (second || !first)) {
      // A lost focus ends a gesture without making a click of it.
      const abandoned = Boolean(second) || event.type === "touchcancel";
      if (abandoned) send({ type: "focus", gained: false });
      send({ type: "button", button: 0, down: false });
      if (abandoned) send({ type: "focus", gained: true });
      press = undefined;
    }
    if (second) {
      const now = Math.hypot(first.x - second.x, first.y - second.y);
      move((first.x + second.x) / 2, (first.y + second.y) / 2);
      if (event.type === "touchmove" && spread * now > 0)
        send({ type: "scroll", notches: Math.log(now / spread) / Math.log(zoomPerNotch) });
      spread = now;
    } else if (!first) {
      send({ type: "leave" });
    } else if (event.type === "touchstart") {
      press = { ...first, dragging: false };
      move(press.x, press.y);
      send({ type: "button", button: 0, down: true });
    } else if (press) {
      press.dragging ||= Math.hypot(first.x - press.x, first.y - press.y) > slop;
      if (press.dragging) move(first.x, first.y);
    }
  };
  for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"]))
    canvas.addEventListener(type, update, { passive: false });
  // The hints should suit a finger before the first touch.
  if (matchMedia("(pointer: coarse)").matches) send({ type: "touchscreen" });
}

/**
 * Letters follow the user's layout, unless it has no Latin ones. Digits keep their places.
 * @param {KeyboardEvent} event
 */
export function nameOf({ key, code }) {
  const byPlace = /^Digit/.test(code) || (/^Key/.test(code) && !/^[ -~]$/.test(key));
  return (byPlace ? code.slice(-1) : key).toLowerCase();
}

export const modifierKeys = /^(shift|control|alt|meta)$/;
const editingKeys = /^(backspace|delete|arrow(left|right|up|down)|home|end)$/;

/**
 * The browser keeps every key that the sandbox has no use for, such as Alt + Left, Ctrl + Tab and F5. Paste
 * arrives as an event of its own.
 * @param {KeyboardEvent} event
 * @param {{typing: boolean}} sandbox
 */
function isForSandbox(event, { typing }) {
  const name = nameOf(event);
  if (modifierKeys.test(name)) return true;
  if (isCommand(event) && !event.altKey) {
    const editsText = editingKeys.test(name) || (/^[cx]$/.test(name) && !event.shiftKey);
    return (event.shiftKey ? /^[sz]$/ : /^[asyz]$/).test(name) || (typing && editsText);
  }
  // Option on a Mac and AltGr elsewhere are for typing.
  if (event.altKey) return typing && (onApple || event.getModifierState("AltGraph"));
  // Shift + Tab is left as the keyboard's way out to the header.
  if (name === "tab") return !event.shiftKey;
  return [...name].length === 1 || editingKeys.test(name) || name === "escape" || name === "enter";
}

/** @param {KeyboardEvent} event */
export const isCommand = (event) => (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");

/** @type {(event: Event, selector: string) => boolean} */
const isWithin = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

/**
 * @param {Send} send
 * @param {{typing: boolean}} sandbox Whether a field of the sandbox has the keyboard, kept up to date.
 */
function listenToKeyboard(send, sandbox) {
  addEventListener("keydown", (event) => {
    if (isWithin(event, "header, dialog, .card") || !isForSandbox(event, sandbox)) return;
    event.preventDefault();
    const name = nameOf(event);
    send({ type: "key", name, down: true, repeat: event.repeat, ...modifiersOf(event) });
    // macOS reports no release of a key that is pressed with Cmd.
    if (event.metaKey) send({ type: "key", name, down: false, ...modifiersOf(event) });
    if (!isCommand(event) && [...event.key].length === 1)
      send({ type: "character", codePoint: event.key.codePointAt(0) ?? 0 });
  });
  // Every release is passed on, as the press may have opened a dialog.
  addEventListener("keyup", (event) => {
    if (event.key === "Alt") event.preventDefault(); // After Alt + drag, it would open the browser's menu.
    send({ type: "key", name: nameOf(event), down: false, ...modifiersOf(event) });
  });
  addEventListener("paste", (event) => {
    if (isWithin(event, "dialog")) return;
    send({ type: "clipboard", text: event.clipboardData?.getData("text/plain") ?? "" });
    send({ type: "key", name: "v", down: true, metaKey: onApple, ctrlKey: !onApple });
    send({ type: "key", name: "v", down: false });
  });
  addEventListener("focus", () => send({ type: "focus", gained: true }));
  addEventListener("blur", () => send({ type: "focus", gained: false }));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send It is called during the user's event.
 * @param {{typing: boolean}} sandbox
 */
export function listen(canvas, send, sandbox) {
  listenToMouse(canvas, send);
  listenToTouch(canvas, send);
  listenToKeyboard(send, sandbox);
}
