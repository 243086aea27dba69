// Prints the benchmark's figures under node, and then in Chromium: node bench/run.js MODEL.obj
// RAYPICK_SCAN names an SPZ file to time too. RAYPICK_BENCH=splats leaves out all but the splats.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { launch } from "../../../../app/tests/web/chromium.js";
import { measure } from "./measures.js";

const model = readFileSync(process.argv[2], "utf8");
const scan = process.env.RAYPICK_SCAN && readFileSync(process.env.RAYPICK_SCAN, "base64");
const isWhole = process.env.RAYPICK_BENCH !== "splats";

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

/** A worker starts with no memory in use and with no code optimised, as a new page does. */
async function splatsInWorker() {
  const code = `const { parentPort, workerData: [module, scan] } = require("node:worker_threads");
    import(module).then(async (bench) => parentPort.postMessage(await bench.measureSplats(scan)));`;
  const worker = new Worker(code, { eval: true, workerData: [import.meta.resolve("./splats.js"), scan] });
  return (await once(worker, "message"))[0];
}

print(`node ${process.versions.node}`, { ...(isWhole && measure(model)), ...(await splatsInWorker()) });

const browser = await launch(execFileSync("which", ["chromium"], { encoding: "utf8" }).trim());

/** Calls an export of a module on a new page. */
async function inBrowser(module, name, argument) {
  const page = await browser.newPage();
  const script = await bundle({ entryPoints: [`${import.meta.dirname}/${module}`], globalName: "bench" });
  await page.addScriptTag({ content: script.text });
  const figures = await page.evaluate(([own, text]) => bench[own](text), [name, argument]);
  await page.close();
  return figures;
}

print(`Chromium ${browser.version()}`, {
  ...(isWhole && (await inBrowser("measures.js", "measure", model))),
  ...(await inBrowser("splats.js", "measureSplats", scan)),
});
await browser.close();
