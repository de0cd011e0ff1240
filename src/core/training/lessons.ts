// What a general model learns from: a corpus's pages, and the same pages laid out in other ways.

import { Cue } from '../outline/cues.ts';
import { hashText, mix } from '../outline/hashing.ts';
import type { Example } from './example.ts';
import { seededRandom } from './random.ts';
import {
  grouped,
  openingApart,
  rowsOfParts,
  runTogether,
  threaded,
  transposed,
  unwrapped,
} from './relayout/arrangements.ts';
import { alone, doubled, emptied, shortened, tabulated, titlesOnly } from './relayout/contents.ts';
import { draftOf, exampleFrom } from './relayout/draft.ts';
import type { Layout } from './relayout/layout.ts';
import { striped, unnamed } from './relayout/namings.ts';
import { type Truth, truthOf } from './truth.ts';

export interface CorpusExample extends Example {
  readonly site: string;
}

export interface Lesson extends Example {
  readonly truth: Truth;
  readonly weight: number;
  /** All of a site's pages, and what is made from them, share a fold. */
  readonly fold: number;
  readonly isReal: boolean;
}

export const FOLDS = 5;

/** `salt` gives another division, so that the folds inside a cross-validation differ from its own. */
export const foldOf = (site: string, folds: number, salt = 0): number => (mix(hashText(site), salt) >>> 8) % folds;

/** Each layout, with how often it is tried on a page. */
const POST_LAYOUTS: readonly [Layout, number][] = [
  [threaded, 1.5],
  [openingApart, 1],
];
const LAYOUTS: readonly [Layout, number][] = [
  [unwrapped, 0.7],
  [runTogether, 0.4],
  [rowsOfParts, 0.5],
  [transposed, 0.4],
  [grouped, 0.5],
  [striped, 0.3],
  [tabulated, 0.3],
  [titlesOnly, 0.15],
  [alone, 0.1],
  [shortened, 0.4],
  [emptied, 0.2],
  [doubled, 0.15],
  [unnamed, 0.3],
];
const ALSO_UNNAMED = 0.2;
const ALSO_ALONE = 0.1;
const MADE_WEIGHT = 0.5;

function holdsPosts({ survey: { tally, owner }, marking }: Example): boolean {
  const records = marking.regions.flat();
  const cues = (at: number): number => tally.ownCues[owner[at]] | tally.innerCues[owner[at]];
  const posts = records.filter((nodes) => nodes.some((at) => cues(at) & Cue.author && cues(at) & Cue.post));
  return posts.length > records.length / 2;
}

function* relaidOut(example: Example, share: number, random: () => number): Generator<Example> {
  // Pages without records are few, so each is tried in every way.
  const always = example.marking.regions.length === 0;
  for (const [layout, rate] of holdsPosts(example) ? [...POST_LAYOUTS, ...LAYOUTS] : LAYOUTS) {
    if (random() >= rate * share && !always) continue;
    const draft = draftOf(example);
    if (!layout(draft, random)) continue;
    if (random() < ALSO_UNNAMED) unnamed(draft, random);
    if (random() < ALSO_ALONE) alone(draft, random);
    yield exampleFrom(draft);
  }
}

export function lessonsOf(examples: readonly CorpusExample[]): Lesson[] {
  const pagesOfSite = new Map<string, number>();
  for (const { site } of examples) pagesOfSite.set(site, (pagesOfSite.get(site) ?? 0) + 1);
  const random = seededRandom(examples.length);
  return examples.flatMap((example) => {
    // Ten pages of one template teach less than ten templates.
    const share = (pagesOfSite.get(example.site) as number) ** -0.5;
    const fold = foldOf(example.site, FOLDS, 1);
    return [example, ...relaidOut(example, share, random)].map(({ survey, marking }, i) => ({
      survey,
      marking,
      truth: truthOf(survey, marking),
      weight: i === 0 ? share : MADE_WEIGHT,
      fold,
      isReal: i === 0,
    }));
  });
}
