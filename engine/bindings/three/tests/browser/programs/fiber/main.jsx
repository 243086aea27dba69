// Two crates in React Three Fiber, which makes its own Raycaster.
import { Canvas } from "@react-three/fiber";
import { install } from "raypick/three";
import { useLayoutEffect, useRef } from "react";
import { createRoot } from "react-dom/client";
import { Matrix4 } from "three";

window.notes = {};
window.install = install;

const note = (type, details) => Object.assign(window.notes, { [type]: details });
const noteInstance = (type) => (event) => note(type, { instanceId: event.instanceId });

function Crates() {
  const crates = useRef();
  const place = (instance, x, y) => {
    crates.current.setMatrixAt(instance, new Matrix4().makeTranslation(x, y, 0));
    crates.current.instanceMatrix.needsUpdate = true;
  };
  useLayoutEffect(() => place(0, -1, 0));
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: This is a three.js object, which gets no keys.
    <instancedMesh
      ref={crates}
      args={[undefined, undefined, 2]}
      onAfterRender={() => Object.assign(window, { moveCrate: () => place(1, 2, 2) })}
      onClick={noteInstance("click")}
      onPointerOver={noteInstance("over")}
      onPointerOut={noteInstance("out")}
    >
      <boxGeometry args={[0.6, 0.6, 0.6, 8, 8, 8]} />
    </instancedMesh>
  );
}

createRoot(document.body.appendChild(document.createElement("div"))).render(
  <Canvas
    orthographic
    frameloop="demand"
    camera={{ zoom: 25, position: [0, 0, 5] }}
    style={{ position: "absolute", left: 0, top: 0, width: 200, height: 150 }}
    onPointerMissed={() => note("click", { missed: true })}
  >
    <Crates />
  </Canvas>,
);
