// Tells the kinds of object apart, by their flags, since they may be of another copy of three.js.
import type { BatchedMesh, InstancedMesh, Line, Mesh, Object3D, Points, Sprite } from "three";
import { splatSourceOf } from "../../shapes/splat_sources.js";
import type { Kind } from "../bodies.js";
import { batchedMesh } from "./batched_mesh.js";
import { instancedMesh } from "./instanced_mesh.js";
import { line } from "./line.js";
import { mesh } from "./mesh.js";
import { points } from "./points.js";
import { splats } from "./splats.js";
import { sprite } from "./sprite.js";
import { isWideLine, wideLine } from "./wide_line.js";

export function kindOf(object: Object3D): Kind | undefined {
  if (splatSourceOf(object)) return splats;
  if ((object as Mesh).isMesh) {
    if ((object as InstancedMesh).isInstancedMesh) return instancedMesh;
    if ((object as BatchedMesh).isBatchedMesh) return batchedMesh;
    return isWideLine(object) ? wideLine : mesh;
  }
  if ((object as Line).isLine) return line;
  if ((object as Points).isPoints) return points;
  return (object as Sprite).isSprite ? sprite : undefined;
}
