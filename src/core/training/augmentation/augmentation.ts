// An augmentation is another way that a site could have shown the same list. This is what augmentations are written
// with.
import { type Draft, type DraftNode, remove, replace } from './draft.ts';

/** Changes a draft, or returns false where it cannot. */
export type Augmentation = (draft: Draft, random: () => number) => boolean;

/** The empty elements that may stand between records that have no wrapper. */
export const SEPARATORS = [[], [], [], ['hr'], ['br', 'br'], ['p']];

export const between = (least: number, most: number, random: () => number): number =>
  least + Math.floor(random() * (most - least + 1));
export const pick = <T>(options: readonly T[], random: () => number): T =>
  options[between(0, options.length - 1, random)];
export const chunks = <T>(list: readonly T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(list.length / size) }, (_, i) => list.slice(i * size, (i + 1) * size));
export const partsOf = (record: DraftNode): DraftNode[] => record.branching?.children.filter(({ seen }) => seen) ?? [];
export const named = (value: string): { name: string; value: string }[] => [{ name: 'class', value }];

/** The records, where the page has one region and each record is one element. */
export function wholeRecords({ regions }: Draft, least: number): DraftNode[] | undefined {
  const [records] = regions;
  const whole = regions.length === 1 && records.length >= least && records.every((nodes) => nodes.length === 1);
  return whole ? records.flat() : undefined;
}

/** The same, where they are not table rows and have parts to lay out. */
export function recordsWithParts(draft: Draft, least: number): DraftNode[] | undefined {
  const records = wholeRecords(draft, least);
  return records?.every((record) => record.branching && record.branching.name !== 'tr') ? records : undefined;
}

/** Puts one node in the place of all the records. */
export function replaceAll(records: readonly DraftNode[], make: () => DraftNode): void {
  for (const record of records.slice(1)) remove(record);
  replace(records[0], () => [make()]);
}
