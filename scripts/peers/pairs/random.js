// @ts-check
import { createHash } from "node:crypto";

/** A stream of random values that a text fixes. */
export class Random {
  /** @param {string} seed */
  constructor(seed) {
    this.seed = seed;
    this.drawn = 0;
  }

  /** @returns {number} from 0, and below 1 */
  fraction() {
    return createHash("sha256").update(`${this.seed} ${this.drawn++}`).digest().readUInt32BE() / 2 ** 32;
  }

  /** @param {number} least @param {number} most @returns {number} a whole number */
  between(least, most) {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  /** @template T @param {T[]} choices @returns {T} */
  pick(choices) {
    return choices[this.between(0, choices.length - 1)];
  }
}
