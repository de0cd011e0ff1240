export const HASH_SEED = 0x811c9dc5 | 0;

/** One step of FNV-1a. */
export const hashChar = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);

export function hashText(text: string): number {
  let hash = HASH_SEED;
  for (let i = 0; i < text.length; i++) hash = hashChar(hash, text.charCodeAt(i));
  return hash;
}

/** Combines two hashes, in order, so that every bit of the result depends on both. */
export function mix(a: number, b: number): number {
  const hash = Math.imul(Math.imul(a, 0x9e3779b1) ^ b ^ (a >>> 15), 0x85ebca6b);
  return hash ^ (hash >>> 16);
}

export function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Numbers distinct hashes 0, 1, 2… in order of arrival. It grows past the number that was expected. */
export class Numbering {
  size = 0;
  /** Pairs of a hash and its number plus one. At most two thirds are in use. */
  private slots: Int32Array;
  private mask: number;

  constructor(expected = 600) {
    const length = 2 ** Math.ceil(Math.log2(expected * 1.5 + 2));
    this.slots = new Int32Array(length * 2);
    this.mask = length - 1;
  }

  private slotOf(hash: number): number {
    let slot = (hash ^ (hash >>> 15)) & this.mask;
    while (this.slots[2 * slot + 1] !== 0 && this.slots[2 * slot] !== hash) slot = (slot + 1) & this.mask;
    return 2 * slot;
  }

  add(hash: number): number {
    const slot = this.slotOf(hash);
    if (this.slots[slot + 1] !== 0) return this.slots[slot + 1] - 1;
    this.slots[slot] = hash;
    this.slots[slot + 1] = ++this.size;
    if (this.size * 1.5 > this.mask) this.grow();
    return this.size - 1;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 4);
    this.mask = old.length * 2 - 1;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const to = this.slotOf(old[from]);
      this.slots[to] = old[from];
      this.slots[to + 1] = old[from + 1];
    }
  }

  /** The hash's number, or -1. */
  find(hash: number): number {
    return this.slots[this.slotOf(hash) + 1] - 1;
  }
}
