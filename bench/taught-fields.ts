// npm run bench -- taught-fields FOLDER... [--corrections] [--misses]
// Teaches each labelled column of a pair's page from one value, with no word on the records, and scores it on the
// other page: as that is, and with one column's elements taken out. Each page of a pair teaches the other.
// With --corrections it clicks a value of each column in its place, as the playground does, and also drops one row.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type CorpusPage, readCorpus } from '../dist/cli/corpus.js';
import { markup } from '../dist/core/dom/markup.js';
import { attribute, ROOT, TEXT } from '../dist/core/dom/page.js';
import { parsePage } from '../dist/core/dom/parse.js';
import { Paths } from '../dist/core/dom/paths.js';
import { visibleText } from '../dist/core/dom/text.js';
import { type ExtractOptions, extract } from '../dist/core/extract.js';
import type { Model } from '../dist/core/models/model.js';
import { Refusal } from '../dist/core/refusal.js';
import { adapt } from '../dist/core/teaching/adapt.js';
import { type Example, markedPageOf } from '../dist/core/teaching/example.js';
import { exampleFrom } from '../dist/core/teaching/examples/example-from.js';
import { exampleLists } from '../dist/core/teaching/examples/fields/search.js';
import { resultOf } from '../dist/core/teaching/metrics.js';
import { clickedTemplate, clickedTexts } from '../dist/core/teaching/taught-fields.js';
import { squashed } from '../dist/core/text/words.js';
import { withoutNodes } from '../dist/core/training/json-lists.js';
import { defaultModel, overShipped } from '../dist/engine/models.js';
import { result } from './measuring.ts';

const folders = process.argv.slice(2).filter((word) => !word.startsWith('--'));
const corrects = process.argv.includes('--corrections');
const TARGET = corrects ? 0.95 : 0.97;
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

/**
 * The schema that the playground writes after a click on the longest text of one cell of each column.
 * With `resizes`, the user presses Wider or Narrower where the dialog then shows that cell's text.
 */
function clicked(gold: CorpusPage, columns: readonly GoldColumn[], resizes: boolean): ExtractOptions['schema'] {
  const { analysis, marking } = gold;
  const { page } = analysis.tree;
  const lists = exampleLists(analysis, markedPageOf(gold).regions, base);
  const templates = columns.flatMap(({ cells }, i) => {
    // A text that its record shows twice does not say where to click.
    const isSingle = ({ record, text }: GoldCell): boolean =>
      squashed(visibleText(page, marking.regions.flat()[record])).split(squashed(text)).length === 2;
    const { record, text, holder } = cells.find(isSingle) ?? cells[0];
    const nodes = marking.regions.flat()[record];
    const [from, to] = [Math.max(holder, nodes[0]), Math.min(page.end[holder], page.end[nodes[nodes.length - 1]])];
    const pieces = Array.from({ length: to - from }, (_, i) => from + i).filter((at) => page.name[at] === TEXT);
    const shared = (at: number): number => {
      const [own, wanted] = [squashed(page.data[at]), squashed(text)];
      return wanted.includes(own) ? own.length : own.includes(wanted) ? wanted.length - 0.5 : 0;
    };
    const [node = holder] = pieces.sort((a, b) => shared(b) - shared(a));
    const list = lists[marking.regions.findIndex((records) => records.includes(nodes))];
    try {
      const width = resizes ? clickedTexts(list, { node }).texts.map(squashed).indexOf(squashed(text)) : undefined;
      return clickedTemplate(list, `clicked_${i}`, { node, width });
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  });
  const properties = columns.map((_, i) => [`taught_${i}`, { type: 'string', 'x-from': `fields.clicked_${i}` }]);
  return { type: 'object', properties: Object.fromEntries(properties), 'x-templates': templates };
}

/** Whether the second page has as many right rows after a lesson that drops the first page's first or middle row. */
function keepsRows(first: CorpusPage, second: CorpusPage, isFirst: boolean): boolean[] {
  const [records = [], ...others] = first.marking.regions;
  if (records.length < 3) return [];
  const at = isFirst ? 0 : records.length >> 1;
  const regions = [records.toSpliced(at, 1), ...others];
  const model = overShipped(adapt([{ ...first, marking: { ...first.marking, regions } }], base));
  // The dropped row itself may be on both pages, and is meant to stay away.
  const text = visibleText(first.analysis.tree.page, records[at]);
  const copies = second.marking.regions
    .flat()
    .filter((nodes) => visibleText(second.analysis.tree.page, nodes) === text);
  const lost = resultOf(second, base).right - copies.length - resultOf(second, model).right;
  if (misses && lost > 0) console.log(`${first.id} costs the other page ${lost} rows`);
  return [lost <= 0];
}

/** What the model gives under a key for a true record: undefined where it does not find that, or lacks the key. */
function answerOn(
  gold: CorpusPage,
  html: string,
  options: ExtractOptions,
): (key: string, record: number) => string | null | undefined {
  const page = parsePage(html);
  const [paths, goldPaths] = [new Paths(page), new Paths(gold.analysis.tree.page)];
  const found = extract(html, options).regions.flatMap(({ records }) => records);
  const spans = found.map(({ xpaths }) => xpaths.map((path) => paths.resolve(path)));
  const overlap = (a: number, b: number): boolean => a < page.end[b] && b < page.end[a];
  const records = gold.marking.regions.flat().map((own) => {
    const nodes = own.map((node) => paths.resolve(goldPaths.of(node)));
    return found.filter((_, i) => spans[i].some((a) => nodes.some((b) => overlap(a, b))));
  });
  return (key, record) => {
    const texts = records[record].map(({ fields, data = fields }) => data[key] as string | null | undefined);
    return texts.find(Boolean) ?? texts[0];
  };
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

/** A click may leave out a word that starts all of a column's cells, as `by` does before a name. */
function isValue(found: string | null, wanted: string, { cells }: GoldColumn): boolean {
  const [word] = wanted.split(' ');
  const isLabel = corrects && cells.length > 1 && cells.every(({ text }) => text.startsWith(`${word} `));
  return [wanted, ...(isLabel ? [wanted.slice(word.length)] : [])].map(squashed).includes(squashed(found ?? ''));
}

const verdicts = {
  whole: [] as boolean[],
  others: [] as boolean[],
  lacking: [] as boolean[],
  kept: [] as boolean[],
  unsized: [] as boolean[],
  literal: [] as boolean[],
};
const counts = { pairs: 0, columns: 0, unpaired: 0 };

function scorePair(first: CorpusPage, second: CorpusPage): void {
  const given = goldColumnsOf(first);
  const pairs = paired(given, goldColumnsOf(second));
  if (pairs.length === 0) return;
  counts.pairs++;
  counts.columns += pairs.length;
  counts.unpaired += given.length - pairs.length;
  const firstHtml = htmlOf(first);
  const columns = pairs.map(([column]) => column);
  const values = columns.map((column) => (corrects ? column.cells[0].text : firstValueOf(firstHtml, column, given)));
  const fields = values.map((value, i): [string, string[]] => [`taught_${i}`, [value]]);
  const options = corrects
    ? { model: base, schema: clicked(first, columns, true) }
    : { model: taught(firstHtml, fields) };
  const score = (html: string, removed?: GoldColumn): void => {
    const got = answerOn(second, html, options);
    for (const [i, [, column]] of pairs.entries()) {
      const kind = column === removed ? 'lacking' : removed ? 'others' : 'whole';
      const cells = column.cells.map(({ record, text }) => {
        const [wanted, found] = [column === removed ? '' : text, got(`taught_${i}`, record)];
        const isRight = found !== undefined && isValue(found, wanted, column);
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
  if (corrects) {
    const got = answerOn(second, htmlOf(second), { model: base, schema: clicked(first, columns, false) });
    for (const [i, [, column]] of pairs.entries())
      for (const { record, text } of column.cells) {
        const found = got(`taught_${i}`, record) ?? '';
        verdicts.unsized.push(isValue(found, text, column));
        verdicts.literal.push(squashed(found) === squashed(text));
      }
    return;
  }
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
  if (corrects) verdicts.kept.push(...keepsRows(first, second, true), ...keepsRows(second, first, false));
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
if (corrects) {
  show('The same without Wider and Narrower', verdicts.unsized);
  show('The same, where a missing leading word is wrong', verdicts.literal);
  show('Dropped rows that cost the second page none', verdicts.kept);
} else {
  show('With a column taken out: cells of the others right', verdicts.others);
  show('With a column taken out: its own cells null', verdicts.lacking);
}
