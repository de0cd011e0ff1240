// The answer to an extraction, as the API gives it.
import type { Include } from './options.ts';
import { pageNodes } from './outline/outline.ts';
import type { Survey } from './outline/survey.ts';
import { markup } from './page/markup.ts';
import { Paths } from './page/paths.ts';
import { visibleText } from './page/text.ts';
import type { Layout, Region } from './region.ts';
import { LABEL_NAMES, type Labelling, type LabelName } from './skoga/labels.ts';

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

function labelsIn({ outline, owner }: Survey, paths: Paths, region: Region, labels: Labelling): AnswerRegion['labels'] {
  const root = owner[region.root];
  const found = [{ xpath: paths.of(region.root), label: LABEL_NAMES[labels[root]] }];
  for (let node = root + 1; node < outline.end[root]; node++) {
    for (const at of pageNodes(outline, node)) found.push({ xpath: paths.of(at), label: LABEL_NAMES[labels[node]] });
  }
  return found;
}

export function answerOf(
  survey: Survey,
  regions: readonly Region[],
  labels: Labelling,
  include: readonly Include[],
): Answer {
  const { page } = survey.outline;
  const paths = new Paths(page);
  return {
    nextPage: null,
    warnings: [],
    regions: regions.map((region) => ({
      xpath: paths.of(region.root),
      role: region.role,
      layout: region.layout,
      confidence: Math.round(region.confidence * 1000) / 1000,
      selector: null,
      notes: region.notes.map((note) => ({ xpath: paths.of(note), text: visibleText(page, [note]) })),
      columns: [],
      records: region.records.map(({ nodes, replyTo = null }) => ({
        xpaths: nodes.map((node) => paths.of(node)),
        text: visibleText(page, nodes),
        id: null,
        title: null,
        url: null,
        image: null,
        price: null,
        regularPrice: null,
        availability: null,
        date: null,
        author: null,
        body: null,
        group: null,
        replyTo,
        fields: {},
        ...(include.includes('html') && { html: markup(page, nodes) }),
      })),
      ...(include.includes('labels') && { labels: labelsIn(survey, paths, region, labels) }),
    })),
  };
}
