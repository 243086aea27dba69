// The page around the sandbox: its size, its header, progress and failures, and the messages of its worker.
import { Address, linkTo } from "./address.js";
import { PageClipboard } from "./clipboard.js";
import { closeDialog, showNotice } from "./dialog.js";
import { element } from "./dom.js";
import { isCommand, listen, nameOf, onApple } from "./input.js";
import { Opener } from "./opening.js";
import { askForName, download } from "./saving.js";

/** @import { Input, ToPage, ToWorker } from "./sandbox.js" */

const canvas = element("canvas", "sandbox");
const busy = element("div", "busy");
const toolbar = element("div", "toolbar");
const printing = new URLSearchParams(location.search).has("print");
const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
/** As of the last frame. */
const sandbox = { unsaved: false, typing: false };
let cancelToken = "";

/** @param {ToWorker} message */
const send = (message) => worker.postMessage(message);

/** @param {string} cause */
function fail(cause) {
  worker.terminate();
  closeDialog();
  sandbox.unsaved = false;
  busy.hidden = toolbar.hidden = true;
  element("p", "cause").textContent = cause;
  element("div", "failure").hidden = false;
}

/** Cancels the load that is running, if any. worker.js says how. */
function renewCancelToken() {
  URL.revokeObjectURL(cancelToken);
  cancelToken = URL.createObjectURL(new Blob());
  send({ type: "cancelToken", address: cancelToken });
}

function resize() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(side, 2));
  // Few GPUs draw a larger picture than this.
  const ratio = Math.min(Math.max(devicePixelRatio, 0.5), 8192 / Math.max(width, height));
  send({ type: "resize", width, height, ratio });
}

function followPixelRatio() {
  resize();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followPixelRatio, {
    once: true,
  });
}

/**
 * @param {ToPage} message
 * @param {{address: Address, clipboard: PageClipboard, opener: Opener}} parts
 */
function receive(message, { address, clipboard, opener }) {
  switch (message.type) {
    case "frame":
      address.follow(message); // It comes first, so that the last entry in the history keeps its title.
      document.title = message.title;
      canvas.style.cursor = message.cursor;
      clipboard.buttons = message.clipboardButtons;
      sandbox.unsaved = message.unsaved;
      sandbox.typing = message.typing;
      busy.hidden = true;
      break;
    case "progress": {
      const bar = element("progress", "bar");
      if (message.fraction === undefined) bar.removeAttribute("value");
      else bar.value = message.fraction;
      element("label", "step").textContent = message.step;
      element("button", "cancel").hidden = !message.cancellable;
      busy.hidden = false;
      break;
    }
    case "report":
      if (printing) console.log(message.text);
      break;
    case "copy":
      return clipboard.copy(message.text, message.done);
    case "link":
      return message.text && clipboard.copy(linkTo(message.text), "The link is on the clipboard.");
    case "askToPaste":
      return clipboard.paste((text) => send({ type: "pasteButton", text }));
    case "askForFiles":
      return opener.askForFiles(message.purpose);
    case "missing":
      return opener.askForMissing(message);
    case "askForName":
      return askForName(message.text, (name) => send({ type: "saveAs", name }));
    case "download":
      return download(message.file);
    case "notice":
      return showNotice(message.text);
    case "failure":
      return fail(message.text);
  }
}

function start() {
  const offscreen = canvas.transferControlToOffscreen();
  worker.postMessage({ type: "start", canvas: offscreen, onApple, listsControls: printing }, [offscreen]);
  worker.onerror = (event) => fail(`The sandbox did not start: ${event.message ?? "a script is missing."}`);
  renewCancelToken();
  followPixelRatio();
  new ResizeObserver(resize).observe(canvas);

  const address = new Address(send);
  const clipboard = new PageClipboard();
  /** @param {ToWorker} message */
  const act = (message) => {
    address.noteAction(message);
    send(message);
  };
  const opener = new Opener(act);
  worker.onmessage = (event) => receive(event.data, { address, clipboard, opener });
  /** @param {Input} input */
  const play = (input) => {
    clipboard.anticipate(input);
    act(input);
  };
  listen(canvas, play, sandbox);

  addEventListener("beforeunload", (event) => sandbox.unsaved && event.preventDefault());
  // A file picker, like the clipboard, opens only during the user's own event.
  const chooseFiles = () => element("input", "picker").click();
  addEventListener("keydown", (event) => {
    if (!isCommand(event) || event.shiftKey || event.altKey || nameOf(event) !== "o") return;
    event.preventDefault();
    chooseFiles();
  });
  element("button", "open").onclick = chooseFiles;
  element("button", "folder").onclick = () => element("input", "folder-picker").click();
  element("button", "save").onclick = () => send({ type: "save" });
  element("button", "link").onclick = () => {
    clipboard.expectCopy();
    send({ type: "link" });
  };
  element("button", "cancel").onclick = renewCancelToken;
  toolbar.onclick = () => canvas.focus();
}

element("button", "reload").onclick = () => location.reload();
if ("transferControlToOffscreen" in canvas) start();
else fail("The sandbox needs WebGL2 in a worker, which this browser lacks.");
