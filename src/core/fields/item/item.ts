// A page about one thing, as a table of one row.

import type { alignRegion } from '../../alignment/alignment.ts';
import type { DomCell, DomColumn } from '../../alignment/cells.ts';
import { RecordReader } from '../../alignment/record-reader.ts';
import { Keyword } from '../../analysis/keywords.ts';
import type { BoostedTrees } from '../../classifier/boosted-trees.ts';
import { type Pooled, pooled, type Ranked, ranked } from '../../classifier/ranking.ts';
import { best } from '../../collections.ts';
import { attribute, commonAncestor, ROOT } from '../../dom/page.ts';
import { Caption } from '../../lexicon/captions.ts';
import { availabilityIn, availabilityStated, LONGEST_NOTICE } from '../../lexicon/stock.ts';
import type { BodySpan } from '../../markdown/markdown.ts';
import type { Region } from '../../segment/region.ts';
import { domRegions } from '../../sources/dom/dom-source.ts';
import { DomTable } from '../../sources/dom/dom-table.ts';
import { obstacleOf } from '../../sources/dom/obstacles.ts';
import { pictureAddress } from '../../sources/dom/record-parts.ts';
import { LinkedData } from '../../sources/dom/structured-data.ts';
import type { RecordSource, SegmentedPage } from '../../sources/source.ts';
import { columnOf } from '../../table/column.ts';
import { calledBy, LABEL_VOCABULARY } from '../../table/keywords.ts';
import type { Span } from '../../table/table.ts';
import { absolute } from '../../text/addresses.ts';
import { isCurrency } from '../../text/currencies.ts';
import { shapeOf } from '../../text/shape.ts';
import { NO_TYPED_FIELDS } from '../../typed-fields.ts';
import type { Availability, Price, Rating, RecordDate, TypedFields } from '../../types.ts';
import { readTyped } from '../readers.ts';
import { type RegionRows, STATED } from '../rows.ts';
import { ratingOf } from '../typed.ts';
import { datesOf } from '../values/date.ts';
import { type BlockCandidate, bodyOf } from './body.ts';
import { ITEM_FIELDS, type ItemCandidate, type ItemField, ItemPage, itemCandidates } from './candidates.ts';
import { isArticle, isFormer, neighboursOf } from './features.ts';
import { type LabelledValue, labelledValuesOf, plainText } from './labelled.ts';
import { Outline, Part } from './outline.ts';

export const BODY_KINDS = ['article', 'description'] as const;

export interface ItemClassifiers {
  /** The log odds that a candidate is the field's value, against there being none. */
  readonly fields: Readonly<Record<ItemField, BoostedTrees<ItemCandidate>>>;
  /** The log odds that a block is part of the body. */
  readonly bodies: Readonly<Record<(typeof BODY_KINDS)[number], BoostedTrees<BlockCandidate>>>;
}

/** How likely a value must be against there being none. The confidence tells of the doubt. */
const LEAST_ODDS: Record<ItemField, number> = {
  title: 0,
  author: 1 / 3,
  date: 1 / 3,
  price: 1 / 10,
  id: 1 / 4,
  brand: 1 / 2,
};
/** In characters of the page's text, from the heading. */
const REACH = 1500;
const LONGEST_NAME = 120;
const { bits: Label } = LABEL_VOCABULARY;
/** Scoring gives up on a candidate that falls below this. */
const HOPELESS = -9;
const SHORTEST_DESCRIPTION = 50;
/** In characters. A page with so much text is no empty shell. */
const LONG_BODY = 500;
const SMALLEST_PICTURE = 150;
const DESCRIBED = /Product|JobPosting|Event|Recipe|Book|Course|Movie|Vehicle|Car\b/;

/**
 * A script may be left to show the price that the page's own thing states. The corpus has too few such pages to teach that
 * the prices of other things and of suggestions, and charges, do not take its place.
 */
function withStatedPrice(rivals: readonly Ranked<ItemCandidate>[], item: ItemPage): readonly Ranked<ItemCandidate>[] {
  const { thing: own, outline } = item;
  const stated = own && rivals.find(({ rival }) => rival.mention.thing === own && rival.mention.name === 'price');
  if (!stated || shownAmong(stated.rival.allies)) return rivals;
  const isOthers = ({ mention: { thing, from }, captions = 0 }: ItemCandidate): boolean =>
    (thing !== undefined &&
      thing.data.title !== own.data.title &&
      ![own.thing.hasVariant].flat().includes(thing.thing)) ||
    (outline.keywords[from] & Keyword.extra) !== 0 ||
    (captions & (Caption.extra | Caption.rate)) !== 0;
  const others = rivals.filter((one) => one !== stated && !one.rival.allies.some(isOthers));
  return [...others, { ...stated, odds: Math.max(stated.odds, 2 * LEAST_ODDS.price) }];
}

/** The nearest to the heading of those that the page shows. */
const shownAmong = (candidates: readonly ItemCandidate[]): ItemCandidate | undefined =>
  best(
    candidates.filter(({ mention }) => mention.origin === 'shown'),
    ({ item, mention }) => -Math.abs(item.distanceOf(mention.from)),
  );

function priceOf({ allies, item, key, text }: ItemCandidate, table: DomTable): Price | null {
  const written = shownAmong(allies.filter(({ captions }) => captions !== undefined))?.text ?? text;
  const [price] = readTyped('price', [written], table) as (Price | null)[];
  const code =
    item.thing?.data.price && Number(item.thing.data.price) === Number(key) ? item.thing.data.currency : undefined;
  const currency = code && isCurrency(code) && !table.metadata.currency.asked ? code : (price?.currency ?? null);
  return price && { ...price, amount: Number(key), currency };
}

function regularPriceOf({ allies, key, item }: ItemCandidate): ItemCandidate | undefined {
  const shown = shownAmong(allies);
  const stated = allies[0].rivals.filter(
    ({ mention }) => mention.thing === item.thing && mention.name === 'regularPrice',
  );
  return [...(shown ? neighboursOf(shown).filter(isFormer) : []), ...stated].find(
    (other) => Number(other.key) > Number(key),
  );
}

/** The day in the page's words, with the time that any of its mentions adds. */
function dateOf({ allies, text, key }: ItemCandidate, table: DomTable): RecordDate {
  const read = readTyped(
    'date',
    allies.map((ally) => ally.text),
    table,
  ) as (RecordDate | null)[];
  const fullest = best(read, (date) => (date?.iso?.startsWith(key) ? date.iso.length : 0), 0);
  const iso = allies.every(({ isAmbiguous }) => isAmbiguous) ? null : key;
  return { iso, ...fullest, text: shownAmong(allies)?.text ?? text };
}

/**
 * Shops leave notices such as `Sold out` in every page for a script to show, so structured data comes first, and a
 * notice counts only where no button to buy comes before or with it.
 */
function availabilityOf(item: ItemPage, isPriced: boolean): Availability | null {
  const { keywords, parts } = item.outline;
  const written = item.thing?.data.availability ?? (item.meta('product:availability') || item.meta('og:availability'));
  const stated = availabilityStated(written);
  if (stated || !isPriced) return stated;
  const isSeen = ({ from }: Span): boolean =>
    item.distanceOf(from) > 0 &&
    item.distanceOf(from) < REACH &&
    !(keywords[from] & (Keyword.hidden | Keyword.undisplayed | Keyword.popup | Keyword.extra | Keyword.filter)) &&
    !(parts[from] & (Part.offscreen | Part.further));
  const notices = item.shown
    .filter((one) => one.text.length <= LONGEST_NOTICE && isSeen(one))
    .flatMap(({ text }) => availabilityIn(text) ?? []);
  const canBuy = item.buyButtons.some(
    (button) =>
      isSeen(button) &&
      [button.from, item.outline.page.parent[button.from]].every(
        (at) => attribute(item.outline.page, at, 'disabled') === undefined,
      ),
  );
  return notices.find((notice) => !canBuy || notice !== 'out-of-stock') ?? 'in-stock';
}

/** The first large picture near the heading. */
function pictureOf(item: ItemPage): string | undefined {
  const { page, keywords } = item.outline;
  for (let node = ROOT; node < page.size; node++) {
    if (page.name[node] !== 'img' || Math.abs(item.distanceOf(node)) > REACH) continue;
    if (keywords[node] & (Keyword.menu | Keyword.nav | Keyword.head | Keyword.author | Keyword.popup | Keyword.extra))
      continue;
    const address = pictureAddress(page, node);
    const isSmall = Number(attribute(page, node, 'width') || SMALLEST_PICTURE) < SMALLEST_PICTURE;
    if (address && !isSmall && !/logo|icon|sprite|\.svg/i.test(address + item.outline.namesOf(node))) return address;
  }
  return undefined;
}

interface ItemBody {
  readonly text: string;
  readonly confidence: number;
  readonly blocks: readonly Span[];
}

function itemBody(item: ItemPage, { bodies }: ItemClassifiers, isPriced: boolean): ItemBody {
  const isDescribed = isPriced || (DESCRIBED.test(item.thing?.type ?? '') && !isArticle(item));
  const stated = plainText([item.thing?.thing.description].flat()[0]);
  if (isDescribed && stated.length >= SHORTEST_DESCRIPTION) return { text: stated, confidence: STATED, blocks: [] };
  let found = bodyOf(item, isDescribed ? bodies.description : bodies.article);
  if (isDescribed && found.blocks.length === 0) found = bodyOf(item, bodies.article);
  // The heading `Description` is no part of it.
  if (isDescribed && found.blocks.length > 1 && item.outline.parts[found.blocks[0].parent] & Part.heading)
    found.blocks.shift();
  const text = found.blocks.map((block) => block.text).join('\n');
  return text ? { text, ...found } : { text: stated || item.meta('description'), confidence: STATED, blocks: [] };
}

/** What was found on the page, before it is laid out as a table. */
interface Findings {
  readonly item: ItemPage;
  readonly chosen: Partial<Record<ItemField, Pooled<ItemCandidate>>>;
  readonly body: ItemBody;
  readonly values: ReadonlyMap<string, LabelledValue>;
}

function findingsOf({ analysis, metadata }: SegmentedPage, classifiers: ItemClassifiers): Findings {
  const item = new ItemPage(new Outline(analysis, metadata));
  const chosen: Findings['chosen'] = {};
  for (const field of ITEM_FIELDS) {
    const rivals = ranked(itemCandidates(item, field), (one) => classifiers.fields[field].scoreOf(one, HOPELESS));
    const [first] = pooled(field === 'price' ? withStatedPrice(rivals, item) : rivals, (a, b) => a.key === b.key);
    if (first?.odds > LEAST_ODDS[field]) chosen[field] = first;
    if (field === 'title') item.entitle(chosen.title?.rival.text ?? '');
  }
  return {
    item,
    chosen,
    body: itemBody(item, classifiers, chosen.price !== undefined),
    values: labelledValuesOf(item),
  };
}

/** The smallest element that holds the heading, the body, the price and the labelled values. */
function holderOf({ item, chosen, body, values }: Findings): number {
  const { page } = item.outline;
  const shown = Object.values(chosen).flatMap((one) =>
    one && one !== chosen.title ? (shownAmong(one.rival.allies)?.mention ?? []) : [],
  );
  const nodes = [item.heading, ...[...shown, ...body.blocks, ...values.values()].map(({ from }) => from)].filter(
    (node) => node !== ROOT,
  );
  const holder = nodes.reduce((top, node) => commonAncestor(page, top, node), page.parent[nodes[0]] ?? ROOT);
  return holder > ROOT ? holder : Math.max(ROOT, page.name.indexOf('body'));
}

/** One record has nothing to be aligned with, so each labelled value is a column. */
const labelledColumns =
  (values: Findings['values']): typeof alignRegion =>
  (reader, { records: [{ nodes }] }) => {
    reader.read([]);
    const columns = [...values.values()].map(({ label, text, from, to }): DomColumn => {
      const [holder] = nodes;
      const cell: DomCell = {
        ...{
          record: 0,
          from: from || holder,
          to: to || holder,
          text,
          shape: shapeOf(text),
          label: label.toLowerCase(),
        },
        ...{ before: '', after: '', isList: text.includes('\n'), link: undefined, keywords: 0, nearKeywords: 0 },
        ...{ templateNode: reader.root, gridColumn: 0, holder, place: 0 },
      };
      return columnOf({ typical: cell, cells: [cell], byRecord: [cell], shape: cell.shape }, cell.label);
    });
    const cells = columns.map(({ typical }) => typical).sort((a, b) => a.from - b.from);
    return { rows: [cells], columns, boilerplate: [], unaligned: [], mostColumns: columns.length, grid: undefined };
  };

export class ItemTable extends DomTable {
  /** Its typed fields were chosen with the whole page in view, so the roles are not asked. */
  readonly rows: RegionRows;

  constructor(region: Region, findings: Findings) {
    const { analysis, metadata, page } = findings.item.outline;
    const linkedData = new LinkedData(page, { ...metadata, scripts: [] });
    super(new RecordReader(analysis), region, metadata, linkedData, labelledColumns(findings.values));
    this.rows = itemRows(findings, this);
  }

  override phrases(): DomColumn[][] {
    return [];
  }
}

function spanOf(kept: readonly Span[], { page, blocks }: Outline): BodySpan | undefined {
  if (kept.length === 0) return undefined;
  const omitted = new Set<number>();
  const own = new Set(kept);
  for (const block of blocks)
    for (let node = block.from; node < block.to && !own.has(block); node = page.end[node]) omitted.add(node);
  return { from: kept[0].from, to: kept[kept.length - 1].to, omitted };
}

function itemRows({ item, chosen, body, values }: Findings, table: DomTable): RegionRows {
  const { address, base, options } = table.metadata;
  const stated = item.thing?.data ?? {};
  const [price, date] = [chosen.price?.rival, chosen.date?.rival];
  const regular = price && regularPriceOf(price);
  const picture = stated.image ?? (item.meta('og:image') || pictureOf(item));
  const isEvent = stated.date !== undefined && /Event|Festival/.test(item.thing?.type ?? '');
  /** The short value whose label says this and no more. */
  const under = (bit: number): string | null =>
    [...values.values()].find(
      ({ label, text }) =>
        text.length <= LONGEST_NAME && calledBy(label, item.lexicon).last & bit && !label.includes(' '),
    )?.text ?? null;
  const typed: TypedFields = {
    ...NO_TYPED_FIELDS,
    url: address ?? absolute(stated.url, base),
    image: absolute(picture, base),
    price: price ? priceOf(price, table) : null,
    regularPrice: regular ? priceOf(regular, table) : null,
    availability: availabilityOf(item, price !== undefined),
    // The forests know when a page was published, which is not when its event takes place.
    date: isEvent ? datesOf(table, [undefined], [stated], false)[0] : date ? dateOf(date, table) : null,
    body: body.text || null,
    rating:
      ratingOf(undefined, undefined, stated) ?? (readTyped('rating', [under(Label.rating)], table)[0] as Rating | null),
    organization: stated.organization ?? under(Label.organization),
    location: stated.location ?? under(Label.place),
  };
  for (const field of ['title', 'author', 'id', 'brand'] as const) typed[field] = chosen[field]?.rival.text ?? null;
  const sources: RegionRows['sources'] = {};
  for (const field of Object.keys(typed) as (keyof TypedFields)[]) {
    if (typed[field] === null) continue;
    const confidence = field === 'body' ? body.confidence : (chosen[field as ItemField]?.chance ?? STATED);
    const column = [...values].find(([, { text }]) => text === typed[field])?.[0] ?? null;
    sources[field] = { column, confidence: Math.round(confidence * 1000) / 1000 };
  }
  return {
    columns: [...values.keys()],
    parts: table.columns.map((column) => [column]),
    sources,
    typed: [typed],
    fields: [Object.fromEntries([...values].map(([key, { text }]) => [key, text]))],
    bodies: options.include?.includes('markdown') ? [spanOf(body.blocks, item.outline)] : undefined,
    lacksBase: address === undefined && picture !== undefined && typed.image === null,
  };
}

/** The thing that a page is about. A bot wall has none, and neither has a page without a title or a text. */
export function itemSource(page: SegmentedPage, classifiers: ItemClassifiers): RecordSource {
  const findings = findingsOf(page, classifiers);
  const { chosen, body, item } = findings;
  // A page that scripts fill may still state all about its thing.
  const obstacle = chosen.price || item.thing || body.text.length > LONG_BODY ? undefined : obstacleOf(page);
  if (obstacle?.code === 'blocked' || (!chosen.title && !body.text)) return { page, regions: [], obstacle };
  const root = holderOf(findings);
  const confidence = chosen.title?.chance ?? body.confidence;
  const region: Region = { root, role: 'main', layout: 'item', confidence, records: [{ nodes: [root] }], notes: [] };
  const [source] = domRegions({ ...page, regions: [region] });
  return { page, obstacle, regions: [{ ...source, readTable: () => new ItemTable(region, findings) }] };
}
