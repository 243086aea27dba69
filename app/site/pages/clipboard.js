// The clipboard. Safari allows a call only during the user's own event, and the sandbox answers after that
// event has ended. So each call starts in the event, and the sandbox's answer completes it.
import { closeDialog, showDialog, showNotice } from "./dialog.js";
import { create } from "./dom.js";

/** @import { ClipboardButton, Input } from "./sandbox.js" */

/** @typedef {{supply(text: Blob): void, abandon(): void, succeeded: Promise<boolean>}} Writing */

/** @returns {Writing} A write whose text is still to come. */
function startWriting() {
  /** @type {Omit<Writing, "succeeded">} */
  const controls = { supply() {}, abandon() {} };
  /** @type {Promise<Blob>} */
  const text = new Promise((supply, abandon) => Object.assign(controls, { supply, abandon }));
  text.catch(() => {});
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  return { ...controls, succeeded: succeeds(write()) };
}

/** @param {Promise<unknown>} call */
const succeeds = (call) =>
  call.then(
    () => true,
    () => false,
  );

/** @type {(text: string) => Promise<void>} */
const writeText = async (text) => navigator.clipboard.writeText(text);

/** Resolves to undefined if the browser refuses. */
const readText = () => (async () => navigator.clipboard.readText())().catch(() => undefined);

/** @param {string} text */
function offerToCopy(text) {
  const box = create("textarea", { value: text, readOnly: true, rows: 8, ariaLabel: "The text to copy" });
  showDialog({
    title: "Copy it from here",
    text: "The browser did not let this page use the clipboard. The text is selected for you to copy.",
    content: box,
    buttons: { Close: closeDialog },
  });
  box.setSelectionRange(0, box.value.length, "backward");
}

/** @param {(text: string) => void} use */
function offerToPaste(use) {
  const box = create("textarea", { rows: 8, spellcheck: false, ariaLabel: "The pasted text" });
  const accept = () => {
    closeDialog();
    use(box.value);
  };
  showDialog({
    title: "Paste it here",
    text: "The browser did not let this page read the clipboard. What you paste stays on your machine.",
    content: box,
    buttons: { Diagnose: accept, Cancel: closeDialog },
  });
}

export class PageClipboard {
  /** @type {ClipboardButton[]} The sandbox's buttons, as of its last frame. */
  buttons = [];
  #pointer = { x: 0, y: 0 };
  /** @type {ClipboardButton | undefined} */
  #pressed;
  /** @type {Writing | undefined} */
  #writing;
  /** After a double click, the first answer completes the second write, and the second answer finds none. */
  #doubled = false;
  #lastText = "";
  #writesStarted = 0;
  /** @type {Promise<string | undefined> | undefined} */
  #reading;

  /**
   * Call it during the user's event, with each input that the event makes.
   * @param {Input} input
   */
  anticipate(input) {
    if (input.type === "move") this.#pointer = input;
    // A finger that moves is scrolling the card.
    if (input.type === "focus" || (input.type === "move" && input.touch)) this.#pressed = undefined;
    if (input.type === "key" && input.down && (input.ctrlKey || input.metaKey) && /^[cx]$/.test(input.name))
      this.expectCopy();
    if (input.type !== "button" || input.button !== 0) return;
    const { x, y } = this.#pointer;
    const under = this.buttons.find((at) => x >= at.left && x < at.right && y >= at.top && y < at.bottom);
    const clicked = !input.down && under?.use === this.#pressed?.use ? under?.use : undefined;
    this.#pressed = input.down ? under : undefined;
    if (clicked === "copy") this.expectCopy();
    if (clicked === "paste") this.#reading = readText();
  }

  /** Call it during the user's event. The clipboard stays as it is unless `copy` follows. */
  expectCopy() {
    this.#doubled = this.#writing !== undefined;
    this.#writing?.abandon();
    this.#writing = startWriting();
    ++this.#writesStarted;
  }

  /**
   * @param {string} text
   * @param {string} done What to say once the text is on the clipboard.
   */
  async copy(text, done) {
    const writing = this.#writing;
    if (!writing && this.#doubled && text === this.#lastText) return;
    this.#writing = undefined;
    this.#lastText = text;
    writing?.supply(new Blob([text], { type: "text/plain" }));
    const started = this.#writesStarted;
    if (await writing?.succeeded) return showNotice(done);
    // A browser drops a write when a later one starts, and that one reports for itself.
    if (started !== this.#writesStarted) return;
    // A browser that has no ClipboardItem may still allow a late call.
    if (await succeeds(writeText(text))) showNotice(done);
    else offerToCopy(text);
  }

  /** @param {(text: string) => void} use */
  async paste(use) {
    const reading = this.#reading ?? readText();
    this.#reading = undefined;
    const text = await reading;
    if (text === undefined) offerToPaste(use);
    else use(text);
  }
}
