import assert from "node:assert/strict";
import { test } from "node:test";
import { objAt } from "./models.js";
import { eventually, openSandbox, stateIn } from "./sandbox.js";

/** Waits for the end of the address, and checks that the sandbox shows this scene and step. */
async function isAt(sandbox, ending, scene, step) {
  const { page } = sandbox;
  const address = () => page.evaluate(() => location.search + location.hash);
  await eventually(async () => (await address()) === ending, `the address ${ending}`);
  const state = stateIn(await sandbox.link());
  assert.deepEqual([state.scene, state.numbers?.step], [scene, step && step - 1]);
  assert.equal(await address(), ending);
  return state;
}

const go = (sandbox, steps) => sandbox.page.evaluate((by) => history.go(by), steps);

test("the address follows the lesson and step, and reload, Back and Forward follow the address", async (t) => {
  const sandbox = await openSandbox(t, "box&step=3");
  const { page } = sandbox;
  await isAt(sandbox, "?scene=box&step=3&print", "box", 3);
  await page.keyboard.press("ArrowRight");
  await isAt(sandbox, "?scene=box&step=4&print", "box", 4);
  await page.keyboard.press("2");
  await isAt(sandbox, "?scene=sphere&print", "sphere", 1);

  await go(sandbox, -2);
  await isAt(sandbox, "?scene=box&step=3&print", "box", 3);
  await go(sandbox, 1);
  await isAt(sandbox, "?scene=box&step=4&print", "box", 4);
  sandbox.events.length = 0;
  await page.reload();
  await sandbox.next("ready");
  await isAt(sandbox, "?scene=box&step=4&print", "box", 4);
  await go(sandbox, 1);
  await isAt(sandbox, "?scene=sphere&print", "sphere", 1);
});

test("an address that names no step or no scene is corrected", async (t) => {
  const sandbox = await openSandbox(t, "plane&step=99");
  await isAt(sandbox, "?scene=plane&step=5&print", "plane", 5);
  await sandbox.page.evaluate(() => location.assign("?scene=teapot&print"));
  assert.match((await sandbox.next("error")).message, /no lesson or scene called "teapot"/);
  await isAt(sandbox, "?scene=plane&print", "plane", 1);
});

test("a link leaves the address when the user moves on, and Back finds it as it was sent", async (t) => {
  const sandbox = await openSandbox(t, "sphere&step=2");
  const { page } = sandbox;
  const fragment = await sandbox.link();
  await page.keyboard.press("1");
  await isAt(sandbox, "?scene=plane&print", "plane", 1);
  await page.evaluate((hash) => location.assign(hash), fragment);
  const sent = await isAt(sandbox, `?scene=plane&print${fragment}`, "sphere", 2);

  await sandbox.drag({ x: 700, y: 400 }, { x: 650, y: 420 }, "right");
  const orbited = await isAt(sandbox, "?scene=sphere&step=2&print", "sphere", 2);
  assert.notDeepEqual(orbited.document.camera, sent.document.camera);
  await go(sandbox, -1);
  assert.deepEqual(await isAt(sandbox, `?scene=plane&print${fragment}`, "sphere", 2), sent);

  await page.evaluate(() => location.assign("#evidence="));
  await isAt(sandbox, "?scene=plane&print#evidence=", "mesh");
  await sandbox.drop({ "x.obj": objAt(0) });
  await sandbox.titled("x.obj");
  assert.ok(await page.evaluate(() => location.href.endsWith("?scene=mesh&print")));
});

test("the browser's shortcuts are left to it", async (t) => {
  const sandbox = await openSandbox(t, "plane&step=2");
  const isTaken = (init) =>
    sandbox.page.evaluate((given) => {
      const event = new KeyboardEvent("keydown", { ...given, bubbles: true, cancelable: true });
      return !document.querySelector("canvas").dispatchEvent(event);
    }, init);
  for (const init of [
    { key: "ArrowLeft", altKey: true },
    { key: "ArrowRight", altKey: true },
    { key: "ArrowLeft", metaKey: true },
    { key: "Home", altKey: true },
    { key: "d", altKey: true },
    { key: "d", ctrlKey: true },
    { key: "C", ctrlKey: true, shiftKey: true },
    { key: "Tab", ctrlKey: true },
    { key: "PageDown", ctrlKey: true },
    { key: "BrowserBack" },
    { key: "F5" },
  ])
    assert.equal(await isTaken(init), false, JSON.stringify(init));
  await isAt(sandbox, "?scene=plane&step=2&print", "plane", 2);
  assert.equal(await isTaken({ key: "ArrowLeft" }), true);
  await isAt(sandbox, "?scene=plane&print", "plane", 1);
});
