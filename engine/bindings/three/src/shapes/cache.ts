// Keeps what was made from a three.js object until that changes, is disposed of or is collected.
import { stopIfEmpty } from "../engine.js";

interface Owner {
  addEventListener(type: "dispose", listener: () => void): void;
}

export interface Copy<Source> {
  isCurrent(source: Source): boolean;
  free(): void;
}

export interface Cache<Source, Kept, Extra> {
  /** Gives an object's current copy. It hands its second argument to `make`. */
  (source: Source, extra: Extra): Kept;
  /** Frees the copy, as disposing of the object does. */
  drop(source: Source): void;
}

export function cached<Source extends object, Kept extends Copy<Source>, Extra = void>(
  make: (source: Source, extra: Extra) => Kept,
): Cache<Source, Kept, Extra> {
  const copies = new WeakMap<Source, Kept | undefined>();
  const forget = (source: Source) => {
    copies.get(source)?.free();
    copies.set(source, undefined);
  };
  const drop = (source: Source) => {
    if (copies.has(source)) forget(source);
    stopIfEmpty();
  };
  const renew = (source: Source, extra: Extra) => {
    if (!copies.has(source)) (source as unknown as Owner).addEventListener("dispose", () => drop(source));
    forget(source);
    const copy = make(source, extra);
    copies.set(source, copy);
    return copy;
  };
  const current = (source: Source, extra: Extra) => {
    const copy = copies.get(source);
    return copy?.isCurrent(source) ? copy : renew(source, extra);
  };
  return Object.assign(current, { drop });
}
