// How well the records of pages about one thing agree with their labels.
import { share } from '../classifier/feature.ts';
import { extract } from '../extract.ts';
import { likeness } from '../fields/item/candidates.ts';
import type { Model } from '../models/model.ts';
import { squashed } from '../text/words.ts';
import type { TypedFields } from '../types.ts';
import { type ItemLabels, type LabelledItem, namesAgree, runsIn, wordsIn } from './item.ts';

/** Of a field's values, or of a body's runs of words as shares. */
interface ItemCounts {
  readonly wanted: number;
  readonly given: number;
  readonly right: number;
}

export type ItemResult = Partial<Record<keyof ItemLabels, ItemCounts>>;

const isNear = (label: string, text: string | null): boolean => likeness(squashed(label), squashed(text ?? '')) >= 0.8;

function bodyCounts(label: string, text: string): ItemCounts {
  const [wanted, given] = [label, text].map((body) => new Set(runsIn(wordsIn(body))));
  const right = [...given].filter((run) => wanted.has(run)).length;
  const all = (wanted.size + given.size) / 2;
  return { wanted: share(wanted.size, all), given: share(given.size, all), right: share(right, all) };
}

export function itemResultOf({ html, labels }: LabelledItem, url: string | undefined, model: Model): ItemResult {
  const record: Partial<TypedFields> = extract(html, { model, url, scope: 'item' }).regions[0]?.records[0] ?? {};
  const counts = <Label extends { length: number }, Value>(
    label: Label | undefined,
    value: Value | null | undefined,
    isRight: (label: Label, value: Value) => boolean,
  ): ItemCounts | undefined =>
    label === undefined
      ? undefined
      : { wanted: +(label.length > 0), given: +(value != null), right: +(value != null && isRight(label, value)) };
  const isAmong = <Value>(label: readonly Value[], value: Value): boolean => label.includes(value);
  return {
    title: counts(labels.title, record.title, isNear),
    author: counts(labels.author, record.author, namesAgree),
    date: counts(labels.date, record.date?.iso, (label, iso) => label.slice(0, 10) === iso.slice(0, 10)),
    brand: counts(labels.brand, record.brand, isNear),
    price: counts(labels.price, record.price?.amount, isAmong),
    sku: counts(labels.sku, record.id, isAmong),
    availability: counts(labels.availability, record.availability, isAmong),
    body: labels.body === undefined ? undefined : bodyCounts(labels.body, record.body ?? ''),
  };
}

/** The F1 of each field that some page has a label for. */
export function itemMeasures(results: readonly ItemResult[]): Record<string, number> {
  const fields = Object.keys(results[0] ?? {}) as (keyof ItemLabels)[];
  return Object.fromEntries(
    fields.flatMap((field) => {
      const all = results.flatMap((result) => result[field] ?? []);
      const sum = (part: keyof ItemCounts): number => all.reduce((total, counts) => total + counts[part], 0);
      return all.length > 0 ? [[field, Number(share(2 * sum('right'), sum('wanted') + sum('given')).toFixed(3))]] : [];
    }),
  );
}
