// The three.js snippet in a real program, with real clicks, and the diagnosis of what the console then holds.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { addressOf, browserName, newPage, root, screenshot, touch } from "./browser.js";

const commandLine = process.env.RAYPICK ?? join(root, "build/release/bin/raypick");
const snippet = readFileSync(join(root, "docs/snippets/print_pick_three.js"), "utf8");
const here = join(root, "app/tests/web");
const scripts = [
  "three_program.js",
  "node_modules/three/build/three.core.js",
  "node_modules/three/build/three.module.js",
  "node_modules/three/build/three.nodes.js",
  "node_modules/three/build/three.webgpu.js",
  "node_modules/three/examples/jsm/controls/OrbitControls.js",
];
const plain = { x: 90, y: 50, width: 600, height: 400 };

/** Opens three_program.js with its `options`, and keeps the console's lines in `log`. */
async function openProgram(t, { build = "three.module.js", browser, ...options } = {}) {
  const page = await newPage(t, browser);
  const imports = { three: `./${build}`, "orbit-controls": "./OrbitControls.js" };
  const body = `<!doctype html><link rel="icon" href="data:,">
    <script type="importmap">${JSON.stringify({ imports })}</script><script>${snippet}</script>`;
  await page.route("**/program.html", (route) => route.fulfill({ contentType: "text/html", body }));
  for (const script of scripts)
    await page.route(`**/${basename(script)}`, (route) => route.fulfill({ path: join(here, script) }));
  await page.goto(addressOf("program.html"));
  const picture = options.picture ?? plain;
  await page.evaluate(async (given) => (await import("./three_program.js")).start(given), {
    ...options,
    picture,
  });
  const log = [];
  page.on("console", (line) => log.push(line.text()));

  /** Does `act`, and waits for the snippet's answer to it. */
  const printed = (act) =>
    Promise.all([
      page.waitForEvent("console", (line) => /raypick: view|printPick:/.test(line.text())),
      act(),
    ]);
  const click = ({ x, y }) => page.mouse.click(x, y);
  const spots = [
    [0.81, 0.18],
    [0.16, 0.52],
    [0.57, 0.89],
  ].map(([across, down]) => ({
    x: Math.round(picture.x + across * picture.width),
    y: Math.round(picture.y + down * picture.height),
  }));
  /** What three clicks print with this picker. */
  async function clicksOf(picker, act = click) {
    await page.evaluate((name) => Object.assign(program, { picker: name }) && null, picker);
    const start = log.length;
    for (const spot of spots) await printed(() => act(spot));
    return log.slice(start).join("\n");
  }
  return { page, log, printed, click, clicksOf };
}

const diagnosed = (input) => execFileSync(commandLine, ["diagnose", "-"], { input, encoding: "utf8" });
const allRight = /^Your 3 rays are right\./;

/** The left, top, width and height of what is red in a screenshot, in CSS pixels. */
async function drawnBox(page) {
  await page.evaluate(() => program.frame());
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${bytes}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      const isRed = (_, at) => at % 4 === 0 && data[at] > 128 && data[at + 1] < 128;
      const [[left, top], [right, bottom]] = [data.findIndex(isRed), data.findLastIndex(isRed)].map((at) => [
        (at / 4) % image.width,
        Math.floor(at / 4 / image.width),
      ]);
      return [left, top, right + 1 - left, bottom + 1 - top].map(
        (pixels) => (pixels * innerWidth) / image.width,
      );
    },
    (await screenshot(page)).toString("base64"),
  );
}

test("each broken three.js picker is led to its bug, and a right one to what to check next", async (t) => {
  const { clicksOf } = await openProgram(t);
  for (const [picker, answer] of Object.entries({
    right: /^Your 3 rays are right\..*updateWorldMatrix/s,
    fromEye: allRight,
    pageSize: /800 × 600 at \(0, 0\).*getBoundingClientRect/s,
    noMinus: /y_flipped: .*pointer\.y = -\(/s,
    pixels: /pixels where NDC/,
    point: /point_as_direction: .*NDC depth 0\.5/s,
    localEye: /wrong_origin: .*relative to its parent/s,
    noParent: /turned by 22\.9°.*a parent's transform/s,
    notNormalized: /not_normalized: .*direction\.normalize\(\)/s,
    neverSet: /^[^\n]*\nYour ray is the same for every cursor.*never be set.*setFromCamera/s,
  }))
    assert.match(diagnosed(await clicksOf(picker)), answer);
});

const layouts = {
  "a border and padding": {
    style: "border: solid; border-width: 6px 3px 9px 12px; padding: 20px 5px 0 30px",
    picture: { x: 132, y: 76, width: 600, height: 400 },
  },
  "a border inside its box, scaled by CSS": {
    style: "box-sizing: border-box; border: 20px solid; transform: scale(0.75); transform-origin: 0 0",
    size: [600, 400],
    picture: { x: 105, y: 65, width: 420, height: 270 },
  },
  "object-fit": {
    style: "height: 500px; object-fit: contain",
    picture: { x: 90, y: 100, width: 600, height: 400 },
  },
  "setViewport and a pixel ratio": {
    size: [600, 400],
    ratio: 1.5,
    viewport: [100, 40, 440, 300],
    picture: { x: 190, y: 110, width: 440, height: 300 },
  },
  "setViewport on WebGPURenderer, which counts from the top": {
    build: "three.webgpu.js",
    size: [600, 400],
    viewport: [100, 40, 440, 300],
    picture: { x: 190, y: 90, width: 440, height: 300 },
  },
};

for (const [name, layout] of Object.entries(layouts))
  test(`the snippet prints where the picture is drawn, with ${name}`, async (t) => {
    const { page, clicksOf } = await openProgram(t, layout);
    const right = await clicksOf("right");
    const viewport = right.match(/raypick: viewport (.*)/)[1].split(" ");
    const drawn = await drawnBox(page);
    assert.ok(
      drawn.every((value, place) => Math.abs(value - viewport[place]) < 1),
      `${viewport} is printed, and ${drawn} is drawn`,
    );
    assert.match(diagnosed(right), allRight);
    assert.match(diagnosed(await clicksOf("outerBox")), /^Your 3 rays are wrong.*border.*setViewport/s);
  });

test("with several viewports, the snippet asks for the one that was clicked", async (t) => {
  const { page, clicksOf } = await openProgram(t, { ratio: 1.333 });
  await page.evaluate(() => {
    program.whole = program.renderer.getViewport({ copy: (viewport) => viewport.clone() });
    program.renderer.setViewport(0, 0, 60, 40);
  });
  assert.doesNotMatch(await clicksOf("right"), /raypick:/);
  await page.evaluate(() => Object.assign(program, { viewport: program.whole }) && null);
  assert.match(await clicksOf("right"), /viewport 90 50 600 400/);
  await page.evaluate(
    () => Object.assign(program, { viewport: undefined, passed: program.renderer.domElement }) && null,
  );
  assert.match(diagnosed(await clicksOf("right")), allRight);
});

for (const flat of [false, true])
  test(`a pointer that is read on pointermove is right for its click, ${flat ? "orthographic" : "in perspective"}`, async (t) => {
    const { page, clicksOf } = await openProgram(t, { reads: "pointermove", flat });
    let seed = 20;
    const fraction = () => {
      seed = (seed * 16807) % 2147483647;
      return (seed % 64) / 64;
    };
    const between = ({ x, y }) => page.mouse.click(x + fraction(), y + fraction());
    for (let trial = 0; trial < 16; ++trial)
      assert.match(diagnosed(await clicksOf("right", between)), allRight);
    // Firefox's driver moves the mouse by whole pixels.
    const { clientX, clientY } = await page.evaluate(() => program.lastPointer);
    assert.ok(browserName === "firefox" || clientX % 1 !== 0 || clientY % 1 !== 0);
    assert.match(diagnosed(await clicksOf("noMinus", between)), /y_flipped: /);
    assert.match(
      diagnosed(await clicksOf("fromEye", between)),
      flat ? /origin_at_eye: .*setFromCamera/s : allRight,
    );
  });

for (const prints of ["touchstart", "touchend", "pointerdown"])
  test(`a finger's ${prints} prints its place`, async (t) => {
    const { page, clicksOf } = await openProgram(t, { prints, browser: { hasTouch: true } });
    const tap = (spot) => touch(page, [[spot]]);
    assert.match(diagnosed(await clicksOf("right", tap)), allRight);
    assert.match(diagnosed(await clicksOf("noMinus", tap)), /y_flipped: /);
  });

test("the page reads a whole console, from a camera that damped controls keep moving", async (t) => {
  const { page, log, printed, click, clicksOf } = await openProgram(t, { orbits: true });
  const reader = await newPage(t);
  await reader.goto(addressOf("diagnose.html"));
  await reader.getByText("as soon as you paste").waitFor();
  async function answerTo(text) {
    await reader.getByLabel("Paste what it prints").fill(text);
    return reader.locator("#answer").innerText();
  }

  for (const [picker, answer] of Object.entries({
    right: /^Your \d rays are right\..*checked against its own.*updateWorldMatrix/s,
    noMinus: /y_flipped: /,
    pageSize: /800 × 600 at \(0, 0\)/,
    neverSet: /same for every cursor/,
  })) {
    log.length = 0;
    await page.evaluate((name) => {
      program.picker = name;
      for (const line of [
        "Model",
        "Vectors ready",
        "raypick: snippet installed",
        globalThis.printPick.toString(),
      ])
        console.log(line);
    }, picker);
    await printed(() => click({ x: 300, y: 200 }));
    // Letting go after a drag is a click too.
    await printed(async () => {
      await page.mouse.down();
      await page.mouse.move(380, 240, { steps: 3 });
      await page.mouse.up();
    });
    const views = await clicksOf(picker, async (spot) => {
      await page.evaluate(() => program.frame() ?? console.log("hit", 2, "objects"));
      await click(spot);
    });
    assert.equal(new Set(views.match(/raypick: view .*/g)).size, 3);
    const whole = log.map((line) => `main.js:40 ${line}`).join("\n");
    assert.match(await answerTo(whole), answer);
    assert.match(await answerTo(log.join("\n")), answer);
    assert.match(await answerTo(whole.slice(whole.indexOf("raypick: origin") - 9)), answer);
  }
  await answerTo(await clicksOf("right"));
  assert.ok((await reader.locator("#answer").getByRole("listitem").count()) > 3);
});
