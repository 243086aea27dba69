// The diagnosis page. Pasted text reaches the document only as text nodes.
import start from "./diagnosis.js";
import { create } from "./dom.js";
import { examples } from "./examples.js";
import { completeAddresses, copyListing } from "./listings.js";
import { drawPicture } from "./picture.js";

/** `line` is added to a block that does not say it, for the wording of the advice. */
const engines = [
  {
    title: "three.js",
    file: "print_pick_three.js",
    line: "engine three",
    call: "printPick(camera, renderer, event, raycaster.ray)",
  },
  {
    title: "Unity",
    file: "print_pick_unity.cs",
    line: "engine unity",
    call: "Raypick.PrintPick(camera, Input.mousePosition, ray)",
  },
  {
    title: "Godot",
    file: "print_pick_godot.gd",
    line: "engine godot",
    call: "print_pick(camera, event.position, origin, direction)",
  },
  {
    title: "raylib",
    file: "print_pick_raylib.h",
    line: "engine raylib",
    call: "PrintPick(camera, picture, GetMousePosition(), ray)",
  },
  { title: "GLM", file: "print_pick_glm.hpp", line: "", call: "print_pick" },
  { title: "DirectXMath", file: "print_pick_directxmath.hpp", line: "vectors rows", call: "print_pick" },
];

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const printed = /** @type {HTMLTextAreaElement} */ (byId("printed"));
let engine = engines[0];

/**
 * @param {string} text
 * @param {string} className
 */
const paragraph = (text, className) => create("p", { textContent: text, className });

/**
 * A browser may break a line after a hyphen, which would part a formula from its minus sign.
 * @param {string} text
 */
function fixOf(text) {
  const fix = paragraph("", "fix");
  for (const [place, textContent] of text.split(/(-\(\S+)/).entries())
    fix.append(place % 2 ? create("span", { textContent, className: "whole" }) : textContent);
  return fix;
}

/**
 * The first line is the verdict, a fix is indented under its cause, and the things to check next are numbered.
 * @param {import("./diagnosis.js").Diagnosis} diagnosis
 */
function elementsOf({ text, correct }) {
  const number = /^\d+\. /;
  const lines = text.trimEnd().split("\n");
  const paragraphs = lines
    .filter((line) => !number.test(line))
    .map((line, place) => {
      if (place === 0) return paragraph(line, correct ? "verdict right" : "verdict");
      if (line.startsWith("  ")) return fixOf(line.trim());
      if (lines[place + 1]?.startsWith("  ")) return paragraph(line, "cause");
      return paragraph(line, /^(The right|Your ray for) /.test(line) ? "muted" : "");
    });
  const checks = document.createElement("ol");
  for (const line of lines.filter((line) => number.test(line))) {
    const [question, ...advice] = line.replace(number, "").split(/(?<=\?) /);
    const muted = create("span", { className: "muted" }, advice.join(" "));
    checks.append(create("li", {}, create("p", {}, `${question} `, muted)));
  }
  return checks.hasChildNodes() ? [...paragraphs, checks] : paragraphs;
}

/** A block that a snippet printed knows its own engine, whichever is chosen here. */
function evidence() {
  const isWorded = /\b(engine\W+(three|unity|godot|raylib)|vectors\W+(rows|columns)|raypick: clip)\b/i.test(
    printed.value,
  );
  const hasCamera = /projection/i.test(printed.value);
  return isWorded || !hasCamera ? printed.value : `${printed.value}\n${engine.line}`;
}

/** @param {import("./diagnosis.js").Module} module */
function showAnswer(module) {
  const answer = printed.value.trim() === "" ? null : module.diagnose(evidence());
  byId("more").hidden = answer === null || "error" in answer;
  if (answer === null) {
    byId("answer").replaceChildren(paragraph("It appears here as soon as you paste.", "muted"));
  } else if ("error" in answer) {
    byId("answer").replaceChildren(paragraph(`This cannot be read: ${answer.error}.`, "verdict"));
  } else {
    byId("answer").replaceChildren(...elementsOf(answer));
    drawPicture(byId("picture"), answer);
    byId("sandbox").setAttribute("href", `index.html#${new URLSearchParams({ evidence: evidence() })}`);
  }
}

/** @param {import("./diagnosis.js").Module} module */
function showEngine(module) {
  byId("snippet").textContent = module.snippet(engine.file);
  byId("call").textContent = engine.call;
  byId("copied").textContent = "";
  showAnswer(module);
}

/** @param {import("./diagnosis.js").Module} module */
function setUp(module) {
  for (const one of engines) {
    const radio = create("input", {
      type: "radio",
      name: "engine",
      checked: one === engine,
    });
    radio.addEventListener("change", () => {
      engine = one;
      showEngine(module);
    });
    byId("engines").appendChild(document.createElement("label")).append(radio, one.title);
  }
  // On a narrow screen the answer is below the fold.
  const reveal = () => byId("result").scrollIntoView({ block: "nearest" });
  for (const [title, text] of Object.entries(examples)) {
    const button = create("button", { type: "button", textContent: title });
    button.addEventListener("click", () => {
      printed.value = text;
      showAnswer(module);
      reveal();
    });
    byId("examples").append(button);
  }
  printed.addEventListener("input", (event) => {
    showAnswer(module);
    if (event instanceof InputEvent && event.inputType === "insertFromPaste") reveal();
  });
  byId("copy").addEventListener("click", () => copyListing(byId("snippet"), byId("copied")));
  showEngine(module);
}

completeAddresses();
byId("copy-line").addEventListener("click", () => copyListing(byId("line"), byId("copied-line")));

start().then(setUp, () => {
  const cause =
    "The diagnosis could not start. It needs its file diagnosis.wasm, and a browser with WebAssembly SIMD and exceptions.";
  byId("answer").replaceChildren(paragraph(cause, "verdict"));
});
