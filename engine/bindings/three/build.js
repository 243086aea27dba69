// Bundles the package's modules into dist/, with the WebAssembly of build/npm inside them.
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { deflateRawSync } from "node:zlib";
import { build } from "esbuild";

/** Base64 survives any bundler and character set, but gzip cannot undo it, so the bytes are deflated first. */
const embedWasm = {
  name: "wasm",
  setup(bundler) {
    bundler.onResolve({ filter: /\.wasm$/ }, ({ path }) => ({ path: basename(path), namespace: "wasm" }));
    bundler.onLoad({ filter: /./, namespace: "wasm" }, async ({ path }) => {
      const bytes = await readFile(`../../../build/npm/bin/${path}`);
      return { contents: deflateRawSync(bytes, { level: 9, memLevel: 9 }), loader: "base64" };
    });
  },
};

const notice = await readFile("node_modules/fflate/LICENSE", "utf8");

await build({
  entryPoints: { three: "src/index.ts" },
  outdir: "dist",
  bundle: true,
  minify: true,
  // An uncaught error prints its whole line.
  lineLimit: 200,
  format: "esm",
  target: "es2022",
  external: ["three"],
  banner: { js: `/*! raypick. It includes fflate, under this licence:\n\n${notice}*/` },
  plugins: [embedWasm],
});
