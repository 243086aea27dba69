import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { notInFirefox } from "./browser.js";
import { bufferAt, fbx, gltf, objAt, pngOf, sceneOf } from "./models.js";
import { eventually, folderOf, openSandbox } from "./sandbox.js";

const [red, green] = [0, 1];

/** Without its panels, the middle of the canvas is free to click. */
async function openBare(t) {
  const sandbox = await openSandbox(t, "plane");
  await sandbox.page.keyboard.press("h");
  return sandbox;
}

/** Waits for the opening, and returns the z of what a click in the middle hits. */
async function depthOnceOpen(sandbox) {
  await sandbox.next("ready");
  return Math.round((await sandbox.pick()).point[2]);
}

test("a model never gets an earlier opening's buffer, and a second step supplies its own", async (t) => {
  const sandbox = await openBare(t);
  await sandbox.drop({ "scene.gltf": gltf(), "scene.bin": bufferAt(1) });
  assert.equal(await depthOnceOpen(sandbox), 1);

  await sandbox.drop({ "scene.gltf": gltf() });
  const question = await sandbox.dialog("Files are missing for scene.gltf");
  assert.match(question, /^scene\.bin$/m);
  assert.doesNotMatch(question, /without/);
  await sandbox.next("error"); // It is printed, but the question takes its place on the screen.
  assert.equal(await sandbox.findControl("Dismiss"), undefined);
  await sandbox.choose("Choose files", join(folderOf(t, { "scene.bin": bufferAt(2) }), "scene.bin"));
  assert.equal(await depthOnceOpen(sandbox), 2);

  // A whole other model, dropped on the question, is not an answer to it.
  await sandbox.drop({ "first.gltf": gltf() });
  await sandbox.dialog("Files are missing for first.gltf");
  await sandbox.drop({ "second.gltf": gltf(), "scene.bin": bufferAt(3) });
  assert.equal(await depthOnceOpen(sandbox), 3);
  await sandbox.titled("second.gltf");
});

test("materials and textures are asked for by their paths, and can be done without", async (t) => {
  const sandbox = await openBare(t);
  const model = objAt(1, "mtllib mats/x.mtl\nusemtl paint\nvt 0 0").replace("1 2 3", "1/1 2/1 3/1");
  const materials = "newmtl paint\nKd 1 1 1\nmap_Kd ..\\textures\\X.PNG\n";
  await sandbox.drop({ "x.obj": model, "x.mtl": materials, "x.png": await pngOf(sandbox.page, "#0f0") });
  await sandbox.next("ready");
  await eventually(() => sandbox.find(green));

  await sandbox.drop({ "x.obj": model });
  assert.match(await sandbox.dialog("Files are missing for x.obj"), /^mats\/x\.mtl$/m);
  await sandbox.drop({ "x.mtl": materials });
  await sandbox.page.getByRole("dialog").getByText("textures/X.PNG").waitFor();
  await sandbox.button("Go on without it");
  await sandbox.next("ready");
  await eventually(async () => !(await sandbox.find(green)));

  await sandbox.drop({ "x.png": await pngOf(sandbox.page, "#f00") });
  await sandbox.next("ready");
  await eventually(() => sandbox.find(red));
});

test("a scene's models are found at any path, and one file never stands for two", async (t) => {
  const sandbox = await openBare(t);
  for (const [z, path] of [
    "models/x.gltf",
    "../../up/x.gltf",
    "/home/me/x.gltf",
    "C:\\art\\x.gltf",
  ].entries()) {
    await sandbox.drop({
      "scene.json": sceneOf(path),
      "x.gltf": gltf("../x%20y.bin"),
      "x y.bin": bufferAt(z),
    });
    assert.equal(await depthOnceOpen(sandbox), z, path);
  }

  await sandbox.drop({ "scene.json": sceneOf("far/x.obj", "../near/x.obj", "raypick:plant") });
  assert.match(await sandbox.dialog("Files are missing for scene.json"), /^far\/x\.obj$/m);
  await sandbox.drop({ "x.obj": objAt(1) });
  await sandbox.page.getByRole("dialog").getByText("../near/x.obj").waitFor();
  await sandbox.drop({ "x.obj": objAt(5) });
  assert.equal(await depthOnceOpen(sandbox), 5);
});

const withFolders = notInFirefox("WebDriver BiDi cannot hand Firefox a folder");
const project = {
  "package.json": "{}",
  "a/scene.gltf": gltf(),
  "a/scene.bin": bufferAt(1),
  "b/scene.gltf": gltf(),
  "b/scene.bin": bufferAt(2),
  "c/scene.gltf": gltf(),
};

test("a chosen folder offers its models, and each gets only its own files", withFolders, async (t) => {
  const sandbox = await openBare(t);
  const folder = folderOf(t, project);
  const choose = async (name) => {
    await sandbox.choose("Folder", folder);
    await sandbox.page.getByRole("button", { name }).click();
  };
  await choose("b/scene.gltf");
  assert.equal(await depthOnceOpen(sandbox), 2);
  await sandbox.button("Save");
  const saved = await sandbox.download(() => sandbox.button("Download"));
  assert.equal(JSON.parse(saved.text).objects[0].file, "scene.gltf");
  await choose("c/scene.gltf");
  await sandbox.dialog("Files are missing for scene.gltf");

  await sandbox.drop({ "scene.json": sceneOf("../a/scene.gltf") });
  await sandbox.dialog("Files are missing for scene.json");
  await sandbox.choose("Choose a folder", folder);
  assert.equal(await depthOnceOpen(sandbox), 1);
});

test("a dropped folder opens its scene", withFolders, async (t) => {
  const sandbox = await openBare(t);
  // A folder is listed a hundred entries at a time.
  const clutter = Array.from({ length: 150 }, (_, i) => [`b/${i}.txt`, ""]);
  const files = { ...project, ...Object.fromEntries(clutter), "scenes/s.json": sceneOf("../b/scene.gltf") };
  const session = await sandbox.page.context().newCDPSession(sandbox.page);
  const data = { items: [], files: [folderOf(t, files)], dragOperationsMask: 1 };
  sandbox.events.length = 0;
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  assert.equal(await depthOnceOpen(sandbox), 2);
  await sandbox.titled("s.json");
});

test("a bad file is refused by name, and a refusal lists formats that do open", async (t) => {
  const sandbox = await openBare(t);
  await sandbox.drop({ "cut.obj": "v 0 0 0\nf 1 2 3\n" });
  assert.match((await sandbox.next("error")).message, /^cut\.obj: line 2/);
  await sandbox.drop({ "cut.json": "{" });
  assert.match((await sandbox.next("error")).message, /^cut\.json/);
  await sandbox.drop({ "car.dae": "<COLLADA/>" });
  assert.match(
    await sandbox.dialog("car.dae cannot be opened here"),
    /glTF.*FBX, OBJ, STL, PLY, OFF, XYZ and 3MF/,
  );
  await sandbox.titled("plane");

  for (const [name, contents] of Object.entries({
    "tri angle.OBJ": objAt(0),
    "a.stl":
      "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n",
    "a.ply":
      "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float z\nend_header\n0 0 0\n",
    "a.off": "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n",
    "a.xyz": "0 0 0\n1 1 1\n",
    "a.3mf": readFileSync("/usr/share/assimp/models/3MF/box.3mf"),
    mesh: sceneOf(),
  })) {
    await sandbox.drop({ "notes.mtl": "", [name]: contents });
    assert.match((await sandbox.next("scene")).file, new RegExp(`^(./)?${name}$`));
  }
});

test("an FBX model opens, is posed and is picked, in text and compressed", async (t) => {
  const sandbox = await openBare(t);
  const scene = JSON.parse(sceneOf("boat.fbx"));
  await sandbox.drop({ "s.json": JSON.stringify(scene), "boat.fbx": fbx });
  assert.equal(await depthOnceOpen(sandbox), 1);
  scene.objects[0].animation = "rise";
  await sandbox.drop({ "s.json": JSON.stringify(scene), "boat.fbx": fbx });
  assert.equal(await depthOnceOpen(sandbox), 3);
  await sandbox.drop({ "bones.FBX": readFileSync("/usr/share/assimp/models/FBX/huesitos.fbx") });
  await sandbox.titled("bones.FBX");
});

test("Reset reads the open model again after a damaged namesake", async (t) => {
  const sandbox = await openSandbox(t, "plane", { viewport: { width: 1000, height: 800 } });
  await sandbox.drop({ "x.obj": objAt(1) });
  await sandbox.next("ready");
  await sandbox.drop({ "x.obj": "f 1 2 3" });
  await sandbox.next("error");
  await sandbox.press("Reset");
  assert.equal(await depthOnceOpen(sandbox), 1);
});

test("a load shows its progress while the page lives, and can be cancelled", async (t) => {
  // The cancelling itself is a request for a revoked blob.
  const sandbox = await openSandbox(t, "plane", { expectedError: /ERR_FILE_NOT_FOUND/ });
  await sandbox.page.evaluate(() => {
    const bar = document.querySelector("progress");
    const observer = new MutationObserver(() => {
      if (!(bar.value > 0)) return;
      observer.disconnect();
      document.querySelector("#cancel").click();
    });
    observer.observe(bar, { attributes: true });
  });
  await sandbox.drop({ "large.obj": objAt(0) + "f 1 2 3\n".repeat(2_000_000) });
  await sandbox.page.getByRole("progressbar").waitFor({ state: "visible" });
  await sandbox.page.getByRole("progressbar").waitFor({ state: "hidden" });
  assert.equal(await sandbox.page.title(), "plane - raypick");

  await sandbox.drop({ "small.obj": objAt(0) });
  assert.equal((await sandbox.next("scene")).file, "small.obj");
});
