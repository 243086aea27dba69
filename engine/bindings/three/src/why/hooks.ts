// Listens in on a running page, whose objects a console cannot name when they are inside a bundle.
import type { Camera, Object3D } from "three";

export type Undo = () => void;

/** Calls `listener` with the receiver and the arguments before each call of the method `key` of `owner`. */
export function before<Owner extends object>(
  owner: Owner,
  key: keyof Owner,
  listener: (receiver: Owner, ...args: never[]) => void,
): Undo {
  const own = Object.getOwnPropertyDescriptor(owner, key);
  const method = owner[key] as (...args: unknown[]) => unknown;
  let isOn = true;
  function wrapper(this: Owner, ...args: never[]) {
    if (isOn) listener(this, ...args);
    return method.apply(this, args);
  }
  Object.defineProperty(owner, key, { value: wrapper, writable: true, configurable: true });
  return () => {
    isOn = false;
    // Whatever has wrapped it since still calls this wrapper, which now only forwards.
    if (owner[key] !== wrapper) return;
    if (own) Object.defineProperty(owner, key, own);
    else delete owner[key];
  };
}

/** The prototypes of `object` that have their own `key`, the nearest first. */
export function prototypesWith<Owner extends object>(object: Owner, key: keyof Owner): Owner[] {
  const owners = [];
  for (let link = Object.getPrototypeOf(object); link; link = Object.getPrototypeOf(link))
    if (Object.hasOwn(link, key)) owners.push(link);
  return owners;
}

/**
 * Calls `found` once, with the camera of the next render. A renderer asks each camera whether it
 * `isArrayCamera`, and since others lack that property, the question comes to `Object.prototype`.
 */
export function onNextCamera(found: (camera: Camera) => void): Undo {
  const key = "isArrayCamera";
  const undo = () => void Reflect.deleteProperty(Object.prototype, key);
  Object.defineProperty(Object.prototype, key, {
    configurable: true,
    get(this: Object3D) {
      if (!("isCamera" in this)) return;
      undo();
      found(this as Camera);
    },
    set(value) {
      Object.defineProperty(this, key, { value, writable: true, configurable: true, enumerable: true });
    },
  });
  return undo;
}
