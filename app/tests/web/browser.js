// A real browser on the built site, which is served from a folder below the root and with no special headers.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, delimiter, extname, join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import * as chromium from "./chromium.js";
import * as firefox from "./firefox.js";

export const browserName = process.env.RAYPICK_BROWSER ?? "chromium";
const driver = { chromium, firefox }[browserName];
assert.ok(driver, `RAYPICK_BROWSER is "${browserName}", but must be chromium or firefox.`);

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const site = join(root, "build/web/site");

const folder = "/any/folder/";
const types = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const server = createServer(async (request, response) => {
  const path = request.url.split("?")[0];
  const file = join(site, basename(path));
  if (path !== folder + basename(path) || !existsSync(file)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": types[extname(file)] ?? "application/octet-stream" });
  response.end(await readFile(file));
});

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

before(() => new Promise((listening) => server.listen(0, "127.0.0.1", listening)));

after(async () => {
  server.close();
  for (const browser of Object.values(browsers)) await (await browser).close();
});

/** The options of a test that Firefox's driver cannot run, for this reason. */
export const notInFirefox = (reason) => ({ skip: browserName === "firefox" && reason });

/** Each of the `steps` lists where the fingers are on the `page`. They are lifted after the last. */
export const touch = (page, steps) => driver.touch(page, steps);

export const addressOf = (file) => `http://127.0.0.1:${server.address().port}${folder}${file}`;

/**
 * A blank page, with Playwright's context `options`. The test fails if the page writes an error to the console,
 * unless `expectedError` matches it, or asks for anything outside the site.
 */
export async function newPage(test, { expectedError, ...options } = {}) {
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
    if (!request.url().startsWith(addressOf("")) && !/^(blob|data):/.test(request.url())) note(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}
