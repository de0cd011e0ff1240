// Files of earlier format versions, brought to the current one as they load. They keep their revision and all that
// users taught or trained. What was only a copy of a shipped part gives way to today's.

import { createHash } from 'node:crypto';
import { ModelError } from '../classifier/feature.ts';
import { isObject } from '../json.ts';
import { type Exclusion, type ListedColumn, taughtTemplates } from '../templates/template.ts';
import type { ModelFile } from './model.ts';

/** It rises whenever a release renames, changes or deletes a feature, so that older files are read as older. */
export const VERSION = 3;

export const revisionOf = (content: string): string => createHash('sha256').update(content).digest('hex').slice(0, 12);

/** The revisions of the models that were shipped in versions 1 and 2, and the hash of one forest of each of their parts. */
const SHIPPED = new Set([
  ...['f74dca6d9dfe', '2408775a03f8'],
  ...['bd206ea49ef6', '5e51ec3e816d', '72a45299f631', '022e4ed67cbd', '9c1d63045f7f', '42f39ad8ab2d'],
]);

/** Version 2 stored settings of inference, and hashed those that differed from these of version 1, in this order. */
const VERSION_1_SETTINGS = {
  ...{ prefilterFloor: -6, scoreFloor: -5.5, scoreCeiling: 3.5, continuationFloor: -4.5, decodeFloor: -5.5 },
  ...{ cacheDistance: 500, cacheSubtrees: false, leastCandidateShare: 0, decoderOdds: 0, proposalOdds: 0 },
  ...{ leastMainChance: 0.3, oddsPerMargin: 3, leastAdaptedSimilarity: 0.6, dropCopies: true, dropSuggestions: false },
  ...{ dropSidebars: false, dropHeaderRows: false, splitReplies: true, captionsAsNotes: true, addOpeningPost: true },
};

/** The words of node features' names that version 3 spells otherwise. */
const RENAMED = new Map(
  Object.entries({
    ...{ mass: 'textLength', massRank: 'lengthRank', meanMass: 'meanLength' },
    ...{ massRatio: 'lengthRatio', worth: 'recordScore', worthRank: 'recordScoreRank' },
    ...{ highestWorth: 'highestRecordScore', cousinsWorth: 'samePathRecordScore', grain: 'granularity' },
    ...{ beat: 'cycle', perBeat: 'perCycle', cousins: 'samePath' },
    ...{ perCousin: 'perSamePath', nextCousin: 'nextOnPath', namesakes: 'sameClass' },
    ...{ likeness: 'similarity', weaves: 'intertwined', weavesWithPrevious: 'intertwinedWithPrevious' },
    ...{ weavesWithNext: 'intertwinedWithNext', echoedShare: 'repeatedShare', echoedTextShare: 'repeatedTextShare' },
  }),
);
const renamed = (test: string): string =>
  test.includes(':') ? test : test.replace(/[a-z]+/gi, (word) => RENAMED.get(word) ?? word);
const withNamesOfToday = (trees: unknown): unknown =>
  Array.isArray(trees) ? trees.map(withNamesOfToday) : typeof trees === 'string' ? renamed(trees) : trees;

/**
 * What version 2 did round its ranker, as trees: a list gained by overlapping a region of the decoder and by being one,
 * "no list" gained where the decoder had none, and a list with a doubted record was never ranked.
 */
const RANKER_RULES = [
  ['list.decoded.ratio>=1e-9', ['list.decoded.apart>=1e-9', -2, 0], 2],
  ['list.from.decoder>=1', 0, 1],
  ['list.doubted>=1e-9', 0, -99],
];

type Members = Record<string, unknown>;

/** A file of version 2. Version 1 had the first three keys. */
interface OlderFile {
  readonly features: Members;
  readonly forests: Members;
  readonly taught: readonly unknown[];
  readonly settings: Members;
  readonly exclusions: readonly unknown[];
  readonly taughtFields: readonly (readonly unknown[])[];
}

function olderRevision({ features, forests, taught, settings, exclusions, taughtFields }: OlderFile): string {
  const sorted = (members: unknown): unknown => Object.entries(members ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
  const rows = Object.fromEntries(Object.entries(features).map(([name, row]) => [name, sorted(row)]));
  const changed = Object.entries(VERSION_1_SETTINGS).flatMap(([name, first]) =>
    (settings[name] ?? first) === first ? [] : [[name, settings[name]]],
  );
  return revisionOf(
    JSON.stringify([sorted(rows), taught, sorted(forests), ...changed, ...exclusions, ...taughtFields]),
  );
}

function partsOf({ features, forests, taught, exclusions, taughtFields }: OlderFile): ModelFile['parts'] {
  const isOwn = (name: string): boolean => name in forests && !SHIPPED.has(revisionOf(JSON.stringify(forests[name])));
  const named = (prefix: string): Members =>
    Object.fromEntries(
      Object.entries(forests).flatMap(([name, trees]) =>
        name.startsWith(prefix) ? [[name.slice(prefix.length), trees]] : [],
      ),
    );
  const { ranker, main, right } = forests;
  const [prefilter, record, continuation] = [forests.sieve, forests.record, forests.continuation].map(withNamesOfToday);
  const weights = Object.fromEntries(Object.entries(features).map(([name, row]) => [renamed(name), row]));
  const svm = { features: weights, adapted: taught };
  const fields = taughtFields.map(([key, round, inside, after, until, bias, weights]) => ({
    ...{ key, list: { round, inside }, after, until, bias },
    weights: Object.fromEntries(weights as [string, number][]),
  }));
  // Version 1 had no ranker, and its `main` and `right` read features that are gone. The decoder's margin stands in.
  const listClassifiers = ranker && { ranker: [...(ranker as unknown[]), ...RANKER_RULES], main, right };
  const general = { svm, nodeClassifiers: { prefilter, record, continuation }, listClassifiers };
  const isGeneral = isOwn('record') && taught.length + exclusions.length + fields.length === 0;
  return {
    records: record === undefined ? { svm: { features: {}, adapted: [] } } : isOwn('record') ? general : undefined,
    clue: isOwn('clue') ? forests.clue : undefined,
    roles: isOwn('role.title') ? named('role.') : undefined,
    nextLink: isOwn('nextLink') ? forests.nextLink : undefined,
    json: isOwn('json.list') ? { list: forests['json.list'] } : undefined,
    taught: isGeneral
      ? undefined
      : { svm, templates: taughtTemplates(fields as ListedColumn[], exclusions as Exclusion[]) },
  };
}

/** Its parts are not yet checked, and its revision is that of its content. */
export function migrated(file: Members): ModelFile {
  if (file.version !== 1 && file.version !== 2)
    throw new ModelError(`this release reads versions 1 to ${VERSION} only`);
  const older = { settings: {}, exclusions: [], taughtFields: [], ...file } as unknown as OlderFile;
  if (!isObject(older.features) || !isObject(older.forests)) throw new ModelError('it lacks "features" or "forests"');
  try {
    const revision = olderRevision(older);
    return { revision, parts: SHIPPED.has(revision) ? {} : partsOf(older) };
  } catch {
    throw new ModelError(`it is no file of version ${file.version}`);
  }
}
