// `why` on random objects in a program with no fault but, at times, a culled side or a cut draw range.
import assert from "node:assert/strict";
import { test } from "node:test";
import { install } from "raypick/three";
import { why } from "raypick/three/why";
import * as THREE from "three";
import { Random, makers, move } from "./random_objects.js";
import { program } from "./why_scenes.js";

for (const [kind, make] of Object.entries(makers))
  test(`${kind}: why agrees with the raycast, and makes no fault up`, (t) => {
    const seen = new Set();
    const seeds = Number(process.env.RAYPICK_SEEDS ?? 6);
    for (let seed = 0; seed < seeds; seed++) {
      if (seed === seeds / 2) t.after(install());
      const random = new Random(seed);
      const object = make(random);
      move(random, object);
      const { question, raycaster, aim } = program(
        [object],
        random.of([undefined, new THREE.OrthographicCamera(-6, 6, 4, -4)]),
      );
      raycaster.params.Line.threshold = raycaster.params.Points.threshold = 0.1;
      for (let click = 0; click < 6; click++) {
        aim(...random.vector(random.of([0.7, 3])).setZ(0));
        const { cause, text } = why({ ...question, object });
        const allowed =
          raycaster.intersectObject(object).length > 0
            ? ["hit", "threshold"]
            : ["passes_by", "back_face", "draw_range"];
        assert.ok(allowed.includes(cause), `seed ${seed}, click ${click}: ${cause}: ${text}`);
        assert.doesNotMatch(text, /NaN|undefined/);
        seen.add(cause);
      }
    }
    assert.ok(seen.has("hit") && seen.has("passes_by"), [...seen].join());
  });
