import assert from "node:assert/strict";
import { test } from "node:test";
import { openSandbox } from "./sandbox.js";

/** A .splat file of one round, opaque, green splat at each of these centres. */
const splatFile = (...centres) =>
  Buffer.concat(
    centres.flatMap((centre) => [
      Buffer.from(new Float32Array([...centre, 0.3, 0.3, 0.3]).buffer),
      Buffer.from([0, 255, 0, 255, 255, 128, 128, 128]),
    ]),
  );

test("dropped splats are drawn, and can be measured on", async (t) => {
  const sandbox = await openSandbox(t, "plane");
  await sandbox.page.keyboard.press("h");
  await sandbox.drop({
    "scene.json": JSON.stringify({
      camera: { eye: [0, 0, 10], target: [0, 0, 0], height: 6 },
      objects: [{ type: "model", file: "two.splat" }],
    }),
    "two.splat": splatFile([-1.5, 0, 0], [1.5, 0, -4]),
  });
  await sandbox.next("ready");
  await sandbox.page.keyboard.press("m");
  for (const x of [250, 550]) {
    await sandbox.shows(1, { x, y: 300 });
    await sandbox.click({ x, y: 300 });
  }
  assert.ok(Math.abs((await sandbox.next("measure")).distance - 5) < 0.02);

  await sandbox.drop({ "one.splat": splatFile([0, 0, 0]) });
  await sandbox.titled("one.splat");
});
