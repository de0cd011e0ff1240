// Learns the roles of keys: from the real lists whose values agree with a page's labels, and from synthetic records.
import { BoostedTrees } from '../../classifier/boosted-trees.ts';
import { columnsOf, type JsonColumn } from '../../sources/json/keys/columns.ts';
import { KEY_FEATURES, type KeyCandidate } from '../../sources/json/keys/features.ts';
import { isAbove, type KeyClassifiers } from '../../sources/json/keys/roles.ts';
import { admits, KEY_ROLES, type KeyRole, readKey } from '../../sources/json/keys/values.ts';
import { plainText } from '../../sources/json/text.ts';
import { sampleOf } from '../../table/column.ts';
import type { BoostingOptions } from '../boosting.ts';
import { agreement, type RecordLabels } from '../fields/labels.ts';
import { type Contest, fitRanking } from '../fields/ranking.ts';
import { Dice } from '../fields/synthetic/dice.ts';
import type { JsonExample, MatchedList } from './pages.ts';
import { KINDS, syntheticRecords } from './synthetic/records.ts';

const OPTIONS: BoostingOptions = {
  trees: 70,
  leaves: 6,
  rate: 0.3,
  rows: 1500,
  columnShare: 0.4,
  ridge: 1,
};
const SYNTHETIC_LISTS = 2200;
const SYNTHETIC_WEIGHT = 0.3;
/** Of each list, this many records are contests. */
const RECORDS = 3;
/** A page shows these in a form of its own, so a label that no value agrees with does not show that no key has it. */
const RESHAPED: readonly KeyRole[] = ['url', 'image', 'body', 'title', 'author', 'brand'];

interface KeyExample {
  readonly candidates: readonly KeyCandidate[];
  readonly records: readonly number[];
  readonly weight: number;
  /** Undefined where the record's label does not say. */
  hasRole(role: KeyRole, column: JsonColumn, record: number): boolean | undefined;
  readonly isSynthetic: boolean;
}

const candidatesOf = (columns: readonly JsonColumn[], records: number): KeyCandidate[] =>
  columns.map((column) => ({ column, columns, records }));

const lastStepOf = (address: string): string => address.split(/[?#]/, 1)[0].split('/').findLast(Boolean) ?? '';

export function agreesWith(role: KeyRole, labels: RecordLabels, value: string): boolean | undefined {
  // A date's label is the text that the page shows, which says too little of the value behind it.
  const label = role === 'date' ? undefined : labels[role as keyof Omit<RecordLabels, 'cells'>];
  if (label === undefined || label === null) return label === null ? false : undefined;
  if (role === 'url' || role === 'image')
    return [label].flat().some((address) => lastStepOf(String(address)) === lastStepOf(value));
  if (role === 'price' || role === 'regularPrice')
    return [1, 100].some((unit) => agreement(role, label, Number(value) / unit) > 0);
  return agreement(role as keyof Omit<RecordLabels, 'cells'>, label, plainText(value)) > 0;
}

const realExample = ({ columns, labels, profile }: MatchedList, weight: number): KeyExample => ({
  candidates: candidatesOf(columns, profile.count),
  records: sampleOf([...labels.keys()], RECORDS),
  weight,
  hasRole: (role, column, record) =>
    agreesWith(role, labels.get(record) as RecordLabels, readKey(role, column, record) as string),
  isSynthetic: false,
});

function syntheticExample(seed: number): KeyExample {
  const dice = new Dice(seed);
  const records = syntheticRecords(dice, dice.pick([...KINDS, 'product', 'product']), dice.pick([RECORDS, 6]));
  const columns = columnsOf(records.map(({ value }) => value)) ?? [];
  return {
    candidates: candidatesOf(columns, records.length),
    records: [...records.keys()].slice(0, RECORDS),
    weight: SYNTHETIC_WEIGHT,
    hasRole: (role, { path }, record) =>
      records[record].roles.get(role)?.includes(path.map(({ key }) => key).join('.')) ?? false,
    isSynthetic: true,
  };
}

function contestsOf(
  { candidates, records, weight, hasRole, isSynthetic }: KeyExample,
  role: KeyRole,
): Contest<KeyCandidate>[] {
  const admitted = candidates.filter(({ column }) => admits(role, column));
  return records.flatMap((record) => {
    let rivals = admitted.filter(({ column }) => readKey(role, column, record) !== undefined);
    if (role === 'regularPrice') {
      const amountOf = ({ column }: KeyCandidate): number => Number(readKey(role, column, record));
      const paid = rivals.filter(({ column }) => hasRole('price', column, record)).map(amountOf);
      rivals = rivals.filter((rival) => paid.some((amount) => isAbove(amountOf(rival), amount)));
    }
    const verdicts = rivals.map(({ column }) => hasRole(role, column, record));
    const isUnknown =
      verdicts.includes(undefined) || (!isSynthetic && RESHAPED.includes(role) && !verdicts.includes(true));
    if (rivals.length === 0 || isUnknown) return [];
    return {
      right: rivals.filter((_, i) => verdicts[i]),
      wrong: rivals.filter((_, i) => !verdicts[i]),
      weight: weight / records.length,
    };
  });
}

export function trainKeys(examples: readonly JsonExample[]): KeyClassifiers {
  const lists = examples.flatMap(({ site, right }) => right.map((list) => ({ site, list })));
  const all = [
    ...lists.map(({ site, list }) =>
      realExample(list, 2 * lists.filter((other) => other.site === site).length ** -0.5),
    ),
    ...Array.from({ length: SYNTHETIC_LISTS }, (_, seed) => syntheticExample(seed)),
  ];
  // Every role weighs the same keys, so each is measured once.
  const known = [...KEY_FEATURES.values()];
  const values = new Map(
    all.flatMap(({ candidates }) => candidates.map((one) => [one, Float64Array.from(known, ({ of }) => of(one, 0))])),
  );
  const features = known.map(({ name }, i) => ({
    name,
    of: (one: KeyCandidate) => (values.get(one) as Float64Array)[i],
  }));
  const trained = KEY_ROLES.map((role) => {
    const contests = all.flatMap((example) => contestsOf(example, role));
    return [role, new BoostedTrees(fitRanking(contests, features, OPTIONS), KEY_FEATURES)];
  });
  return Object.fromEntries(trained);
}
