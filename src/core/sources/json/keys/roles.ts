// Gives each role to its likeliest keys, and reads the records as structured data.

import { type BoostedTrees, chanceOf, FeatureCache } from '../../../classifier/boosted-trees.ts';
import type { PageMetadata, StructuredData } from '../../../table/table.ts';
import { currencyOf } from '../../../text/currencies.ts';
import { tidy } from '../../../text/words.ts';
import { dataOf } from '../../dom/structured-data/things.ts';
import type { Place } from '../lists/find.ts';
import { isObject, LINKED_DATA } from '../payload.ts';
import { plainText } from '../text.ts';
import { amountIn, divisorOf } from './amounts.ts';
import type { JsonColumn } from './columns.ts';
import { KEY_FEATURES, type KeyCandidate } from './features.ts';
import { admits, KEY_ROLES, type KeyRole, readKey, TEXT_ROLES } from './values.ts';

/** For each role, the log odds that a key has it, against none. */
export type KeyClassifiers = Readonly<Record<KeyRole, BoostedTrees<KeyCandidate>>>;

interface ScoredKey {
  readonly column: JsonColumn;
  readonly score: number;
}

export interface KeyRoles {
  /** By record. */
  readonly structured: readonly StructuredData[];
  /** The first key that gave each role a value. */
  readonly sources: ReadonlyMap<KeyRole, { readonly column: JsonColumn; readonly confidence: number }>;
}

/** A row is of little use without a title, so a key that is a quarter as likely as none will do. */
const DOUBTFUL = Math.log(1 / 4);
/** Scoring gives up on a key that falls below this. */
const HOPELESS = -9;

/** A regular price is above the price, in the same unit. */
export const isAbove = (regular: number, paid: number): boolean => regular > paid && regular < 20 * paid;

function likelyKeys(
  columns: readonly JsonColumn[],
  records: number,
  classifiers: KeyClassifiers,
): Map<KeyRole, ScoredKey[]> {
  let free = columns.map((column) => new FeatureCache({ column, columns, records }, KEY_FEATURES));
  const likely = new Map<KeyRole, ScoredKey[]>();
  for (const role of KEY_ROLES) {
    const ranked = free
      .filter(({ subject }) => admits(role, subject.column))
      .map((cache) => ({ column: cache.subject.column, score: classifiers[role].score(cache, 0, HOPELESS) }))
      .filter(({ score }) => score > (role === 'title' ? DOUBTFUL : 0))
      .sort((a, b) => b.score - a.score);
    likely.set(role, ranked);
    // Beside a sale price, `price` is what some records cost and what the others used to.
    if (role !== 'price') free = free.filter(({ subject }) => subject.column !== ranked[0]?.column);
  }
  return likely;
}

/** schema.org says what its keys mean, so nothing need be guessed. */
function statedBy({ value: record, payload }: Place): StructuredData {
  if (payload.name !== LINKED_DATA || record['@type'] === undefined) return {};
  const { item } = record;
  return { ...(typeof item === 'string' && { url: item }), ...dataOf(record), ...(isObject(item) && dataOf(item)) };
}

export function keyRolesOf(
  records: readonly Place[],
  columns: readonly JsonColumn[],
  classifiers: KeyClassifiers,
  { currency: hints }: PageMetadata,
): KeyRoles {
  const likely = likelyKeys(columns, records.length, classifiers);
  const sources = new Map<KeyRole, { column: JsonColumn; confidence: number }>();
  const divisors = new Map<JsonColumn, number | undefined>();

  /** Undefined for no amount, and null for one of an unknown unit. */
  const priceIn = (column: JsonColumn, record: number, code: string | undefined): StructuredData | undefined | null => {
    const found = amountIn(column.valueAt(record));
    if (!found) return undefined;
    const currency =
      (found.sign ? currencyOf(found.sign, hints, code) : (code ?? hints.asked ?? hints.declared)) ?? undefined;
    if (!divisors.has(column)) divisors.set(column, divisorOf(column, columns, currency));
    const divisor = found.isBare ? divisors.get(column) : 1;
    return divisor ? { price: String(found.amount / divisor), max: found.max?.toString(), currency } : null;
  };

  const read = (
    role: KeyRole,
    column: JsonColumn,
    record: number,
    known: StructuredData,
  ): StructuredData | undefined => {
    if (role === 'price' || role === 'regularPrice') {
      const found = priceIn(column, record, known.currency);
      if (role === 'price' || !found) return found === null ? {} : found;
      return isAbove(Number(found.price), Number(known.price)) ? { regularPrice: found.price } : undefined;
    }
    const value = readKey(role, column, record);
    if (value === undefined) return undefined;
    if (!TEXT_ROLES.includes(role)) return { [role]: value };
    return { [role]: (role === 'body' ? plainText(value) : tidy(plainText(value))) || undefined };
  };

  const structured = records.map((record, i) => {
    const known: StructuredData = {};
    for (const role of KEY_ROLES) {
      for (const { column, score } of likely.get(role) as ScoredKey[]) {
        const found = read(role, column, i, known);
        if (!found) continue;
        Object.assign(known, found);
        if (!sources.has(role)) sources.set(role, { column, confidence: chanceOf(score) });
        break;
      }
    }
    return Object.assign(known, statedBy(record));
  });
  // One score above 5 shows that all are out of 10.
  if (structured.some(({ rating }) => Number(rating) > 5)) for (const known of structured) known.best ??= '10';
  return { structured, sources };
}
