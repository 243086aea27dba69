// How a raycast at Gaussian splats differs from where they look solid: `faint_splats`, and remarks on a hit.
import type { Intersection, Object3D } from "three";
import { askPickers, drawnAt } from "./drawn.js";
import { asA } from "./graph.js";
import type { Inquiry } from "./inquiry.js";
import type { Finding } from "./replay.js";
import { nameOf, roughly, sentences } from "./words.js";

/** As r188 does. */
export const splatRaycastRule =
  "three.js's raycast skips every splat whose opacity is under 0.2, and what is over two standard deviations from a centre.";

/** For an object that the raycast misses. */
export function skippedSplats(inquiry: Inquiry, object: Object3D): Finding | undefined {
  const solid = drawnAt(inquiry, [object], 0);
  if (solid?.splat === undefined) return undefined;
  return {
    cause: "faint_splats",
    text: sentences(
      `The splats of ${nameOf(solid.object)} add up to half opaque at a distance of ${roughly(solid.distance)}, but its raycast hits none of them.`,
      asA("GaussianSplat", solid.object) && splatRaycastRule,
    ),
    fix: "Use raypick's Picker, which adds the splats up.",
  };
}

/** What a hit on a `GaussianSplat` is, and how solid the picture is there. */
export function lookOfSplat(inquiry: Inquiry, { object, index }: Intersection): string {
  const color = asA("GaussianSplat", object)?.splatGeometry.attributes.color;
  const [solidity] = askPickers(inquiry, [object], (picker, event, view) => {
    const options = { ...view, filter: (node: Object3D) => node === object };
    const solid = picker.pick(event, options);
    if (solid) return `The splats become half opaque at a distance of ${roughly(solid.distance)}.`;
    const { reason, text } = picker.explain(event, object, options);
    return reason === "transparent" && text;
  });
  return sentences(
    color &&
      index !== undefined &&
      `The hit is on the outline of splat ${index}, whose opacity is ${roughly(color.getW(index))}.`,
    "A raycast takes each splat as a solid ellipsoid, however little it hides.",
    solidity,
    "raypick's Picker takes the point where the splats become half opaque.",
  );
}
