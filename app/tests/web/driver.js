// A real browser, and a plain server for its pages. The tests of the site and of the npm package share this.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after } from "node:test";
import * as chromium from "./chromium.js";
import * as firefox from "./firefox.js";

export const browserName = process.env.RAYPICK_BROWSER ?? "chromium";
const driver = { chromium, firefox }[browserName];
assert.ok(driver, `RAYPICK_BROWSER is "${browserName}", but must be chromium or firefox.`);

const types = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves the files of `folder` below the path `base`, with no special headers, and gives that address. */
export async function serve(folder, base = "/") {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname;
    const file = join(folder, path.slice(base.length));
    const body = path.startsWith(base) && (await readFile(file).catch(() => null));
    if (!body) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[extname(file)] ?? "application/octet-stream" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}${base}`;
}

/** Each is started by the first test that needs it. */
const browsers = {};

function browserFor({ hasTouch }) {
  const programs = process.env.PATH.split(delimiter).flatMap((place) =>
    [`${browserName}-esr`, browserName].map((name) => join(place, name)),
  );
  const kind = hasTouch ? "touch" : "mouse";
  browsers[kind] ??= driver.launch(programs.find(existsSync), { hasTouch });
  return browsers[kind];
}

after(async () => {
  for (const browser of Object.values(browsers)) await (await browser).close();
});

/** The options of a test that Firefox's driver cannot run, for this reason. */
export const notInFirefox = (reason) => ({ skip: browserName === "firefox" && reason });

/** Each of the `steps` lists where the fingers are on the `page`. They are lifted after the last. */
export const touch = (page, steps) => driver.touch(page, steps);

/** Waits until the browser has shown what the `page` has drawn so far. */
export const twoFrames = (page) =>
  page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));

/** Firefox's screenshot holds the picture that a canvas last showed, which is stale until the next frame. */
export async function screenshot(page, options) {
  await twoFrames(page);
  return page.screenshot(options);
}

/**
 * A blank page, with Playwright's context `options`. The test fails if the page writes an error to the console,
 * unless `expectedError` matches it, or asks for anything that is not below `address`.
 */
export async function newPageFor(address, test, { expectedError, ...options } = {}) {
  const browser = await browserFor(options);
  const page = await driver.newPage(browser, { viewport: { width: 800, height: 600 }, ...options });
  const context = page.context();
  const faults = [];
  const note = (fault) => expectedError?.test(fault) || faults.push(fault);
  page.on("pageerror", (error) => note(error.message));
  page.on(
    "console",
    (line) => (line.type() === "error" || /INVALID_|WebGL warning/.test(line.text())) && note(line.text()),
  );
  context.on("request", (request) => {
    if (!request.url().startsWith(address) && !/^(blob|data):/.test(request.url())) note(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}
