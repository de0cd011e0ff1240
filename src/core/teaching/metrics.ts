// Scores found records against true ones. A record is right when its content overlaps one true record by at least 0.8.

import { IMAGE_LENGTH } from '../analysis/subtree-stats.ts';
import { NONE, TEXT } from '../dom/page.ts';
import { SILENT_TAGS } from '../dom/tags.ts';
import type { Model } from '../models/model.ts';
import type { Region } from '../segment/region.ts';
import { type Example, regionsFound } from './example.ts';

const SAME_RECORD = 0.8;
const SURE = 0.9;
/** A confidence is the chance that the page's F1 reaches this. */
export const RIGHT_F1 = 0.93;

export interface PageResult {
  readonly expected: number;
  readonly right: number;
  readonly wrong: number;
  /** By region found: its right and wrong records. The rest lie in optional zones. */
  readonly regions: readonly { right: number; wrong: number; confidence: number }[];
}

export interface Metrics {
  readonly pages: number;
  /** Null where no page counts toward the figure. */
  readonly pageF1: number | null;
  readonly exact: number | null;
  readonly quiet: number | null;
  readonly sure: number | null;
  readonly sureF1: number | null;
}

/** Returns a function that scores what was found on the example's page. */
export function matcherOf({
  analysis,
  marking,
}: Example): (found: readonly Pick<Region, 'records' | 'confidence'>[]) => PageResult {
  const { page } = analysis.tree;
  const weight = new Int32Array(page.size);
  for (let at = 0; at < page.size; at = SILENT_TAGS.has(page.name[at]) ? page.end[at] : at + 1) {
    if (page.name[at] === TEXT) weight[at] = page.data[at].replace(/\s/g, '').length;
    else if (page.name[at] === 'img') weight[at] = IMAGE_LENGTH;
  }
  const eachLeaf = (nodes: readonly number[], visit: (leaf: number) => void): void => {
    for (const top of nodes) for (let at = top; at < page.end[top]; at++) if (weight[at] > 0) visit(at);
  };
  const gold = marking.regions.flat();
  const OPTIONAL = gold.length;
  const holder = new Int32Array(page.size).fill(NONE);
  const sizes = new Int32Array(gold.length + 1);
  for (const [i, nodes] of [...[...gold, marking.optional].entries()].reverse()) {
    eachLeaf(nodes, (leaf) => {
      holder[leaf] = i;
      sizes[i] += weight[leaf];
    });
  }

  return (found) => {
    const matched = new Set<number>();
    const regions = found.map(({ records, confidence }) => {
      const counts = { right: 0, wrong: 0, confidence };
      for (const { nodes } of records) {
        const shared = new Map<number, number>();
        let size = 0;
        eachLeaf(nodes, (leaf) => {
          size += weight[leaf];
          shared.set(holder[leaf], (shared.get(holder[leaf]) ?? 0) + weight[leaf]);
        });
        const [match] =
          [...shared].find(
            ([i, both]) => i !== NONE && i !== OPTIONAL && both / (size + sizes[i] - both) >= SAME_RECORD,
          ) ?? [];
        if (match !== undefined && !matched.has(match)) {
          matched.add(match);
          counts.right++;
        } else if ((shared.get(OPTIONAL) ?? 0) < SAME_RECORD * size) counts.wrong++;
      }
      return counts;
    });
    return {
      expected: gold.length,
      right: matched.size,
      wrong: regions.reduce((sum, { wrong }) => sum + wrong, 0),
      regions,
    };
  };
}

/** On a page without records it is 1 when nothing wrong was found. */
export function f1Of({ expected, right, wrong }: PageResult): number {
  return expected + wrong === 0 ? 1 : (2 * right) / (right + wrong + expected);
}

function isSure({ regions }: PageResult): boolean {
  const counted = regions.filter(({ right, wrong }) => right + wrong > 0);
  return counted.length > 0 && counted.every(({ confidence }) => confidence >= SURE);
}

export function metricsOf(results: readonly PageResult[]): Metrics {
  const mean = (list: readonly PageResult[], value: (result: PageResult) => number): number | null =>
    list.length === 0
      ? null
      : Math.round((1000 * list.reduce((sum, result) => sum + value(result), 0)) / list.length) / 1000;
  const lists = results.filter(({ expected }) => expected > 0);
  return {
    pages: results.length,
    pageF1: mean(lists, f1Of),
    exact: mean(lists, (result) => Number(f1Of(result) === 1)),
    quiet: mean(
      results.filter(({ expected }) => expected === 0),
      f1Of,
    ),
    sure: mean(lists, (result) => Number(isSure(result))),
    sureF1: mean(lists.filter(isSure), f1Of),
  };
}

export const resultOf = (example: Example, model: Model): PageResult =>
  matcherOf(example)(regionsFound(example.analysis, model));

/** How well a model finds the examples' records. */
export function evaluate(examples: readonly Example[], model: Model): Metrics {
  return metricsOf(examples.map((example) => resultOf(example, model)));
}
