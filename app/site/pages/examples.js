// Broken pickers to try the diagnosis on. Each prints what a snippet would.

/** @typedef {(x: number, y: number) => number[]} Picker The direction that it makes for a cursor. */

const eye = [1, 2, 10];
const [left, top, width, height] = [240, 60, 960, 600];
const tangent = Math.tan(Math.PI / 6);
const aspect = width / height;

/** The camera looks along -z, so view space is not turned. @type {Picker} */
const unproject = (x, y) => [x * tangent * aspect, y * tangent, -1];

/** @type {Picker} */
const right = (x, y) => unproject((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height);

/** @param {number[]} vector */
const normalized = (vector) => vector.map((value) => value / Math.hypot(...vector));

/** @param {Picker} picker */
function printed(picker) {
  const lines = [
    ["view", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...eye.map((value) => -value), 1],
    [
      "projection",
      1 / (tangent * aspect),
      0,
      0,
      0,
      0,
      1 / tangent,
      0,
      0,
      0,
      0,
      -1001 / 999,
      -1,
      0,
      0,
      -200 / 999,
      0,
    ],
    ["viewport", left, top, width, height],
    ...[
      [1040, 170],
      [390, 330],
      [800, 560],
    ].flatMap(([x, y]) => [
      ["cursor", x, y],
      ["origin", ...eye],
      ["direction", ...normalized(picker(x, y))],
    ]),
  ];
  /** @param {string | number} word */
  const short = (word) => (typeof word === "number" ? Number(word.toPrecision(9)) : word);
  return lines.map((words) => `raypick: ${words.map(short).join(" ")}\n`).join("");
}

export const examples = {
  "The page's size": printed((x, y) => unproject((2 * x) / 1440 - 1, 1 - (2 * y) / 800)),
  "Upside down": printed((x, y) => right(x, 2 * top + height - y)),
  "A point for a direction": printed((x, y) => right(x, y).map((value, i) => eye[i] + 40 * value)),
  "A right picker": printed(right),
};
