import assert from "node:assert/strict";
import { test } from "node:test";
import { openSandbox } from "./sandbox.js";

/** Each with the greatest height of the header. */
const sizes = [
  [667, 331, 40],
  [844, 390, 40],
  [800, 600, 40],
  [1366, 625, 40],
  [390, 720, 64],
  [320, 568, 64],
];

/** The header's parts that are cut short, that leave it, or that lie over each other. */
function faultsInHeader() {
  const header = document.querySelector("header").getBoundingClientRect();
  const parts = [...document.querySelectorAll("header :is(.name, p, a, button)")].filter(
    (part) => part.offsetWidth > 0,
  );
  const isFaulty = (part) => {
    const box = part.getBoundingClientRect();
    const meets = (other) =>
      box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;
    return (
      part.scrollHeight > part.clientHeight + 4 ||
      box.right > header.right ||
      box.bottom > header.bottom ||
      parts.some((other) => other !== part && meets(other.getBoundingClientRect()))
    );
  };
  return parts.filter(isFaulty).map((part) => part.textContent);
}

test("the header is whole at every size, the canvas has the rest, and the pages link to each other", async (t) => {
  const sandbox = await openSandbox(t, "plane");
  const { page } = sandbox;
  for (const [width, height, most] of sizes) {
    await page.setViewportSize({ width, height });
    const header = await page.getByRole("banner").boundingBox();
    assert.ok(header.height <= most, `${header.height} at ${width}`);
    assert.deepEqual(await sandbox.canvas(), {
      x: 0,
      y: header.height,
      width,
      height: height - header.height,
    });
    assert.deepEqual(await page.evaluate(faultsInHeader), [], `at ${width}`);
  }
  const about = await page.locator("header p").innerText();

  // The crowd would only slow this test down.
  await page.route("**/comparison.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: "export function compare() {}" }),
  );
  for (const name of ["three.js", "Why is my picking off?"]) {
    await page.getByRole("link", { name }).click();
    await page.getByRole("heading", { name, level: 1 }).waitFor();
    assert.equal(await page.locator("header p").innerText(), about);
    assert.equal(await page.locator("header a").count(), 2);
    for (const [width, height] of sizes) {
      await page.setViewportSize({ width, height });
      assert.deepEqual(await page.evaluate(faultsInHeader), [], `${name} at ${width}`);
    }
  }
  await page.getByRole("link", { name: "Lessons and sandbox" }).click();
  await sandbox.titled("plane");
});
