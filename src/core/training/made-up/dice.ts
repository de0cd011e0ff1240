// Chance, and words made up by it. Features see a text's length, case and punctuation, and never what it means.
import { seededRandom } from '../../random.ts';

const SYLLABLES = 'ba ren tol mi sku dor fen ul ka pri osh lun ve tam gri nol wes bru ik sha'.split(' ');
const HAN = '山川田中本大東京新木林花水金月風光海空町'.split('');
export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

export class Dice {
  /** From 0 up to 1. */
  readonly random: () => number;
  private readonly formulas = new Map<string, string>();
  /** Whether texts are in a script without capitals and spaces. */
  isUnspaced = false;
  private form: { number: number; used: number[] } | undefined;

  constructor(seed: number) {
    this.random = seededRandom(seed);
  }

  chance(share: number): boolean {
    return this.random() < share;
  }

  /** Both ends are included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.random() * (most - least + 1));
  }

  several<Item>(least: number, most: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: this.between(least, most) }, (_, i) => make(i));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)];
  }

  /** One of the choices that bars part. Square brackets hold choices of their own: `[a|b]c|d` is `ac`, `bc` or `d`. */
  oneOf(choices: string): string {
    const settled = choices.replace(/\[([^[\]]*)\]/g, (_, inner) => this.pick(inner.split('|')));
    return settled === choices ? this.pick(choices.split('|')) : this.oneOf(settled);
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    return items
      .map((item) => ({ item, key: this.random() }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item);
  }

  word(): string {
    return Array.from({ length: this.between(1, 3) }, () => this.pick(SYLLABLES)).join('');
  }

  /** This share of the words after the first start with a capital. */
  words(least: number, most: number, capitals = 1): string {
    const { form } = this;
    const key = form ? `${least} ${most} ${capitals} ${form.used.filter((other) => other === most).length}` : '';
    const words = Array.from({ length: this.between(least, most) }, () => this.word());
    const fresh = this.isUnspaced
      ? Array.from({ length: 2 * words.length + 1 }, () => this.pick(HAN)).join('')
      : words.map((word, i) => (i === 0 || this.chance(capitals) ? capitalised(word) : word)).join(' ');
    if (!form) return fresh;
    form.used.push(most);
    if (!this.formulas.has(key)) this.formulas.set(key, fresh + (this.chance(0.7) ? this.oneOf(' #| #|#') : ''));
    return (this.formulas.get(key) as string).replace('#', String(form.number));
  }

  /** From here on, texts are those of the record before, but for this number: `Lot 1`, `Lot 2`. */
  repeatWith(number: number): void {
    if (this.form?.number !== number) this.form = { number, used: [] };
  }

  /** A maker of values that repeats a few of them, as a list does its towns or its brands. */
  pool<Value>(make: () => Value, size = this.pick([2, 4, 8, 30, 30])): () => Value {
    const values = Array.from({ length: size }, make);
    return () => this.pick(values);
  }
}
