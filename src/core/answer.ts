// The answer to an extraction, as the API gives it.

import { pageNodes } from './analysis/content-tree.ts';
import type { Survey } from './analysis/page-analysis.ts';
import { markup } from './dom/markup.ts';
import { Paths } from './dom/paths.ts';
import { visibleText } from './dom/text.ts';
import type { Facts } from './fields/page/facts.ts';
import { warningsOf } from './fields/page/warnings.ts';
import { RowReader } from './fields/rows.ts';
import { selectorOf } from './fields/selector/selector.ts';
import type { TypedFields } from './fields/typed/typed.ts';
import { nextPageOf } from './pagination/next-page.ts';
import type { Layout, Region } from './segment/region.ts';
import { LABEL_NAMES, type Labelling, type LabelName } from './segment/skoga/labels.ts';

export const AVAILABILITIES = ['in-stock', 'out-of-stock'] as const;
export type Availability = (typeof AVAILABILITIES)[number];

export interface Price {
  amount: number;
  /** The high end of a range. */
  max?: number;
  /** An ISO 4217 code. */
  currency: string | null;
  text: string;
}

export interface RecordDate {
  /** As precise as the page is. Null where the text is ambiguous, or relative to an unknown time. */
  iso: string | null;
  text: string;
}

export interface AnswerRecord {
  xpaths: string[];
  text: string;
  id: string | null;
  title: string | null;
  url: string | null;
  image: string | null;
  price: Price | null;
  regularPrice: Price | null;
  availability: Availability | null;
  date: RecordDate | null;
  author: string | null;
  body: string | null;
  group: string | null;
  replyTo: number | null;
  /** Has every key of the region's `columns`. */
  fields: Record<string, string | null>;
  html?: string;
}

export interface AnswerRegion {
  xpath: string;
  role: Region['role'];
  layout: Layout;
  confidence: number;
  selector: string | null;
  notes: { xpath: string; text: string }[];
  columns: string[];
  records: AnswerRecord[];
  labels?: { xpath: string; label: LabelName }[];
}

export interface Warning {
  code: string;
  message: string;
}

export interface Answer {
  nextPage: string | null;
  warnings: Warning[];
  regions: AnswerRegion[];
}

function labelsIn(
  { outline, owner }: Survey,
  pathOf: (node: number) => string,
  region: Region,
  labels: Labelling,
): AnswerRegion['labels'] {
  const root = owner[region.root];
  const found = [{ xpath: pathOf(region.root), label: LABEL_NAMES[labels[root]] }];
  for (let node = root + 1; node < outline.end[root]; node++) {
    for (const at of pageNodes(outline, node)) found.push({ xpath: pathOf(at), label: LABEL_NAMES[labels[node]] });
  }
  return found;
}

/** A page, and what either method found in it. */
export interface Findings {
  readonly survey: Survey;
  readonly facts: Facts;
  readonly regions: readonly Region[];
  /** The clue method has none. */
  readonly labels?: Labelling;
  readonly warnings?: readonly Warning[];
}

/** Spelt out, since a spread in the middle of a literal is several times slower. */
function recordOf(xpaths: string[], text: string, typed: TypedFields, fields: AnswerRecord['fields']): AnswerRecord {
  const { id, title, url, image, price, regularPrice, availability, date, author, body, group, replyTo } = typed;
  return {
    xpaths,
    text,
    id,
    title,
    url,
    image,
    price,
    regularPrice,
    availability,
    date,
    author,
    body,
    group,
    replyTo,
    fields,
  };
}

function regionsOf(
  { survey, facts, regions, labels }: Findings,
  pathOf: (node: number) => string,
  onRead?: () => void,
): AnswerRegion[] {
  if (regions.length === 0) return [];
  const { page } = survey.outline;
  const { include = [] } = facts.options;
  const reader = new RowReader(survey, facts);
  const rows = regions.map((region) => reader.read(region));
  onRead?.();
  return regions.map((region, index) => {
    const { columns, typed, fields } = rows[index];
    return {
      xpath: pathOf(region.root),
      role: region.role,
      layout: region.layout,
      confidence: Math.round(region.confidence * 1000) / 1000,
      selector: selectorOf(page, region),
      notes: region.notes.map((note) => ({ xpath: pathOf(note), text: visibleText(page, [note]) })),
      columns,
      records: region.records.map(({ nodes }, i) => {
        const record = recordOf(nodes.map(pathOf), visibleText(page, nodes), typed[i], fields[i]);
        if (include.includes('html')) record.html = markup(page, nodes);
        return record;
      }),
      ...(labels && include.includes('labels') && { labels: labelsIn(survey, pathOf, region, labels) }),
    };
  });
}

/** A decoder leaves U+FFFD for each byte that its charset does not have. */
function undecodableIn(regions: readonly AnswerRegion[]): Warning[] {
  if (!regions.some(({ records }) => records.some(({ text }) => text.includes('\uFFFD')))) return [];
  const message = "Some bytes of the records are not in the page's charset. Declare the one that they are in.";
  return [{ code: 'undecodable-bytes', message }];
}

/** `onRead` is called once the rows are read, and all that aligning them took is garbage. */
export function answerOf(findings: Findings, onRead?: () => void): Answer {
  const { survey, facts, regions, warnings = [] } = findings;
  const paths = new Paths(survey.outline.page);
  const nextPage = nextPageOf(survey.outline.page, facts, regions);
  const answered = regionsOf(findings, (node) => paths.of(node), onRead);
  return {
    nextPage,
    warnings: [...warningsOf(survey, facts, regions, nextPage), ...undecodableIn(answered), ...warnings],
    regions: answered,
  };
}

/** For records found in the text of a `noscript`. A browser has no nodes for them, so every path names that element. */
export function noscriptAnswerOf({ survey, facts }: Findings, noscript: number, inner: Findings): Answer {
  const { page } = survey.outline;
  const xpath = new Paths(page).of(noscript);
  const answered = regionsOf({ ...inner, labels: undefined }, () => xpath);
  return {
    nextPage: nextPageOf(inner.survey.outline.page, inner.facts, inner.regions) ?? nextPageOf(page, facts, []),
    warnings: [...undecodableIn(answered), ...(inner.warnings ?? [])],
    regions: answered.map((region) => ({
      ...region,
      selector: null,
      records: region.records.map((record) => ({ ...record, xpaths: [xpath] })),
    })),
  };
}
