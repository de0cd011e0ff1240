// A corpus's pages as examples of lists in JSON: a list that holds a page's labelled titles is its main one.
import { analyse } from '../../analysis/page-analysis.ts';
import { COMMENT, type Page } from '../../dom/page.ts';
import type { Lexicon } from '../../lexicon/lexicon.ts';
import { metadataOf } from '../../sources/dom/metadata.ts';
import { columnsOf, isWords, type JsonColumn } from '../../sources/json/columns.ts';
import { ListProfile } from '../../sources/json/lists/features.ts';
import { listsIn } from '../../sources/json/lists/find.ts';
import { type PageView, viewOf } from '../../sources/json/lists/view.ts';
import { scriptData } from '../../sources/json/reading/scripts.ts';
import { squashed } from '../../text/words.ts';
import type { FieldExample, RecordLabels } from '../fields/labels.ts';

/** A list that holds some of the labelled records. */
export interface MatchedList {
  readonly profile: ListProfile;
  readonly columns: readonly JsonColumn[];
  /** By the index of its record. */
  readonly labels: ReadonlyMap<number, RecordLabels>;
  /** The shares of the labelled records that it holds, and of its own that are labelled. */
  readonly recall: number;
  readonly precision: number;
}

export interface JsonExample {
  readonly site: string;
  readonly profiles: readonly ListProfile[];
  readonly hasRecords: boolean;
  /** The copies of the main list. */
  readonly right: readonly MatchedList[];
  /** Those that hold some of it, and count neither way. */
  readonly partial: readonly ListProfile[];
  view(): PageView;
  /** As a page that leaves its list to scripts would be. */
  emptiedView(): PageView;
}

const PROBE = 40;
const LEAST_RECALL = 0.4;
/** A copy that holds this much of what the best holds is as good. */
const NEARLY = 0.9;

/** The page with comments in place of these nodes. */
export function withoutNodes(page: Page, nodes: readonly number[]): Page {
  const [name, data] = [[...page.name], [...page.data]];
  for (const node of nodes) {
    name.fill(COMMENT, node, page.end[node]);
    data.fill('', node, page.end[node]);
  }
  return { ...page, name, data };
}

/** The start of a record's title, or else of its message. */
const probeOf = (text: unknown): string =>
  typeof text === 'string' ? squashed(text.slice(0, 20 * PROBE).replace(/<[^<>]*>|&#?\w+;/g, '')).slice(0, PROBE) : '';

function matched(profile: ListProfile, labelled: readonly RecordLabels[], lexicon: Lexicon): MatchedList {
  const columns = columnsOf(profile.list.records, lexicon) ?? [];
  const probes = labelled.map(({ title, body }) => probeOf(title ?? body));
  let best = { labels: new Map<number, RecordLabels>(), found: 0 };
  for (const column of columns.filter(({ sample, count }) => count * 2 > profile.count && sample.some(isWords))) {
    const texts = Array.from(column.cells, probeOf);
    const labels = new Map<number, RecordLabels>();
    let found = 0;
    for (const [i, probe] of probes.entries()) {
      const same = texts.indexOf(probe);
      const record = same >= 0 ? same : texts.findIndex((text) => text.startsWith(probe));
      if (record < 0) continue;
      found++;
      // Of records with one title, it is not known which is which.
      if (probes.indexOf(probe) === i && probes.lastIndexOf(probe) === i && texts.lastIndexOf(probe) <= record)
        labels.set(record, labelled[i]);
    }
    if (found > best.found) best = { labels, found };
  }
  const recall = best.found / labelled.length;
  return { profile, columns, labels: best.labels, recall, precision: Math.min(1, best.found / profile.count) };
}

/** Undefined for a page whose records have no text to know them by. */
export function jsonExampleOf({ analysis, marking, fields = [], site, url }: FieldExample): JsonExample | undefined {
  const { page } = analysis.tree;
  const metadata = metadataOf(page, { url });
  const nodes = marking.regions.flat(2);
  const labelled = fields.flat().filter(({ title, body }) => probeOf(title ?? body) !== '');
  if (nodes.length > 0 && labelled.length === 0) return undefined;
  const { payloads } = scriptData(page, metadata.scripts);
  const profiles = listsIn(payloads, 2)
    .lists.map((list) => new ListProfile(list, analysis.lexicon))
    .filter(({ heading }) => heading);

  const matches = labelled.length > 0 ? profiles.map((profile) => matched(profile, labelled, analysis.lexicon)) : [];
  const holding = matches.filter(
    ({ recall, precision }) => recall >= LEAST_RECALL && precision >= 0.1 && recall * labelled.length > 1,
  );
  const fullest = holding.filter(({ recall }) => holding.every((other) => recall >= NEARLY * other.recall));
  const right = fullest.filter(({ precision }) => fullest.every((other) => precision >= other.precision / 2));
  let emptied: PageView | undefined;
  return {
    site,
    profiles,
    hasRecords: nodes.length > 0,
    right,
    partial: matches
      .filter((match) => !right.includes(match) && right.length === 0 && match.recall > 0.15)
      .map(({ profile }) => profile),
    view: () => viewOf(analysis, metadata, nodes, payloads),
    emptiedView: () =>
      (emptied ??= viewOf(nodes.length > 0 ? analyse(withoutNodes(page, nodes)) : analysis, metadata, [], payloads)),
  };
}
