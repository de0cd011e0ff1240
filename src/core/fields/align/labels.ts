// Takes the labels out of `Weight: 100 g`, `<dt>Weight</dt><dd>100 g</dd>` and `by <a>Ann</a>`.
import { NONE, type Page, TEXT } from '../../dom/page.ts';
import { Shape, shapeOf } from '../../text/shape.ts';
import { LETTERS, wordSet } from '../../text/words.ts';

import { Mark } from './marks.ts';
import { isPhrase } from './phrases.ts';
import { isLabelLike, type Value } from './values.ts';

const PREFIX = new RegExp(`^([${LETTERS}\\u3040-\\ud7ff][^:：\\d\\n,|]{0,23}?) ?(?::\\s|：\\s?)(?=\\S)`);
/** Words that label a value without a colon. */
const BARE_LABELS = wordSet('by von par por posts joined location messages sku author price date');
const NOT_LABELS = wordSet('re aw fwd');
const AUTHOR_LABEL = /^(?:(?:posted|written|started|submitted) )?(?:by|von|par|por)$/;

const nameOf = (label: string): string => label.replace(/^[\s\-–|,;·•(]+|\s*[:：]$/g, '').toLowerCase();

/** The label that a whole value may be. */
function asLabel(page: Page, value: Value, next: Value | undefined): string | undefined {
  const { text, near } = value;
  if (!next || text.length > 32 || value.isList || next.cell !== value.cell || isLabelLike(next.text)) return undefined;
  // The value of `<dt>Country</dt><dd><img></dd>` is not the text after the list.
  if (value.kind.tag === 'dt' && next.from >= page.end[page.parent[value.holder]]) return undefined;
  if (isLabelLike(text)) return nameOf(text);
  if (value.shape !== Shape.WORDS || (value.link !== NONE && value.kind.tag !== 'dt')) return undefined;
  const isPair = near & Mark.label && !(next.near & Mark.label) && next.from < page.end[page.parent[value.holder]];
  // A `span.label` may well be a badge.
  if (isPair && (value.kind.tag === 'dt' || value.kind.tag === 'th' || isOnlyPair(page, value, next)))
    return nameOf(text);
  const word = text.toLowerCase();
  return BARE_LABELS.has(word) || AUTHOR_LABEL.test(word) ? word : undefined;
}

function isOnlyPair(page: Page, label: Value, value: Value): boolean {
  const parent = page.parent[label.holder];
  return page.end[parent] - value.to <= 2 && label.holder - parent <= 2 && !(value.marks & (Mark.heading | Mark.title));
}

/** The label that a value may start with. `Size: 4, Colour: red` is left whole. */
function prefixOf({ text, marks, isList }: Value): RegExpExecArray | null {
  if (isList || marks & (Mark.link | Mark.heading) || !(text.includes(':') || text.includes('：'))) return null;
  const match = PREFIX.exec(text);
  return match && !NOT_LABELS.has(match[1].toLowerCase()) && !text.includes(': ', match[0].length) ? match : null;
}

const add = <Key>(counts: Map<Key, number>, key: Key): unknown => counts.set(key, (counts.get(key) ?? 0) + 1);

/** `Tea <b>facts:</b> it grows on hills` was cut at a colon that proved to end no label. `strays` are such pieces. */
function rejoined(page: Page, values: readonly Value[], strays: ReadonlySet<Value>): Value[] {
  const joined: Value[] = [];
  values.forEach((value, i) => {
    const last = joined.at(-1);
    const isCut = last !== undefined && (strays.has(value) || strays.has(values[i - 1]));
    if (isCut && last.holder === value.holder && value.label === '' && areAdjacent(page, last, value)) {
      last.text += ` ${value.text}`;
      last.to = value.to;
      last.shape = last.shape === Shape.LONG ? Shape.LONG : shapeOf(last.text);
    } else joined.push(value);
  });
  return joined;
}

const areAdjacent = (page: Page, { to }: Value, { from }: Value): boolean =>
  from === to || (from === to + 1 && page.name[to] === TEXT);

/** A label is told from a title such as `Dune: Part Two` by recurring, or by standing where others recur. */
export function takeLabels(page: Page, records: Value[][]): Value[][] {
  const candidates = new Map<Value, { label: string; length: number }>();
  const counts = new Map<string, number>();
  for (const values of records) {
    values.forEach((value, i) => {
      const whole = asLabel(page, value, values[i + 1]);
      const prefix = whole ? null : prefixOf(value);
      const label = whole ?? (prefix && nameOf(prefix[1]));
      if (!label) return;
      candidates.set(value, { label, length: prefix ? prefix[0].length : 0 });
      add(counts, label);
    });
  }
  if (candidates.size === 0) return records;
  const recurring = new Map<unknown, number>();
  const all = new Map<unknown, number>();
  for (const values of records) for (const { kind } of values) add(all, kind);
  for (const [{ kind }, { label }] of candidates) if ((counts.get(label) as number) > 1) add(recurring, kind);
  const isLabel = ({ kind, shape }: Value, label: string, isPrefix: boolean): boolean => {
    const count = counts.get(label) as number;
    if ((recurring.get(kind) ?? 0) * 2 > (all.get(kind) as number)) return true;
    if (!isPrefix) return count > 1 || kind.tag === 'dt' || records.length === 1;
    return count > 1 && count >= records.length * (shape === Shape.LONG ? 0.6 : 0.25);
  };
  const strays = new Set<Value>();
  const unlabelled = records.map((values) =>
    values.filter((value, i) => {
      const found = candidates.get(value);
      if (!found || value.label !== '') return true;
      if (!isLabel(value, found.label, found.length > 0)) {
        if (found.length === 0 && isLabelLike(value.text)) strays.add(value);
        return true;
      }
      const label = AUTHOR_LABEL.test(found.label) ? 'author' : found.label;
      if (found.length === 0) {
        const next = values[i + 1];
        next.label = label;
        if (next.text.endsWith(',')) next.text = next.text.slice(0, -1);
        if (!isLabelLike(value.text) && isPhrase(page, value, next)) next.before = `${value.text} `;
        return false;
      }
      value.label = label;
      value.text = value.text.slice(found.length).replace(/[,;|]$/, '');
      value.shape = shapeOf(value.text);
      return true;
    }),
  );
  return strays.size === 0 ? unlabelled : unlabelled.map((values) => rejoined(page, values, strays));
}
