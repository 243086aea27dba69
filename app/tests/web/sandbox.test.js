import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { addressOf, newPage, root, site } from "./browser.js";
import { desktop, eventually, openSandbox, sceneFile } from "./sandbox.js";

const [red, green, blue] = [0, 1, 2];
const phone = { viewport: { width: 390, height: 700 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const triangle = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n";

/** Two blue boxes at 60 CSS pixels to the unit, with the first in the middle of the page. */
const boxes = JSON.stringify({
  camera: { eye: [0, 0, 10], target: [0, 0, 0], height: 10 },
  objects: [0, 4].map((x) => ({
    name: `at ${x}`,
    type: "box",
    min: [x - 1, -1, -1],
    max: [x + 1, 1, 1],
    color: [0, 0, 1],
  })),
});

function assertClose(actual, expected, slack) {
  assert.ok(
    Math.hypot(...actual.map((value, i) => value - expected[i])) < slack,
    `${actual} is not ${expected}`,
  );
}

/** Where the desktop's ray through a point of the page hits a built-in scene. */
function desktopPick(test, name, { width, height }, x, y) {
  const folder = mkdtempSync(join(tmpdir(), "raypick-"));
  test.after(() => rmSync(folder, { recursive: true }));
  const scene = { ...JSON.parse(readFileSync(sceneFile(name))), viewport: { size: [width, height] } };
  writeFileSync(join(folder, "scene.json"), JSON.stringify(scene));
  return desktop("pick", join(folder, "scene.json"), "--at", `${x},${y}`);
}

/** Finds the handle of this hue, once nothing else has it. */
function findHandle(sandbox, hue) {
  return eventually(async () => {
    const at = await sandbox.find(hue);
    return (
      at &&
      (await sandbox.find(hue, { x: Math.round(at.x) - 4, y: Math.round(at.y) - 4, width: 8, height: 8 })) &&
      at
    );
  });
}

test("an endpoint follows a drag, and then the page rests", async (t) => {
  const sandbox = await openSandbox(t, "plane");
  await sandbox.page.keyboard.press("h");
  const from = await findHandle(sandbox, green);
  const to = { x: from.x - 60, y: from.y + 10 };
  await sandbox.drag(from, to);
  assert.equal((await sandbox.next("ray")).hit, true);
  await sandbox.shows(green, to);

  const [worker] = sandbox.page.workers();
  const framesInASecond = () =>
    worker.evaluate(async () => {
      const request = requestAnimationFrame;
      let count = 0;
      self.requestAnimationFrame = (callback) => ++count && request(callback);
      await new Promise((later) => setTimeout(later, 1000));
      self.requestAnimationFrame = request;
      return count;
    });
  await eventually(async () => (await framesInASecond()) === 0);
});

test("a click hits what the desktop hits, at a pixel ratio of 2 and after a resize", async (t) => {
  const sandbox = await openSandbox(t, "sphere", { deviceScaleFactor: 2 });
  const canvasWidth = () => sandbox.page.locator("canvas").evaluate((canvas) => canvas.width);
  await sandbox.page.keyboard.press("h");
  for (const size of [
    { width: 800, height: 600 },
    { width: 500, height: 400 },
  ]) {
    await sandbox.page.setViewportSize(size);
    await eventually(async () => (await canvasWidth()) === 2 * size.width);
    const at = { x: size.width / 2 + 20, y: size.height / 2 - 10 };
    assertClose(
      (await sandbox.pick(at.x, at.y)).point,
      desktopPick(t, "sphere", size, at.x, at.y).point,
      1e-9,
    );
    await sandbox.shows(red, at);
  }
});

test("every lesson and the mesh scene open and draw", async (t) => {
  const registry = readFileSync(join(root, "app/editor/registry.inl"), "utf8");
  const lessons = [...registry.matchAll(/\b(\w+)Lesson\b/g)].map(([, name]) => name.toLowerCase());
  assert.ok(lessons.includes("plane"));
  for (const name of [...lessons, "mesh"]) {
    await t.test(name, async (t) => {
      const sandbox = await openSandbox(t, name);
      await eventually(async () => (await sandbox.page.title()) === `${name} - raypick`);
      await sandbox.page.keyboard.press("h");
      await eventually(async () => (await sandbox.find(blue)) || sandbox.find(red));
    });
  }
});

test("a dropped model is picked, and a bad one is refused by name", async (t) => {
  const sandbox = await openSandbox(t, "plane");
  await sandbox.drop({ "notes.mtl": "", "tri angle.obj": triangle });
  await sandbox.next("scene");
  assert.equal((await sandbox.pick(400, 300)).object, "tri angle");

  await sandbox.drop({ "cut.obj": "v 0 0 0\nf 1 2 3\n" });
  assert.match((await sandbox.next("error")).message, /^cut\.obj: line 2/);
  await sandbox.drop({ "car.fbx": "Kaydara FBX Binary" });
  assert.match((await sandbox.next("error")).message, /^car\.fbx: .*without Assimp/);
  assert.equal(await sandbox.page.title(), "tri angle.obj - raypick");
});

test("a glTF opens with its buffer and texture, and GPU picking honours its pose and its holes", async (t) => {
  const state = { version: 1, scene: "mesh", document: { objects: [] }, gpu: true };
  const sandbox = await openSandbox(t, "mesh", {
    fragment: `#state=${Buffer.from(JSON.stringify(state)).toString("base64url")}`,
  });
  const png = await sandbox.page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 1 });
    Object.assign(canvas.getContext("2d"), { fillStyle: "#0f0" }).fillRect(0, 0, 1, 1);
    return canvas.toDataURL().split(",")[1];
  });
  // A square of side 2, green on the left and clear on the right, which a morph target lifts by 2.
  const numbers = [
    -1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 1, 1, 1, 0, 0, 1, 0,
  ];
  const gltf = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [
      {
        weights: [1],
        primitives: [
          { mode: 5, material: 0, attributes: { POSITION: 0, TEXCOORD_0: 2 }, targets: [{ POSITION: 1 }] },
        ],
      },
    ],
    materials: [{ alphaMode: "MASK", pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: "textures/half%20leaf.png" }],
    buffers: [{ uri: "leaf.bin", byteLength: 128 }],
    bufferViews: [{ buffer: 0, byteLength: 128 }],
    accessors: ["VEC3", "VEC3", "VEC2"].map((type, i) => ({
      type,
      bufferView: 0,
      byteOffset: 48 * i,
      componentType: 5126,
      count: 4,
    })),
  };
  const scene = {
    camera: { eye: [0, 0, 10], target: [0, 0, 0], height: 10 },
    objects: [{ name: "leaf", type: "model", file: "leaf.gltf" }],
  };
  const files = {
    "half leaf.png": Buffer.from(png, "base64"),
    "leaf.bin": Buffer.from(new Float32Array(numbers).buffer),
    "leaf.gltf": Buffer.from(JSON.stringify(gltf)),
    "scene.json": Buffer.from(JSON.stringify(scene)),
  };
  sandbox.events.length = 0;
  await sandbox.page.setInputFiles(
    "#picker",
    Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "text/plain" })),
  );
  await sandbox.next("ready");
  await sandbox.page.keyboard.press("h");
  await sandbox.shows(green, { x: 370, y: 180 });
  for (const [x, y, hit] of [
    [370, 180, true],
    [430, 180, false],
    [370, 300, false],
  ]) {
    const pick = await sandbox.pick(x, y);
    assert.deepEqual([pick.method, pick.hit], ["gpu", hit], `at ${x}, ${y}`);
  }

  const draco = ["KHR_draco_mesh_compression"];
  await sandbox.drop({
    "packed.gltf": JSON.stringify({ ...gltf, extensionsUsed: draco, extensionsRequired: draco }),
  });
  assert.match((await sandbox.next("error")).message, /^packed\.gltf: .*draco/i);
});

test("evidence is diagnosed from a link, and from the real clipboard", async (t) => {
  const evidence = readFileSync(join(root, "app/tests/fuzz/evidence/glm.txt"), "utf8");
  const viewport = { width: 1000, height: 600 };
  const linked = await openSandbox(t, "mesh", {
    viewport,
    fragment: `#evidence=${encodeURIComponent(evidence)}`,
  });
  // A diagnosis moves the camera to where its rays can be seen, and a link holds the camera.
  const expected = await linked.link();

  const pasted = await openSandbox(t, "mesh", { viewport, fragment: "#evidence=" });
  assert.notEqual(await pasted.link(), expected);
  await pasted.page.evaluate((text) => navigator.clipboard.writeText(text), evidence);
  await pasted.page.keyboard.press("Control+v");
  await eventually(async () => (await pasted.link()) === expected);
});

test("a load shows its progress while the page lives, and can be cancelled", async (t) => {
  // The cancelling itself is a request for a revoked blob.
  const sandbox = await openSandbox(t, "plane", { expectedError: /ERR_FILE_NOT_FOUND/ });
  await sandbox.page.evaluate(() => {
    const bar = document.querySelector("progress");
    const observer = new MutationObserver(() => {
      if (!(bar.value > 0)) return;
      observer.disconnect();
      document.querySelector("#cancel").click();
    });
    observer.observe(bar, { attributes: true });
  });
  await sandbox.drop({ "large.obj": triangle + "f 1 2 3\n".repeat(2_000_000) });
  await sandbox.page.getByRole("progressbar").waitFor({ state: "visible" });
  await sandbox.page.getByRole("progressbar").waitFor({ state: "hidden" });
  assert.equal(await sandbox.page.title(), "plane - raypick");

  await sandbox.drop({ "small.obj": triangle });
  assert.equal((await sandbox.next("scene")).file, "small.obj");
});

test("leaving with unsaved work asks first, and Save downloads it", async (t) => {
  const sandbox = await openSandbox(t, "plane");
  const { page } = sandbox;
  const chooser = page.waitForEvent("filechooser");
  await page.keyboard.press("Control+o");
  await (await chooser).setFiles({ name: "boxes.json", mimeType: "text/plain", buffer: Buffer.from(boxes) });
  await sandbox.next("scene");
  await sandbox.pick(400, 300);
  await page.keyboard.press("Delete");
  await eventually(async () => (await page.title()) === "boxes.json* - raypick");

  const question = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  assert.equal((await question).type(), "beforeunload");
  await (await question).dismiss();

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save" }).click();
  assert.equal((await download).suggestedFilename(), "boxes.json");
  const saved = JSON.parse(readFileSync(await (await download).path()));
  assert.deepEqual(
    saved.objects.map(({ name }) => name),
    ["at 4"],
  );
});

test("a link brings back the numbers and the camera, and a cut one is refused", async (t) => {
  const author = await openSandbox(t, "plane");
  await author.page.keyboard.press("h");
  const from = await findHandle(author, green);
  await author.drag(from, { x: from.x - 50, y: from.y });
  await author.drag({ x: 700, y: 80 }, { x: 670, y: 90 }, "right");
  const expected = await author.pick(500, 420);
  const hash = await author.link();

  const reader = await openSandbox(t, "sphere", { fragment: hash });
  await reader.shows(green, await author.find(green));
  await reader.page.keyboard.press("h");
  assertClose((await reader.pick(500, 420)).point, expected.point, 1e-9);

  await reader.page.evaluate((cut) => location.assign(cut), hash.slice(0, -9));
  assert.match((await reader.next("error")).message, /link cannot be opened: it is cut short/);
});

test("a link that version 0.2 made still opens", async (t) => {
  const links = readFileSync(join(root, "engine/tests/released/0.2/links.jsonl"), "utf8").split("\n");
  const fragment = `#state=${Buffer.from(links[0]).toString("base64url")}`;
  const reader = await openSandbox(t, "sphere", { fragment });
  const state = new URLSearchParams((await reader.link()).slice(1)).get("state");
  const opened = JSON.parse(Buffer.from(state, "base64url").toString());
  assert.deepEqual(opened.document, JSON.parse(links[0]).document);
});

test("on a phone, fingers drag a handle, tap to pick, orbit and pinch", async (t) => {
  const sandbox = await openSandbox(t, "sphere", phone);
  const tap = async () => {
    // The finger rolls a little, as real ones do.
    await sandbox.touch([{ x: 215, y: 380 }], [{ x: 219, y: 384 }]);
    return (await sandbox.next("pick")).ray.origin;
  };
  await sandbox.page.keyboard.press("h");
  const first = await tap();
  assertClose(first, desktopPick(t, "sphere", phone.viewport, 215, 380).ray.origin, 1e-6);

  await sandbox.touch([{ x: 100, y: 120 }], [{ x: 130, y: 120 }], [{ x: 180, y: 120 }]);
  const orbited = await tap();
  assert.ok(Math.abs(orbited[0] - first[0]) > 1, `${first} turned to ${orbited}`);

  const fingers = (gap) => [195 - gap, 195 + gap].map((x) => ({ x, y: 560 }));
  await sandbox.touch(fingers(100), fingers(70), fingers(40));
  const pinched = await tap();
  assert.ok(Math.hypot(...pinched) > 1.8 * Math.hypot(...orbited), `${orbited} drew back to ${pinched}`);

  await sandbox.page.keyboard.press("1");
  await sandbox.next("scene");
  const from = await findHandle(sandbox, green);
  const to = { x: from.x - 40, y: from.y + 30 };
  await sandbox.touch([from], [{ x: from.x - 20, y: from.y }], [to]);
  await sandbox.next("ray");
  await sandbox.shows(green, to);
});

test("a missing WebGL2, a lost context and a lack of memory are each explained", async (t) => {
  const faults = [
    ["OffscreenCanvas.prototype.getContext = () => null;", /needs WebGL2/],
    [
      `const { drawArrays } = WebGL2RenderingContext.prototype;
       WebGL2RenderingContext.prototype.drawArrays = function (...given) {
         drawArrays.apply(this, given);
         setTimeout(() => this.getExtension("WEBGL_lose_context")?.loseContext());
       };`,
      /took away the WebGL context/,
    ],
    ["WebAssembly.instantiate = () => Promise.reject(new RangeError('Out of memory'));", /run out of memory/],
  ];
  for (const [fault, message] of faults) {
    const page = await newPage(t, { expectedError: /Out of memory/ });
    const body = fault + readFileSync(join(site, "worker.js"), "utf8");
    await page.route("**/worker.js", (route) => route.fulfill({ contentType: "text/javascript", body }));
    await page.goto(addressOf("index.html"));
    assert.match(await page.getByRole("alert").innerText(), message);
  }
});

test("the site is at most 3 MB gzipped", () => {
  const sizes = readdirSync(site).map((file) => gzipSync(readFileSync(join(site, file))).length);
  assert.ok(sizes.reduce((a, b) => a + b) <= 3e6, `${sizes}`);
});
