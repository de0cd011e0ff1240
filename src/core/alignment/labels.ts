// Takes the labels out of `Weight: 100 g`, `<dt>Weight</dt><dd>100 g</dd>` and `by <a>Ann</a>`.

import { NONE, type Page, TEXT } from '../dom/page.ts';
import { anyWord, LEXICON } from '../lexicon/lexicon.ts';
import { FieldKeyword } from '../table/keywords.ts';
import { Shape, shapeOf } from '../text/shape.ts';
import { LETTERS } from '../text/words.ts';
import { type DomCell, type DomColumn, isLabelLike } from './cells.ts';
import type { DomTemplateNode } from './template-nodes.ts';

const PREFIX = new RegExp(`^([${LETTERS}\\u3040-\\ud7ff][^:：\\d\\n,|]{0,23}?) ?(?::\\s|：\\s?)(?=\\S)`);
const BARE_LABELS = new Set(LEXICON.list('bareLabel.words'));
const NOT_LABELS = new Set([...LEXICON.list('reply.words'), 'fwd']);
const AUTHOR_LABEL = new RegExp(`^${anyWord('writtenBy.words', 'by.phrases')}$`);

const nameOf = (label: string): string => label.replace(/^[\s\-–|,;·•(]+|\s*[:：]$/g, '').toLowerCase();

/** The label that a whole cell may be. */
function asLabel(page: Page, cell: DomCell, next: DomCell | undefined): string | undefined {
  const { text, nearKeywords } = cell;
  if (!next || text.length > 32 || cell.isList || next.gridColumn !== cell.gridColumn || isLabelLike(next.text))
    return undefined;
  // The value of `<dt>Country</dt><dd><img></dd>` is not the text after the list.
  if (cell.templateNode.tag === 'dt' && next.from >= page.end[page.parent[cell.holder]]) return undefined;
  if (isLabelLike(text)) return nameOf(text);
  if (cell.shape !== Shape.WORDS || (cell.link !== undefined && cell.templateNode.tag !== 'dt')) return undefined;
  const isPair =
    nearKeywords & FieldKeyword.label &&
    !(next.nearKeywords & FieldKeyword.label) &&
    next.from < page.end[page.parent[cell.holder]];
  // A `span.label` may well be a badge.
  if (isPair && (cell.templateNode.tag === 'dt' || cell.templateNode.tag === 'th' || isOnlyPair(page, cell, next)))
    return nameOf(text);
  const word = text.toLowerCase();
  return BARE_LABELS.has(word) || AUTHOR_LABEL.test(word) ? word : undefined;
}

function isOnlyPair(page: Page, label: DomCell, cell: DomCell): boolean {
  const parent = page.parent[label.holder];
  return (
    page.end[parent] - cell.to <= 2 &&
    label.holder - parent <= 2 &&
    !(cell.keywords & (FieldKeyword.heading | FieldKeyword.title))
  );
}

/** The label that a cell may start with. `Size: 4, Colour: red` is left whole. */
function prefixOf({ text, keywords, isList }: DomCell): RegExpExecArray | null {
  if (isList || keywords & (FieldKeyword.link | FieldKeyword.heading) || !(text.includes(':') || text.includes('：')))
    return null;
  const match = PREFIX.exec(text);
  return match && !NOT_LABELS.has(match[1].toLowerCase()) && !text.includes(': ', match[0].length) ? match : null;
}

const add = <Key>(counts: Map<Key, number>, key: Key): unknown => counts.set(key, (counts.get(key) ?? 0) + 1);

/** `Tea <b>notes:</b> it grows on hills` was cut at a colon that proved to end no label. `strays` are such pieces. */
function rejoined(page: Page, cells: readonly DomCell[], strays: ReadonlySet<DomCell>): DomCell[] {
  const joined: DomCell[] = [];
  cells.forEach((cell, i) => {
    const last = joined.at(-1);
    const isCut = last !== undefined && (strays.has(cell) || strays.has(cells[i - 1]));
    if (isCut && last.holder === cell.holder && cell.label === '' && areAdjacent(page, last, cell)) {
      last.text += ` ${cell.text}`;
      last.to = cell.to;
      last.shape = last.shape === Shape.LONG ? Shape.LONG : shapeOf(last.text);
    } else joined.push(cell);
  });
  return joined;
}

const areAdjacent = (page: Page, { to }: DomCell, { from }: DomCell): boolean =>
  from === to || (from === to + 1 && page.name[to] === TEXT);

/** A label is told from a title such as `Dune: Part Two` by recurring, or by standing where others recur. */
export function takeLabels(page: Page, records: DomCell[][]): DomCell[][] {
  const candidates = new Map<DomCell, { label: string; length: number }>();
  const counts = new Map<string, number>();
  for (const cells of records) {
    cells.forEach((cell, i) => {
      const whole = asLabel(page, cell, cells[i + 1]);
      const prefix = whole ? null : prefixOf(cell);
      const label = whole ?? (prefix && nameOf(prefix[1]));
      if (!label) return;
      candidates.set(cell, { label, length: prefix ? prefix[0].length : 0 });
      add(counts, label);
    });
  }
  if (candidates.size === 0) return records;
  const recurring = new Map<unknown, number>();
  const all = new Map<unknown, number>();
  for (const cells of records) for (const { templateNode } of cells) add(all, templateNode);
  for (const [{ templateNode }, { label }] of candidates)
    if ((counts.get(label) as number) > 1) add(recurring, templateNode);
  const isLabel = ({ templateNode, shape }: DomCell, label: string, isPrefix: boolean): boolean => {
    const count = counts.get(label) as number;
    if ((recurring.get(templateNode) ?? 0) * 2 > (all.get(templateNode) as number)) return true;
    if (!isPrefix) return count > 1 || templateNode.tag === 'dt' || records.length === 1;
    return count > 1 && count >= records.length * (shape === Shape.LONG ? 0.6 : 0.25);
  };
  const strays = new Set<DomCell>();
  const unlabelled = records.map((cells) =>
    cells.filter((cell, i) => {
      const found = candidates.get(cell);
      if (!found || cell.label !== '') return true;
      if (!isLabel(cell, found.label, found.length > 0)) {
        if (found.length === 0 && isLabelLike(cell.text)) strays.add(cell);
        return true;
      }
      const label = AUTHOR_LABEL.test(found.label) ? 'author' : found.label;
      if (found.length === 0) {
        const next = cells[i + 1];
        next.label = label;
        if (next.text.endsWith(',')) next.text = next.text.slice(0, -1);
        if (!isLabelLike(cell.text) && isPhrase(page, cell, next)) next.before = `${cell.text} `;
        return false;
      }
      cell.label = label;
      cell.text = cell.text.slice(found.length).replace(/[,;|]$/, '');
      cell.shape = shapeOf(cell.text);
      return true;
    }),
  );
  return strays.size === 0 ? unlabelled : unlabelled.map((cells) => rejoined(page, cells, strays));
}

// Cells that the template's own words join into a phrase, such as `by <a>Ann</a> on <a>3 May</a>`.

const LEADS_ON = new RegExp(
  `(?:^|\\s)(?:from|${anyWord('by.phrases', 'at.phrases', 'in.phrases', 'on.phrases')})$`,
  'i',
);
/** How far apart the pieces of a phrase may stand, in nodes. */
const WIDEST_GAP = 4;

/** Whether the bare text `words` and the inline element that holds `cell` are next to each other on one line. */
function sharesLine(page: Page, words: DomCell, cell: DomCell): boolean {
  if (page.name[words.from] !== TEXT || cell.holder === words.holder) return false;
  const [first, second] = words.from < cell.from ? [words, cell] : [cell, words];
  if (cell.from < words.holder || cell.from >= page.end[words.holder] || second.from - first.to > WIDEST_GAP)
    return false;
  for (let node = first.to; node < second.from; node++) {
    // `Sold by<br><b>Ann</b>` only wraps.
    if (page.name[node] === 'br' && !(first === words && LEADS_ON.test(words.text.slice(-8)))) return false;
  }
  return !cell.templateNode.isBlock && !(cell.keywords & ~words.keywords & (FieldKeyword.heading | FieldKeyword.title));
}

/** Whether the cell is a part of the line `by <a>Ann</a>`, and not wrapped up as in `by <span class=who><a>Ann</a></span>`. */
const isPhrase = (page: Page, words: DomCell, cell: DomCell): boolean =>
  sharesLine(page, words, cell) &&
  (page.parent[cell.holder] === words.holder || cell.templateNode.name === words.templateNode.name);

/** `Updated <time>3 May</time>` and `<b>5</b> replies` are one cell each: the constant words join their neighbour. */
export function joinsNeighbour(page: Page, column: DomColumn, records: readonly (readonly DomCell[])[]): boolean {
  const neighbour = (words: DomCell, step: number): DomCell | undefined => {
    const row = records[words.record];
    const cell: DomCell | undefined = row[row.indexOf(words) + step];
    if (!cell || !sharesLine(page, words, cell)) return undefined;
    const fits =
      step < 0
        ? cell.shape === Shape.NUMBER && !/^[A-Z][a-z]+ed$/.test(words.text)
        : LEADS_ON.test(words.text) || cell.shape & (Shape.MIXED | Shape.NUMBER) || cell.keywords & FieldKeyword.date;
    return fits ? cell : undefined;
  };
  let step = [-1, 1].find((way) => column.cells.every((words) => neighbour(words, way)));
  // A lone `in` is left over where its link is empty.
  if (LEADS_ON.exec(column.typical.text)?.index === 0 && column.cells.some((words) => neighbour(words, 1))) step ??= 1;
  if (step === undefined) return false;
  for (const words of column.cells) {
    const cell = neighbour(words, step);
    if (!cell) continue;
    if (step > 0) cell.before = `${words.text} `;
    else cell.after = ` ${words.text}`;
  }
  return true;
}

const isWriter = ({ tag, keywords }: DomTemplateNode): boolean => tag === 'a' && (keywords & FieldKeyword.author) !== 0;

/** The element of one line that the cell stands on, directly or in plain inline markup, or `NONE`. */
function lineOf(page: Page, { templateNode, holder }: DomCell): number {
  const isInline =
    !templateNode.isBlock && (!templateNode.hasClass || isWriter(templateNode)) && templateNode.parent?.mostLines === 1;
  const line = isInline ? (templateNode.parent as DomTemplateNode) : templateNode;
  if (!line.parent || line.mostLines !== 1) return NONE;
  return isInline ? page.parent[holder] : holder;
}

/** The runs of columns that make up one line such as `By <a>Ann</a> - 3 May`. */
export function phrasesOf(
  page: Page,
  columns: readonly DomColumn[],
  rows: readonly (readonly DomCell[])[],
): DomColumn[][] {
  const areOnOneLine = (a: DomColumn, { typical }: DomColumn): boolean => {
    const other = a.byRecord[typical.record];
    return other !== undefined && lineOf(page, typical) !== NONE && lineOf(page, other) === lineOf(page, typical);
  };
  const lines: DomColumn[][] = [];
  for (const column of columns) {
    const line = lines.at(-1);
    if (line?.some((other) => areOnOneLine(other, column))) line.push(column);
    else lines.push([column]);
  }
  const leadsOn = ({ typical }: DomColumn): boolean => {
    const row = rows[typical.record];
    const previous: DomCell | undefined = row[row.indexOf(typical) - 1];
    const words = typical.before || (previous && sharesLine(page, previous, typical) ? previous.text : '');
    return LEADS_ON.test(words.trimEnd().slice(-8));
  };
  return lines.filter((line) => line.length > 1 && line.some(leadsOn));
}
