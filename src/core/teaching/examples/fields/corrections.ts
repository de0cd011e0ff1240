// What a user changed in an answer of /extract before sending it back: whatever the model would not have said.
import { meaningOf, TYPED_KEYS, type TypedKey, textOfTyped, typedKeyOf } from '../../../fields/readers.ts';
import { squashed } from '../../../text/words.ts';
import type { TypedFields } from '../../../types.ts';
import { type GivenField, type GivenValue, isSameAddress, type SearchedList } from './search.ts';

/** A record as it was sent. Nothing in it has been checked. */
export interface SentRecord {
  readonly node: number;
  readonly sent: Readonly<Record<string, unknown>>;
}

/** What a model says of a record. */
interface Reading {
  readonly typed: TypedFields;
  readonly fields: Readonly<Record<string, string | null>>;
}

/** Stands for a page's address where the example does not give it, so that relative links are read at all. */
export const UNKNOWN_ADDRESS = 'https://page.invalid/';

const objectIn = (value: unknown): Readonly<Record<string, unknown>> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Record<string, unknown>) : {};

const textIn = (value: unknown): string | undefined =>
  typeof value === 'number' || (typeof value === 'string' && value.trim() !== '') ? String(value) : undefined;

const isSameText = (a: string, b: string | null | undefined): boolean => squashed(a) === squashed(b ?? '');

/** The text to look for, where a typed field is not as the model reads it. */
function changeOf(key: TypedKey, sent: unknown, { typed }: Reading): string | undefined {
  const own = typed[key];
  const { text, amount, iso, value } = objectIn(sent);
  const [shown, meant] = [textIn(text), textIn(amount ?? iso ?? value)];
  if (shown !== undefined && !isSameText(shown, textOfTyped(own))) return shown;
  // The request's `now` and `timezone` are not known, so a day that the page leaves open was not corrected.
  if (key === 'date' && meant !== undefined && own !== null)
    return [null, meant.slice(0, 10)].includes(meaningOf(own)?.slice(0, 10) ?? null) ? undefined : meant;
  const given = meant ?? textIn(sent);
  if (given === undefined) return undefined;
  if (key !== 'url' && key !== 'image')
    return isSameText(given, meaningOf(own)) || isSameText(given, textOfTyped(own)) ? undefined : given;
  return typeof own === 'string' && isSameAddress(own.replace(UNKNOWN_ADDRESS, ''), given) ? undefined : given;
}

/** `lists` are the sent records, and those that the model finds by itself: it may read the two differently. */
export function correctionsIn(records: readonly SentRecord[], lists: readonly SearchedList[]): GivenField[] {
  const byNode = new Map<number, Reading[]>();
  for (const { table, rows } of lists)
    for (const [i, { from }] of table.records.entries())
      byNode.set(from, [...(byNode.get(from) ?? []), { typed: rows.typed[i], fields: rows.fields[i] }]);
  const readingsOf = (node: number): Reading[] => byNode.get(node) ?? [];
  const changed = (changeIn: (sent: SentRecord['sent'], reading: Reading) => string | undefined): GivenValue[] =>
    records.flatMap(({ node, sent }) => {
      const changes = readingsOf(node).map((reading) => changeIn(sent, reading));
      return changes[0] === undefined || changes.includes(undefined) ? [] : { text: changes[0], node };
    });
  const wasEmptied = (key: TypedKey): boolean =>
    records.every(({ sent }) => sent[key] === null) &&
    records.some(({ node }) => readingsOf(node).every(({ typed }) => typed[key] !== null));
  const typed = TYPED_KEYS.flatMap((key) => {
    const values = changed((sent, reading) => changeOf(key, sent[key], reading));
    return values.length > 0 || (key !== 'url' && key !== 'image' && wasEmptied(key)) ? { key, values } : [];
  });
  const keys = new Set(records.flatMap(({ sent }) => Object.keys(objectIn(sent.fields))));
  const columns = [...keys].flatMap((key) => {
    if (typed.some((field) => field.key === typedKeyOf(key))) return [];
    const values = changed(({ fields }, reading) => {
      const text = textIn(objectIn(fields)[key]);
      return text && Object.hasOwn(reading.fields, key) && isSameText(text, reading.fields[key]) ? undefined : text;
    });
    return values.length > 0 ? { key, values } : [];
  });
  return [...typed, ...columns];
}
