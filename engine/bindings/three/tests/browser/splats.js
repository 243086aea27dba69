// Picker against the picture that three.js's GaussianSplat draws.
import assert from "node:assert/strict";
import { openWithImportMap, test } from "./open.js";

test("Picker takes the layer of a GaussianSplat that makes its picture half opaque", async (t) => {
  const page = await openWithImportMap(t, "./pages/splats.js");
  const { agreed, faults } = await page.evaluate(() => window.compareSplats());
  t.diagnostic(JSON.stringify(agreed));
  assert.deepEqual(faults.slice(0, 3), []);
  for (const name of ["nothing", "front", "back", "card"])
    assert.ok(agreed[name] > 100, JSON.stringify(agreed));
});
