// Scores an answer's fields against a page's labels. Each figure is a share on each page, averaged over the pages.

import { NONE } from '../../dom/page.ts';
import { answerFor } from '../../extract.ts';
import { ROLE_NAMES } from '../../fields/candidates/candidate.ts';
import type { Model } from '../../models/model.ts';
import { domSource } from '../../sources/dom/dom-source.ts';
import type { SegmentedPage } from '../../sources/source.ts';
import { matcherOf } from '../../teaching/metrics.ts';
import { withoutFragment } from '../../text/addresses.ts';
import { squashed } from '../../text/words.ts';
import type { Answer, AnswerRecord, AnswerRegion } from '../../types.ts';
import { agreement, type FieldExample, type RecordLabels, rolesIn, valueFor } from './labels.ts';

export const FIELD_FIGURES = ['rows', ...ROLE_NAMES, 'cells', 'next', 'sureFields', 'sureRight'] as const;
type Figure = (typeof FIELD_FIGURES)[number];

type Tally = [right: number, all: number];
export type FieldResult = Partial<Record<Figure, Tally>>;
/** Null where no page counts toward the figure. */
export type FieldMetrics = Record<Figure, number | null>;

const SURE = 0.9;

interface Pair {
  readonly labels: RecordLabels;
  readonly record: AnswerRecord;
  readonly region: AnswerRegion;
}

/** Each right record, with the labels of the true one that holds most of its nodes. */
function pairsOf(example: FieldExample, { regions }: SegmentedPage, answer: Answer): Pair[] {
  const { end, size } = example.analysis.tree.page;
  const owner = new Int32Array(size).fill(NONE);
  for (const [i, nodes] of example.marking.regions.flat().entries())
    for (const node of nodes) owner.fill(i, node, end[node]);
  const labels = example.fields?.flat() ?? [];
  const match = matcherOf(example);
  const pairs = new Map<number, Pair>();
  regions.forEach(({ records }, i) => {
    records.forEach((found, j) => {
      if (match([{ records: [found], confidence: 1 }]).right === 0) return;
      const owners = found.nodes.flatMap((node) => [...owner.subarray(node, end[node])]).filter((at) => at !== NONE);
      const gold = owners.sort((a, b) => a - b)[owners.length >> 1];
      if (!pairs.has(gold))
        pairs.set(gold, {
          labels: labels[gold] ?? {},
          record: answer.regions[i].records[j],
          region: answer.regions[i],
        });
    });
  });
  return [...pairs.values()];
}

/** Each true column is held to the one key that agrees with it most. */
function cellsTally(pairs: readonly Pair[]): Tally {
  const keys = [...new Set(pairs.flatMap(({ region }) => region.columns))];
  const tally: Tally = [0, 0];
  for (const column of new Set(pairs.flatMap(({ labels }) => Object.keys(labels.cells ?? {})))) {
    const rows = pairs.filter(({ labels }) => labels.cells?.[column]);
    const agreeing = (key: string): number =>
      rows.filter(
        ({ labels, record }) =>
          squashed(Object.hasOwn(record.fields, key) ? (record.fields[key] ?? '') : '') ===
          squashed(labels.cells?.[column] ?? ''),
      ).length;
    tally[0] += Math.max(0, ...keys.map(agreeing));
    tally[1] += rows.length;
  }
  return tally;
}

export function fieldResultOf(example: FieldExample, page: SegmentedPage, model: Model): FieldResult {
  const answer = answerFor(domSource(page), { model });
  const pairs = pairsOf(example, page, answer);
  const result: FieldResult = { cells: cellsTally(pairs) };
  const count = (figure: Figure, isRight: boolean): boolean => {
    const [right, all] = result[figure] ?? [0, 0];
    result[figure] = [right + +isRight, all + 1];
    return isRight;
  };
  const whole = pairs.filter(({ labels, record, region }) => {
    const verdicts = rolesIn(labels).map((role) => {
      const value = valueFor(role, record);
      const isRight = count(role, agreement(role, labels[role] ?? null, value) > 0);
      const confidence = region.sources[role === 'reviews' ? 'rating' : role]?.confidence ?? 0;
      if (value !== null && value !== undefined && count('sureFields', confidence >= SURE)) count('sureRight', isRight);
      return isRight;
    });
    return verdicts.every(Boolean);
  });
  if (new Set(example.fields?.flat().flatMap(rolesIn)).size > 1) {
    const { expected, wrong } = matcherOf(example)(page.regions);
    result.rows = [whole.length, expected + wrong];
  }
  if (example.nextPage !== undefined)
    count('next', answer.nextPage === (example.nextPage && withoutFragment(example.nextPage)));
  return result;
}

export function fieldMetricsOf(results: readonly FieldResult[]): FieldMetrics {
  const meanOf = (figure: Figure): number | null => {
    const shares = results.flatMap(({ [figure]: [right, all] = [0, 0] }) => (all > 0 ? right / all : []));
    return shares.length === 0
      ? null
      : Math.round((1000 * shares.reduce((sum, share) => sum + share)) / shares.length) / 1000;
  };
  return Object.fromEntries(FIELD_FIGURES.map((figure) => [figure, meanOf(figure)])) as FieldMetrics;
}
