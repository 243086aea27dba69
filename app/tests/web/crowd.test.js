// three.html, where a crowd is hovered with and without raypick.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as three from "three";
import { characterGeometry, createCharacter, dance } from "../../site/pages/character.js";
import { addressOf, newPage } from "./browser.js";
import { eventually } from "./sandbox.js";

/** Places on a view in the opening pose, as shares of its size. */
const leftChest = { x: 0.24, y: 0.6 };
const raisedHand = { x: 0.228, y: 0.186 };

/** Firefox's driver cannot emulate the preference. */
function preferReducedMotion() {
  const match = matchMedia;
  globalThis.matchMedia = (query) => match(query.replace("(prefers-reduced-motion: reduce)", "all"));
}

const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

async function positionOn(canvas, { x, y }) {
  const { width, height } = await canvas.boundingBox();
  return { position: { x: Math.round(x * width), y: Math.round(y * height) } };
}

test("the character has the triangles asked for, whole weights, and a dance that moves it", () => {
  for (const triangles of [2000, 7777, 50_000]) {
    const geometry = characterGeometry(three, triangles);
    assert.ok(Math.abs(geometry.index.count / 3 / triangles - 1) < 0.02, `${geometry.index.count / 3}`);
    const character = createCharacter(three, geometry, new three.MeshBasicMaterial());
    const { position } = geometry.attributes;
    const shift = (vertex) =>
      character
        .getVertexPosition(vertex, new three.Vector3())
        .distanceTo(new three.Vector3().fromBufferAttribute(position, vertex));
    const mostShift = () => Math.max(...Array.from({ length: position.count }, (_, vertex) => shift(vertex)));
    assert.ok(mostShift() < 1e-6);
    dance(character, 4);
    character.updateMatrixWorld();
    assert.ok(mostShift() > 0.5);
  }
});

test("with reduced motion the crowd waits, both sides agree on a chest, and three.js misses a hand", async (t) => {
  const page = await newPage(t, { viewport: { width: 700, height: 600 } });
  await page.addInitScript(preferReducedMotion);
  await page.goto(addressOf("three.html"));
  await shows(page, "#plain .hit", "Character 2,");
  await page.getByRole("button", { name: "Play" }).waitFor();
  await shows(page, "#ratio", /\d times/);
  for (const time of await page.locator(".time b").allTextContents()) assert.match(time, /^[\d.,]+$/);

  const canvas = page.getByRole("img", { name: "three.js alone" });
  await canvas.hover(await positionOn(canvas, leftChest));
  await shows(page, "#plain .hit", "Character 1,");
  assert.equal(await page.textContent("#quick .hit"), await page.textContent("#plain .hit"));
  assert.match(await page.textContent("#misses"), /^0 of/);

  await canvas.hover(await positionOn(canvas, raisedHand));
  await shows(page, "#misses", /^1 of/);
  assert.equal(await page.textContent("#plain .hit"), "No hit");
  assert.match(await page.textContent("#quick .hit"), /^Character 9,/);

  await page.getByLabel("skinned characters").selectOption("2000");
  await canvas.hover(await positionOn(canvas, leftChest));
  await shows(page, "#plain .hit", /^Character 1, triangle \d+$/);
});

test("on a phone, both crowds fit the screen, and the page goes on while three.js's ray is unanswered", async (t) => {
  const page = await newPage(t, { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });
  await page.addInitScript(() => {
    Worker.prototype.postMessage = () => {};
  });
  await page.goto(addressOf("three.html"));
  await shows(page, "#quick .hit", "Character");
  const first = await page.textContent("#quick .hit");
  await page.locator("#quick .hit", { hasNotText: first }).waitFor();
  assert.equal(await page.textContent("#plain .hit"), "");

  const canvas = page.getByRole("img", { name: "with raypick" });
  const { y, height } = await canvas.boundingBox();
  assert.ok(y + height <= 740, `${y + height}`);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.getByRole("button", { name: "Pause" }).tap();
  // The pointer never wanders this high by itself.
  await canvas.tap(await positionOn(canvas, { x: 0.5, y: 0.05 }));
  await eventually(() => page.locator("#quick .pointer").evaluate((pointer) => pointer.offsetTop < 20));
  assert.equal(await page.textContent("#quick .hit"), "No hit");
});

test("without WebGL the page says so, and still shows how to install", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.goto(addressOf("three.html"));
  await shows(page, "[role=alert]", "needs WebGL 2");
  assert.equal(await page.getByRole("img").count(), 0);
  assert.equal(
    await page.getByRole("region", { name: "Install" }).innerText(),
    `npm install ${addressOf("raypick.tgz")}\nimport { install } from 'raypick/three';\ninstall();`,
  );
});
