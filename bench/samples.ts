// How well two sample texts give a page's whole list: `npm run bench -- samples CORPUS [WORST]`. Each page's longest
// list is sought from two of its records, once by their titles and once by any of their texts.
import { readCorpus } from '../dist/cli/corpus.js';
import { attribute, type Page, TEXT } from '../dist/core/dom/page.js';
import { visibleText } from '../dist/core/dom/text.js';
import { Refusal } from '../dist/core/refusal.js';
import type { Example } from '../dist/core/teaching/example.js';
import { markingFromSamples } from '../dist/core/teaching/examples/samples/samples.js';
import { f1Of, matcherOf } from '../dist/core/teaching/metrics.js';

type Nodes = readonly number[];
type Sampler = (example: Example, record: Nodes) => string | undefined;

const SHORTEST = 12;
const LONGEST = 80;
const [folder, worst = '0'] = process.argv.slice(2);

let state = 1;
function below(limit: number): number {
  state = (state * 48_271) % 2_147_483_647;
  return state % limit;
}

function textsIn(
  { analysis: { tree } }: Example,
  record: Nodes,
  isWanted: (page: Page, node: number) => boolean,
): string[] {
  const { page, content } = tree;
  return record
    .flatMap((top) => Array.from({ length: page.end[top] - top }, (_, i) => top + i))
    .filter((node) => content[node] !== 0 && isWanted(page, node))
    .map((node) => visibleText(page, [node]).slice(0, LONGEST))
    .filter((text) => text.length >= SHORTEST);
}

const isText = (page: Page, node: number): boolean => page.name[node] === TEXT;
const isTitle = (page: Page, node: number): boolean =>
  /^h[1-6]$/.test(page.name[node]) || (page.name[node] === 'a' && attribute(page, node, 'href') !== undefined);

/** A person picks text that tells a record from the others, and not "Add to cart". */
function ownTexts(example: Example, record: Nodes, texts: string[]): string[] {
  const { page } = example.analysis.tree;
  const others = example.marking.regions.flat().filter((other) => other !== record);
  const rest = visibleText(page, others.flat());
  return texts.filter((text) => !rest.includes(text));
}

const SAMPLERS: Record<string, Sampler> = {
  titles: (example, record) =>
    ownTexts(example, record, [...textsIn(example, record, isTitle), ...textsIn(example, record, isText)])[0],
  'any text': (example, record) => {
    const texts = ownTexts(example, record, textsIn(example, record, isText));
    return texts[below(Math.max(1, texts.length))];
  },
};

/** Undefined where the list has no two records with text of their own. */
function f1From(example: Example, sampler: Sampler): number | undefined {
  const { analysis, marking } = example;
  const [list = [], ...others] = marking.regions.toSorted((a, b) => b.length - a.length);
  const samples: string[] = [];
  for (const left = [...list]; left.length > 0 && samples.length < 2; ) {
    const sample = sampler(example, left.splice(below(left.length), 1)[0]);
    if (sample !== undefined) samples.push(sample);
  }
  if (samples.length < 2) return undefined;
  const match = matcherOf({
    analysis,
    marking: { regions: [list], optional: [...marking.optional, ...others.flat(2)] },
  });
  try {
    const [records] = markingFromSamples(analysis, samples);
    return f1Of(match([{ confidence: 1, records: records.map((nodes) => ({ nodes })) }]));
  } catch (error) {
    if (error instanceof Refusal) return 0;
    throw error;
  }
}

const pages = readCorpus(folder);
for (const [name, sampler] of Object.entries(SAMPLERS)) {
  const results = pages.flatMap((page) => {
    const f1 = f1From(page, sampler);
    return f1 === undefined ? [] : { id: page.id, layout: page.layouts[0], f1 };
  });
  const rows = ['all', ...new Set(results.map(({ layout }) => layout))].map((layout) => {
    const scores = results.filter((result) => layout === 'all' || result.layout === layout).map(({ f1 }) => f1);
    const mean = (values: number[]): number => Number((values.reduce((a, b) => a + b) / values.length).toFixed(3));
    return [layout, { pages: scores.length, pageF1: mean(scores), exact: mean(scores.map((f1) => Number(f1 === 1))) }];
  });
  console.log(`Two samples, from ${name}`);
  console.table(Object.fromEntries(rows));
  for (const { id, f1 } of results.sort((a, b) => a.f1 - b.f1).slice(0, Number(worst))) console.log(id, f1.toFixed(2));
}
