import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { bufferAt, gltf, objAt, sceneOf } from "./models.js";
import { desktop, folderOf, openSandbox } from "./sandbox.js";

const viewport = { width: 1000, height: 800 };
const twoModels = { "work.json": sceneOf("far.obj", "near.obj"), "far.obj": objAt(1), "near.obj": objAt(2) };
const filesIn = ({ text }) => JSON.parse(text).objects.map(({ file }) => file);

/** Opens `twoModels`, and deletes the nearer one. */
async function openAndEdit(t) {
  const sandbox = await openSandbox(t, "plane", { viewport });
  const chooser = sandbox.page.waitForEvent("filechooser");
  await sandbox.page.keyboard.press("Control+o");
  const folder = folderOf(t, twoModels);
  await (await chooser).setFiles(Object.keys(twoModels).map((name) => join(folder, name)));
  await sandbox.titled("work.json");
  await sandbox.pick();
  await sandbox.page.keyboard.press("Delete");
  await sandbox.titled("work.json*");
  return sandbox;
}

test("leaving with unsaved work asks first, and Save downloads it", async (t) => {
  const sandbox = await openAndEdit(t);
  const question = sandbox.page.waitForEvent("dialog");
  await sandbox.page.close({ runBeforeUnload: true });
  assert.equal((await question).type(), "beforeunload");
  await (await question).dismiss();

  const saved = await sandbox.download(() => sandbox.button("Save"));
  assert.deepEqual([saved.name, filesIn(saved)], ["work.json", ["far.obj"]]);
  await sandbox.titled("work.json");
  await sandbox.press("Reset");
  await sandbox.next("ready");
  assert.equal((await sandbox.pick()).object, "far.obj");
});

test("Save while opening a namesake downloads the work, and then opens the namesake", async (t) => {
  const sandbox = await openAndEdit(t);
  await sandbox.drop({ ...twoModels, "near.obj": objAt(3) });
  await sandbox.control("Don't save");
  const saved = await sandbox.download(() => sandbox.page.keyboard.press("Enter"));
  assert.deepEqual(filesIn(saved), ["far.obj"]);
  await sandbox.next("ready");
  assert.equal((await sandbox.pick()).point[2], 3);
});

test("Cancel keeps the work and its files, and Don't save is asked once for an opening in two steps", async (t) => {
  const sandbox = await openAndEdit(t);
  await sandbox.drop({ ...twoModels, "near.obj": objAt(3) });
  await sandbox.answer("Cancel");
  await sandbox.press("Reset");
  await sandbox.answer("Don't save");
  await sandbox.next("ready");
  assert.equal((await sandbox.pick()).point[2], 2);

  await sandbox.page.keyboard.press("Delete");
  await sandbox.titled("work.json*");
  await sandbox.drop({ "other.gltf": gltf() });
  await sandbox.answer("Don't save");
  await sandbox.dialog("Files are missing for other.gltf");
  await sandbox.drop({ "scene.bin": bufferAt(4) });
  await sandbox.titled("other.gltf");
});

test("Save as asks for a name, and the scene reopens beside its models, here and on the desktop", async (t) => {
  const sandbox = await openSandbox(t, "plane", { viewport });
  const { page } = sandbox;
  const models = { "base.gltf": gltf(), "scene.bin": bufferAt(1), "added.obj": objAt(1.2) };
  const folder = folderOf(t, models);
  await sandbox.choose("Open", [join(folder, "base.gltf"), join(folder, "scene.bin")]);
  await sandbox.titled("base.gltf");
  await sandbox.press("Add a model…");
  await sandbox.dialog("Add a model");
  await sandbox.drop({ "added.obj": models["added.obj"] });
  await sandbox.titled("base.gltf*");

  await sandbox.press("Save as…");
  await sandbox.dialog("Save the scene");
  await page.keyboard.press("Escape");
  await sandbox.press("Save as…");
  assert.equal(await page.getByLabel("The file's name").inputValue(), "base.json");
  await page.keyboard.type("my 1.5");
  const saved = await sandbox.download(() => page.keyboard.press("Enter"));
  assert.deepEqual([saved.name, filesIn(saved)], ["my 1.5.json", ["base.gltf", "added.obj"]]);
  await sandbox.titled("my 1.5.json");

  const beside = join(folderOf(t, { ...models, [saved.name]: saved.text }), saved.name);
  assert.equal(desktop("cast", beside, "--from", "0,0,9", "--to", "0,0,0").object, "added");
  await sandbox.drop({ [saved.name]: saved.text });
  await sandbox.dialog("Files are missing for my 1.5.json");
  await sandbox.drop(models);
  await sandbox.next("ready");
  assert.equal((await sandbox.pick()).object, "added");
});

test("an added model keeps its own files, whatever the open scene's are called", async (t) => {
  const sandbox = await openSandbox(t, "plane", { viewport });
  const depth = async () => {
    await sandbox.next("ready");
    // The gizmo of the added model stands in the middle.
    await sandbox.page.keyboard.press("Escape");
    return (await sandbox.pick()).point[2];
  };
  await sandbox.drop({ "s.json": sceneOf("a.gltf"), "a.gltf": gltf(), "scene.bin": bufferAt(1) });
  assert.equal(await depth(), 1);
  for (const [z, name] of [
    [2, "b.gltf"],
    [3, "a.gltf"],
  ]) {
    await sandbox.press("Add a model…");
    await sandbox.dialog("Add a model");
    await sandbox.drop({ [name]: gltf() });
    await sandbox.dialog(`Files are missing for ${name}`);
    await sandbox.drop({ "scene.bin": bufferAt(z) });
    assert.equal(await depth(), z);
  }
  const saved = await sandbox.download(() => sandbox.button("Save"));
  assert.deepEqual(filesIn(saved), ["a.gltf", "b.gltf", "2/a.gltf"]);

  sandbox.events.length = 0;
  await sandbox.press("Reset");
  assert.equal(await depth(), 3);
  for (const z of [2, 1]) {
    await sandbox.page.keyboard.press("Delete");
    assert.equal((await sandbox.pick()).point[2], z);
  }
});
