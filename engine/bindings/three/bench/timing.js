// What the benchmark's figures share: random numbers, and alternating rounds.
import { install } from "raypick/three";
import * as THREE from "three";

export const between = (low, high) => low + (high - low) * THREE.MathUtils.seededRandom();
export const anywhere = (size) =>
  new THREE.Vector3(between(-size, size), between(-size, size), between(-size, size));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function milliseconds(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

export function installed(action) {
  const uninstall = install();
  const result = action();
  uninstall();
  return result;
}

/** Returns a function that runs `step(n)` for about 40 ms, and gives the microseconds of each step. */
function roundOf(step) {
  let n = 0;
  let batch = 1;
  const run = () =>
    milliseconds(() => {
      for (let i = 0; i < batch; i++) step(n++);
    });
  // The second search starts once the code is optimised and any tree is built.
  for (const least of [500, 40]) for (batch = 1; run() < least; ) batch *= 2;
  return () => (1000 * run()) / batch;
}

/** The median time of each step, over alternating rounds. Those named `raypick…` run with `install()`. */
export function timesOf(steps) {
  const within = (name, action) => (name.startsWith("raypick") ? installed(action) : action());
  const rounds = Object.entries(steps).map(([name, step]) => [name, within(name, () => roundOf(step)), []]);
  for (let round = 0; round < 11; round++)
    for (const [name, run, times] of rounds) times.push(within(name, run));
  return Object.fromEntries(rounds.map(([name, , times]) => [name, median(times)]));
}
