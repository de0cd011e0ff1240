// Records by a piece of text from two or more of them. No model takes part, since samples are given where a model errs.
import { Cue } from '../../../analysis/keywords.ts';
import { massOf, type Survey } from '../../../analysis/page-analysis.ts';
import { NONE } from '../../../dom/page.ts';
import type { Marking } from '../../gold-labels.ts';
import { badExample, quote } from '../faults.ts';
import { LEAST_ALIKE, type Seed, seedBeside, seedsOf } from './granularity.ts';
import { likeness } from './likeness.ts';
import { listOf } from './list.ts';
import { PageSearch, type Spot } from './search.ts';

/** So many samples, and so many places of each, are paired. The most promising pairs are grown into lists. */
const MOST_PAIRED = 4;
const MOST_PLACES = 10;
const MOST_GROWN = 10;
const MOST_SEEDS = 8;
const SAME_PART = 0.6;
const ASIDE = Cue.nav | Cue.menu | Cue.footer | Cue.undisplayed | Cue.popup;

/** By sample: its places. */
type Spots = readonly (readonly Spot[])[];

/** One way to understand the samples. */
interface Reading {
  readonly seeds: readonly Seed[];
  readonly records: readonly (readonly number[])[];
  /** The samples that it leaves without a record of their own, by index. */
  readonly strays: readonly number[];
  readonly merit: number;
}

/** A product's name stands in menus too, where its record is small and may be hidden. */
function promiseOf(survey: Survey, [a, b]: readonly Seed[]): number {
  const { outline, tally } = survey;
  let cues = 0;
  for (const { node } of [a, b]) for (let at = node; at > 0; at = outline.parent[at]) cues |= tally.ownCues[at];
  const mass = Math.min(massOf(survey, a.node), massOf(survey, b.node));
  return likeness(survey, a.node, b.node) ** 4 * Math.log(1 + mass) * (cues & ASIDE ? 0.7 : 1);
}

function straysOf({ outline: { page, bottom } }: Survey, records: Reading['records'], spots: Spots): number[] {
  const holder = new Int32Array(page.size).fill(NONE);
  for (const [record, nodes] of records.entries()) for (const node of nodes) holder.fill(record, node, page.end[node]);
  const taken = new Set([NONE]);
  const rarestFirst = [...spots.keys()].sort((a, b) => spots[a].length - spots[b].length);
  return rarestFirst.filter((sample) => {
    const own = spots[sample].find(({ first, last }) => {
      const record = holder[bottom[first]];
      return !taken.has(record) && record === holder[bottom[last]];
    });
    if (own) taken.add(holder[bottom[own.first]]);
    return !own;
  });
}

function readingOf(survey: Survey, seeds: readonly Seed[], spots: Spots, promise: number): Reading {
  const records = listOf(survey, seeds);
  const mass = records.flat().reduce((sum, node) => sum + massOf(survey, survey.owner[node]), 0);
  const merit = promise * Math.log(1 + mass) * Math.sqrt(Math.log(1 + records.length));
  return { seeds, records, strays: straysOf(survey, records, spots), merit };
}

function pairsOf(survey: Survey, spots: Spots): [Seed, Seed][] {
  const rarest = spots.toSorted((a, b) => a.length - b.length).slice(0, MOST_PAIRED);
  const leaves = rarest.map((places) => places.slice(0, MOST_PLACES).map(({ first }) => first));
  return leaves.flatMap((these, i) => {
    const those = leaves.slice(i + 1).flat();
    return these.flatMap((a) => those.filter((b) => b !== a).map((b) => seedsOf(survey, a, b)));
  });
}

function readingsOf(survey: Survey, spots: Spots): Reading[] {
  const pairs = pairsOf(survey, spots).map((seeds) => ({ seeds, promise: promiseOf(survey, seeds) }));
  pairs.sort((a, b) => b.promise - a.promise);
  return pairs.slice(0, MOST_GROWN).flatMap(({ seeds: [a, b], promise }) => {
    const alike = likeness(survey, a.node, b.node);
    if (alike >= SAME_PART) return readingOf(survey, [a, b], spots, promise);
    // Samples from different parts of multi-part records: either part can be the anchor.
    const readings = [readingOf(survey, [a], spots, promise), readingOf(survey, [b], spots, promise)];
    return alike >= LEAST_ALIKE ? [...readings, readingOf(survey, [a, b], spots, 0)] : readings;
  });
}

/** A further sample is how a user names a record that the others would miss, so it becomes a seed too. */
function widened(survey: Survey, reading: Reading, spots: Spots): Reading {
  const seeds = [...reading.seeds];
  for (const stray of reading.strays.slice(0, MOST_SEEDS - seeds.length)) {
    const found = spots[stray].flatMap(({ first }) => seedBeside(survey, seeds, first) ?? []);
    const alike = ({ node }: Seed): number => likeness(survey, node, seeds[0].node);
    seeds.push(...found.sort((a, b) => alike(b) - alike(a)).slice(0, 1));
  }
  return readingOf(survey, seeds, spots, 0);
}

export function markingFromSamples(survey: Survey, samples: readonly string[]): Marking['regions'] {
  if (samples.length < 2) throw badExample('"samples" needs a piece of text from each of two or more records.');
  const search = new PageSearch(survey);
  const spots = samples.map((sample) => search.find(sample));
  const missing = spots.findIndex((places) => places.length === 0);
  if (missing >= 0) {
    throw badExample(
      `The sample ${quote(samples[missing])} is not on the page. Copy text that the HTML holds before any script runs.`,
    );
  }
  const readings = readingsOf(survey, spots).sort((a, b) => a.strays.length - b.strays.length || b.merit - a.merit);
  let best = readings.at(0);
  if (best && best.strays.length > 0 && samples.length > 2) best = widened(survey, best, spots);
  if (best?.strays.length === 0) return [best.records];
  throw badExample(
    `The sample ${quote(samples[best?.strays[0] ?? 1])} has no record of its own in a list with the others. Take the same part, such as the title, from different records of one list, or give a selector as "records".`,
  );
}
