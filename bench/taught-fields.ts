// npm run bench -- taught-fields FOLDER... [--misses]
// Teaches each labelled column of a pair's page from one value, with no word on the records, and scores it on the
// other page: as that is, and with one column's elements taken out. Each page of a pair teaches the other.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type CorpusPage, readCorpus } from '../dist/cli/corpus.js';
import { markup } from '../dist/core/dom/markup.js';
import { attribute, ROOT } from '../dist/core/dom/page.js';
import { parsePage } from '../dist/core/dom/parse.js';
import { Paths } from '../dist/core/dom/paths.js';
import { visibleText } from '../dist/core/dom/text.js';
import { extract } from '../dist/core/extract.js';
import type { Model } from '../dist/core/models/model.js';
import { Refusal } from '../dist/core/refusal.js';
import { adapt } from '../dist/core/teaching/adapt.js';
import type { Example } from '../dist/core/teaching/example.js';
import { exampleFrom } from '../dist/core/teaching/examples/example-from.js';
import { squashed } from '../dist/core/text/words.js';
import { withoutNodes } from '../dist/core/training/json/pages.js';
import { defaultModel, overShipped } from '../dist/engine/models.js';
import { result } from './measuring.ts';

const TARGET = 0.97;

const folders = process.argv.slice(2).filter((word) => word !== '--misses');
const misses = process.argv.includes('--misses');
if (folders.length === 0) throw new Error('Name a corpus folder: npm run bench -- taught-fields FOLDER');
const base = defaultModel();

const folderOf = new Map(folders.flatMap((folder) => readCorpus(folder).map((page) => [page, folder] as const)));
const htmlOf = (page: CorpusPage): string =>
  gunzipSync(readFileSync(join(folderOf.get(page) as string, `${page.id}.html.gz`))).toString();

interface GoldCell {
  readonly record: number;
  readonly text: string;
  /** The smallest element that holds it. */
  readonly holder: number;
}

interface GoldColumn {
  readonly cells: readonly GoldCell[];
  /** The tags and classes from the record down to most of its cells. */
  readonly place: string;
}

function goldColumnsOf({ analysis, marking, fields }: CorpusPage): GoldColumn[] {
  const { page } = analysis.tree;
  const records = marking.regions.flat();
  const cellOf = (record: number, text: string): GoldCell => {
    const nodes = records[record];
    let holder = page.parent[nodes[0]];
    for (let node = nodes[0]; node < Math.min(page.end[nodes[nodes.length - 1]], page.end[holder]); node++)
      if (page.end[node] > node + 1 && squashed(visibleText(page, [node])).includes(squashed(text))) holder = node;
    return { record, text, holder };
  };
  const placeOf = ({ record, holder }: GoldCell): string => {
    const steps: string[] = [];
    for (let at = holder; at > records[record][0]; at = page.parent[at])
      steps.push(`${page.name[at]}.${attribute(page, at, 'class') ?? ''}`);
    return steps.join('<');
  };
  const rows = fields?.flat().map(({ cells = {} }) => cells) ?? [];
  return [...new Set(rows.flatMap(Object.keys))]
    .sort((a, b) => Number(a) - Number(b))
    .flatMap((key) => {
      const cells = rows.flatMap((row, i) => (squashed(row[key] ?? '') ? cellOf(i, row[key] as string) : []));
      const places = cells.map(placeOf);
      const place = places.find((one) => 2 * places.filter((other) => other === one).length > places.length);
      return place === undefined ? [] : { cells, place };
    });
}

/** Each page numbers its columns by itself, so a column is known on both by its place, and its order among those there. */
function paired(given: readonly GoldColumn[], wanted: readonly GoldColumn[]): [GoldColumn, GoldColumn][] {
  return given.flatMap((column) => {
    const [these, those] = [given, wanted].map((all) => all.filter(({ place }) => place === column.place));
    return these.length === those.length ? [[column, those[these.indexOf(column)]]] : [];
  });
}

/** Undefined where a value is refused. */
function exampleOf(html: string, fields: readonly [string, string[]][]): Example | undefined {
  try {
    return exampleFrom(html, { fields: Object.fromEntries(fields) }, undefined, () => base);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Undefined where the value is refused. */
const warningsAbout = (html: string, value: string): number | undefined =>
  exampleOf(html, [['taught', [value]]])?.taught?.warnings.length;

/** Its first value that no other column has, by the labels and by training's own warning. That would leave open which is meant. */
function firstValueOf(html: string, { cells }: GoldColumn, all: readonly GoldColumn[]): string {
  const others = all.flatMap((column) => (column.cells === cells ? [] : column.cells));
  const own = cells.filter((cell) => !others.some((one) => one.text === cell.text));
  return (own.find(({ text }) => warningsAbout(html, text) === 0) ?? own.at(0) ?? cells[0]).text;
}

/** A value that is refused is left out, and all of its cells are then wrong. */
function taught(html: string, fields: [string, string[]][]): Model {
  const isTaken = (field: [string, string[]]): boolean => exampleOf(html, [field]) !== undefined;
  const example = exampleOf(html, fields) ?? exampleOf(html, fields.filter(isTaken));
  return example ? overShipped(adapt([example], base)) : base;
}

/** What the model gives under a key for a true record: undefined where it does not find that, or lacks the key. */
function answerOn(
  gold: CorpusPage,
  html: string,
  model: Model,
): (key: string, record: number) => string | null | undefined {
  const page = parsePage(html);
  const [paths, goldPaths] = [new Paths(page), new Paths(gold.analysis.tree.page)];
  const found = extract(html, { model }).regions.flatMap(({ records }) => records);
  const spans = found.map(({ xpaths }) => xpaths.map((path) => paths.resolve(path)));
  const overlap = (a: number, b: number): boolean => a < page.end[b] && b < page.end[a];
  const records = gold.marking.regions.flat().map((own) => {
    const nodes = own.map((node) => paths.resolve(goldPaths.of(node)));
    return found.filter((_, i) => spans[i].some((a) => nodes.some((b) => overlap(a, b))));
  });
  return (key, record) => (records[record].find(({ fields }) => fields[key]) ?? records[record][0])?.fields[key];
}

/** Whether it has elements to itself inside the records. A table's cell would leave its header behind. */
function isRemovable({ analysis, marking }: CorpusPage, { cells }: GoldColumn): boolean {
  const { page } = analysis.tree;
  const tops = marking.regions.flat(2);
  const isOwn = ({ holder, text }: GoldCell): boolean =>
    page.name[holder] !== 'td' && !tops.includes(holder) && squashed(visibleText(page, [holder])) === squashed(text);
  return cells.every(isOwn);
}

function without({ analysis: { tree } }: CorpusPage, { cells }: GoldColumn): string {
  const holders = cells.map(({ holder }) => holder);
  return `<!doctype html>${markup(withoutNodes(tree.page, holders), [ROOT])}`;
}

const verdicts = { whole: [] as boolean[], others: [] as boolean[], lacking: [] as boolean[] };
const counts = { pairs: 0, columns: 0, unpaired: 0 };

function scorePair(first: CorpusPage, second: CorpusPage): void {
  const given = goldColumnsOf(first);
  const pairs = paired(given, goldColumnsOf(second));
  if (pairs.length === 0) return;
  counts.pairs++;
  counts.columns += pairs.length;
  counts.unpaired += given.length - pairs.length;
  const firstHtml = htmlOf(first);
  const values = pairs.map(([column]) => firstValueOf(firstHtml, column, given));
  const model = taught(
    firstHtml,
    values.map((value, i) => [`taught_${i}`, [value]]),
  );
  const score = (html: string, removed?: GoldColumn): void => {
    const got = answerOn(second, html, model);
    for (const [i, [, column]] of pairs.entries()) {
      const kind = column === removed ? 'lacking' : removed ? 'others' : 'whole';
      const cells = column.cells.map(({ record, text }) => {
        const [wanted, found] = [column === removed ? '' : text, got(`taught_${i}`, record)];
        const isRight = found !== undefined && squashed(wanted) === squashed(found ?? '');
        return { wanted, found, isRight };
      });
      verdicts[kind].push(...cells.map(({ isRight }) => isRight));
      const wrong = cells.filter(({ isRight }) => !isRight);
      if (!misses || wrong.length === 0) continue;
      const shown = [values[i], wrong[0].wanted, wrong[0].found].map((text) => JSON.stringify(text)?.slice(0, 60));
      console.log(`${first.id} ${kind} ${wrong.length}/${cells.length} ${shown.join(' | ')}`);
    }
  };
  score(htmlOf(second));
  // The first column is mostly the title, which is not optional.
  const optional = pairs.slice(1).find(([, column]) => isRemovable(second, column))?.[1];
  if (optional) score(without(second, optional), optional);
}

const pages = [...folderOf.keys()];
for (const first of pages.filter(({ id }) => id.endsWith('-1'))) {
  const second = pages.find(({ id }) => id === first.id.replace(/1$/, '2'));
  if (second === undefined) continue;
  scorePair(first, second);
  scorePair(second, first);
}

function show(name: string, cells: readonly boolean[]): void {
  const share = cells.filter(Boolean).length / cells.length;
  console.log(
    `${name.padEnd(52)} ${share.toFixed(4)} of ${cells.length}  at least ${TARGET}: ${result(share >= TARGET)}`,
  );
}

console.log(
  `${counts.columns} columns of ${counts.pairs} pairs. ${counts.unpaired} more have no match on the second page.`,
);
show('Cells right on the second page', verdicts.whole);
show('With a column taken out: cells of the others right', verdicts.others);
show('With a column taken out: its own cells null', verdicts.lacking);
