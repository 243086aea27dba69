// The sandbox's page, worked as a user would, and read through its printed events and its pixels.
// Positions are in CSS pixels from the canvas's corner.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { addressOf, newPage, root, screenshot, touch } from "./browser.js";

export const phone = {
  viewport: { width: 390, height: 720 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

/** Writes `files`, which maps paths to contents, in a new folder that lasts as long as the test. */
export function folderOf(test, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "raypick-"));
  test.after(() => rmSync(folder, { recursive: true }));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

export const fragmentOf = (state) => `#state=${Buffer.from(JSON.stringify(state)).toString("base64url")}`;
export const stateIn = (fragment) => JSON.parse(Buffer.from(fragment.split("state=")[1], "base64url"));

/** Runs the desktop's command line with --json. */
export function desktop(...words) {
  const program = process.env.RAYPICK ?? join(root, "build/release/bin/raypick");
  return JSON.parse(execFileSync(program, [...words, "--json"], { encoding: "utf8" }));
}

/** Asks until the answer is truthy. */
export async function eventually(ask, what = ask) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; ) {
    const answer = await ask();
    if (answer) return answer;
    await new Promise((later) => setTimeout(later, 50));
  }
  throw new Error(`this never came true: ${what}`);
}

class Sandbox {
  events = [];

  constructor(page) {
    this.page = page;
    page.on(
      "console",
      (line) => line.text().startsWith('{"event"') && this.events.push(JSON.parse(line.text())),
    );
  }

  /** The next event of this name; those before it are dropped. */
  next(name) {
    return eventually(() => {
      while (this.events.length > 0 && this.events[0].event !== name) this.events.shift();
      return this.events.shift();
    }, `the event "${name}"`);
  }

  canvas() {
    return this.page.locator("canvas").boundingBox();
  }

  async onPage({ x, y }) {
    const corner = await this.canvas();
    return { x: corner.x + x, y: corner.y + y };
  }

  /** The mean place of all that shows in one strong hue: 0 is red, 1 green and 2 blue. */
  async find(hue, area) {
    const clip = area ?? { ...(await this.canvas()), x: 0, y: 0 };
    const png = await screenshot(this.page, {
      clip: { ...clip, ...(await this.onPage(clip)) },
      scale: "css",
    });
    return this.page.evaluate(
      async ([base64, channel, { x, y, width, height }]) => {
        const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0, width, height);
        const { data } = context.getImageData(0, 0, width, height);
        const sum = { x: 0, y: 0, count: 0 };
        for (let i = 0; i < width * height; ++i) {
          const [lead, ...others] = [0, 1, 2].map((step) => data[4 * i + ((channel + step) % 3)]);
          if (lead < 110 || Math.max(...others) > 0.55 * lead) continue;
          sum.x += x + (i % width);
          sum.y += y + Math.floor(i / width);
          sum.count += 1;
        }
        return sum.count > 20 && { x: sum.x / sum.count, y: sum.y / sum.count };
      },
      [png.toString("base64"), hue, clip],
    );
  }

  /** Waits for a hue to show around a point. */
  shows(hue, { x, y }) {
    return eventually(() =>
      this.find(hue, { x: Math.round(x) - 10, y: Math.round(y) - 10, width: 20, height: 20 }),
    );
  }

  async drag(start, end, button = "left") {
    const [from, to] = [await this.onPage(start), await this.onPage(end)];
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(to.x, to.y, { steps: 3 });
    await this.page.mouse.up({ button });
  }

  async click(point) {
    const { x, y } = await this.onPage(point);
    await this.page.mouse.click(x, y);
  }

  /** With no position, it clicks the middle of the canvas. */
  async pick(x, y) {
    const { width, height } = await this.canvas();
    await this.click({ x: x ?? width / 2, y: y ?? height / 2 });
    return this.next("pick");
  }

  /** The control with this label, if the latest frame has one. */
  findControl(label) {
    return this.page.evaluate((wanted) => self.lastFrame.controls.find((one) => one.label === wanted), label);
  }

  /** Waits for the control with this label to be among the panels. */
  control(label) {
    return eventually(() => this.findControl(label), `the control "${label}"`);
  }

  async press(label) {
    await this.click(await this.control(label));
  }

  /** Presses a prompt's button and waits for the prompt to close, so that it is not taken for the next one. */
  async answer(label) {
    await this.press(label);
    await eventually(async () => !(await this.findControl(label)), `the end of the prompt with "${label}"`);
  }

  /** Clicks one of the page's own buttons. */
  button(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Waits for the page's dialog to have this title, and returns all its text. */
  async dialog(title) {
    const dialog = this.page.getByRole("dialog", { name: title });
    await dialog.waitFor();
    return dialog.innerText();
  }

  titled(name) {
    return eventually(async () => (await this.page.title()) === `${name} - raypick`, `the title ${name}`);
  }

  /**
   * Waits for the real clipboard to hold text, whatever a test has put in its place for the page.
   * Firefox refuses a read that a write overtakes, so a refused read is tried again.
   */
  clipboard() {
    const read = () => Clipboard.prototype.readText.call(navigator.clipboard).catch(() => "");
    return eventually(() => this.page.evaluate(read), "text on the clipboard");
  }

  setClipboard(text) {
    return this.page.evaluate(
      (given) => Clipboard.prototype.writeText.call(navigator.clipboard, given),
      text,
    );
  }

  /** The fragment of the address that "Copy a link" puts on the clipboard. */
  async link() {
    await this.setClipboard("");
    await this.button("Copy a link");
    return new URL(await this.clipboard()).hash;
  }

  /** `files` maps names to text or bytes. Earlier events are dropped. */
  async drop(files) {
    const entries = Object.entries(files).map(([name, data]) => [
      name,
      data.length > 1e6 ? data : [...Buffer.from(data)],
    ]);
    this.events.length = 0;
    await this.page.evaluate((given) => {
      const dataTransfer = new DataTransfer();
      for (const [name, data] of given)
        dataTransfer.items.add(new File([Array.isArray(data) ? new Uint8Array(data) : data], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, entries);
  }

  /** Clicks a button that opens a file picker, and gives that these paths. Earlier events are dropped. */
  async choose(button, paths) {
    const chooser = this.page.waitForEvent("filechooser");
    this.events.length = 0;
    await this.button(button);
    await (await chooser).setFiles(paths);
  }

  /** Does what starts a download, and returns the file's name and text. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }

  /** Each step lists where the fingers are. They are lifted after the last. */
  async touch(...steps) {
    const corner = await this.canvas();
    const onPage = ({ x, y }) => ({ x: Math.round(corner.x + x), y: Math.round(corner.y + y) });
    await touch(
      this.page,
      steps.map((fingers) => fingers.map(onPage)),
    );
  }
}

/** Below the header, the canvas is 800 by 600 unless the options give a viewport. `script` runs in the page first. */
export async function openSandbox(test, scene, { fragment = "", script = () => {}, ...options } = {}) {
  const page = await newPage(test, {
    permissions: ["clipboard-read", "clipboard-write"],
    viewport: { width: 800, height: 640 },
    ...options,
  });
  await page.addInitScript(() => {
    self.Worker = class extends Worker {
      constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => {
          if (data.type === "frame") self.lastFrame = data;
        });
      }
    };
  });
  // Firefox also runs it in the blank page that comes first, which has no clipboard.
  await page.addInitScript(`if (location.protocol === "http:") (${script})();`);
  // The driver starts to catch file pickers some time after its first listener, which a quick key would beat.
  page.on("filechooser", () => {});
  const sandbox = new Sandbox(page);
  await page.goto(addressOf(`index.html?scene=${scene}&print${fragment}`));
  await eventually(() => sandbox.events.some(({ event }) => event === "ready"));
  return sandbox;
}
