// The console's line for `why`, on pages whose objects it has to find by itself.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { buildWithVite, openBuilt, openWithImportMap, test, twoFrames } from "./open.js";

const standalone = fileURLToPath(new URL("why.standalone.js", import.meta.resolve("raypick/three/why")));

/** Starts to watch, and returns a function that clicks and gives the answer. */
async function watch(page) {
  await page.route("**/why.js", (route) => route.fulfill({ path: standalone }));
  await page.evaluate(async () => {
    const { watch } = await import(new URL("why.js", location).href);
    window.stopWatching = watch({}, (answer) => window.answers.push(answer));
  });
  return async (...place) => {
    await page.evaluate(() => void Object.assign(window, { answers: [] }));
    await page.mouse.click(...place);
    const answers = await (
      await page.waitForFunction(() => window.answers.length > 0 && window.answers)
    ).jsonValue();
    return answers.map(({ cause, text }) => `${cause}: ${text}`).join("\n");
  };
}

test("watch finds the camera of each viewport and the raycaster, and leaves no trace", async (t) => {
  const page = await openWithImportMap(t, "./pages/watched.js");
  const set = (values) => page.evaluate((given) => void Object.assign(window, given), values);
  await page.waitForFunction(() => window.methods);
  await page.evaluate(() => void Object.assign(window, { original: window.methods() }));
  const click = await watch(page);
  await twoFrames(page);
  const door = [90, 70];
  assert.match(await click(...door), /found your raycaster\. Click again/);
  // The ray of an earlier click says nothing about a click that casts none.
  await click(...door);
  await set({ picksOn: "nothing" });
  assert.match(await click(95, 75), /^unknown: No raycast ran for this click\..*picker\.explain/);
  for (const picksOn of ["click", "frame", "pointermove"]) {
    await set({ picksOn });
    const answer = await click(...door);
    assert.match(answer, /^invisible_in_front: .*"pane".*"door"/s);
    assert.doesNotMatch(answer, /Note:/);
  }

  await set({ picksOn: "click" });
  assert.match(
    await click(170, 70),
    /^wrong_ray: .*given PerspectiveCamera "front".*another camera, PerspectiveCamera "side"/,
  );
  await page.evaluate(
    () => void document.querySelector("canvas").style.setProperty("transform", "scaleX(-1)"),
  );
  assert.match(await click(150, 70), /^wrong_ray: .*mirrors the canvas.*"door"/s);
  await page.evaluate(
    () => void document.querySelector("canvas").style.setProperty("transform", "rotate(90deg)"),
  );
  assert.match(await click(120, 40), /^wrong_ray: .*offsetX.*"door"/s);
  await page.evaluate(() => {
    document.querySelector("canvas").style.removeProperty("transform");
    document.body.insertAdjacentHTML("beforeend", '<div id="hud" style="position: fixed; inset: 0"></div>');
  });
  assert.match(await click(...door), /^covered: .*<div id="hud">/);

  const isAsBefore = await page.evaluate(() => {
    window.stopWatching();
    return window.methods().every((method, place) => method === window.original[place]);
  });
  assert.ok(isAsBefore);
});

test("watch explains a click in React Three Fiber's production build", async (t) => {
  const page = await openBuilt(t, await buildWithVite("fiber"));
  await page.waitForFunction(() => window.moveCrate);
  const click = await watch(page);
  assert.match(await click(100, 75), /has drawn no frame/);
  // A new size makes it draw.
  await page.evaluate(() => void document.querySelector("div div").style.setProperty("width", "198px"));
  await page.waitForFunction(() => document.querySelector("canvas").clientWidth === 198);
  await twoFrames(page);
  await page.mouse.move(99, 75);
  assert.match(await click(99, 75), /^hit: The first hit is instance 1/);
  await page.evaluate(() => window.moveCrate());
  assert.match(await click(149, 25), /^stale_bounds: /);
});
