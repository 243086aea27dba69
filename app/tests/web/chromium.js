// Chromium, driven over its DevTools protocol.
import { chromium } from "playwright-core";

export const launch = (executablePath) =>
  chromium.launch({
    executablePath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });

export const newPage = async (browser, options) => (await browser.newContext(options)).newPage();

export async function touch(page, steps) {
  const session = await page.context().newCDPSession(page);
  for (const [number, fingers] of steps.entries()) {
    const touchPoints = fingers.map((finger, id) => ({ ...finger, id }));
    await session.send("Input.dispatchTouchEvent", {
      type: number ? "touchMove" : "touchStart",
      touchPoints,
    });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
