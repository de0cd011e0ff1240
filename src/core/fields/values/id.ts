// The page's own key for each record.

import { anyWord } from '../../lexicon/lexicon.ts';
import { KEY_ATTRIBUTES, type StructuredData, type Table, type TableRecord } from '../../table/table.ts';
import { Shape } from '../../text/shape.ts';

type Ids = (string | undefined)[];

const KEY_NAME = `(?:${anyWord('sku', 'numbered.phrases')}|${anyWord('numbered.words')}\\.?[ -]?(?:#|no|nr|num|number|id|code))\\.?`;
export const KEY_LABEL = new RegExp(`^${KEY_NAME}[ :#]*$`, 'i');
export const LABELLED_KEY = new RegExp(
  `(?:^|[\\s(])${KEY_NAME}(?:[ :]+#?|(?<=#)|#)((?=[\\w./-]{0,20}\\d)\\w[\\w./-]{1,30}\\w)`,
  'i',
);
/** Made by a framework for one rendering: `ember123`, `:r1:`, `ctl00_list_ctl03`. */
const GENERATED = /^(?:ember|lazyload|@|react|radix|yui|ext-|ui-id|mui-|headlessui|ctl\d|:)|_ctl\d|template--/i;
const PLACE = /row|result|item|slide|card|index|pos(?!t)|^r?\d+$/i;
const THING = /sku|prod|post|comment|msg|message|^[pc]\d/i;
const LONGEST_KEY = 100;
const MOST_ANCHORS = 6;

/** Keys tell the records apart. */
function areKeys(keys: Ids): boolean {
  const given = keys.filter((key) => key !== undefined && key !== '' && key.length <= LONGEST_KEY);
  return given.length > 0 && given.length >= keys.length * 0.6 && new Set(given).size >= given.length * 0.9;
}

/** `row-1`, `row-2`, `row-4`: small numbers that rise give a place in today's list, and no more. */
function arePlaces(keys: Ids): boolean {
  const given = keys.filter((key) => key !== undefined);
  const numbers = given.map((key) => Number(/\d+/.exec(key)?.[0]));
  const isRising = numbers.every((number, i) => i === 0 || number > numbers[i - 1]);
  const [first, last] = [numbers[0], numbers[numbers.length - 1]];
  return (
    isRising &&
    last - first <= 3 * keys.length &&
    (first < 10 || (first < 1000 && PLACE.test(given[0]))) &&
    !THING.test(given[0])
  );
}

/** The record's anchor, such as `post_123`. Of a post's several, it is the one that the post links to. */
export function anchorOf({ from, anchors, links }: TableRecord, isPost: boolean): string | undefined {
  if (anchors.length === 0) return undefined;
  const names: string[] = [];
  for (const anchor of anchors.slice(0, MOST_ANCHORS)) {
    const fits = anchor.isOwn || ((isPost || anchor.from - from <= 2) && /\d/.test(anchor.value));
    if (fits && !GENERATED.test(anchor.value)) names.push(anchor.value);
  }
  if (!isPost || names.length < 2) return names[0];
  // A bare `#name` may only open a menu.
  const hrefs = links.map((link) => link.href ?? '').filter((href) => href[0] !== '#');
  const isLinked = (name: string): boolean =>
    hrefs.some((href) => href.endsWith(name) && /[#/]/.test(href.charAt(href.length - name.length - 1)));
  return names.find(isLinked) ?? names[0];
}

/** The article numbers that the records show, as in `Item# CK-410`. */
function shownKeys(table: Table): Ids {
  for (const column of table.columns) {
    const { typical, label, byRecord, variety, shape } = column;
    if (variety < 0.9 || typical.text.length > LONGEST_KEY) continue;
    const { cells } = table.records[typical.record];
    const lead = label || typical.before || cells[cells.indexOf(typical) - 1]?.text || '';
    const isCode = (shape === Shape.MIXED || shape === Shape.NUMBER) && !typical.text.includes(' ');
    if (LABELLED_KEY.test(typical.text)) return byRecord.map((cell) => LABELLED_KEY.exec(cell?.text ?? '')?.[1]);
    if (KEY_LABEL.test(label) || (isCode && (KEY_LABEL.test(lead) || [...table.namesOf(column)][0] === 'sku')))
      return byRecord.map((cell) => cell?.text);
  }
  return [];
}

export function idsOf(table: Table, structured: readonly StructuredData[], isPost: boolean): Ids {
  const { records } = table;
  const anchors = records.map((record) => anchorOf(record, isPost));
  const keyIn = ({ keys }: TableRecord, name: string): string | undefined =>
    keys.find((key) => key.name === name && key.value !== '')?.value;
  const inAttribute = (name: string) => (): Ids => records.map((record) => keyIn(record, name));
  const attributes = KEY_ATTRIBUTES.filter((name) => keyIn(records[records.length >> 1], name));
  const sources: (() => Ids)[] = [
    () => structured.map(({ id }) => id),
    () => (isPost && /\d{3}/.test(anchors[anchors.length >> 1] ?? '') ? anchors : []),
    ...attributes.map(inAttribute),
    () => (isPost ? [] : shownKeys(table)),
  ];
  for (const source of sources) {
    const keys = source();
    if (areKeys(keys)) return keys;
  }
  if (areKeys(anchors) && !arePlaces(anchors)) return anchors;
  // WordPress names a post only in its classes.
  const classes = records.map(({ className }) => /(?:^| )(post-\d+)(?: |$)/.exec(className)?.[1]);
  return areKeys(classes) ? classes : structured.map(({ id }) => id);
}
