// Saving a scene, which on a page is a download.
import { closeDialog, showDialog } from "./dialog.js";
import { create } from "./dom.js";

/** @param {File} file */
export function download(file) {
  const link = create("a", { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {string} suggestion
 * @param {(name: string) => void} answer Gets a name that ends in .json, or an empty one for Cancel.
 */
export function askForName(suggestion, answer) {
  const field = create("input", { value: suggestion, spellcheck: false, ariaLabel: "The file's name" });
  let name = "";
  const save = () => {
    const stem = field.value.trim().replace(/\.json$/i, "");
    if (stem === "") return field.focus();
    // A browser would change these characters in a download's name.
    name = `${stem.replace(/[\\/:*?"<>|]/g, "_")}.json`;
    closeDialog();
  };
  field.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && !event.repeat && !event.isComposing && save(),
  );
  showDialog({
    title: "Save the scene",
    text: "The browser downloads it. It names its models but does not contain them, so keep it beside them.",
    content: field,
    buttons: { Download: save, Cancel: closeDialog },
    onClose: () => answer(name),
  });
  field.setSelectionRange(0, suggestion.replace(/\.json$/i, "").length);
}
