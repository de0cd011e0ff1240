// Section 7.2: records by attributes such as `label="REC-S"`. People label only what they must, and cannot label bare
// text or a `tbody` that the parser inserts, so the rest is inferred. No feature reads these attributes.
import type { PageAnalysis } from '../../analysis/page-analysis.ts';
import { attribute, children, commonAncestor, NONE, type Page, ROOT, TEXT } from '../../dom/page.ts';
import { assembleIntertwined } from '../../segment/records/intertwined.ts';
import {
  BACKGROUND_KNOWLEDGE,
  brokenRule,
  CHILD_LABELS,
  isContainer,
  isRecordPart,
  type Labelling,
  OTHNOD,
  REC_B,
  REC_I,
  REC_S,
  REGION,
  REGNOT,
  SUBREG,
  startsRecord,
} from '../../segment/skoga/labels.ts';
import { LABEL_NAMES } from '../../types.ts';
import type { Marking } from '../gold-labels.ts';
import { badExample, placeOf, quote } from './check.ts';

const UNLABELLED = 255;
/** HTML gives these a `label` attribute of its own. */
const CAPTIONED_TAGS = new Set(['option', 'optgroup', 'track']);
/** A word with a capital is a caption, as in `<sl-select label="Region">`. */
const CAPTION = /^[A-Z][a-z]+$/;
const MISSPELT = /^(?:REC|RECORD|REG|SUB-?REG\w*|REC-?\w{1,3}|REG-NOT|OTH-NOD)$/;

function givenLabel(page: Page, node: number): number {
  const value = attribute(page, node, 'label')?.trim();
  if (value === undefined || CAPTIONED_TAGS.has(page.name[node]) || CAPTION.test(value)) return UNLABELLED;
  const name = value.toUpperCase().replace('_', '-');
  const label = (LABEL_NAMES as readonly string[]).indexOf(name);
  if (label >= 0) return label;
  if (!MISSPELT.test(name)) return UNLABELLED;
  throw badExample(`${placeOf(page, node)} has the label ${quote(value)}. The labels are ${LABEL_NAMES.join(', ')}.`);
}

/** Where no node is labelled REGION, the lowest one above all members is. */
function inferRegion(page: Page, labels: Labelling): void {
  let root = NONE;
  labels.forEach((label, node) => {
    if (node === ROOT || !(label === SUBREG || label === REGNOT || isRecordPart(label))) return;
    root = root === NONE ? page.parent[node] : commonAncestor(page, root, page.parent[node]);
  });
  if (root > ROOT && labels[root] === UNLABELLED) labels[root] = REGION;
}

/** Makes REC-I of what stands unlabelled before a REC-I of the same record, and of bare text at a record's end. */
function joinParts({ tree: { page, content } }: PageAnalysis, labels: Labelling, members: readonly number[]): void {
  let open = NONE;
  let adjoins = false;
  members.forEach((node, i) => {
    const isTrailingText = adjoins && page.name[node] === TEXT && content[node] !== 0;
    if (open !== NONE && (labels[node] === REC_I || isTrailingText)) {
      for (let part = open + 1; part <= i; part++) labels[members[part]] = REC_I;
    }
    if (labels[node] !== UNLABELLED) {
      adjoins = labels[node] === REC_B || labels[node] === REC_I;
      open = adjoins ? i : NONE;
    } else if (content[node] !== 0) adjoins = false;
  });
  members.forEach((node, i) => {
    if (labels[node] === REC_B && labels[members[i + 1]] !== REC_I) labels[node] = REC_S;
  });
}

function inferRest(analysis: PageAnalysis, labels: Labelling): void {
  const { page } = analysis.tree;
  const holdsRecords = new Uint8Array(page.size);
  for (let node = page.size - 1; node > ROOT; node--) {
    if (holdsRecords[node] || isRecordPart(labels[node])) holdsRecords[page.parent[node]] = 1;
  }
  if (labels[ROOT] === UNLABELLED) labels[ROOT] = OTHNOD;
  for (let parent = ROOT; parent < page.size; parent++) {
    const members = children(page, parent);
    if (isContainer(labels[parent])) joinParts(analysis, labels, members);
    for (const node of members) {
      if (labels[node] !== UNLABELLED) continue;
      if (isContainer(labels[parent])) labels[node] = holdsRecords[node] ? SUBREG : REGNOT;
      else labels[node] = labels[parent] === OTHNOD ? OTHNOD : CHILD_LABELS[labels[parent]][0];
    }
  }
}

function checkRules(page: Page, labels: Labelling): void {
  const broken = brokenRule(page, labels);
  if (!broken) return;
  const { node, rule } = broken;
  const subject = `${placeOf(page, node)} is ${LABEL_NAMES[labels[node]]}`;
  const parents = BACKGROUND_KNOWLEDGE.find((known) => known.rule === rule)?.parents;
  if (!parents) throw badExample(`The labels break the rule that ${rule}: ${subject}.`);
  const allowed = parents.map((label) => LABEL_NAMES[label]).join(' or ');
  const found = LABEL_NAMES[labels[page.parent[node]]];
  throw badExample(`The labels break ${rule}: ${subject}, so its parent must be ${allowed}, and it is ${found}.`);
}

function recordsUnder(analysis: PageAnalysis, labels: Labelling, root: number): number[][] {
  const { page, content } = analysis.tree;
  const records: number[][] = [];
  for (let node = root + 1; node < page.end[root]; node = isContainer(labels[node]) ? node + 1 : page.end[node]) {
    if (startsRecord(labels[node])) records.push([]);
    if (isRecordPart(labels[node]) && content[node] !== 0) records[records.length - 1].push(node);
  }
  const seen = records.filter((nodes) => nodes.length > 0);
  if (seen.length === 0) throw badExample(`The records under ${placeOf(page, root)} hold no text or picture.`);
  // The paper labels intertwined records by their rows, and assembles them afterwards.
  const runs = seen.map((nodes) => [...new Set(nodes.map((node) => analysis.owner[node]))]);
  return assembleIntertwined(analysis, runs) ?? seen;
}

export const hasLabels = ({ tree: { page } }: PageAnalysis): boolean =>
  page.name.some((_, node) => givenLabel(page, node) !== UNLABELLED);

export function markingFromLabels(analysis: PageAnalysis): Marking['regions'] {
  const { page } = analysis.tree;
  const labels = Uint8Array.from({ length: page.size }, (_, node) => givenLabel(page, node));
  if (!hasLabels(analysis)) {
    throw badExample(
      'Nothing says where the records are. Give "records", "regions", "samples" or "fields", or put label="REC-S" on each record. For a page without records, give "regions": [].',
    );
  }
  if (!labels.includes(REGION)) inferRegion(page, labels);
  inferRest(analysis, labels);
  checkRules(page, labels);
  const regions: number[][][] = [];
  for (let root = labels.indexOf(REGION); root >= 0; root = labels.indexOf(REGION, page.end[root])) {
    regions.push(recordsUnder(analysis, labels, root));
  }
  return regions;
}
