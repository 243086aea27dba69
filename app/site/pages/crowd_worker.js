// three.js without raypick. Its rays are cast here, so that they cannot stall the page.
import { cast, createCrowd } from "./crowd.js";

/** @type {import("./crowd.js").Crowd} */
let crowd;

addEventListener("message", ({ data: { triangles, query } }) => {
  crowd ??= createCrowd(triangles);
  postMessage(cast(crowd, query));
});
