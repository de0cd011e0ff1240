// The answer to an extraction, as the API gives it.

import { pageNodes } from './analysis/content-tree.ts';
import type { PageAnalysis } from './analysis/page-analysis.ts';
import { markup } from './dom/markup.ts';
import { Paths } from './dom/paths.ts';
import { visibleText } from './dom/text.ts';
import type { Facts } from './fields/page/facts.ts';
import { warningsOf } from './fields/page/warnings.ts';
import { RowReader } from './fields/rows.ts';
import { selectorOf } from './fields/selector/selector.ts';
import type { TypedFields } from './fields/typed/typed.ts';
import { nextPageOf } from './pagination/next-page.ts';
import type { Region } from './segment/region.ts';
import type { Labelling } from './segment/skoga/labels.ts';
import { type Answer, type AnswerRecord, type AnswerRegion, LABEL_NAMES, type Warning } from './types.ts';

function labelsIn(
  { tree, owner }: PageAnalysis,
  pathOf: (node: number) => string,
  region: Region,
  labels: Labelling,
): AnswerRegion['labels'] {
  const root = owner[region.root];
  const found = [{ xpath: pathOf(region.root), label: LABEL_NAMES[labels[root]] }];
  for (let node = root + 1; node < tree.end[root]; node++) {
    for (const at of pageNodes(tree, node)) found.push({ xpath: pathOf(at), label: LABEL_NAMES[labels[node]] });
  }
  return found;
}

/** A page, and what either method found in it. */
export interface Findings {
  readonly analysis: PageAnalysis;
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
  { analysis, facts, regions, labels }: Findings,
  pathOf: (node: number) => string,
  onRead?: () => void,
): AnswerRegion[] {
  if (regions.length === 0) return [];
  const { page } = analysis.tree;
  const { include = [] } = facts.options;
  const reader = new RowReader(analysis, facts);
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
      ...(labels && include.includes('labels') && { labels: labelsIn(analysis, pathOf, region, labels) }),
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
  const { analysis, facts, regions, warnings = [] } = findings;
  const paths = new Paths(analysis.tree.page);
  const nextPage = nextPageOf(analysis.tree.page, facts, regions);
  const answered = regionsOf(findings, (node) => paths.of(node), onRead);
  return {
    nextPage,
    warnings: [...warningsOf(analysis, facts, regions, nextPage), ...undecodableIn(answered), ...warnings],
    regions: answered,
  };
}

/** For records found in the text of a `noscript`. A browser has no nodes for them, so every path names that element. */
export function noscriptAnswerOf({ analysis, facts }: Findings, noscript: number, inner: Findings): Answer {
  const { page } = analysis.tree;
  const xpath = new Paths(page).of(noscript);
  const answered = regionsOf({ ...inner, labels: undefined }, () => xpath);
  return {
    nextPage: nextPageOf(inner.analysis.tree.page, inner.facts, inner.regions) ?? nextPageOf(page, facts, []),
    warnings: [...undecodableIn(answered), ...(inner.warnings ?? [])],
    regions: answered.map((region) => ({
      ...region,
      selector: null,
      records: region.records.map((record) => ({ ...record, xpaths: [xpath] })),
    })),
  };
}
