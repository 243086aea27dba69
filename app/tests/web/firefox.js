// Stock Firefox, driven over WebDriver BiDi. Playwright's support for that is unfinished, so the gaps are
// filled through its internals, which is safe because its version is pinned.
import assert from "node:assert/strict";
import { firefox } from "playwright-core";

const internalsOf = (object) => object._connection.toImpl(object);

/** BiDi cannot make one page a touch screen, so these settings are for a whole browser. */
const touchScreen = {
  "dom.w3c_touch_events.enabled": 1,
  "dom.maxtouchpoints.testing.value": 5,
  // A coarse pointer that cannot hover.
  "ui.primaryPointerCapabilities": 1,
  "ui.allPointerCapabilities": 1,
  "ui.useOverlayScrollbars": 1,
};

export async function launch(executablePath, { hasTouch }) {
  assert.ok(process.env.DISPLAY, "Firefox has no WebGL without a display, so run the tests under xvfb-run.");
  const browser = await firefox.launch({
    channel: "moz-firefox",
    executablePath,
    firefoxUserPrefs: {
      "webgl.force-enabled": true,
      // Firefox has no clipboard permission to grant.
      "dom.events.testing.asyncClipboard": true,
      ...(hasTouch && touchScreen),
    },
  });
  // Playwright sends this for every context, and the extended support release does not know it.
  const session = internalsOf(browser)._browserSession;
  const send = session.send.bind(session);
  session.send = async (method, parameters) =>
    method === "emulation.setMediaFeaturesOverride" ? {} : send(method, parameters);
  return browser;
}

export async function newPage(browser, { permissions, ...options }) {
  const page = await (await browser.newContext(options)).newPage();
  const { delegate } = internalsOf(page);
  // A screenshot would add a style sheet, which the pages' content security policy forbids.
  delegate.shouldToggleStyleSheetToSyncAnimations = () => false;
  // Playwright's own tap does nothing here.
  delegate.rawTouchscreen.tap = (_progress, x, y) => touch(page, [[{ x, y }]]);
  // Playwright drops a download that has no id, and this release gives none to that of a blob.
  for (const event of ["downloadWillBegin", "downloadEnd"])
    delegate._session.prependListener(`browsingContext.${event}`, (details) => {
      details.download ??= details.navigation ?? details.url;
    });
  return page;
}

export function touch(page, steps) {
  const actions = steps[0].map((_, finger) => {
    const [first, ...moves] = steps.map((step) => ({ type: "pointerMove", ...step[finger] }));
    return {
      type: "pointer",
      id: `finger ${finger}`,
      parameters: { pointerType: "touch" },
      actions: [first, { type: "pointerDown", button: 0 }, ...moves, { type: "pointerUp", button: 0 }],
    };
  });
  const session = internalsOf(page).delegate._session;
  return session.send("input.performActions", { context: session.sessionId, actions });
}
