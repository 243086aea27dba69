// The sandbox's files, in its worker. The engine's own readers decide which files a model needs: each time one
// looks for a path, that file is found among those that the user gave, and is put there for the reader.

/** @import { FileSystem, Given, Request } from "./sandbox.js" */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const workingFolder = "/files";

/**
 * @param {string} path
 * @returns {string[]} Its names, with each "." and ".." resolved or, at the start, dropped.
 */
function namesIn(path) {
  const names = [];
  for (const name of path.split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return names;
}

/**
 * A model from Windows or macOS may spell a name in another case, or with another form of its accents.
 * @type {(name?: string) => string | undefined}
 */
const folded = (name) => name?.normalize().toLowerCase();

/** @type {(a: string[], b: string[]) => number} */
function sharedEnding(a, b) {
  let count = 0;
  while (count < a.length && folded(a.at(-1 - count)) === folded(b.at(-1 - count))) ++count;
  return count;
}

/** @type {(path: string) => string} */
const unescaped = (path) =>
  path.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.from(escapes.split("%").slice(1), (hex) => Number.parseInt(hex, 16))),
  );

/** @type {(a: Given, b: Given) => boolean} */
const sameFile = ({ file: a }, { file: b }) =>
  a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;

/** The files that the user gave for one model or scene. */
class Opening {
  /** @type {Map<string, Bytes>} By the path that a reader asked for. Reset reads these again. */
  read = new Map();
  /** @type {string[]} */
  missing = [];
  /** Whether a reader went on after a missing file, as it does for a texture. */
  canDoWithout = false;
  /** @type {Map<Given, string>} A file stands in one place only, so that it is never taken for a namesake. */
  #places = new Map();
  /** The last path looked for, if it was missing. A reader may try it again in another folder or spelling. */
  #justMissed = "";

  /**
   * @param {Request} request
   * @param {string} folder Where the sandbox sees the main file: empty, or a name and a slash.
   */
  constructor(request, folder) {
    this.request = request;
    this.folder = folder;
    this.path = folder + request.main.file.name;
  }

  /** @param {string} written A path relative to the main file. */
  #match(written) {
    const { main, files, supplied } = this.request;
    const wanted = namesIn(written);
    const place = namesIn(`${main.path}/../${written}`);
    const key = place.join("/");
    /** @type {(given: Given) => {given: Given, names: string[], shared: number}} */
    const compare = (given) => {
      const names = namesIn(given.path);
      return { given, names, shared: sharedEnding(names, wanted) };
    };
    /** @type {(all: Given[]) => ReturnType<typeof compare>[]} */
    const namesakes = (all) =>
      all
        .filter((given) => folded(given.file.name) === folded(wanted.at(-1)))
        .filter((given) => (this.#places.get(given) ?? key) === key)
        .map(compare)
        .sort((a, b) => b.shared - a.shared);

    // A namesake elsewhere in the main file's own folders belongs to some other model.
    const own = namesakes(files).filter(
      ({ names, shared }) => shared === names.length || folded(names.join("/")) === folded(key),
    );
    const later = namesakes(supplied);
    const [first, second] = later;
    const ambiguous = second?.shared === first?.shared && second?.names.join() !== first?.names.join();
    const match =
      own.find(({ given }) => given.path === key) ??
      own[0] ??
      (ambiguous ? later.find(({ names }) => names.length === 1) : first);
    if (match) this.#places.set(match.given, key);
    return match?.given.file;
  }

  /**
   * @param {string} path
   * @returns {Bytes | undefined}
   */
  find(path) {
    if (!this.read.has(path)) {
      const written = path.startsWith(this.folder) ? path.slice(this.folder.length) : path;
      const file = this.#match(written) ?? this.#match(unescaped(written));
      this.#noteSearch(unescaped(written), file !== undefined);
      // @ts-expect-error Only workers have FileReaderSync.
      if (file) this.read.set(path, new Uint8Array(new FileReaderSync().readAsArrayBuffer(file)));
    }
    return this.read.get(path);
  }

  /**
   * @param {string} path
   * @param {boolean} found
   */
  #noteSearch(path, found) {
    const isRetry = namesIn(path).at(-1) === namesIn(this.#justMissed).at(-1);
    if (found) {
      if (isRetry) this.missing = this.missing.filter((missed) => missed !== this.#justMissed);
      this.#justMissed = "";
    } else if (!isRetry) {
      this.#justMissed = path;
      if (!this.missing.includes(path)) this.missing.push(path);
    }
  }
}

export class Files {
  /** @type {Opening[]} The mesh scene's own, and one for each model that was added to it. */
  #kept = [];
  /** @type {Map<string, Bytes>} The mesh scene's file, as it was last saved. */
  #saved = new Map();
  /** @type {Opening | undefined} The one that had the last file asked for. A model's own files come first. */
  #last;
  /** @type {Opening | undefined} */
  #next;
  /** @type {Opening | undefined} While it loads, the readers see no other files. */
  #loading;

  /**
   * @param {FileSystem} system
   * @param {{saved(name: string, bytes: Bytes): void, unreadable(path: string, error: Error): void}} listener
   */
  constructor(system, listener) {
    system.mkdir(workingFolder);
    system.chdir(workingFolder);
    const { stat } = system;
    let inPlace = "";
    // The engine asks for a file's status before it opens it, and reads one file at a time.
    system.stat = (path, ...options) => {
      if (inPlace) system.unlink(inPlace);
      inPlace = "";
      try {
        const bytes = system.analyzePath(path).exists ? undefined : this.#find(path);
        if (bytes) {
          system.mkdirTree(path.slice(0, path.lastIndexOf("/") + 1));
          system.writeFile(path, bytes, { canOwn: true });
          inPlace = path;
        }
      } catch (error) {
        listener.unreadable(path, /** @type {Error} */ (error));
      }
      return stat(path, ...options);
    };
    // The engine saves by writing a draft and renaming it.
    system.rename = (draft, path) => {
      listener.saved(namesIn(path).at(-1) ?? "", system.readFile(draft));
      system.unlink(draft);
    };
  }

  /** @param {string} fullPath */
  #find(fullPath) {
    const path = fullPath.replace(`${workingFolder}/`, "");
    if (this.#loading) return this.#loading.find(path);
    if (this.#saved.has(path)) return this.#saved.get(path);
    this.#last = [this.#last, ...this.#kept].find((opening) => opening?.read.has(path));
    return this.#last?.read.get(path);
  }

  /**
   * The readers see the request's files from `begin` on.
   * @param {Request} request
   * @returns {string} The path for the sandbox to open.
   */
  prepare(request) {
    /** @type {(folder: string) => boolean} */
    const isTaken = (folder) =>
      this.#kept.some(
        ({ read, request: { files } }) =>
          read.has(folder + request.main.file.name) &&
          !request.files.every((given) => files.some((earlier) => sameFile(given, earlier))),
      );
    // A scene tells its models apart by their paths, so an added namesake gets a folder of its own.
    let folder = "";
    for (let number = 2; request.purpose === "add" && isTaken(folder); ++number) folder = `${number}/`;
    this.#next = new Opening(request, folder);
    return this.#next.path;
  }

  begin() {
    this.#loading = this.#next;
  }

  /** Call it at each report of progress. Returns whether the load should stop, so that the user can be asked. */
  mustAsk() {
    const opening = this.#loading;
    if (!opening?.missing.length || opening.request.missing === "skip") return false;
    opening.canDoWithout = true;
    return true;
  }

  /**
   * @param {boolean} succeeded
   * @returns {Opening | undefined} The opening that was loaded, if any was.
   */
  end(succeeded) {
    const opening = this.#loading;
    this.#next = this.#loading = undefined;
    if (opening && succeeded) {
      if (opening.request.purpose === "open") this.forget();
      this.#kept.push(opening);
    }
    return opening;
  }

  /**
   * @param {string} name
   * @param {Bytes} bytes
   */
  keepSaved(name, bytes) {
    this.#saved = new Map([[name, bytes]]);
  }

  forget() {
    this.#kept = [];
    this.#saved.clear();
    this.#last = undefined;
  }
}
