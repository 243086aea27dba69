// Picker against what three.js draws, pixel by pixel. pages/compare.js says which pixels are excused.
import assert from "node:assert/strict";
import { openWithImportMap, screenshot, test } from "./open.js";

const assertAgrees = ({ faults, map }) =>
  assert.ok(faults.length === 0, `${faults.length} faults. ${faults.slice(0, 3).join(" ")}${map}`);

/** RAYPICK_SCENE keeps only the scenes whose names hold it. */
const chosen = (names) => names.filter((name) => name.includes(process.env.RAYPICK_SCENE ?? ""));

test("Picker names what the canvas shows in each pixel", async (t) => {
  const page = await openWithImportMap(t, "./pages/pixels.js");
  for (const name of chosen(await page.evaluate(() => window.sceneNames)))
    await t.test(name, async () =>
      assertAgrees(await page.evaluate((own) => window.compareScene(own), name)),
    );
});

for (const deviceScaleFactor of [1, 1.5, 2])
  test(`Picker names what a screenshot shows, at a device pixel ratio of ${deviceScaleFactor}`, async (t) => {
    const viewport = { width: 140, height: 110 };
    const page = await openWithImportMap(t, "./pages/layouts.js", { deviceScaleFactor, viewport });
    assert.equal(await page.evaluate(() => devicePixelRatio), deviceScaleFactor);
    for (const name of chosen(await page.evaluate(() => window.layoutNames)))
      await t.test(name, async () => {
        await page.evaluate((own) => window.showLayout(own), name);
        const png = (await screenshot(page)).toString("base64");
        assertAgrees(await page.evaluate((own) => window.compareLayout(own), png));
      });
  });
