// three.js gives a hit for each triangle that meets at the edge or vertex that a ray passes through.
import type { Intersection, Ray } from "three";

/** Both are far above the rounding of three.js's doubles, and far below that of a vertex's floats. */
const edgeWidth = 1e-9;
const sameDistance = 1e-12;

const isOnEdge = ({ barycoord: b }: Intersection): boolean => !!b && Math.min(b.x, b.y, b.z) < edgeWidth;

function isRepeat(hit: Intersection, kept: Intersection, ray: Ray): boolean {
  const facesRay = ({ face }: Intersection) => (face?.normal.dot(ray.direction) ?? 0) < 0;
  return (
    hit.faceIndex !== kept.faceIndex &&
    Math.abs(hit.distance - kept.distance) <= sameDistance * (hit.distance + hit.point.manhattanLength()) &&
    facesRay(hit) === facesRay(kept)
  );
}

/** Of the hits on one mesh, which start at `first`, keeps one for each crossing. The ray is in its space. */
export function dropRepeats(hits: Intersection[], first: number, ray: Ray): void {
  const onEdges: Intersection[] = [];
  let end = first;
  for (let i = first; i < hits.length; i++) {
    const hit = hits[i];
    if (isOnEdge(hit)) {
      if (onEdges.some((kept) => isRepeat(hit, kept, ray))) continue;
      onEdges.push(hit);
    }
    hits[end++] = hit;
  }
  if (end < hits.length) hits.length = end;
}
