// npm run bench -- json FOLDER [recall|cost|hostile]
// How well lists are read from scripts and what looking for them costs, on a corpus that the model was not trained on.
import { type CorpusPage, readCorpus } from '../dist/cli/corpus.js';
import { markup } from '../dist/core/dom/markup.js';
import { ROOT } from '../dist/core/dom/page.js';
import { extract } from '../dist/core/extract.js';
import type { ListSource } from '../dist/core/options.js';
import { metadataOf, rawTextOf } from '../dist/core/sources/dom/metadata.js';
import { squashed } from '../dist/core/text/words.js';
import { withoutNodes } from '../dist/core/training/json-lists.js';
import type { Answer } from '../dist/core/types.js';
import { defaultModel } from '../dist/engine/models.js';
import { cpuTimeOf, median, result } from './measuring.ts';

const MOST_TITLES = 0.9;
const ROUNDS = 3;

const [folder, part] = process.argv.slice(2);
if (folder === undefined) throw new Error('Name a corpus folder: npm run bench -- json FOLDER');
const model = defaultModel();
const answerTo = (html: string, { url }: CorpusPage, source: ListSource): Answer =>
  extract(html, { model, url, source });
const show = (name: string, value: string, target = '', met?: boolean): void =>
  console.log(`${name.padEnd(72)} ${value.padStart(9)}  ${met === undefined ? '' : `${target}: ${result(met)}`}`);

const titlesOf = ({ fields = [] }: CorpusPage): string[] =>
  fields.flat().flatMap(({ title }) => (typeof title === 'string' && squashed(title)) || []);
const holdsMost = (text: string, titles: readonly string[]): boolean =>
  titles.filter((title) => text.includes(title)).length >= MOST_TITLES * titles.length;

const emptied = ({ analysis, marking }: CorpusPage) => withoutNodes(analysis.tree.page, marking.regions.flat(2));

/** By a plain search of the scripts' text, so that a format which is not read counts as a miss. */
function carriesList(example: CorpusPage): boolean {
  const [page, titles] = [emptied(example), titlesOf(example)];
  const unescaped = (script: number): string =>
    rawTextOf(page, script)
      .replace(/\\+u([\da-f]{4})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
      .replace(/&#?\w+;/g, '');
  return titles.length >= 3 && holdsMost(squashed(metadataOf(page, {}).scripts.map(unescaped).join()), titles);
}

function readEmptiedPages(pages: readonly CorpusPage[]): void {
  const carrying = pages.filter(carriesList);
  for (const source of ['auto', 'json'] as const) {
    const found = carrying.map((page) => {
      const records = answerTo(markup(emptied(page), [ROOT]), page, source).regions.at(0)?.records ?? [];
      const holds = (texts: (string | null)[]): boolean => holdsMost(squashed(texts.join()), titlesOf(page));
      return { inText: holds(records.map(({ text }) => text)), inTitle: holds(records.map(({ title }) => title)) };
    });
    const [inText, inTitle] = [found.filter((one) => one.inText).length, found.filter((one) => one.inTitle).length];
    const name = `source=${source}, visible list removed: the first region holds 0.9 of the titles`;
    show(name, `${inText} of ${found.length}`, 'at least 0.85', inText >= 0.85 * found.length);
    show('  and has them as "title"', `${inTitle} of ${found.length}`);
  }
  const offered = carrying.filter((page) =>
    extract(markup(emptied(page), [ROOT]), { model, url: page.url, source: 'json', scope: 'all' }).regions.some(
      ({ records }) => holdsMost(squashed(records.map(({ text }) => text).join()), titlesOf(page)),
    ),
  );
  show('source=json, scope=all: some region holds them', `${offered.length} of ${carrying.length}`);
}

function compareWithTree(pages: readonly CorpusPage[]): void {
  const outcomes = pages.map((page) => {
    const html = markup(page.analysis.tree.page, [ROOT]);
    const [tree, auto] = [answerTo(html, page, 'dom'), answerTo(html, page, 'auto')];
    return {
      page,
      html,
      hasList: tree.regions.length > 0,
      isJson: auto.regions.at(0)?.source === 'json',
      keepsTree: auto.regions.some(({ source }) => source === 'dom'),
    };
  });
  const replaced = outcomes.filter(({ page, hasList, isJson }) => hasList && isJson && page.marking.regions.length > 0);
  const quiet = outcomes.filter(({ page }) => page.marking.regions.length === 0 && page.nextPage === undefined);
  show("Pages with records where JSON comes before the tree's list", `${replaced.length}`);
  const lost = replaced.filter(({ keepsTree }) => !keepsTree).length;
  show("  and where the tree's list is dropped", `${lost}`, 'none', lost === 0);
  show(
    'Pages without records that get a list from JSON',
    `${quiet.filter(({ isJson }) => isJson).length} of ${quiet.length}`,
  );

  for (const hasList of [true, false]) {
    const own = outcomes.filter((run) => run.hasList === hasList);
    const times = own.map(({ html, page }, i) => {
      // Whichever comes second finds the caches warm, so they take turns.
      const rounds = Array.from({ length: ROUNDS }, (_, round) => {
        const order: ListSource[] = (i + round) % 2 === 0 ? ['dom', 'auto'] : ['auto', 'dom'];
        return Object.fromEntries(order.map((source) => [source, cpuTimeOf(() => answerTo(html, page, source))]));
      });
      return { dom: median(rounds.map(({ dom }) => dom)), auto: median(rounds.map(({ auto }) => auto)) };
    });
    const ratio = times.reduce((sum, { auto }) => sum + auto, 0) / times.reduce((sum, { dom }) => sum + dom, 0);
    const name = `CPU time of auto over dom, on ${own.length} pages whose tree has ${hasList ? 'a' : 'no'} list`;
    show(name, ratio.toFixed(3), 'under 1.05', hasList ? ratio < 1.05 : undefined);
  }
}

const item = (i: number): string => `{"name":"Green tea ${i}","url":"/tea/${i}","price":4.5}`;
const many = (count: number, make: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => make(i)).join();
const dataScript = (json: string): string => `<script type="application/json">${json}</script>`;
const element = (i: number): string =>
  `["$","p",null,{"children":[["$","$L1",null,{"href":"/tea/${i}","children":"Green tea ${i}"}],"${'Mild. '.repeat(45)}"]}]`;
const entry = (i: number): string =>
  `"Tea:${i}":{"name":"Green tea ${i}","like":[{"__ref":"Tea:${i >> 1}"},{"__ref":"Tea:${i + 1}"}]}`;

/** Each makes about this many characters. */
const HOSTILE: Record<string, (size: number) => string> = {
  'One long list': (size) => dataScript(`{"products":[${many(size / 56, item)}]}`),
  'A script that is no JSON': (size) => `<script>var a=[${many(size / 24, (i) => `{name:'Green tea ${i}'}`)}]</script>`,
  'Deep nesting': (size) => dataScript(`${'{"teas":['.repeat(size / 50)}${']}'.repeat(size / 50)}`),
  'Server components': (size) =>
    `<script>self.__next_f.push(${JSON.stringify([1, `0:[${many(size / 400, element)}]\n`])})</script>`,
  'Circular references': (size) => dataScript(`{${many(size / 90, entry)}}`),
};

function growHostileData(): void {
  for (const [name, make] of Object.entries(HOSTILE)) {
    const [small, large] = [make(5e6), make(20e6)].map((html) => cpuTimeOf(() => extract(html, { model })));
    show(
      `${name}: CPU time of 4 times as much (${Math.round(large)} ms)`,
      (large / small).toFixed(1),
      'under 8',
      large < 8 * small,
    );
  }
}

const runs = (name: string): boolean => part === undefined || part === name;
const pages = part === 'hostile' ? [] : readCorpus(folder);
if (runs('recall')) readEmptiedPages(pages);
if (runs('cost')) compareWithTree(pages);
if (runs('hostile')) growHostileData();
