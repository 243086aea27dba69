// The sandbox page's dialog and its passing notice. Text reaches the document only as text nodes.
import { create, element } from "./dom.js";

const dialog = element("dialog", "dialog");
let noticeTimer = 0;
/** @type {(() => void) | undefined} */
let whenClosed;

/** @param {string} text */
export function showNotice(text) {
  const notice = element("p", "notice");
  notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), 5000);
}

export function closeDialog() {
  const callback = whenClosed;
  whenClosed = undefined;
  dialog.close();
  dialog.replaceChildren();
  element("canvas", "sandbox").focus();
  callback?.();
}

/**
 * Takes the place of any dialog that is open. The first button is the main one.
 * @param {object} parts
 * @param {string} parts.title
 * @param {string} parts.text
 * @param {Node} [parts.content]
 * @param {Record<string, () => void>} parts.buttons
 * @param {() => void} [parts.onClose] Called once, however the dialog goes.
 */
export function showDialog({ title, text, content, buttons, onClose }) {
  closeDialog();
  whenClosed = onClose;
  const row = Object.entries(buttons).map(([label, onclick]) => create("button", { onclick }, label));
  dialog.append(
    create("h2", { id: "question" }, title),
    create("p", {}, text),
    content ?? "",
    create("footer", {}, ...row),
  );
  dialog.showModal();
}

// Esc closes it too. The event comes later, when another dialog may be open.
dialog.onclose = () => dialog.open || closeDialog();
