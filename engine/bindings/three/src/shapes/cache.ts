// Keeps what was made from a three.js object until that changes, is disposed of or is collected.
import { stopIfEmpty } from "../engine.js";

interface Owner {
  addEventListener(type: "dispose", listener: () => void): void;
}

export interface Copy<Source> {
  isCurrent(source: Source): boolean;
  free(): void;
}

/** Returns a function that gives an object's current copy. It hands its second argument to `make`. */
export function cached<Source extends object, Kept extends Copy<Source>, Extra = void>(
  make: (source: Source, extra: Extra) => Kept,
): (source: Source, extra: Extra) => Kept {
  const copies = new WeakMap<Source, Kept | undefined>();
  const forget = (source: Source) => {
    copies.get(source)?.free();
    copies.set(source, undefined);
  };
  const renew = (source: Source, extra: Extra) => {
    if (!copies.has(source))
      (source as unknown as Owner).addEventListener("dispose", () => {
        forget(source);
        stopIfEmpty();
      });
    forget(source);
    const copy = make(source, extra);
    copies.set(source, copy);
    return copy;
  };
  return (source, extra) => {
    const copy = copies.get(source);
    return copy?.isCurrent(source) ? copy : renew(source, extra);
  };
}
