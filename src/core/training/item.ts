// Trains the part `item` from pages about one thing.
//
// Each page is also learnt from with its structured data hidden, so that the forests do not lean on that alone.

import { analyse } from '../analysis/page-analysis.ts';
import { BoostedTrees } from '../classifier/boosted-trees.ts';
import { type Features, share } from '../classifier/feature.ts';
import { attribute, type Page } from '../dom/page.ts';
import { parsePage } from '../dom/parse.ts';
import { BLOCK_FEATURES, blockCandidates } from '../fields/item/body.ts';
import {
  ITEM_FIELDS,
  type ItemCandidate,
  type ItemField,
  ItemPage,
  itemCandidates,
  likeness,
} from '../fields/item/candidates.ts';
import { ITEM_FEATURES } from '../fields/item/features.ts';
import { BODY_KINDS, type ItemClassifiers } from '../fields/item/item.ts';
import { plainText } from '../fields/item/labelled.ts';
import { Outline } from '../fields/item/outline.ts';
import { metadataOf } from '../sources/dom/metadata.ts';
import { isLinkedData } from '../sources/dom/structured-data.ts';
import { squashed } from '../text/words.ts';
import { withScrambledNames } from './augmentation/contents.ts';
import type { BoostingOptions } from './boosting.ts';
import {
  type Contest,
  type FeatureRow,
  fitClassifier,
  fitRanking,
  inRows,
  type LabelledRow,
  rowOf,
} from './forests.ts';

/** What a page says of its thing. A list has every value that would do, and an empty one means none. */
export interface ItemLabels {
  readonly title?: string;
  readonly author?: string;
  /** ISO 8601. */
  readonly date?: string;
  readonly body?: string;
  readonly brand?: string;
  readonly price?: readonly number[];
  readonly sku?: readonly string[];
  readonly availability?: readonly string[];
}

export interface LabelledItem {
  readonly html: string;
  readonly labels: ItemLabels;
}

type BodyKind = (typeof BODY_KINDS)[number];

/** All that is kept of a page. */
interface ItemLessons {
  readonly contests: { field: ItemField; contest: Contest<FeatureRow> }[];
  readonly blocks: (LabelledRow & { kind: BodyKind })[];
}

/** The fields of what is for sale. */
const SHOP_FIELDS: readonly ItemField[] = ['price', 'id', 'brand'];
const FIELD_OPTIONS: BoostingOptions = { trees: 150, leaves: 8, rate: 0.1, rows: 5000, columnShare: 0.3, ridge: 3 };
/** Products are few, and smaller trees learn more from them. */
const SHOP_OPTIONS: BoostingOptions = { trees: 200, leaves: 3, rate: 0.1, rows: 2500, columnShare: 0.08, ridge: 8 };
const BODY_OPTIONS: BoostingOptions = { trees: 150, leaves: 16, rate: 0.12, rows: 15_000, columnShare: 0.3, ridge: 10 };
/** Of a page whose labels only suggest that it has no such value. */
const ASSUMED = 0.2;
const RUN = 4;
/** In characters. Structured data often states only a teaser as the article's text. */
const SHORTEST_ARTICLE = 800;

/** The page without JSON-LD, microdata and `meta` elements. With `scripts`, without any script's data too. */
function withMarkupHidden(page: Page, scripts = false): Page {
  const isHidden = (node: number): boolean => page.name[node] === 'script' && (scripts || isLinkedData(page, node));
  return {
    ...page,
    data: page.data.map((data, node) => (isHidden(page.parent[node]) ? '' : data)),
    attributes: page.attributes.map((own, node) =>
      page.name[node] === 'meta' && !attribute(page, node, 'http-equiv')
        ? []
        : own.filter(({ name }) => !/^(?:item|content$|property$)/.test(name)),
    ),
  };
}

export const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];
export const runsIn = (words: readonly string[]): string[] =>
  Array.from({ length: words.length && Math.max(1, words.length - RUN + 1) }, (_, i) =>
    words.slice(i, i + RUN).join(' '),
  );

export function namesAgree(one: string, other: string): boolean {
  const [a, b] = [one, other].map((text) =>
    wordsIn(text.toLowerCase()).filter((word) => !/^(?:..?|and|und|von)$/.test(word)),
  );
  return (
    squashed(one) === squashed(other) ||
    a.filter((word) => b.includes(word)).length >= 0.6 * Math.max(1, a.length, b.length)
  );
}

/** The values that would do, as candidates' keys. Undefined where the labels do not say. */
function wantedOf(labels: ItemLabels, field: ItemField): string[] | undefined {
  if (field === 'price') return labels.price?.map(String);
  if (field === 'id') return labels.sku?.map(squashed);
  const label = labels[field];
  return label === undefined ? undefined : [field === 'date' ? label.slice(0, 10) : squashed(label)];
}

function rightAmong(candidates: readonly ItemCandidate[], labels: ItemLabels, field: ItemField): ItemCandidate[] {
  const wanted = wantedOf(labels, field) ?? [];
  const exact = candidates.filter(({ key }) => wanted.includes(key));
  if (exact.length > 0 || wanted.length === 0) return exact;
  if (field === 'author') return candidates.filter(({ text }) => namesAgree(text, labels.author ?? ''));
  return field === 'title' || field === 'brand' ? candidates.filter(({ key }) => likeness(key, wanted[0]) >= 0.8) : [];
}

/** Half the size of plain numbers, for the many that are kept. */
const packed = <Subject>(subject: Subject, features: Features<Subject>): FeatureRow =>
  Float32Array.from(rowOf(features, subject));

/** A block belongs to the body as far as its words stand in runs that the body has. */
function blockLessons(item: ItemPage, body: string, kind: BodyKind): ItemLessons['blocks'] {
  const wanted = new Set(runsIn(wordsIn(body)));
  const lines = new Set(body.split('\n').map(squashed));
  const blocks = blockCandidates(item);
  const words = blocks.map(({ text }) => wordsIn(text));
  const all = words.flat();
  const isKept = new Uint8Array(all.length);
  for (const [i, run] of runsIn(all).entries()) if (wanted.has(run)) isKept.fill(1, i, i + RUN);
  const found = isKept.reduce((sum, one) => sum + one, 0);
  if (found < wanted.size / 2 || found < 4 * RUN) return [];
  let at = 0;
  return blocks.map((block, i) => {
    const { length } = words[i];
    const kept = isKept.subarray(at, at + length).reduce((sum, one) => sum + one, 0);
    const isLine = length >= RUN && lines.has(squashed(block.text));
    at += length;
    // Each page counts alike, and each block by its words.
    const weight = Math.min(20, (100 * (length + 2)) / Math.max(found, 100));
    return { kind, values: packed(block, BLOCK_FEATURES), target: isLine ? 1 : share(kept, length), weight };
  });
}

function itemLessonsOf({ html, labels: given }: LabelledItem, url?: string): ItemLessons {
  const page = parsePage(html);
  const isProduct = [given.price, given.sku, given.brand].some((label) => label !== undefined);
  const isArticle = given.date !== undefined || given.body !== undefined;
  const lessons: ItemLessons = { contests: [], blocks: [] };
  let labels = given;
  let description = '';
  const bare = withMarkupHidden(page);
  const views = [
    page,
    bare,
    ...(isProduct ? [withMarkupHidden(page, true), ...[page, bare].map(withScrambledNames)] : []),
  ];
  for (const view of views) {
    const item = new ItemPage(new Outline(analyse(view), metadataOf(view, { url })));
    for (const field of ITEM_FIELDS) {
      const isOfShop = SHOP_FIELDS.includes(field);
      const isKnown = wantedOf(labels, field) !== undefined;
      // An article has no price, and a product no author. One that names no author may well have none.
      const isAbsent = field !== 'title' && (isOfShop ? !isProduct : isProduct || isArticle);
      const candidates = isKnown || isAbsent ? itemCandidates(item, field) : [];
      const right = rightAmong(candidates, labels, field);
      const rowsOf = (some: readonly ItemCandidate[]): FeatureRow[] =>
        some.map((one) => packed(one, ITEM_FEATURES[field]));
      const isMissed = right.length === 0 && (wantedOf(labels, field)?.length ?? 0) > 0;
      const weight = ((isKnown || isProduct || isOfShop) && !isMissed ? 1 : ASSUMED) * (view === page ? 1 : 0.5);
      if (candidates.length > 0 && !(isMissed && field === 'title')) {
        const wrong = candidates.filter((one) => !right.includes(one));
        lessons.contests.push({ field, contest: { right: rowsOf(right), wrong: rowsOf(wrong), weight } });
      }
      if (field === 'title') item.entitle(labels.title ?? item.outline.metadata.title);
    }
    if (view === page) {
      const body = labels.body ?? (isArticle ? plainText(item.thing?.thing.articleBody) : '');
      if (body.length > SHORTEST_ARTICLE) lessons.blocks.push(...blockLessons(item, body, 'article'));
      // What structured data states teaches the page without it.
      const { author, date } = item.thing?.data ?? {};
      if (!isProduct && !isArticle) labels = { author, date, ...given };
      if (isProduct) description = plainText([item.thing?.thing.description].flat()[0]);
    } else if (view === bare && description) lessons.blocks.push(...blockLessons(item, description, 'description'));
  }
  return lessons;
}

function fitField(
  lessons: readonly ItemLessons[],
  field: ItemField,
  options = SHOP_FIELDS.includes(field) ? SHOP_OPTIONS : FIELD_OPTIONS,
): BoostedTrees<ItemCandidate> {
  const known = ITEM_FEATURES[field];
  const contests = lessons.flatMap((page) => page.contests.flatMap((one) => (one.field === field ? one.contest : [])));
  return new BoostedTrees(contests.length > 0 ? fitRanking(contests, inRows(known), options) : [], known);
}

function fitBody(
  lessons: readonly ItemLessons[],
  kind: BodyKind,
  options = BODY_OPTIONS,
): ItemClassifiers['bodies'][BodyKind] {
  const blocks = lessons.flatMap((page) => page.blocks.filter((block) => block.kind === kind));
  return new BoostedTrees(
    blocks.length > 0 ? fitClassifier(blocks, BLOCK_FEATURES.keys(), options) : [],
    BLOCK_FEATURES,
  );
}

export function trainItem(
  examples: readonly { readonly labelledItem?: LabelledItem; readonly url?: string }[],
): ItemClassifiers | undefined {
  const lessons = examples.flatMap(({ labelledItem, url }) => (labelledItem ? itemLessonsOf(labelledItem, url) : []));
  if (lessons.length === 0) return undefined;
  return {
    fields: Object.fromEntries(ITEM_FIELDS.map((field) => [field, fitField(lessons, field)])),
    bodies: Object.fromEntries(BODY_KINDS.map((kind) => [kind, fitBody(lessons, kind)])),
  } as ItemClassifiers;
}
