// Writes made-up records as a page or as JSON, in one of the many ways that sites do.

import { analyse } from '../../analysis/page-analysis.ts';
import { parsePage } from '../../dom/parse.ts';
import { LEXICON } from '../../lexicon/lexicon.ts';
import { wordsOf } from '../../lexicon/splitter.ts';
import type { Container } from '../../sources/json/payload.ts';
import type { Example } from '../../teaching/example.ts';
import type { FieldExample, RecordLabels } from '../fields/labels.ts';
import { capitalised, Dice } from './dice.ts';
import { DECOYS, KINDS, LAYOUTS, PARTS, type Part, PRICES } from './parts.ts';
import { type Kind, kindOf, linesOf, type MadeRecord, ORIGIN, recordsOf } from './records.ts';

type Writer = (record: MadeRecord) => string;

/** How a site tells what its values are. */
const STYLES = 'classes|classes|classes|hashes|plain|labels|terms|icons|table';
const PICTOGRAPHS: Readonly<Record<string, string>> = { building: '🏢', 'map-marker': '📍' };

/** What a site calls a part. */
function nameOf(dice: Dice, { names = '', concepts }: Part): string {
  const words =
    concepts && dice.chance(0.4) && LEXICON.list(dice.pick(concepts)).filter((word) => /^[a-z]{4,}$/.test(word));
  return words ? dice.pick(words) : dice.oneOf(names);
}

/** Each record makes the choices that semicolons part. A value without digits recurs, as a list's categories do. */
function textWriter(dice: Dice, forms: string): Writer {
  const form = dice.oneOf(forms);
  const [seen, size] = [[] as string[], /\{(?:[NIP]|\w\w+)\}/.test(form) ? 0 : dice.pick([2, 4, 8, 0, 0])];
  return (record) => {
    const at = size > 0 ? dice.between(0, size - 1) : seen.length;
    seen[at] ??= record.write(dice.pick(form.split(';')));
    return seen[at];
  };
}

function priceWriter(dice: Dice): Writer {
  const others = dice.shuffled(PRICES.others).slice(0, dice.pick([0, 0, 1, 1, 1, 2]));
  const paid = dice.oneOf(PRICES.paid);
  const both = [dice.oneOf(PRICES.former), dice.chance(0.5) ? dice.oneOf(PRICES.reduced) : paid];
  const reduced = dice.chance(0.25) ? dice.oneOf(PRICES.pair) : (dice.chance(0.6) ? both : both.reverse()).join(' ');
  const rarer = others.length === 0 ? PRICES.alone : dice.pick([PRICES.paid, PRICES.regular]);
  const usual = dice.chance(0.1)
    ? '<p>Small {price}</p><p>Large {120-200}</p>'
    : dice.chance(0.4)
      ? dice.oneOf(rarer)
      : paid;
  const writers: Writer[] = [(record) => record.write(reduced, usual)];
  for (const forms of others) {
    const [form, share] = [dice.oneOf(forms), dice.pick([0.4, 1, 1])];
    writers[dice.chance(0.4) ? 'unshift' : 'push']((record) => (dice.chance(share) ? record.write(form) : ''));
  }
  return (record) => writers.map((write) => write(record)).join(' ');
}

/** Makes a site's choices in a form, those of its classes too. */
const markupOf = (dice: Dice, style: string, forms: string): string =>
  dice.oneOf(forms).replace(/ class="\?([\w-]+)"/g, (_, name) => {
    if (style === 'classes' && dice.chance(0.85)) return ` class="${dice.oneOf('||card__|item-')}${name}"`;
    return style === 'plain' || dice.chance(0.3) ? '' : ` class="${dice.word()}x"`;
  });

/** Without a `tag`, a value is bare text in its line. */
function partWriter(dice: Dice, style: string, part: Part | 'price', tag: string): Writer {
  if (part === 'price') return priceWriter(dice);
  const { html, text = '', link, icon = 'info', lead, named = 0 } = part;
  if (html) {
    const [form, share] = [
      markupOf(dice, style, html),
      part === PARTS.rating || part === PARTS.picture ? dice.pick([0.6, 1, 1]) : 1,
    ];
    return (record) => (dice.chance(share) ? record.write(form) : '');
  }
  const name = nameOf(dice, part);
  const label = capitalised(name);
  const isLabelled = style === 'table' || ((style === 'labels' || style === 'terms') && dice.chance(0.9));
  const words = lead && !isLabelled && dice.chance(lead.includes(' ') ? 0.5 : 0.2) ? `${dice.oneOf(lead)} ` : '';
  const folder = link && dice.chance(0.35) && dice.oneOf(`${link}|x`);
  const mustName = dice.chance(named) && (!folder || folder === 'x') && !isLabelled && !words.trim().includes(' ');
  const sign = PICTOGRAPHS[icon] && dice.chance(0.5) ? `${PICTOGRAPHS[icon]} ` : `<i class="icon-${icon}"></i> `;
  const caption = isLabelled ? `[<b>${label}:</b> |${label}: ]` : words || (style === 'icons' ? sign : '');
  const shown = folder ? `<a href="/${folder}/{L}">%</a>` : '%';
  const element = tag || 'span';
  const inElement = `<${element} class="${mustName ? '' : '?'}${name}">${caption}${shown}</${element}>`;
  const inList = isLabelled && style === 'terms' && `<dl><dt>${label}</dt><dd>${shown}</dd></dl>`;
  const form = markupOf(dice, style, style === 'table' ? shown : inList || (tag || mustName ? inElement : '%'));
  const [write, share] = [textWriter(dice, text), dice.pick([0.3, 0.7, 1, 1, 1, 1, 1])];
  return (record) => (dice.chance(share) ? record.write(form).replace('%', () => write(record)) : '');
}

function lineWriter(dice: Dice, style: string, line: readonly (Part | 'price')[], block: string): Writer {
  const isRow = line.length > 1 && dice.chance(0.6);
  const isPlain = line.every((part) => part !== 'price' && !part.html && part !== PARTS.author);
  const isBare = isRow && isPlain && (style === 'plain' || style === 'hashes') && dice.chance(0.6);
  const writers = line.map((part) =>
    partWriter(dice, style, part, isBare ? '' : isRow ? dice.oneOf('span|span|div') : block),
  );
  const gap = isBare ? dice.pick([' - ', ' · ', ' | ', ', ']) : isRow ? dice.oneOf(' | | · ') : ' ';
  const [open, close] = isRow
    ? [markupOf(dice, style, '<div class="?[meta|info|details|footer]">'), '</div>']
    : ['', ''];
  return (record) =>
    open +
    writers
      .map((write) => write(record))
      .filter(Boolean)
      .join(gap) +
    close;
}

export type MadeUpLayout = keyof typeof LAYOUTS;

/** Comments that stand round each record. */
const [START, END] = ['record', '/record'];

/** The markup of one site's list. Without a `layout`, it is wrapped or a table. */
export function madeUpList(
  dice: Dice,
  kind: Kind,
  count: number,
  layout?: MadeUpLayout,
): { html: string; records: MadeRecord[] } {
  const isLoose = layout !== undefined && layout !== 'wrapped';
  const style =
    layout === 'table'
      ? layout
      : dice.oneOf(
          isLoose ? 'plain|plain|plain|classes' : layout || kind === 'post' ? 'classes|classes|hashes|plain' : STYLES,
        );
  const [planned, block] = [linesOf(dice, kind), dice.oneOf(isLoose ? '||span' : 'p|div|div|span')];
  const lines = style === 'table' ? planned.flat().map((part) => [part]) : planned;
  const writers = lines.map((line) => lineWriter(dice, style, line, block));
  const forms = LAYOUTS[style === 'table' ? style : (layout ?? 'wrapped')].replaceAll('%', `[${KINDS[kind][1]}]`);
  const [tag, form, between, joint] = markupOf(dice, style, forms).split('~');
  const written = recordsOf(dice, kind, count, false)
    .map((record) => ({ record, texts: writers.map((write) => write(record)) }))
    .map(({ record, texts: [first, ...rest] }) => ({
      record,
      first,
      rest: style === 'table' ? rest : rest.filter(Boolean),
    }))
    // Without a wrapper, nothing else would tell where a record starts.
    .filter(({ first, rest }) => !isLoose || (first !== '' && rest.length > 0));
  const rows = written.map(({ first, rest }, i) => {
    const values: Record<string, string> = { '@': first, '&': rest.join(joint), '#': String(i + 1) };
    return `<!--${START}-->${form.replace(/[@&#]/g, (sign) => values[sign])}<!--${END}-->${between}`;
  });
  const names = lines.map(([part]) => `<th>${part !== 'price' && part.names ? capitalised(nameOf(dice, part)) : ''}`);
  const header = style === 'table' ? `${dice.oneOf('<thead>|')}<tr>${names.join('')}</tr>` : '';
  const body = tag === 'table' && (header === '' || header.startsWith('<thead>')) ? '<tbody>' : '';
  const heading = planned.flat().includes(PARTS.day) ? '<h2>November 2026</h2>' : '';
  return {
    html: `${heading}<${tag}>${header}${body}${rows.join('\n')}</${tag}>`,
    records: written.map(({ record }) => record),
  };
}

/** A page with the records of the made-up list that it holds, if any. */
export function madeUpExample(html: string): Example {
  const analysis = analyse(parsePage(html));
  const { page, content } = analysis.tree;
  const records: number[][] = [];
  for (let start = page.data.indexOf(START); start >= 0; start = page.data.indexOf(START, start + 1)) {
    const [nodes, end] = [[] as number[], page.data.indexOf(END, start)];
    for (let node = start; node < end; node = page.end[node]) if (content[node]) nodes.push(node);
    records.push(nodes);
  }
  return { analysis, marking: { regions: records.length > 0 ? [records] : [], optional: [] } };
}

/** A page with one list, whose fields are labelled. The same seed gives the same page. */
export function madeUpPage(seed: number): FieldExample {
  const [dice, kind] = [new Dice(seed), kindOf(seed)];
  dice.isUnspaced = kind !== 'odd' && dice.chance(0.08);
  const { html, records } = madeUpList(dice, kind, dice.pick([2, 3, 5, 6, 8]));
  return {
    ...madeUpExample(html),
    site: `made up ${seed}`,
    url: `${ORIGIN}/list`,
    fields: [records.map(({ labels }) => labels as RecordLabels)],
  };
}

/** False where the path is taken, or runs through a plain value. */
export function put(owner: Container, [key, ...rest]: readonly string[], value: () => unknown): boolean {
  if (rest.length === 0 && !(key in owner)) owner[key] = value();
  else if (rest.length === 0) return false;
  else owner[key] ??= /^\d$/.test(rest[0]) ? [] : {};
  return rest.length === 0 || (typeof owner[key] === 'object' && put(owner[key] as Container, rest, value));
}

/** A path, what writes its value, and the share of the records that have it. */
type KeyWriter = readonly [path: string, write: Writer, share: number];

function priceEntries(dice: Dice): KeyWriter[] {
  const [paid, former] = dice.oneOf(PRICES.keys).split(' ');
  const repeats = dice.chance(0.3);
  // A key such as `salePrice` is only there during a sale. The other key then has the price.
  const isOfSale = /^(?:sale|special|discounted|offer)P|sale$/.test(paid) && !repeats;
  const entries: KeyWriter[] = [
    [paid, (record) => (isOfSale && !record.value('regularPrice') ? '' : record.write('{price}')), 1],
    [former, (record) => record.write('{regularPrice}', isOfSale || repeats ? '{price}' : ''), 1],
  ];
  if (dice.chance(0.25))
    entries.push([
      dice.oneOf('formattedPrice|priceText|displayPrice'),
      (record) => record.write('{price}').replace(/^\d/, '$$$&'),
      1,
    ]);
  if (/min/i.test(paid))
    entries.push([paid.replace('min', 'max').replace('Min', 'Max'), (record) => record.write('{100-150}'), 1]);
  if (dice.chance(0.4)) entries.push([dice.oneOf(PRICES.otherKeys), (record) => record.write('{10-50}'), 1]);
  return entries;
}

function entriesOf(dice: Dice, part: Part | 'price'): KeyWriter[] {
  if (part === 'price') return priceEntries(dice);
  const { names = '', text, values } = part;
  const keys =
    part.keys === undefined || (part.keys && part.concepts && dice.chance(0.2))
      ? names && nameOf(dice, part)
      : part.keys;
  if (keys === '') return [];
  // Paths that start with a dot are under the first.
  const [first, ...others] = dice
    .oneOf(keys)
    .replaceAll('{K}', () => `${dice.word()}x`)
    .split(' ');
  const owner = part.link && !first.includes('.') && dice.chance(0.3) ? `${first}.name` : first;
  const paths = others[0]?.startsWith('.')
    ? others.slice(0, dice.between(1, 4)).map((path) => owner + path)
    : [owner, ...others];
  const share = /title|person|author/.test(`${text}${values}`) ? 1 : dice.pick([1, 1, 1, 0.7]);
  const entries = paths.map(
    (path, i): KeyWriter => [path, textWriter(dice, values?.split(' ')[i] ?? (text as string)), share],
  );
  // A writer, a company or a place that is an object has a page of its own.
  const isThing = owner.endsWith('.name') && text !== '{title}' && dice.chance(0.8);
  return isThing
    ? [
        ...entries,
        [
          owner.replace(/name$/, dice.oneOf('url|link')),
          textWriter(dice, '[|https://made.test]/[{K}|u|by]/[{I}|{L}|{N}{N}]'),
          share,
        ],
      ]
    : entries;
}

/** A list's objects, and their labels. */
export function madeUpData(dice: Dice, kind: Kind, count: number): { values: Container[]; labels: RecordLabels[] } {
  const clutter = dice.pick([0, 0.15, 0.5, 0.8]);
  const parts = [
    ...linesOf(dice, kind === 'odd' ? 'bare' : kind).flat(),
    ...(dice.chance(kind === 'post' ? 0.3 : 0.5) ? [PARTS.url] : []),
    // The day on which a product or an event was entered is not its date.
    ...((kind === 'product' || kind === 'event') && dice.chance(0.6)
      ? [{ keys: 'created[|At]|publishedAt', text: '{otherDate}' }]
      : []),
  ];
  const all = [...parts, ...DECOYS.filter(() => dice.chance(clutter))].flatMap((part) => entriesOf(dice, part));
  const entries = dice.chance(0.5) ? all : dice.shuffled(all);
  const spelt = dice.pick([String, String, String, (key: string) => wordsOf(key).join('_'), capitalised]);
  const wrapper = dice.chance(0.3)
    ? dice.oneOf(`node|node|item|_source|attributes|fields|data|${kind}|${dice.word()}|node.${kind}`).split('.')
    : [];
  const hasNumbers = dice.chance(0.7);
  const records = recordsOf(dice, kind, count, true);
  const values = records.map((record) => {
    const value: Container = {};
    for (const [path, write, share] of entries) {
      if (!dice.chance(share)) continue;
      put(value, [...wrapper, ...path.split('.').map((key) => spelt(key))], () => {
        const text = write(record);
        if (!/^\d+(?:\.\d+)?$/.test(text)) return text || null;
        return /cent/i.test(path) ? Math.round(100 * Number(text)) : hasNumbers ? Number(text) : text;
      });
    }
    return value;
  });
  return { values, labels: records.map(({ labels }) => labels as RecordLabels) };
}
