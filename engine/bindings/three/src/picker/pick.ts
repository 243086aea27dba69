// What a click takes.
import type { Found } from "./bodies.js";
import { topOf } from "./order.js";
import { fragmentsAt } from "./pixel.js";
import { type Reach, allInReach, nearestInReach } from "./reach.js";
import { shade } from "./shading.js";

function winnerAmong(fragments: readonly Found[], reach: Reach): Found | undefined {
  const under = topOf(reach.cursor.view, fragments);
  const isSettled = reach.radius === 0 || (under && under.element !== "face" && !reach.snap);
  return (isSettled ? undefined : nearestInReach(reach, under)) ?? under;
}

export const pick = (reach: Reach): Found | undefined =>
  winnerAmong(fragmentsAt(reach.items, reach.cursor, "unhidden"), reach);

/** What `pick` takes, and then the rest from front to back. */
export function pickAll(reach: Reach): Found[] {
  const fragments = fragmentsAt(reach.items, reach.cursor, "undiscarded");
  const winner = winnerAmong(fragments, reach);
  const all = fragments.filter((found) => !shade(found, found.draw.clipping.union));
  const keyOf = ({ draw, instance }: Found) =>
    `${draw.object.id} ${instance?.instanceId ?? instance?.batchId}`;
  if (winner && !all.includes(winner)) all.push(winner);
  const listed = new Set(all.map(keyOf));
  for (const found of reach.radius > 0 ? allInReach(reach) : [])
    if (!listed.has(keyOf(found))) {
      listed.add(keyOf(found));
      all.push(found);
    }
  return all.sort((a, b) => Number(b === winner) - Number(a === winner) || a.depth - b.depth);
}
