// The module that app/sandbox/web compiles to, and the messages between the page and its worker.

export type Modifiers = { shiftKey?: boolean; ctrlKey?: boolean; altKey?: boolean; metaKey?: boolean };

/** Positions are in CSS pixels from the canvas's corner. Buttons are 0 for left, 1 for right and 2 for middle. */
export type Input =
  | { type: "move"; x: number; y: number; touch: boolean }
  | { type: "leave" | "touchscreen" }
  | ({ type: "button"; button: number; down: boolean } & Modifiers)
  | { type: "scroll"; notches: number }
  | ({ type: "key"; name: string; down: boolean; repeat?: boolean } & Modifiers)
  | { type: "character"; codePoint: number }
  | { type: "focus"; gained: boolean }
  /** The text for a Ctrl + V that follows, or the answer to `askToPaste`. */
  | { type: "clipboard" | "pasteButton"; text: string };

export type ClipboardButton = {
  use: "copy" | "paste";
  left: number;
  top: number;
  right: number;
  bottom: number;
};
export type Panels = {
  title: string;
  cursor: string;
  typing: boolean;
  clipboardButtons: ClipboardButton[];
  /** The middle of each control, so that a test can find it. Empty unless `listsControls` is set. */
  controls: { label: string; x: number; y: number }[];
};
/** What an address holds. Steps count from 1. */
export type Place = { scene: string; step: number };
export type State = Place & { unsaved: boolean; needsFiles: boolean };
export type Frame = { visit: number } & Panels & State;

/** A file from the user. Its path starts at the folder that was chosen or dropped, if any was. */
export type Given = { path: string; file: File };
export type Purpose = "open" | "add";

export type Request = {
  purpose: Purpose;
  main: Given;
  /** What came with the main file, itself included. */
  files: Given[];
  /** What came later, when the user was asked for missing files. */
  supplied: Given[];
  missing: "ask" | "skip";
  /** Whether the user has just been asked, for this same file, whether to save the open scene. */
  again: boolean;
};

/** What the C++ calls in the worker's script. */
export interface Script {
  onApple: boolean;
  listsControls: boolean;
  present(panels: Panels): void;
  /** A line of JSON, as `--print` writes it. */
  report(line: string): void;
  /** Returns whether the load is to go on. */
  progress(step: string, fraction: number): boolean;
  /** `done` is what to say once the text is on the clipboard. */
  copy(text: string, done: string): void;
  askToPaste(): void;
  askForFiles(purpose: Purpose): void;
  askForName(suggestion: string): void;
  /** The files of the last `openFile` or `addModel` are about to be read. */
  beginOpening(): void;
  /** That load has ended, or will never begin. Returns whether the page will ask for missing files. */
  endOpening(succeeded: boolean): boolean;
}

export interface Sandbox {
  /** Comes before all else. */
  resize(width: number, height: number, pixelsAcross: number, pixelsDown: number): void;
  /** Queues the input for the next frame. */
  receive(input: Input): void;
  /** Plays the queued input at once, so that a command that came after it acts after it. */
  catchUp(): void;
  /** Draws, and returns the seconds until the next frame is due, which may be infinite. */
  frame(): number;
  show(scene: string, step: number): void;
  state(): State;
  openLink(text: string): void;
  openEvidence(text: string): void;
  /** Empty for a scene that no link can hold. The sandbox then says why. */
  link(): string;
  /** Takes in a load that has ended, and cancels one that waits on a question. */
  finishOpening(): void;
  openFile(path: string): void;
  addModel(path: string): void;
  /** Answers "Don't save", if that question is open. */
  skipSaving(): void;
  save(): void;
  /** Answers `askForName`. An empty name cancels. */
  saveAs(name: string): void;
}

export interface FileSystem {
  mkdir(path: string): void;
  chdir(path: string): void;
  mkdirTree(path: string): void;
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
  analyzePath(path: string): { exists: boolean };
  stat(path: string, ...options: unknown[]): unknown;
  rename(from: string, to: string): void;
  unlink(path: string): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
}

export interface Module {
  Sandbox: new (script: Script) => Sandbox;
  FS: FileSystem;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: { majorVersion: number }): number;
    makeContextCurrent(handle: number): void;
  };
  getExceptionMessage(exception: unknown): [type: string, message: string];
}

export default function start(options: { wasmBinary: ArrayBuffer }): Promise<Module>;

export type ToWorker =
  | Input
  | { type: "start"; canvas: OffscreenCanvas; onApple: boolean; listsControls: boolean }
  | { type: "resize"; width: number; height: number; ratio: number }
  | ({ type: "visit"; visit: number; state?: string; evidence?: string } & Place)
  | { type: "files"; request: Request }
  | { type: "saveAs"; name: string }
  | { type: "cancelToken"; address: string }
  | { type: "link" | "save" };

export type ToPage =
  | ({ type: "frame" } & Frame)
  | { type: "progress"; step: string; fraction?: number; cancellable: boolean }
  | { type: "report" | "link" | "notice" | "failure" | "askForName"; text: string }
  | { type: "copy"; text: string; done: string }
  | { type: "missing"; request: Request; missing: string[]; optional: boolean }
  | { type: "askForFiles"; purpose: Purpose }
  | { type: "download"; file: File }
  | { type: "askToPaste" };
