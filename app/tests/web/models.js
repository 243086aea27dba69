// Small models and scenes for the tests of files.

/** A triangle around the z axis, at this depth. */
export const objAt = (z, heading = "") => `${heading}\nv -1 -1 ${z}\nv 1 -1 ${z}\nv 0 1 ${z}\nf 1 2 3\n`;

/** The same triangle, as the buffer of `gltf`. */
export const bufferAt = (z) => Buffer.from(new Float32Array([-1, -1, z, 1, -1, z, 0, 1, z]).buffer);

export const gltf = (uri = "scene.bin") =>
  JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    buffers: [{ uri, byteLength: 36 }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    accessors: [{ type: "VEC3", bufferView: 0, componentType: 5126, count: 3 }],
  });

/** It looks down the z axis at these model files, at 60 CSS pixels to the unit in a canvas 600 high. */
export const sceneOf = (...files) =>
  JSON.stringify({
    camera: { eye: [0, 0, 10], target: [0, 0, 0], height: 10 },
    objects: files.map((file) => ({ name: file, type: "model", file })),
  });

/** A PNG of one row, with a pixel for each CSS colour. The page's browser encodes it. */
export async function pngOf(page, ...colors) {
  const base64 = await page.evaluate((fills) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: fills.length, height: 1 });
    for (const [x, fillStyle] of fills.entries())
      Object.assign(canvas.getContext("2d"), { fillStyle }).fillRect(x, 0, 1, 1);
    return canvas.toDataURL().split(",")[1];
  }, colors);
  return Buffer.from(base64, "base64");
}

/** The same triangle at z = 1, behind a hidden one. Its take holds it at z = 3. */
export const fbx = `FBXHeaderExtension: { FBXVersion: 7400 }
Objects: {
  Model: 1, "Model::sail", "Mesh" { Properties70: { P: "Lcl Translation", "", "", "A",0,0,1 } }
  Model: 2, "Model::collider", "Mesh" { Properties70: { P: "Lcl Translation", "", "", "A",0,0,5  P: "Visibility", "", "", "A",0 } }
  Geometry: 3, "Geometry::", "Mesh" { Vertices: *9 { a: -1,-1,0,1,-1,0,0,1,0 }  PolygonVertexIndex: *3 { a: 0,1,-3 } }
  AnimationStack: 4, "AnimStack::rise", "" { }
  AnimationLayer: 5, "AnimLayer::", "" { }
  AnimationCurveNode: 6, "AnimCurveNode::", "" { }
  AnimationCurve: 7, "AnimCurve::", "" {
    KeyTime: *2 { a: 0,46186158000 }  KeyValueFloat: *2 { a: 3,3 }
    KeyAttrFlags: *1 { a: 4 }  KeyAttrDataFloat: *4 { a: 0,0,0,0 }  KeyAttrRefCount: *1 { a: 2 }
  }
}
Connections: {
  C: "OO",1,0  C: "OO",2,0  C: "OO",3,1  C: "OO",3,2
  C: "OO",5,4  C: "OO",6,5  C: "OP",6,1,"Lcl Translation"  C: "OP",7,6,"d|Z"
}`;
