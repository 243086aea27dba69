// Runs the whole sandbox on an OffscreenCanvas, so that the page stays alive while a model loads.
import { Files } from "./files.js";
import start from "./sandbox.js";

/** @import { Module, Request, Sandbox, Script, ToPage, ToWorker } from "./sandbox.js" */

/** @param {ToPage} message */
const tell = (message) => postMessage(message);

/** A failure whose message is already in the user's words. */
class Refusal extends Error {}

async function download() {
  const response = await fetch(new URL("sandbox.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Refusal(`sandbox.wasm did not load (${response.status}).`);
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      bytes += chunk.length;
      tell({ type: "progress", step: `Starting: ${(bytes / 1e6).toFixed(1)} MB`, cancellable: false });
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

/**
 * A busy worker gets no messages, and shared memory needs headers that static hosts do not send. So the page
 * cancels a load by revoking a blob's address, which can be checked synchronously and with no network.
 * @param {string} address
 */
function isRevoked(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** @implements {Script} */
class Host {
  /**
   * @param {Module} module
   * @param {WebGL2RenderingContext} gl
   * @param {{onApple: boolean, listsControls: boolean}} options
   */
  constructor(module, gl, { onApple, listsControls }) {
    this.gl = gl;
    this.onApple = onApple;
    this.listsControls = listsControls;
    this.cancelToken = "";
    this.frameIsDue = false;
    this.timer = 0;
    this.size = { width: 1, height: 1 };
    /** @type {WebGLSync | null} Set while the GPU is at work on the last frame. */
    this.fence = null;
    /** @type {ToPage[]} What is true once that frame shows. */
    this.news = [];
    this.visit = 0;
    /** @type {Files} */
    this.files = new Files(module.FS, {
      saved: (name, bytes) => {
        // Reset reads the mesh scene's file again, but never a lesson's.
        if (this.sandbox.state().scene.match(/^(mesh|many|splats)$/)) this.files.keepSaved(name, bytes);
        tell({ type: "download", file: new File([bytes], name) });
      },
      unreadable: (path, error) =>
        tell({ type: "notice", text: `${path} cannot be read: ${error.message ?? error.name}` }),
    });
    /** @type {Sandbox} */
    this.sandbox = new module.Sandbox(this);
  }

  /** @type {Script["present"]} */
  present(panels) {
    const state = this.sandbox.state();
    if (!state.needsFiles) this.files.forget();
    this.news.push({ type: "frame", visit: this.visit, ...panels, ...state });
  }

  /** @type {Script["report"]} */
  report(line) {
    this.news.push({ type: "report", text: line });
  }

  /** @type {Script["progress"]} */
  progress(step, fraction) {
    tell({ type: "progress", step, fraction, cancellable: true });
    return !isRevoked(this.cancelToken) && !this.files.mustAsk();
  }

  /** @type {Script["copy"]} */
  copy(text, done) {
    tell({ type: "copy", text, done });
  }

  askToPaste() {
    tell({ type: "askToPaste" });
  }

  /** @type {Script["askForFiles"]} */
  askForFiles(purpose) {
    tell({ type: "askForFiles", purpose });
  }

  /** @type {Script["askForName"]} */
  askForName(text) {
    tell({ type: "askForName", text });
  }

  beginOpening() {
    this.files.begin();
  }

  /** @type {Script["endOpening"]} */
  endOpening(succeeded) {
    const opening = this.files.end(succeeded);
    if (!opening) return false;
    const { request, missing, canDoWithout, folder, path } = opening;
    const asks = !succeeded && missing.length > 0;
    if (asks) tell({ type: "missing", request, missing, optional: canDoWithout });
    if (succeeded && folder)
      tell({ type: "notice", text: `The scene has a model of that name, so it calls this one ${path}.` });
    return asks;
  }

  /** @param {Request} request */
  open(request) {
    this.sandbox.finishOpening();
    this.sandbox[request.purpose === "add" ? "addModel" : "openFile"](this.files.prepare(request));
    if (request.again) this.sandbox.skipSaving();
  }

  requestFrame() {
    clearTimeout(this.timer);
    if (!this.frameIsDue && !this.fence) requestAnimationFrame(() => inTurn(() => this.frame()));
    this.frameIsDue = true;
  }

  frame() {
    this.frameIsDue = false;
    // Sizing the canvas blanks it, so that waits for a frame to fill it.
    const { canvas } = this.gl;
    if (canvas.width !== this.size.width || canvas.height !== this.size.height)
      Object.assign(canvas, this.size);
    const seconds = this.sandbox.frame();
    if (Number.isFinite(seconds)) this.timer = setTimeout(() => this.requestFrame(), 1000 * seconds);
    this.fence = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    this.gl.flush();
    this.awaitGpu();
  }

  /** WebGL queues frames without limit, so on a slow GPU the picture would trail the hand by seconds. */
  awaitGpu() {
    if (this.fence && this.gl.getSyncParameter(this.fence, this.gl.SYNC_STATUS) === this.gl.UNSIGNALED) {
      setTimeout(() => this.awaitGpu(), 2);
      return;
    }
    this.gl.deleteSync(this.fence);
    this.fence = null;
    for (const message of this.news.splice(0)) tell(message);
    if (this.frameIsDue) requestAnimationFrame(() => inTurn(() => this.frame()));
  }

  /** @param {Exclude<ToWorker, {type: "start"}>} message */
  receive(message) {
    if (["visit", "files", "link", "save"].includes(message.type)) this.sandbox.catchUp();
    switch (message.type) {
      case "resize": {
        const [across, down] = [message.width, message.height].map((side) =>
          Math.round(side * message.ratio),
        );
        this.size = { width: across, height: down };
        this.sandbox.resize(message.width, message.height, across, down);
        break;
      }
      case "visit":
        this.visit = message.visit;
        this.sandbox.show(message.scene, message.step);
        if (message.evidence !== undefined) this.sandbox.openEvidence(message.evidence);
        if (message.state !== undefined) this.sandbox.openLink(message.state);
        break;
      case "files":
        this.open(message.request);
        break;
      case "cancelToken":
        this.cancelToken = message.address;
        break;
      case "link":
        tell({ type: "link", text: this.sandbox.link() });
        break;
      case "save":
        this.sandbox.save();
        break;
      case "saveAs":
        this.sandbox.saveAs(message.name);
        break;
      default:
        this.sandbox.receive(message);
    }
    this.requestFrame();
  }
}

/** @type {Host | undefined} */
let host;
/** @type {Module | undefined} */
let module;

/** @param {Extract<ToWorker, {type: "start"}>} message */
async function begin({ canvas, ...options }) {
  const context = canvas.getContext("webgl2", { alpha: false, antialias: false });
  if (!context) throw new Refusal("The sandbox needs WebGL2, which this browser lacks or has turned off.");
  context.getExtension("WEBGL_debug_renderer_info");
  // Metal and Direct3D take a flat varying from a primitive's first vertex, and are slow to imitate OpenGL's
  // last. The shaders give every vertex of a primitive the same value, so either convention draws the same.
  const provoking = context.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  canvas.addEventListener("webglcontextlost", () =>
    inTurn(() => {
      throw new Refusal("The browser took away the WebGL context, as it does when the GPU is reset or full.");
    }),
  );
  module = await start({ wasmBinary: await download() });
  module.GL.makeContextCurrent(module.GL.registerContext(context, { majorVersion: 2 }));
  host = new Host(module, context, options);
}

/** @param {unknown} error */
function explain(error) {
  if (error instanceof Refusal) return error.message;
  const cause = error instanceof Error ? error.message : module?.getExceptionMessage(error).at(-1);
  if (/bad_alloc|out of memory|allocat|OOM/i.test(`${cause}`)) return "The browser has run out of memory.";
  return `The sandbox has stopped: ${cause}`;
}

let turn = Promise.resolve();

/**
 * Keeps messages and frames in order, although the first waits for a download. A failure ends the worker.
 * @param {() => unknown} task
 */
function inTurn(task) {
  turn = turn.then(task).then(
    () => {},
    (error) => {
      tell({ type: "failure", text: explain(error) });
      close();
      return new Promise(() => {});
    },
  );
}

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) =>
  inTurn(() => (data.type === "start" ? begin(data) : host?.receive(data))),
);
