// The npm package as ./dev web serves it, used from another origin through the lines that the pages show.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { after, test } from "node:test";
import { root, site } from "./browser.js";
import { newPageFor, serve } from "./driver.js";
import { folderOf } from "./sandbox.js";

const server = spawn("python3", [join(root, ".ci/serve.py")], {
  cwd: site,
  stdio: ["ignore", "pipe", "ignore"],
});
after(() => server.kill());
const [served] = String(await once(server.stdout, "data")).match(/http\S+/);

/** A box that cannot be picked, since the raycaster's layers leave it out. */
const program = `
  import * as THREE from "three";
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(100, 100);
  const camera = new THREE.PerspectiveCamera().translateZ(3);
  const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.BoxGeometry()));
  const raycaster = new THREE.Raycaster();
  raycaster.layers.set(1);
  renderer.setAnimationLoop(() => renderer.render(scene, camera));
  document.body.appendChild(renderer.domElement).onclick = ({ offsetX, offsetY }) => {
    raycaster.setFromCamera(new THREE.Vector2(offsetX / 50 - 1, 1 - offsetY / 50), camera);
    raycaster.intersectObjects(scene.children);
  };`;

const newPage = (t, options) => newPageFor("http://127.0.0.1:", t, options);

/** `entries` is text to add to the program's import map. */
async function openProgram(t, page, entries = "") {
  const body = `<!doctype html><link rel="icon" href="data:,">
    <script type="importmap">{"imports": {"three": "${served}three.module.js"${entries}}}</script>
    <script type="module">${program}</script>`;
  await page.goto(`${await serve(folderOf(t, { "program.html": body }))}program.html`);
}

test("the diagnosis page's one line makes another origin's program log why a click missed", async (t) => {
  const page = await newPage(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.goto(`${served}diagnose.html`);
  await page.getByRole("button", { name: "Copy the line" }).click();
  await page.getByText("Copied.").waitFor();
  const line = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(line, `import('${served}why.js').then((m) => m.watch())`);

  await openProgram(t, page);
  await page.evaluate(`${line}.then(() => new Promise(requestAnimationFrame))`);
  await Promise.all([
    page.waitForEvent("console", (logged) => /layers/.test(logged.text())),
    page.locator("canvas").click(),
  ]);
});

test("the import map's entries load in another origin's program, and the tarball is the package", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => {
    if (location.pathname.endsWith("three.html")) HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.goto(`${served}three.html`);
  const tarball = await fetch(await page.textContent("#install .address"));
  const input = Buffer.from(await tarball.arrayBuffer());
  assert.equal(JSON.parse(execFileSync("tar", ["xzO", "package/package.json"], { input })).name, "raypick");
  const licence = await fetch(
    await page.getByRole("link", { name: "licence" }).evaluate((link) => link.href),
  );
  assert.match(await licence.text(), /three\.js authors/);

  await openProgram(t, page, `, ${await page.textContent("#import-map pre")}`);
  const kinds = await page.evaluate(async () => {
    const { install, Picker } = await import("raypick/three");
    const { why } = await import("raypick/three/why");
    return [install, Picker, why].map((exported) => typeof exported);
  });
  assert.deepEqual(kinds, ["function", "function", "function"]);
});
