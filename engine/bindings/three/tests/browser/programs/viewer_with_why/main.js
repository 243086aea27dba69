// The viewer, which also asks why its own ray does not give the crates first.
import { why } from "raypick/three/why";
import { camera, corner, crates, raycaster, renderer, scene } from "../viewer/main.js";

renderer.domElement.addEventListener("click", (event) => {
  window.notes.why = why({ raycaster, objects: scene.children, object: crates, camera, renderer, event });
});

window.forgetCanvasPlace = () => Object.assign(corner, { x: 0, y: 0 });
