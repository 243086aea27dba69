// Prints the benchmark's figures under node, and then in Chromium: node bench/run.js MODEL.obj
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { launch } from "../../../../app/tests/web/chromium.js";
import { measure } from "./measures.js";

const model = readFileSync(process.argv[2], "utf8");

function print(name, figures) {
  console.log(`\n${name}`);
  const rounded = (_, value) => (typeof value === "number" ? Number(value.toPrecision(3)) : value);
  for (const [row, values] of Object.entries(figures))
    console.log(`  ${row}: ${JSON.stringify(values, rounded).replaceAll('"', "").replaceAll(",", ", ")}`);
}

const bundle = (options) =>
  build({ bundle: true, write: false, ...options }).then((built) => built.outputFiles[0]);

for (const entry of ["raypick/three", "raypick/three/why"]) {
  const shipped = await bundle({ entryPoints: [entry], external: ["three"], format: "esm", minify: true });
  print(entry, { size: { gzipped_kb: gzipSync(shipped.contents).length / 1000 } });
}
print(`node ${process.versions.node}`, measure(model));

const browser = await launch(execFileSync("which", ["chromium"], { encoding: "utf8" }).trim());
const page = await browser.newPage();
const script = await bundle({ entryPoints: [`${import.meta.dirname}/measures.js`], globalName: "bench" });
await page.addScriptTag({ content: script.text });
print(`Chromium ${browser.version()}`, await page.evaluate((text) => bench.measure(text), model));
await browser.close();
