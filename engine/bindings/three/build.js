// Bundles the package's modules into dist/, with the WebAssembly of build/npm inside them.
import { readFile, rm } from "node:fs/promises";
import { basename } from "node:path";
import { deflateAsync } from "@gfx/zopfli";
import { build } from "esbuild";

const deflated = new Map();

/** Base64 survives any bundler and character set, but gzip cannot undo it, so the bytes are deflated first. */
async function packedBytesOf(name) {
  // Zopfli saves a twentieth over zlib, but takes seconds.
  if (!deflated.has(name))
    deflated.set(
      name,
      await deflateAsync(await readFile(`../../../build/npm/bin/${name}`), { numiterations: 5 }),
    );
  return deflated.get(name);
}

const embedWasm = {
  name: "wasm",
  setup(bundler) {
    bundler.onResolve({ filter: /\.wasm$/ }, ({ path }) => ({ path: basename(path), namespace: "wasm" }));
    bundler.onLoad({ filter: /./, namespace: "wasm" }, async ({ path }) => ({
      contents: await packedBytesOf(path),
      loader: "base64",
    }));
  },
};

async function bannerFor(...packages) {
  const notices = packages.map(async (name) => {
    const licence = await readFile(`node_modules/${name}/LICENSE`, "utf8");
    return `It includes code of ${name}, under this licence:\n\n${licence}`;
  });
  return { js: `/*! raypick. ${(await Promise.all(notices)).join("\n")}*/` };
}

const common = {
  outdir: "dist",
  bundle: true,
  minify: true,
  // An uncaught error prints its whole line.
  lineLimit: 200,
  format: "esm",
  target: "es2022",
  plugins: [embedWasm],
};

// The tarball takes all of dist/, so nothing from an earlier build may stay.
await rm("dist", { recursive: true, force: true });

await build({
  ...common,
  entryPoints: { three: "src/index.ts", why: "src/why/index.ts" },
  external: ["three"],
  banner: await bannerFor("fflate"),
});

// With many releases of three.js, `require` and `import` load two copies, and install() must patch the caller's.
await build({
  ...common,
  entryPoints: { three: "src/index.ts" },
  format: "cjs",
  outExtension: { ".js": ".cjs" },
  external: ["three"],
  banner: await bannerFor("fflate"),
});

/** Takes only the exports of three.js's entry, whose other statements would warn of multiple instances. */
const quietThree = {
  name: "three",
  setup(bundler) {
    bundler.onResolve({ filter: /^three$/ }, ({ path }) => ({ path, namespace: "three" }));
    bundler.onLoad({ filter: /./, namespace: "three" }, async () => {
      const resolveDir = "node_modules/three/src";
      const entry = await readFile(`${resolveDir}/Three.Core.js`, "utf8");
      return { contents: entry.match(/^export .*/gm).join("\n"), resolveDir };
    });
  },
};

// This one is for any page, even one with no import map.
await build({
  ...common,
  entryPoints: { "why.standalone": "src/why/index.ts" },
  plugins: [embedWasm, quietThree],
  banner: await bannerFor("fflate", "three"),
});
