// For one page: each region that the decoder found, and what weighed most for and against it.

import type { Reasons } from '../../core/classifier/boosted-trees.ts';
import type { Ranked } from '../../core/classifier/ranking.ts';
import { Paths } from '../../core/dom/paths.ts';
import { sourceOf } from '../../core/extract.ts';
import { ROLE_NAMES, type RoleName } from '../../core/fields/candidates/candidate.ts';
import { TableCandidates } from '../../core/fields/candidates/pieces.ts';
import { choicesOf, comparable, type RoleClassifiers, roleOf } from '../../core/fields/roles/choice.ts';
import { rowsOf } from '../../core/fields/rows.ts';
import { askedKeys } from '../../core/fields/schema/asked.ts';
import { keysOf } from '../../core/fields/schema/keys.ts';
import { Matching } from '../../core/fields/schema/match.ts';
import { Readings } from '../../core/fields/schema/readings.ts';
import type { Model } from '../../core/models/model.ts';
import { skogaModelOf } from '../../core/segment/segment.ts';
import { explain } from '../../core/segment/skoga/explain.ts';
import { domRegions } from '../../core/sources/dom/dom-source.ts';
import type { Table } from '../../core/table/table.ts';
import { pageOf } from '../../core/teaching/example.ts';
import { matcherOf } from '../../core/teaching/metrics.ts';
import { patternBudget } from '../../core/text/pattern.ts';
import { NOW } from '../../core/training/keys/tables.ts';
import type { KeySource } from '../../core/types.ts';
import type { CorpusPage } from '../corpus.ts';
import { printable } from '../terminal.ts';

const REASONS_SHOWN = 10;
const CANDIDATES_SHOWN = 3;
const TESTS_SHOWN = 5;
const LONGEST_VALUE = 40;

export interface Why {
  readonly id: string;
  readonly expected: number;
  readonly regions: readonly {
    readonly xpath: string;
    readonly kept: boolean;
    readonly confidence: number;
    readonly records: number;
    readonly right: number;
    readonly wrong: number;
    readonly margin: number;
    readonly features: Reasons;
    readonly tests: Reasons;
    /** For a region that was kept. */
    readonly roles: readonly RoleExplanation[];
  }[];
  /** For a page with a labelled table, in its first main list. A key that is its header's own has no candidates. */
  readonly keys: readonly KeyExplanation[];
}

/** Why a role or a key went to its candidate, or to none. */
interface ChoiceExplanation {
  readonly isTaken: boolean;
  /** The best few, each with a value of its own. A score is the log odds against none. */
  readonly candidates: readonly { origin: string; value: string; score: number }[];
  /** The tests that moved the best one's score most. */
  readonly tests: Reasons;
}

type RoleExplanation = ChoiceExplanation & { readonly role: RoleName };
type KeyExplanation = ChoiceExplanation & { readonly key: string; readonly source: KeySource | null };

function explained<Rival>(
  ranked: readonly Ranked<Rival>[],
  describe: (rival: Rival) => [origin: string, value: unknown],
  testsOf: (rival: Rival) => Reasons,
): Omit<ChoiceExplanation, 'isTaken'> {
  const candidates = ranked.slice(0, CANDIDATES_SHOWN).map(({ rival, odds }) => {
    const [origin, value] = describe(rival);
    return { origin, value: String(value ?? '').slice(0, LONGEST_VALUE), score: Math.log(odds) };
  });
  return { candidates, tests: ranked.length > 0 ? testsOf(ranked[0].rival).slice(0, TESTS_SHOWN) : [] };
}

/** One for each role that has a candidate. */
function explainRoles(table: Table, classifiers: RoleClassifiers): RoleExplanation[] {
  const choices = choicesOf(table, classifiers);
  return ROLE_NAMES.filter((role) => choices[role].ranked.length > 0).map((role) => ({
    role,
    isTaken: choices[role].taken.some(Boolean),
    ...explained(
      choices[role].ranked,
      (one) => [one.origin, comparable(roleOf(role).read(one.typical, one, one.record))],
      (one) => classifiers[role].explain(one),
    ),
  }));
}

function explainKeys({ wanted, url }: CorpusPage, model: Model): KeyExplanation[] {
  const region = wanted && sourceOf(wanted.html, { model, url, now: NOW }).regions.at(0);
  if (!region) return [];
  const table = region.readTable();
  const readings = new Readings(new TableCandidates(table, rowsOf(table, model.roles, region.copyOf?.(table))));
  const keys = askedKeys(keysOf({ schema: { properties: wanted.properties } }) ?? [], model.lexicon);
  return new Matching(region, readings, patternBudget())
    .match(keys, () => model.keys)
    .map(({ match, ranked }, i) => ({
      key: keys[i].key.name,
      source: match ? { from: match.from, confidence: match.confidence } : null,
      isTaken: match !== undefined,
      ...explained(
        ranked,
        ({ reading: { candidate } }) => [candidate.from, candidate.typical.text],
        (pair) => model.keys.explain([pair]),
      ),
    }));
}

export function whyOf(page: CorpusPage, model: Model): Why {
  const paths = new Paths(page.analysis.tree.page);
  const explanations = explain(page.analysis, skogaModelOf(model));
  const result = matcherOf(page)(explanations.map(({ region }) => region));
  const regions = explanations.map(({ region, kept, margin, features, tests }, i) => ({
    xpath: paths.of(region.root),
    kept,
    records: region.records.length,
    ...result.regions[i],
    margin,
    features: features.slice(0, REASONS_SHOWN),
    tests: tests.slice(0, REASONS_SHOWN),
    roles: kept ? explainRoles(domRegions({ ...pageOf(page), regions: [region] })[0].readTable(), model.roles) : [],
  }));
  return { id: page.id, expected: result.expected, regions, keys: explainKeys(page, model) };
}

function reasonLines(heading: string, reasons: Reasons): string[] {
  const lines = reasons.map(([name, weight]) => `  ${weight.toFixed(2).padStart(9)}  ${name}`);
  return lines.length === 0 ? [] : [`  ${heading}`, ...lines];
}

function roleLines({ role, isTaken, candidates, tests }: RoleExplanation): string[] {
  const named = candidates.map(({ origin, value, score }) => `${origin} ${JSON.stringify(value)} ${score.toFixed(2)}`);
  if (!isTaken) return [`  ${role}: none, over ${named[0]}`];
  return reasonLines(`${role}: ${named[0]}${named.length > 1 ? `, over ${named.slice(1).join(' and ')}` : ''}`, tests);
}

function keyLines({ key, source, candidates, tests }: KeyExplanation): string[] {
  const named = candidates.map(({ origin, value, score }) => `${origin} ${JSON.stringify(value)} ${score.toFixed(2)}`);
  const taken = source ? `${source.from}, with the confidence ${source.confidence}` : 'none';
  return ['', `The key ${JSON.stringify(key)}: ${taken}`, ...reasonLines(named.join(', over '), tests)];
}

export function formatWhy({ id, expected, regions, keys }: Why): string {
  const lines = regions.flatMap(
    ({ xpath, kept, confidence, records, right, wrong, margin, features, tests, roles }) => [
      '',
      xpath,
      `  ${records} records, ${right} right and ${wrong} wrong; ${kept ? `confidence ${confidence.toFixed(2)}` : 'dropped by the region classifier'}`,
      ...reasonLines(`It won by ${margin.toFixed(2)}. The SVM's weightiest features:`, features),
      ...reasonLines("The node classifier's weightiest tests, in log odds for the mean record:", tests),
      ...roles.flatMap(roleLines),
    ],
  );
  return [`${id}: ${expected} labelled records; regions found: ${regions.length}`, ...lines, ...keys.flatMap(keyLines)]
    .map(printable)
    .join('\n');
}
