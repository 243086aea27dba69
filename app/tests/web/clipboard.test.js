import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "./browser.js";
import { eventually, openSandbox, stateIn } from "./sandbox.js";

const code = readFileSync(join(root, "docs/snippets/ray_plane.hpp"), "utf8");
const evidence = readFileSync(join(root, "app/tests/fuzz/evidence/glm.txt"), "utf8");
const viewport = { width: 1000, height: 800 };

/** As Safari does, this refuses each call that is not made during the user's event. */
function strictClipboard() {
  const { clipboard } = navigator;
  self.latestCalls = {};
  for (const name of ["write", "writeText", "read", "readText"]) {
    clipboard[name] = (...given) => {
      self.latestCalls[name] =
        /^(click|pointerup|touchend|keydown)$/.test(self.event?.type) && self.event.isTrusted
          ? Clipboard.prototype[name].apply(clipboard, given)
          : Promise.reject(new DOMException("not during a gesture", "NotAllowedError"));
      return self.latestCalls[name];
    };
  }
}

/** A page that is served without HTTPS has none. */
function noClipboard() {
  Object.defineProperty(navigator, "clipboard", { value: undefined });
}

function refusingClipboard() {
  for (const name of ["write", "writeText", "read", "readText"])
    navigator.clipboard[name] = () => Promise.reject(new DOMException("refused", "NotAllowedError"));
}

const notice = ({ page }, words) => page.getByRole("status").getByText(words).waitFor();
const selection = ({ page }) =>
  page.evaluate(() => {
    const { value, selectionStart, selectionEnd } = document.activeElement;
    return value.slice(selectionStart, selectionEnd);
  });

async function showDiagnosisTab(sandbox) {
  await sandbox.page.evaluate(() => location.assign("#evidence="));
  await sandbox.control("Paste and diagnose");
}

test("the code, a link, a field and a paste work where calls must be made in the user's event", async (t) => {
  const sandbox = await openSandbox(t, "plane", { viewport, script: strictClipboard });
  const { page } = sandbox;
  await sandbox.press("Copy the code");
  await notice(sandbox, "The code is on the clipboard");
  assert.equal(await sandbox.clipboard(), code);

  await page.getByRole("button", { name: "Copy a link" }).dblclick();
  await notice(sandbox, "The link is on the clipboard");
  const state = stateIn(await sandbox.clipboard());
  assert.equal(state.scene, "plane");

  await sandbox.press("Numbers");
  await sandbox.press("A/0");
  await eventually(() => page.evaluate(() => self.lastFrame.typing));
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Control+c");
  await eventually(async () => Number(await sandbox.clipboard()) === state.document.ray.origin[0]);
  await page.keyboard.press("Escape");

  await showDiagnosisTab(sandbox);
  await sandbox.setClipboard(evidence);
  await sandbox.press("Paste and diagnose");
  // Copying a link would replace the evidence before the page has read it.
  await eventually(() => page.evaluate(() => self.latestCalls.readText));
  await eventually(async () => stateIn(await sandbox.link()).mistakes?.evidence === evidence);
});

test("a tap copies where calls must be made in the user's event", async (t) => {
  const sandbox = await openSandbox(t, "plane", { viewport, hasTouch: true, script: strictClipboard });
  const { x, y } = await sandbox.control("Copy the code");
  await sandbox.touch([{ x, y }]);
  await notice(sandbox, "The code is on the clipboard");
  assert.equal(await sandbox.clipboard(), code);
});

for (const script of [refusingClipboard, noClipboard]) {
  test(`the text is copied and pasted by hand with ${script.name}`, async (t) => {
    const sandbox = await openSandbox(t, "plane", { viewport, script });
    const { page } = sandbox;
    const linkByHand = async () => {
      await sandbox.button("Copy a link");
      await sandbox.dialog("Copy it from here");
      const link = await selection(sandbox);
      await page.keyboard.press("Escape");
      return stateIn(link);
    };
    await sandbox.press("Copy the code");
    await sandbox.dialog("Copy it from here");
    assert.equal(await selection(sandbox), code);
    await sandbox.button("Close");
    assert.equal((await linkByHand()).scene, "plane");
    assert.equal(await page.locator("#notice").textContent(), "");

    await showDiagnosisTab(sandbox);
    await sandbox.press("Paste and diagnose");
    await page.getByLabel("The pasted text").fill(evidence);
    await sandbox.button("Diagnose");
    await eventually(async () => (await linkByHand()).mistakes?.evidence === evidence);
  });
}
