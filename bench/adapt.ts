// npm run bench -- adapt FOLDER [pages] [wrong-pairs] [scratch] [pairs] [side-lists]
// What adapting on one page gains and costs, on a corpus that the default model was not trained on.
import { type CorpusPage, readCorpus } from '../dist/cli/corpus.js';
import { visibleText } from '../dist/core/dom/text.js';
import type { Model } from '../dist/core/models/model.js';
import type { Region } from '../dist/core/segment/region.js';
import { segment } from '../dist/core/segment/segment.js';
import { adapt } from '../dist/core/teaching/adapt.js';
import type { Example } from '../dist/core/teaching/example.js';
import { evaluate, f1Of, resultOf } from '../dist/core/teaching/metrics.js';
import { defaultModel, overShipped } from '../dist/engine/models.js';
import { median, result } from './measuring.ts';

/** How many adapted models are scored on all the other sites. */
const MODELS_TRIED = 10;

const [folder, ...parts] = process.argv.slice(2);
if (folder === undefined) throw new Error('Name a corpus folder: npm run bench -- adapt FOLDER');
const pages = readCorpus(folder);
const base = defaultModel();

const f1 = (example: Example, model: Model): number => f1Of(resultOf(example, model));
const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const show = (name: string, value: number, target: string, met: boolean): void =>
  console.log(`${name.padEnd(64)} ${value.toFixed(3).padStart(7)}  ${target}: ${result(met)}`);
const list = (name: string, missed: readonly CorpusPage[]): void => {
  if (missed.length > 0) console.log(`  ${name}: ${missed.map(({ id }) => id).join(' ')}`);
};

function mendWrongPages(): void {
  const trainingSet = pages
    .filter((page) => f1(page, base) < 1)
    .map((page) => {
      const start = performance.now();
      const model = overShipped(adapt([page], base));
      return { page, model, seconds: (performance.now() - start) / 1000, exact: f1(page, model) === 1 };
    });
  const seconds = median(trainingSet.map((trainingPage) => trainingPage.seconds));
  const exact = mean(trainingSet.map((trainingPage) => Number(trainingPage.exact)));
  show(`Seconds to adapt on one of ${trainingSet.length} wrong pages, median`, seconds, 'under 3', seconds < 3);
  show('Share of them that become exact', exact, 'at least 0.9', exact >= 0.9);
  list(
    'not exact',
    trainingSet.flatMap((trainingPage) => (trainingPage.exact ? [] : trainingPage.page)),
  );

  const step = Math.ceil(trainingSet.length / MODELS_TRIED);
  const costs = trainingSet
    .filter((_, i) => i % step === 0)
    .map(({ page, model }) => {
      const others = pages.filter(({ site }) => site !== page.site);
      return (evaluate(others, base).pageF1 ?? 0) - (evaluate(others, model).pageF1 ?? 0);
    });
  const worst = Math.max(...costs);
  show(`pageF1 lost on other sites, mean of ${costs.length} models`, mean(costs), 'at most 0.02', mean(costs) <= 0.02);
  show('The same for the worst model', worst, 'at most 0.02', worst <= 0.02);
}

const pairs = pages.flatMap((first) => {
  const second = first.id.endsWith('-1') && pages.find(({ id }) => id === first.id.replace(/1$/, '2'));
  return second && first.marking.regions.length > 0 ? [[first, second]] : [];
});

function carryOver(name: string, from: Model | null, target: number): void {
  const scores = pairs.map(([first, second]) => f1(second, overShipped(adapt([first], from))));
  show(
    `pageF1 on the second page of ${pairs.length} pairs, ${name}`,
    mean(scores),
    `at least ${target}`,
    mean(scores) >= target,
  );
  list(
    'under 0.9',
    pairs.flatMap(([, second], i) => (scores[i] < 0.9 ? second : [])),
  );
}

/** Either page of a pair may be the one that is learnt from. */
function mendWrongPairs(): void {
  const wrong = [...pairs, ...pairs.map((pair) => pair.toReversed())].filter(([first]) => f1(first, base) < 1);
  const missed = wrong
    .filter(([first, second]) => f1(second, overShipped(adapt([first], base))) < 1)
    .map(([, second]) => second);
  const exact = 1 - missed.length / wrong.length;
  show(`Share of ${wrong.length} wrong pages whose lesson makes the other exact`, exact, 'at least 0.9', exact >= 0.9);
  list('not exact', missed);
}

const textsOf = ({ analysis }: Example, { records }: Region): string[] =>
  records.map(({ nodes }) => visibleText(analysis.tree.page, nodes));
const sideLists = ({ analysis }: Example): Region[] =>
  segment(analysis, base, { scope: 'all' }).regions.filter(
    ({ role, records }) => role === 'secondary' && records.length > 2,
  );
const marked = ({ analysis }: Example, { records }: Region): Example => ({
  analysis,
  marking: { regions: [records.map(({ nodes }) => nodes)], optional: [] },
});

/** A side list is known on both pages of a pair by its text, which no model reads, where no other list has that text. */
function preferSideLists(): void {
  const results = pairs.flatMap(([first, second]) => {
    const later = sideLists(second);
    const sameAs = (region: Region): Region[] =>
      later.filter((other) => textsOf(second, other).join() === textsOf(first, region).join());
    const chosen = sideLists(first).find((region) => sameAs(region).length === 1);
    const [wanted] = chosen ? sameAs(chosen) : [];
    return chosen && wanted
      ? { second, exact: f1(marked(second, wanted), overShipped(adapt([marked(first, chosen)], base))) === 1 }
      : [];
  });
  const exact = mean(results.map((result) => Number(result.exact)));
  show(
    `Share of ${results.length} taught side lists that alone come from the second page`,
    exact,
    'at least 0.9',
    exact >= 0.9,
  );
  list(
    'not alone or not whole',
    results.flatMap((result) => (result.exact ? [] : result.second)),
  );
}

const PARTS: Record<string, () => void> = {
  pages: mendWrongPages,
  'wrong-pairs': mendWrongPairs,
  scratch: () => carryOver('from nothing', null, 0.95),
  pairs: () => carryOver('adapted', base, 0.98),
  'side-lists': preferSideLists,
};
for (const part of parts.length > 0 ? parts : Object.keys(PARTS)) PARTS[part]();
