// A real browser on the built site, which is served from a folder below the root.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { newPageFor, serve } from "./driver.js";

export { browserName, notInFirefox, screenshot, touch } from "./driver.js";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const site = join(root, "build/web/site");

const address = await serve(site, "/any/folder/");

export const addressOf = (file) => address + file;

export const newPage = (test, options) => newPageFor(address, test, options);
