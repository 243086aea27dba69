// Gets files and folders from the user, chooses the one to open, and asks for what it lacks.
import { closeDialog, showDialog, showNotice } from "./dialog.js";
import { create, element } from "./dom.js";

/** @import { Given, Purpose, Request, ToWorker } from "./sandbox.js" */

const modelName = /\.(gltf|glb|vrm|obj|stl|ply|off|xyz|3mf|fbx|spz|splat)$/i;
const companionName = /\.(bin|mtl|png|jpe?g|tga|bmp|webp|ktx2)$/i;
const models =
  "glTF 2.0 (.gltf, .glb, .vrm), FBX, OBJ, STL, PLY, OFF, XYZ and 3MF, and Gaussian splats in PLY, SPZ, .splat and glTF";
const formats = {
  open: `This page opens raypick's scene files (.json), and models in ${models}.`,
  add: `This page adds models in ${models}.`,
};

/** @type {(path: string) => string} */
const foldedName = (path) => (path.split("/").at(-1) ?? "").normalize().toLowerCase();

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Given[]>} The file, or all the files in the folder.
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((ok, fail) => /** @type {FileSystemFileEntry} */ (entry).file(ok, fail));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Given[][]} */
  const found = [];
  // A folder is listed in batches. Hidden entries, such as .git, are large and hold no models.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((ok, fail) => reader.readEntries(ok, fail));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.filter(({ name }) => !name.startsWith(".")).map(filesIn))));
  }
}

/** @param {DataTransfer} transfer */
async function droppedFiles(transfer) {
  // The items are gone once the event ends, so each is taken before anything is awaited.
  const each = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesIn(entry);
    return file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(each)).flat();
}

/**
 * A folder may hold JSON of other kinds, and a scene file that comes by itself may have any name.
 * @param {Given} given
 */
async function isScene({ path, file }) {
  const possible = /\.jsonc?$/i.test(path) || !(path.includes("/") || companionName.test(path));
  return possible && !modelName.test(path) && /"objects"\s*:/.test(await file.slice(0, 1 << 20).text());
}

/**
 * @param {Given[]} files
 * @param {Purpose} purpose
 * @returns {Promise<Given[]>} The scene files, which name their models, or if there are none, the models.
 */
async function openable(files, purpose) {
  const marks = purpose === "open" ? await Promise.all(files.map(isScene)) : [];
  const scenes = files.filter((_, i) => marks[i]);
  const found = scenes.length > 0 ? scenes : files.filter(({ path }) => modelName.test(path));
  // The reader says what is wrong with a damaged scene file.
  const damaged = purpose === "open" ? files.filter(({ path }) => /^[^/]*\.jsonc?$/i.test(path)) : [];
  return (found.length > 0 ? found : damaged).sort((a, b) => a.path.localeCompare(b.path));
}

const choosers = {
  "Choose files": () => element("input", "picker").click(),
  "Choose a folder": () => element("input", "folder-picker").click(),
};

/** @param {(Node | string)[]} lines */
const list = (lines) => create("ul", {}, ...lines.map((line) => create("li", {}, line)));

export class Opener {
  /** @type {Purpose | "supply" | undefined} What the open dialog wants files for. */
  #asking;
  /** @type {{request: Request, missing: string[]} | undefined} The last opening, if it lacked files. */
  #incomplete;
  #send;

  /** @param {(message: ToWorker) => void} send */
  constructor(send) {
    this.#send = send;
    /** @type {(error: Error) => void} */
    const complain = (error) => showNotice(`The files cannot be read: ${error.message}`);
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      if (!event.dataTransfer?.types.includes("Files")) return;
      droppedFiles(event.dataTransfer)
        .then((files) => this.#take(files))
        .catch(complain);
    });
    for (const picker of [element("input", "picker"), element("input", "folder-picker")]) {
      picker.onchange = () => {
        const files = [...(picker.files ?? [])].map((file) => ({
          path: file.webkitRelativePath || file.name,
          file,
        }));
        picker.value = ""; // Else the same file could not be chosen twice.
        if (this.#asking === "supply") this.#supply(files);
        else if (files.length > 0) this.#take(files).catch(complain);
      };
    }
  }

  /**
   * @param {Purpose} purpose
   * @param {string} [title]
   */
  askForFiles(purpose, title = purpose === "open" ? "Open a model or a scene" : "Add a model") {
    this.#ask(purpose, {
      title,
      text: `${formats[purpose]} Choose a model with its buffers and textures, or drop them on the page.`,
      buttons: { ...choosers, Cancel: closeDialog },
    });
  }

  /** @param {Extract<import("./sandbox.js").ToPage, {type: "missing"}>} message */
  askForMissing({ request, missing, optional }) {
    this.#incomplete = { request, missing };
    const skip = () => this.#request({ ...request, missing: "skip", again: true });
    const them = missing.length > 1 ? "them" : "it";
    this.#ask("supply", {
      title: `Files are missing for ${request.main.file.name}`,
      text: "A page can read only what you hand it. Choose or drop what is listed here, or its folder. More may be needed after that, so include all the files that belong together.",
      content: list(missing),
      buttons: { ...choosers, ...(optional && { [`Go on without ${them}`]: skip }), Cancel: closeDialog },
    });
  }

  /**
   * @param {Purpose | "supply"} asking
   * @param {Parameters<typeof showDialog>[0]} parts
   */
  #ask(asking, parts) {
    const onClose = () => {
      this.#asking = undefined;
    };
    showDialog({ ...parts, onClose });
    this.#asking = asking;
  }

  /** @param {Request} request */
  #request(request) {
    closeDialog();
    this.#send({ type: "files", request });
  }

  /** @param {Given[]} files */
  #supply(files) {
    if (!this.#incomplete) return;
    const { request } = this.#incomplete;
    const supplied = [...request.supplied, ...files];
    this.#request({ ...request, supplied, missing: "ask", again: this.#asking === "supply" });
  }

  /**
   * @param {Given[]} files
   * @param {Given[]} mains Those of them that could be opened.
   * @returns {boolean} Whether they are for the last opening, and do not start a new one.
   */
  #completes(files, mains) {
    if (!this.#incomplete) return false;
    const { request, missing } = this.#incomplete;
    const names = new Set(missing.map(foldedName));
    const wanted = files.some(({ path }) => names.has(foldedName(path)));
    if (this.#asking !== "supply") return wanted && mains.length === 0 && request.purpose === "open";
    const forScene = !modelName.test(request.main.path) && mains.every(({ path }) => modelName.test(path));
    return mains.length === 0 || (wanted && forScene);
  }

  /** @param {Given[]} files */
  async #take(files) {
    const purpose = (this.#asking === "supply" ? this.#incomplete?.request.purpose : this.#asking) ?? "open";
    const mains = await openable(files, purpose);
    if (this.#completes(files, mains)) return this.#supply(files);
    /** @param {Given} main */
    const open = (main) => {
      this.#incomplete = undefined;
      this.#request({ purpose, main, files, supplied: [], missing: "ask", again: false });
    };
    if (mains.length === 1) return open(mains[0]);
    if (mains.length === 0) {
      const [only] = files.length === 1 ? files : [];
      return this.askForFiles(
        purpose,
        only ? `${only.file.name} cannot be opened here` : "None of those files can be opened here",
      );
    }
    showDialog({
      title: `Which one do you want to ${purpose}?`,
      text: "It can use any of the files that came with it.",
      content: list(mains.map((main) => create("button", { onclick: () => open(main) }, main.path))),
      buttons: { Cancel: closeDialog },
    });
  }
}
