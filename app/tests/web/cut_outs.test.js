import assert from "node:assert/strict";
import { test } from "node:test";
import { openSandbox } from "./sandbox.js";

/** A leaf at z = 1, all of which reads its texture at this u, before a wall at z = 0. */
const leafAt = (u) => `mtllib leaf.mtl
v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\nvt ${u} 0.5
usemtl wall\nf 1 2 3 4
usemtl leaf\nf 5/1 6/1 7/1 8/1\n`;

/** Two blocks of UASTC, each of one color. The left is opaque, and the right is clear. */
const ktx2 = Buffer.from(
  new Uint32Array([
    ...[0x58544bab, 0xbb303220, 0x0a1a0a0d, 0, 1, 8, 4, 0, 0, 1, 1, 0, 104, 44, 0, 0, 0, 0, 0, 0],
    ...[148, 0, 32, 0, 32, 0],
    ...[44, 0, 0x280002, 0x0201a6, 0x0303, 16, 0, 0x037f0000, 0, 0, 0xffffffff],
    ...[0xe7940517, 0x1f, 0, 0, 0x07940517, 0, 0, 0],
  ]).buffer,
);

const filesOf = (u, mask) => ({
  "leaf.obj": leafAt(u),
  "leaf.mtl": "newmtl leaf\nmap_d mask\n",
  mask,
});

async function hitsLeaf(sandbox) {
  await sandbox.next("ready");
  return (await sandbox.pick()).point[2] > 0.5;
}

test("a KTX2 texture cuts holes", async (t) => {
  const sandbox = await openSandbox(t, "plane");
  await sandbox.page.keyboard.press("h");
  await sandbox.drop(filesOf(0.25, ktx2));
  assert.ok(await hitsLeaf(sandbox));
  await sandbox.drop(filesOf(0.75, ktx2));
  assert.ok(!(await hitsLeaf(sandbox)));
});

test("a model whose cut-outs cannot be decoded opens only once that is agreed to", async (t) => {
  const sandbox = await openSandbox(t, "plane");
  await sandbox.page.keyboard.press("h");
  const files = filesOf(0.75, "RIFF....WEBPVP8L");
  await sandbox.drop(files);
  await sandbox.answer("Cancel");
  assert.doesNotMatch(await sandbox.page.title(), /leaf/);
  await sandbox.drop(files);
  await sandbox.answer("Open as solid");
  assert.ok(await hitsLeaf(sandbox));
  await sandbox.titled("leaf.obj");
});
