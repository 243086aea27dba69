// The mean time of recent rays, and its wording.

/** A browser's clock may tick only once a millisecond, so a quick ray's time shows only in a mean of many. */
const span = 3000;

export class Timing {
  /** @type {{ at: number, milliseconds: number }[]} */
  #rays = [];

  /**
   * @param {number} at
   * @param {number} milliseconds
   */
  add(at, milliseconds) {
    this.#rays.push({ at, milliseconds });
    while (this.#rays.length > 2 && this.#rays[0].at < at - span) this.#rays.shift();
  }

  /** In milliseconds. It is 0 until the clock has ticked during a ray. */
  get mean() {
    return this.#rays.reduce((sum, ray) => sum + ray.milliseconds / this.#rays.length, 0);
  }

  /** It is 0 until there are two rays. */
  get perSecond() {
    const gaps = this.#rays.length - 1;
    return gaps > 0 ? (1000 * gaps) / (this.#rays[gaps].at - this.#rays[0].at) : 0;
  }
}

/** The clock supports no more than two digits. */
export const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 }).format;
