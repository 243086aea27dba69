import { test } from "node:test";
import { screenshot } from "./browser.js";
import { eventually, fragmentOf, openSandbox } from "./sandbox.js";

/** The brightness of each pixel of a row that crosses the middle of the canvas. */
async function middleRow(page) {
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const clip = { x: Math.round(x + width / 2) - 20, y: Math.round(y + height / 2), width: 40, height: 1 };
  const png = await screenshot(page, { clip });
  return page.evaluate(async (bytes) => {
    const context = new OffscreenCanvas(40, 1).getContext("2d");
    context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
    return [...context.getImageData(0, 0, 40, 1).data].filter((_, i) => i % 4 === 1);
  }, Array.from(png));
}

test("a link turns the wireframe on, which shows the diagonal of a box's face", async (t) => {
  const crate = { name: "crate", type: "generated", shape: "box", translation: [0, 20, 0], color: "#ffffff" };
  const state = {
    version: 1,
    scene: "mesh",
    document: { camera: { eye: [0, 20, 5], target: [0, 20, 0] }, objects: [crate] },
    playing: false,
    settings: { wireframe: true },
  };
  const { page } = await openSandbox(t, "mesh", { fragment: fragmentOf(state) });
  await page.keyboard.press("h");
  await eventually(async () => {
    const row = await middleRow(page);
    return Math.min(row[0], row.at(-1)) > 150 && Math.min(...row) < 0.6 * row[0];
  });
});
