// The answer to an extraction, as the API gives it.
import type { Include } from './options.ts';
import { pageNodes } from './outline/outline.ts';
import type { Survey } from './outline/survey.ts';
import { markup } from './page/markup.ts';
import { Paths } from './page/paths.ts';
import { visibleText } from './page/text.ts';
import type { Layout, Region } from './region.ts';
import { LABEL_NAMES, type Labelling, type LabelName } from './skoga/labels.ts';

export interface AnswerRecord {
  xpaths: string[];
  text: string;
  html?: string;
}

export interface AnswerRegion {
  xpath: string;
  role: Region['role'];
  layout: Layout;
  confidence: number;
  notes: { xpath: string; text: string }[];
  records: AnswerRecord[];
  labels?: { xpath: string; label: LabelName }[];
}

export interface Answer {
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
    regions: regions.map((region) => ({
      xpath: paths.of(region.root),
      role: region.role,
      layout: region.layout,
      confidence: Math.round(region.confidence * 1000) / 1000,
      notes: region.notes.map((note) => ({ xpath: paths.of(note), text: visibleText(page, [note]) })),
      records: region.records.map(({ nodes }) => ({
        xpaths: nodes.map((node) => paths.of(node)),
        text: visibleText(page, nodes),
        ...(include.includes('html') && { html: markup(page, nodes) }),
      })),
      ...(include.includes('labels') && { labels: labelsIn(survey, paths, region, labels) }),
    })),
  };
}
