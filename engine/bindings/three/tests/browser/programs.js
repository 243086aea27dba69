// Whole programs, as users would ship them, with a real mouse and a real finger.
import assert from "node:assert/strict";
import { buildWithVite, openBuilt, openWithImportMap, test } from "./open.js";

/** Where the viewer draws its second crate, which it has moved, and where that crate was. */
const crate = [30 + 10 + 150, 20 + 10 + 25];
const nothing = [30 + 10 + 100, 20 + 10 + 75];

/** What the program notes for an event of this `type`, once `act` has caused one. */
async function noted(page, type, act) {
  await page.evaluate(() => {
    window.notes = {};
  });
  await act();
  return (await page.waitForFunction((own) => window.notes[own], type)).jsonValue();
}

async function useViewer(page) {
  const click = (place) => noted(page, "click", () => page.mouse.click(...place));
  // The ray meets a hidden pane first, and meets the moved crate only because of install().
  assert.deepEqual(await click(crate), { raycast: ["pane", "crates 1"], picked: "crates 1" });
  assert.deepEqual(await click(nothing), { raycast: ["pane"], picked: null });
  await noted(page, "click", () => page.touchscreen.tap(...crate));
  const notes = await page.evaluate(() => window.notes);
  for (const type of ["pointerdown", "touchstart", "touchend", "click"])
    assert.equal(notes[type].picked, "crates 1", type);
}

async function askWhy(page) {
  const { cause, text } = await noted(page, "why", () => page.mouse.click(...crate));
  assert.equal(cause, "invisible_in_front");
  assert.match(text, /pane/);

  await page.evaluate(() => window.forgetCanvasPlace());
  assert.equal((await noted(page, "why", () => page.mouse.click(...crate))).cause, "wrong_ray");
}

test("a program runs from a plain import map", async (t) => {
  const page = await openWithImportMap(t, "./programs/viewer_with_why/main.js", { deviceScaleFactor: 2 });
  await useViewer(page);
  await askWhy(page);
});

test("a program runs from Vite's production build, which holds why only if it is imported", async (t) => {
  const built = await buildWithVite("viewer_with_why");
  const page = await openBuilt(t, built, { deviceScaleFactor: 1.5 });
  await useViewer(page);
  await askWhy(page);

  const { code } = await buildWithVite("viewer");
  assert.ok(built.code.includes("invisible_in_front"));
  assert.ok(!code.includes("invisible_in_front"));
  const modulesIn = (text) => new Set(text.match(/[\w+/]{10000,}/g)).size;
  assert.equal(modulesIn(code), 1, "Only the engine's WebAssembly is embedded.");
  assert.equal(modulesIn(built.code), 2);
});

test("React Three Fiber's pointer events reach a moved instance after install()", async (t) => {
  const page = await openBuilt(t, await buildWithVite("fiber"));
  await page.waitForFunction(() => window.moveCrate);
  const click = (place) => noted(page, "click", () => page.mouse.click(...place));
  const [before, after] = [
    [100, 75],
    [150, 25],
  ];
  assert.deepEqual(await click(before), { instanceId: 1 });
  await page.evaluate(() => window.moveCrate());
  assert.deepEqual(await click(after), { missed: true }, "three.js alone keeps the old bounding sphere.");

  await page.evaluate(() => window.install());
  assert.deepEqual(await click(before), { missed: true });
  assert.deepEqual(await noted(page, "over", () => page.mouse.move(...after)), { instanceId: 1 });
  assert.deepEqual(await click(after), { instanceId: 1 });
  assert.deepEqual(await noted(page, "out", () => page.mouse.move(...before)), { instanceId: 1 });
  assert.deepEqual(await noted(page, "click", () => page.touchscreen.tap(...after)), { instanceId: 1 });
});
