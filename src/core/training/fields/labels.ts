// What a corpus says of a record's fields, and when a value agrees with it.
import { countsOf } from '../../collections.ts';
import { ROLE_NAMES, type RoleName } from '../../fields/candidates/candidate.ts';
import type { Example } from '../../teaching/example.ts';
import { squashed } from '../../text/words.ts';
import type { PageType, TypedFields } from '../../types.ts';

/** A text, an amount, or every address of a picture. Null says that the record has none. */
export type FieldLabel = string | number | readonly string[] | null;
/** A field that it lacks is unknown. */
export type RecordLabels = Readonly<Partial<Record<RoleName, FieldLabel>>> & {
  /** Its texts, by any name for their column. */
  readonly cells?: Readonly<Record<string, string | null>>;
};

export interface FieldExample extends Example {
  readonly site: string;
  readonly url?: string;
  /** By region and record, as in `marking`. */
  readonly fields?: readonly (readonly RecordLabels[])[];
  /** Null where the page has none. */
  readonly nextPage?: string | null;
  /** `other` says only that it has no list: it may be about one thing. */
  readonly pageType?: PageType;
}

export const rolesIn = (labels: RecordLabels): RoleName[] => ROLE_NAMES.filter((role) => labels[role] !== undefined);

export interface WeightedExample extends FieldExample {
  readonly weight: number;
}

/** Ten pages of one template teach less than ten templates. */
export function weighted<Page extends { readonly site: string }>(
  pages: readonly Page[],
): (Page & { weight: number })[] {
  const counts = countsOf(pages.map(({ site }) => site));
  return pages.map((page) => ({ ...page, weight: (counts.get(page.site) as number) ** -0.5 }));
}

/** The share that the shorter text has of the longer, if that holds it. */
function containment(label: string, value: string): number {
  const [short, long] = [squashed(label), squashed(value)].sort((a, b) => a.length - b.length);
  return long.includes(short) ? short.length / long.length || +(long === '') : 0;
}

/** The Dice overlap of two texts' trigrams. */
function overlap(label: string, value: string): number {
  const [a, b] = [squashed(label), squashed(value)];
  if (a === b) return 1;
  if (Math.min(a.length, b.length) < Math.max(a.length, b.length) / 2) return 0;
  const left = new Map<string, number>();
  for (let i = 0; i < a.length; i++) left.set(a.slice(i, i + 3), (left.get(a.slice(i, i + 3)) ?? 0) + 1);
  let shared = 0;
  for (let i = 0; i < b.length; i++) {
    const count = left.get(b.slice(i, i + 3)) ?? 0;
    if (count > 0) shared++;
    left.set(b.slice(i, i + 3), count - 1);
  }
  return (2 * shared) / (a.length + b.length);
}

const bare = (address: string): string => address.replace(/^https?:|\?.*/g, '');
const atLeast = (least: number, measure: number): number => (measure >= least ? measure : 0);

/** 0 for a wrong value, and up to 1 for a right one, by how close it comes. */
export function agreement(role: RoleName, label: FieldLabel, value: string | number | null | undefined): number {
  if (label === null || value === null || value === undefined) return +(label === (value ?? null));
  if (typeof label === 'number') return +(Math.abs(label - Number(value)) < (role === 'rating' ? 0.06 : 1e-9));
  if (typeof label !== 'string') return +label.map(bare).includes(bare(String(value)));
  if (role === 'url') return +(label === value);
  if (role === 'body') return atLeast(0.9, overlap(label, String(value)));
  // A date's label is all that its element holds.
  return role === 'date'
    ? +(containment(label, String(value)) >= 0.25)
    : atLeast(role === 'location' ? 0.6 : 0.8, containment(label, String(value)));
}

/** What a record has for a role, in the terms of its label. */
export function valueFor(role: RoleName, record: TypedFields): string | number | null | undefined {
  if (role === 'price' || role === 'regularPrice') return record[role]?.amount;
  if (role === 'rating' || role === 'reviews') return record.rating?.[role === 'rating' ? 'value' : 'count'];
  return role === 'date' ? record.date?.iso && record.date.text : record[role];
}
