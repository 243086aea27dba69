// The page for three.js users. The comparison loads apart, so that the rest works where it cannot.
import { element } from "./dom.js";
import { completeAddresses } from "./listings.js";

/** @param {string} cause */
function fail(cause) {
  element("div", "comparison").hidden = true;
  element("p", "failure").textContent = cause;
}

/** @param {WebGL2RenderingContext} gl */
function isSoftware(gl) {
  const name = gl.getParameter(gl.RENDERER);
  // Chromium and Safari give the real name only through this extension, which Firefox warns about.
  const debug = name === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
  return /SwiftShader|llvmpipe|Basic Render/.test(
    debug ? gl.getParameter(debug.UNMASKED_RENDERER_WEBGL) : name,
  );
}

completeAddresses();

const gl = document.createElement("canvas").getContext("webgl2");
if (gl) {
  const hasGpu = !isSoftware(gl);
  import("./comparison.js")
    .then(({ compare }) => compare({ hasGpu, fail }))
    .catch((error) => fail(`The live comparison could not start: ${error.message}`));
} else {
  fail(
    "The live comparison needs WebGL 2, which this browser lacks or has switched off. raypick itself needs no WebGL.",
  );
}
