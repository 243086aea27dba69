import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { addressOf, newPage, notInFirefox, root, site } from "./browser.js";
import { pngOf, sceneOf } from "./models.js";
import { desktop, eventually, folderOf, fragmentOf, openSandbox, phone, stateIn } from "./sandbox.js";

const [red, green, blue] = [0, 1, 2];

/** A blue ball in the middle of the canvas. A file's picture is not moved aside for the card, as a lesson's is. */
const ball = {
  camera: { eye: [1, 2, 8], target: [0, 0, 0] },
  objects: [{ name: "ball", type: "sphere", center: [0, 0, 0], radius: 2, color: [0, 0, 1] }],
};

function assertClose(actual, expected, slack) {
  assert.ok(
    Math.hypot(...actual.map((value, i) => value - expected[i])) < slack,
    `${actual} is not ${expected}`,
  );
}

async function openBall(t, options) {
  const sandbox = await openSandbox(t, "plane", options);
  await sandbox.page.keyboard.press("h");
  await sandbox.drop({ "ball.json": JSON.stringify(ball) });
  await sandbox.next("ready");
  return sandbox;
}

/** What the desktop picks at a point of a window that has the canvas's size. */
function desktopPick(t, { width, height }, { x, y }) {
  const folder = folderOf(t, {
    "ball.json": JSON.stringify({ ...ball, viewport: { size: [width, height] } }),
  });
  return desktop("pick", join(folder, "ball.json"), "--at", `${x},${y}`);
}

/** The `script` runs in the worker before the sandbox starts. */
async function openWithWorkerScript(t, script, options) {
  const page = await newPage(t, options);
  const body = script + readFileSync(join(site, "worker.js"), "utf8");
  await page.route("**/worker.js", (route) => route.fulfill({ contentType: "text/javascript", body }));
  await page.goto(addressOf("index.html"));
  return page;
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

test("an endpoint follows a drag", async (t) => {
  const sandbox = await openSandbox(t, "plane");
  await sandbox.page.keyboard.press("h");
  const from = await findHandle(sandbox, green);
  const to = { x: from.x - 60, y: from.y + 10 };
  await sandbox.drag(from, to);
  assert.equal((await sandbox.next("ray")).hit, true);
  await sandbox.shows(green, to);

  const reason = "WebDriver BiDi cannot run a script in Firefox's workers";
  await t.test("the page rests", notInFirefox(reason), async () => {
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
});

test("a click hits what the desktop hits, at a pixel ratio of 2 and after a resize", async (t) => {
  const sandbox = await openBall(t, { deviceScaleFactor: 2 });
  const canvasWidth = () => sandbox.page.locator("canvas").evaluate((canvas) => canvas.width);
  // The header has two rows in the second.
  for (const size of [
    { width: 800, height: 600 },
    { width: 500, height: 400 },
  ]) {
    await sandbox.page.setViewportSize(size);
    await eventually(async () => (await canvasWidth()) === 2 * size.width);
    const canvas = await sandbox.canvas();
    const at = { x: canvas.width / 2 + 20, y: canvas.height / 2 - 10 };
    assertClose((await sandbox.pick(at.x, at.y)).point, desktopPick(t, canvas, at).point, 1e-9);
    await sandbox.shows(red, at);
  }
});

test("every lesson and the mesh scene open and draw", async (t) => {
  const registry = readFileSync(join(root, "app/editor/registry.inl"), "utf8");
  const lessons = [...registry.matchAll(/\b(\w+)Lesson\b/g)].map(([, name]) => name.toLowerCase());
  assert.ok(lessons.includes("plane"));
  const sandbox = await openSandbox(t, "plane");
  await sandbox.page.keyboard.press("h");
  for (const name of [...lessons, "mesh"]) {
    await sandbox.page.evaluate((scene) => {
      history.pushState(null, "", `?scene=${scene}`);
      dispatchEvent(new PopStateEvent("popstate"));
    }, name);
    await sandbox.titled(name);
    await eventually(async () => (await sandbox.find(blue)) || sandbox.find(red), `a picture of ${name}`);
  }
});

test("a glTF opens with its buffer and texture, and GPU picking honours its pose and its holes", async (t) => {
  const state = { version: 1, scene: "plane", document: { objects: [] }, gpu: true };
  const sandbox = await openSandbox(t, "plane", { fragment: fragmentOf(state) });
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
  const files = {
    "half leaf.png": await pngOf(sandbox.page, "#0f0", "transparent"),
    "leaf.bin": Buffer.from(new Float32Array(numbers).buffer),
    "leaf.gltf": JSON.stringify(gltf),
    "scene.json": sceneOf("leaf.gltf"),
  };
  await sandbox.drop(files);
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
  const sandbox = await openSandbox(t, "plane", { fragment: `#evidence=${encodeURIComponent(evidence)}` });
  const diagnosed = async () => stateIn(await sandbox.link()).mistakes?.evidence;
  assert.equal(await diagnosed(), evidence);

  const another = `a stray line\n${evidence}`;
  await sandbox.setClipboard(another);
  await sandbox.page.keyboard.press("Control+v");
  await eventually(async () => (await diagnosed()) === another);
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
  await reader.page.keyboard.press("h");
  await reader.shows(green, await author.find(green));
  assertClose((await reader.pick(500, 420)).point, expected.point, 1e-9);

  await reader.page.evaluate((cut) => location.assign(cut), hash.slice(0, -9));
  assert.match((await reader.next("error")).message, /link cannot be opened: it is cut short/);
});

test("a link that version 0.2 made still opens", async (t) => {
  const links = readFileSync(join(root, "engine/tests/released/0.2/links.jsonl"), "utf8").split("\n");
  const fragment = `#state=${Buffer.from(links[0]).toString("base64url")}`;
  const reader = await openSandbox(t, "sphere", { fragment });
  assert.deepEqual(stateIn(await reader.link()).document, JSON.parse(links[0]).document);
});

test("on a phone, fingers drag a handle, tap to pick, orbit and pinch", async (t) => {
  const sandbox = await openBall(t, phone);
  const tap = async () => {
    // The finger rolls a little, as real ones do.
    await sandbox.touch([{ x: 215, y: 380 }], [{ x: 219, y: 384 }]);
    return (await sandbox.next("pick")).ray.origin;
  };
  const first = await tap();
  assertClose(first, desktopPick(t, await sandbox.canvas(), { x: 215, y: 380 }).ray.origin, 1e-6);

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

test("a finger scrolls the card from a button without pressing it, and drags a field sideways", async (t) => {
  const sandbox = await openSandbox(t, "plane&step=5", {
    viewport: { width: 844, height: 390 },
    hasTouch: true,
  });
  const find = (label) => sandbox.findControl(label);
  const swipe = ({ x, y }, across, down) =>
    sandbox.touch(...[0, 0.3, 1].map((part) => [{ x: x + part * across, y: y + part * down }]));
  const reveal = (label) =>
    eventually(async () => {
      if ((await find(label))?.y < 300) return find(label);
      await swipe({ x: 100, y: 250 }, 0, -200);
      await sandbox.link(); // The link is made after the swipe is played.
    }, label);
  const numbers = await reveal("Numbers");
  const before = await sandbox.link();
  await swipe(numbers, 4, 30);
  await eventually(async () => Math.abs((await find("Numbers"))?.y - numbers.y - 30) < 2);
  assert.equal(await find("A/0"), undefined);

  await sandbox.touch([await find("Numbers")]);
  const field = await reveal("A/0");
  await swipe(field, 12, 30);
  await eventually(async () => (await find("A/0"))?.y > field.y + 20);
  assert.equal(await sandbox.link(), before);
  await swipe(await find("A/0"), 40, 5);
  await eventually(async () => (await sandbox.link()) !== before);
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
    const page = await openWithWorkerScript(t, fault, { expectedError: /Out of memory/ });
    assert.match(await page.getByRole("alert").innerText(), message);
    await page.close();
  }
});

test("the first vertex is made the provoking one where a browser offers the choice", async (t) => {
  // Software GPUs do not offer it.
  const offer = `const { getExtension } = WebGL2RenderingContext.prototype;
    const provoking = {
      FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d,
      provokingVertexWEBGL: (mode) => postMessage({ type: "notice", text: "provoking " + mode.toString(16) }),
    };
    WebGL2RenderingContext.prototype.getExtension = function (name) {
      return name === "WEBGL_provoking_vertex" ? provoking : getExtension.call(this, name);
    };`;
  const page = await openWithWorkerScript(t, offer);
  await page.getByText("provoking 8e4d").waitFor();
});

test("all that the site's pages load is at most 3 MB gzipped", () => {
  // These are served only for other people's programs.
  const offered = ["raypick.tgz", "why.js", "raypick/why.js"];
  const sizes = readdirSync(site, { recursive: true })
    .filter((file) => statSync(join(site, file)).isFile() && !offered.includes(file))
    .map((file) => gzipSync(readFileSync(join(site, file))).length);
  assert.ok(sizes.reduce((a, b) => a + b) <= 3e6, `${sizes}`);
});
