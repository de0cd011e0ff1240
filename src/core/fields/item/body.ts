// An article's text or a description. A forest judges each block; the body is the element that holds most of the
// likely blocks and least of the others, without those blocks in it that are no part of the text.

import { Keyword } from '../../analysis/keywords.ts';
import { type BoostedTrees, chanceOf } from '../../classifier/boosted-trees.ts';
import { bitMeasures, featuresOf, type Measures, once, share } from '../../classifier/feature.ts';
import { best, countsOf } from '../../collections.ts';
import { commonAncestor, contains, ROOT } from '../../dom/page.ts';
import { saying, type TextTest } from '../../lexicon/lexicon.ts';
import { discusses } from '../../lexicon/phrases.ts';
import { squashed } from '../../text/words.ts';
import { type ItemPage, likeness } from './candidates.ts';
import { type Block, type Outline, Part } from './outline.ts';

export interface BlockCandidate extends Block {
  readonly item: ItemPage;
  readonly outline: Outline;
  readonly index: number;
  readonly memo: unknown[];
}

export const blockCandidates = (item: ItemPage): BlockCandidate[] =>
  item.outline.blocks.map((block, index) => ({ ...block, item, outline: item.outline, index, memo: [] }));

const LONGEST_HEADING = 100;
const FAR = 1e6;
const lengthOf = ({ text }: Outline, { from, to }: Block): number => text[to] - text[from];
const linkShare = (outline: Outline, block: Block): number =>
  share(outline.linked[block.to] - outline.linked[block.from], lengthOf(outline, block));
const allProse = ({ prose, page }: Outline): number => prose[page.size];

/** The element that has most prose right under it, and the smallest round that which has most of the page's. */
const coresOf = once(({ outline }: ItemPage): [number, number] => {
  const { page, prose, blocks } = outline;
  const scores = new Float64Array(page.size);
  for (const { from, to, parent } of blocks)
    for (let at = parent, steps = 0; at >= ROOT && steps < 4; at = page.parent[at], steps++)
      scores[at] += (prose[to] - prose[from]) / Math.max(1, steps);
  const core = best([...scores.keys()], (node) => scores[node], 0) ?? ROOT;
  let wide = core;
  while (outline.sum(prose, wide) < 0.7 * allProse(outline)) wide = page.parent[wide];
  return [core, wide];
});

/** By kind of element, the prose and the blocks of the page's elements of that kind. */
const kindsOf = once(({ outline }: ItemPage) => {
  const kinds = new Map<number, { prose: number; count: number }>();
  for (const { from, to, parent } of outline.blocks) {
    const kind = outline.analysis.naming.kind[parent];
    const { prose = 0, count = 0 } = kinds.get(kind) ?? {};
    kinds.set(kind, { prose: prose + outline.prose[to] - outline.prose[from], count: count + 1 });
  }
  return kinds;
});
const kindOf = ({ item, outline, parent }: BlockCandidate) =>
  kindsOf(item).get(outline.analysis.naming.kind[parent]) as { prose: number; count: number };

const repeatsOf = once(({ outline }: ItemPage) => countsOf(outline.blocks.map(({ text }) => text)));

/** By block: the heading that it is or stands under. */
const headingsOf = once(({ outline }: ItemPage) => {
  let last: Block | undefined;
  return outline.blocks.map((block) => {
    if (outline.parts[block.parent] & Part.heading) last = block;
    return last;
  });
});

/** The elements round a block that each hold more text than the one before. */
const ancestorsOf = once((block: BlockCandidate): number[] => {
  const { outline } = block;
  const found: number[] = [];
  let length = lengthOf(outline, block);
  for (let at = block.parent; at > ROOT && found.length < 3; at = outline.page.parent[at]) {
    if (outline.sum(outline.text, at) === length) continue;
    length = outline.sum(outline.text, at);
    found.push(at);
  }
  return found;
});

/** The highest element round a block that is not also round the bulk of the prose. */
const branchOf = once((block: BlockCandidate): number => {
  const { outline } = block;
  let at = block.from;
  while (at > ROOT && outline.sum(outline.prose, outline.page.parent[at]) < 0.4 * allProse(outline))
    at = outline.page.parent[at];
  return at;
});

/** The `Part`s or `Keyword`s of the elements from a block up to its branch. */
function within(block: BlockCandidate, own: Int32Array): number {
  let bits = own[block.from];
  for (let at = block.from; at > branchOf(block); at = block.outline.page.parent[at])
    bits |= own[block.outline.page.parent[at]];
  return bits;
}

function about(name: string, nodeOf: (block: BlockCandidate) => number): Measures<BlockCandidate> {
  const sum = (block: BlockCandidate, running: 'text' | 'linked' | 'prose'): number =>
    block.outline.sum(block.outline[running], nodeOf(block));
  return {
    [`${name}.length`]: (block) => sum(block, 'text'),
    [`${name}.links`]: (block) => share(sum(block, 'linked'), sum(block, 'text')),
    [`${name}.density`]: (block) => share(sum(block, 'prose'), sum(block, 'text')),
    [`${name}.prose`]: (block) => share(sum(block, 'prose'), allProse(block.outline)),
    [`${name}.markup`]: (block) => share(sum(block, 'text'), block.outline.page.end[nodeOf(block)] - nodeOf(block)),
  };
}

function beside(step: number): Measures<BlockCandidate> {
  const name = step < 0 ? `before${-step}` : `after${step}`;
  const other = ({ outline, index }: BlockCandidate): Block | undefined => outline.blocks[index + step];
  return {
    [`${name}.length`]: (block) => other(block)?.text.length ?? 0,
    [`${name}.links`]: (block) => linkShare(block.outline, other(block) ?? block),
    [`${name}.isSibling`]: (block) =>
      contains(block.outline.page, ancestorsOf(block)[0] ?? ROOT, other(block)?.from ?? ROOT),
  };
}

function says(name: string, test: TextTest): Measures<BlockCandidate> {
  /** By block: how many since the page's heading have been a short line that says so. */
  const passed = once(({ outline, lexicon, heading }: ItemPage) => {
    let count = 0;
    return outline.blocks.map(({ text, parent, from }) => {
      const isLate = outline.prose[from] > allProse(outline) / 3 && from > heading;
      if (isLate && text.length < 40 && outline.parts[parent] & Part.heading && test(text, lexicon)) count++;
      return count;
    });
  });
  return {
    [`says.${name}`]: ({ text, item }) => test(text.slice(0, 2 * LONGEST_HEADING), item.lexicon),
    [`under.${name}`]: ({ item, index }) =>
      test(headingsOf(item)[index]?.text.slice(0, LONGEST_HEADING) ?? '', item.lexicon),
    [`past.${name}`]: ({ item, index }) => passed(item)[index],
  };
}

const summaryOf = once((item: ItemPage) =>
  squashed(item.meta('og:description') || item.meta('description')).slice(0, 60),
);
const tagOf = ({ outline, parent }: BlockCandidate): string => outline.page.name[parent];
const coreDistance = ({ item, outline, from }: BlockCandidate): number => {
  const [core] = coresOf(item);
  const [start, end] = [outline.text[core], outline.text[outline.page.end[core]]];
  return Math.min(0, outline.text[from] - start) + Math.max(0, outline.text[from] - end + 1);
};

export const BLOCK_FEATURES = featuresOf<BlockCandidate>({
  length: ({ text }) => text.length,
  links: (block) => linkShare(block.outline, block),
  endsSentence: ({ text }) => /[.!?。！？]["'”’»)]?$/.test(text.slice(-2)),
  isCutShort: ({ text }) => /(?:…|\.\.\.)\]?$/.test(text.slice(-4)),
  endsInColon: ({ text }) => text.endsWith(':'),
  hasYear: ({ text }) => text.length < LONGEST_HEADING && /\b20\d\d\b/.test(text),
  repeats: ({ text, item }) => repeatsOf(item).get(text) ?? 0,
  isParagraph: (block) => tagOf(block) === 'p',
  isDivision: (block) => tagOf(block) === 'div',
  hasClass: ({ outline, parent }) => outline.analysis.naming.className[parent].stem !== '',
  isTitle: ({ text, item }) => (text.length < 3 * LONGEST_HEADING ? likeness(squashed(text), item.title) : 0),
  isSummary: ({ text, item }) => summaryOf(item) !== '' && squashed(text.slice(0, 300)).includes(summaryOf(item)),
  'kind.prose': (block) => share(kindOf(block).prose, allProse(block.outline)),
  'kind.count': (block) => kindOf(block).count,
  distance: ({ item, from }) => item.distanceOf(from),
  proseBefore: ({ outline, from }) => share(outline.prose[from], allProse(outline)),
  proseAfter: ({ outline, to }) => allProse(outline) - outline.prose[to],
  proseSinceHeading: ({ outline, item, from }) => outline.prose[from] - outline.prose[item.heading],
  'core.distance': coreDistance,
  'core.prose': ({ item, outline }) => share(outline.sum(outline.prose, coresOf(item)[0]), allProse(outline)),
  'core.holds': ({ item, outline, from }) => contains(outline.page, coresOf(item)[0], from),
  'wide.holds': ({ item, outline, from }) => contains(outline.page, coresOf(item)[1], from),
  /** How much else the smallest element that holds the block and the core has. */
  'core.excess': ({ item, outline, from }) => {
    const [core] = coresOf(item);
    return share(outline.sum(outline.text, commonAncestor(outline.page, core, from)), outline.sum(outline.text, core));
  },
  depthInBranch: (block) => {
    let steps = 0;
    for (let at = block.from; at > branchOf(block); at = block.outline.page.parent[at]) steps++;
    return steps;
  },
  'heading.distance': ({ item, outline, index, from }) => {
    const heading = headingsOf(item)[index];
    return heading ? outline.text[from] - outline.text[heading.from] : FAR;
  },
  'heading.links': ({ item, outline, index }) => linkShare(outline, headingsOf(item)[index] ?? outline.blocks[index]),
  ...bitMeasures(
    'in',
    once((block: BlockCandidate) => within(block, block.outline.ownParts)),
    Part,
  ),
  ...bitMeasures(
    'in',
    once((block: BlockCandidate) => within(block, block.outline.analysis.naming.keywords)),
    Keyword,
    'menu side foot head extra slider popup item product prose title date author hidden undisplayed nav aside footer header article form',
  ),
  ...bitMeasures<BlockCandidate>(
    'under',
    ({ outline, parent }) => outline.keywords[parent],
    Keyword,
    'landmark article',
  ),
  'under.articleBody': ({ outline, parent }) => (outline.parts[parent] & Part.articleBody) !== 0,
  ...Object.assign(
    about('branch', branchOf),
    ...[0, 1, 2].map((level) => about(`up${level + 1}`, (block) => ancestorsOf(block)[level] ?? ROOT)),
    ...[-2, -1, 1, 2].map(beside),
    says('discussion', (text, lexicon) => discusses(lexicon)(text)),
    says('sharing', saying('sharing.phrases')),
    says('caption', saying('figureCaption.phrases')),
    says('appeal', saying('appeal.phrases')),
    says('further', saying('furtherReading.phrases')),
    says('contents', saying('contents.phrases')),
    says('description', saying('description.phrases')),
  ),
});

/** Inside the body's element, a block stays unless it is less likely than this. */
const LEAST_CHANCE = 0.3;
/** Scoring gives up on a block that falls below this. */
const HOPELESS = -7;

/** `chances` are by block. */
function bodyAmong(outline: Pick<Outline, 'page' | 'blocks'>, chances: readonly number[]): Block[] {
  const { page, blocks } = outline;
  const gains = new Float64Array(page.size);
  for (const [i, { parent, text }] of blocks.entries())
    gains[parent] += text.length * (Math.max(chances[i], LEAST_CHANCE) - 0.5);
  for (let node = page.size - 1; node > ROOT; node--) gains[page.parent[node]] += gains[node];
  const holder = best([...gains.keys()], (node) => gains[node], 0);
  return holder === undefined
    ? []
    : blocks.filter(({ from }, i) => chances[i] > LEAST_CHANCE && contains(page, holder, from));
}

export function bodyOf(item: ItemPage, forest: BoostedTrees<BlockCandidate>): { blocks: Block[]; confidence: number } {
  const chances = blockCandidates(item).map((block) => chanceOf(forest.scoreOf(block, HOPELESS)));
  const blocks = bodyAmong(item.outline, chances);
  const kept = new Set(blocks);
  let [likely, all] = [0, 0];
  for (const [i, block] of item.outline.blocks.entries()) {
    if (!kept.has(block)) continue;
    likely += chances[i] * block.text.length;
    all += block.text.length;
  }
  return { blocks, confidence: share(likely, all) };
}
