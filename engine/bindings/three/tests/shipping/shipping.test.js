// What the package ships: its size and its types.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const fileOf = (module) => fileURLToPath(import.meta.resolve(module));

test("raypick/three is under 250 KB when gzipped, with all that it imports but three.js", (t) => {
  const entryPoints = [fileOf("raypick/three")];
  const [bundle] = buildSync({
    entryPoints,
    bundle: true,
    minify: true,
    format: "esm",
    external: ["three"],
    write: false,
  }).outputFiles;
  const bytes = gzipSync(bundle.contents).length;
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 250_000, `It is ${bytes} bytes.`);
});

test("a strict TypeScript program compiles, and its misuses do not", () => {
  const project = fileOf("./tsconfig.json");
  const tsc = spawnSync(process.execPath, [fileOf("typescript/bin/tsc"), "--project", project]);
  assert.equal(tsc.status, 0, `${tsc.stdout}${tsc.stderr}`);
});
