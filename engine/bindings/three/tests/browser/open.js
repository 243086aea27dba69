// Opens pages that use the package as it is installed, through an import map or built by Vite.
import { join } from "node:path";
import { test as nodeTest } from "node:test";
import { fileURLToPath } from "node:url";
import { browserName, newPageFor, serve } from "../../../../../app/tests/web/driver.js";

export { screenshot, twoFrames } from "../../../../../app/tests/web/driver.js";

/** Both browsers report together, so each test says which one it is in. */
export const test = (name, body) => nodeTest(`${browserName}: ${name}`, body);

const root = new URL("../../../../../", import.meta.url);
const served = await serve(fileURLToPath(root));

/** The address of a module, which is named as an import in this folder would name it. */
const addressOf = (module) => import.meta.resolve(module).replace(root.href, served);

// Firefox needs a second start to be both with and without a touch screen, and a mouse works with one.
const device = { hasTouch: true, viewport: { width: 400, height: 300 } };

/** A page with an import map, which runs the `module`. */
export async function openWithImportMap(t, module, options) {
  const page = await newPageFor(served, t, { ...device, ...options });
  const imports = Object.fromEntries(
    ["three", "three/webgpu", "three/tsl", "raypick/three", "raypick/three/why"].map((name) => [
      name,
      addressOf(name),
    ]),
  );
  imports["three/addons/"] = new URL("../examples/jsm/", imports.three);
  const body = `<!doctype html><link rel="icon" href="data:,"><body>
    <script type="importmap">${JSON.stringify({ imports })}</script>
    <script type="module" src="${addressOf(module)}"></script>`;
  await page.route(`${served}index.html`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${served}index.html`);
  return page;
}

/** Makes Vite's production build of a folder of programs/, with no settings. */
export async function buildWithVite(program) {
  const { build } = await import("vite");
  const folder = join(fileURLToPath(root), "build/npm/programs", browserName, program);
  const { output } = await build({
    root: fileURLToPath(new URL(`programs/${program}`, import.meta.url)),
    logLevel: "error",
    build: { outDir: folder, emptyOutDir: true },
  });
  return { folder, code: output.map((chunk) => chunk.code).join("") };
}

export async function openBuilt(t, { folder }, options) {
  const address = await serve(folder);
  const page = await newPageFor(address, t, { ...device, ...options });
  await page.goto(`${address}index.html`);
  return page;
}
