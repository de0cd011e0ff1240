// npm run bench -- schema FOLDER [--only fields|tables|time] [--misses]
// On a corpus: three schemas against the typed fields, schemas made of tables' headers, and the time that a schema adds.
import { parseArgs } from 'node:util';
import { extract } from '../dist/core/extract.js';
import type { RoleName } from '../dist/core/fields/candidates/candidate.js';
import { squashed } from '../dist/core/text/words.js';
import { agreement, valueFor } from '../dist/core/training/fields/labels.js';
import type { Answer, AnswerRecord } from '../dist/core/types.js';
import { defaultModel } from '../dist/engine/models.js';
import { cpuTimeOf, result } from './measuring.ts';
import { type LabelledPage, pairing, readPages } from './schema/pages.ts';
import { type BenchSchema, SCHEMAS } from './schema/schemas.ts';
import { headedTableOf } from './schema/tables.ts';

const MOST_LOSS = 0.01;
const LEAST_CELLS = 0.98;
const MOST_ADDED = 0.15;
const ROUNDS = 2;
/** Each table is asked for one of these in turn. */
const ABSENT_KEYS = ['warrantyPeriod', 'isbn', 'shippingCost', 'faxNumber'];

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, misses: { type: 'boolean' } },
});

const answerTo = ({ html, url }: LabelledPage, schema?: Record<string, unknown>): Answer =>
  extract(html, { model: defaultModel(), url, schema, now: '2026-06-01T12:00:00Z' });
const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** By its labels: a page with prices is a shop, and one with no titles a thread. */
function kindOf({ regions }: LabelledPage): keyof typeof SCHEMAS {
  const has = (role: RoleName): boolean => regions.some(({ records }) => records.some((record) => record[role]));
  return has('price') ? 'product' : has('body') && has('author') && !has('title') ? 'post' : 'article';
}

/** A date's label is its text, so `data` has it right only where it has the day of a right typed date. */
function dataFor(role: RoleName, key: string, record: AnswerRecord): string | number | null | undefined {
  const value = record.data?.[key] as string | number | null;
  return role !== 'date'
    ? value
    : value !== null && record.date?.iso?.startsWith(String(value))
      ? record.date.text
      : null;
}

function compareFields(name: string, { schema, keys }: BenchSchema, pages: readonly LabelledPage[]): void {
  const shares = new Map<RoleName, [typed: number, data: number][]>();
  for (const page of pages) {
    const pair = pairing(page);
    const labels = page.regions.flatMap(({ records }) => records);
    const [plain, own] = [pair(answerTo(page)), pair(answerTo(page, schema))];
    for (const [role, key] of Object.entries(keys) as [RoleName, string][]) {
      const found = plain.flatMap((record, i) => (record && labels[i][role] !== undefined ? { record, i } : []));
      if (found.length === 0) continue;
      const isRight = (i: number, value: string | number | null | undefined): number =>
        +(agreement(role, labels[i][role] ?? null, value) > 0);
      const typed = mean(found.map(({ record, i }) => isRight(i, valueFor(role, record))));
      const data = mean(found.map(({ i }) => (own[i] ? isRight(i, dataFor(role, key, own[i])) : 0)));
      shares.set(role, [...(shares.get(role) ?? []), [typed, data]]);
      if (flags.misses && data < typed)
        console.log(`  ${page.id}: ${key} ${data.toFixed(2)}, ${role} ${typed.toFixed(2)}`);
    }
  }
  console.log(`The ${name} schema, on ${pages.length} pages (data at most ${MOST_LOSS} under the typed field)`);
  for (const [role, pairs] of shares) {
    const [typed, data] = [0, 1].map((side) => mean(pairs.map((both) => both[side])));
    const figures = `typed ${typed.toFixed(3)}  data ${data.toFixed(3)}  ${result(typed - data <= MOST_LOSS)}`;
    console.log(
      `  ${role.padEnd(13)}${String(keys[role]).padEnd(13)}${String(pairs.length).padStart(4)} pages  ${figures}`,
    );
  }
}

function readTables(pages: readonly LabelledPage[]): void {
  const tallies: { right: number; cells: number }[] = [];
  let [guessed, unfound] = [0, 0];
  for (const page of pages) {
    const table = headedTableOf(page);
    if (!table) continue;
    const absent = ABSENT_KEYS[tallies.length % ABSENT_KEYS.length];
    const properties = Object.fromEntries([absent, ...table.keys].map((key) => [key, { type: 'string' }]));
    const records = pairing(page)(answerTo(page, { type: 'object', properties }));
    const cells = table.rows.flatMap((row, i) =>
      Object.entries(row && records[i] ? row : {}).map(([key, text]) => ({
        key,
        text,
        got: records[i]?.data?.[key] ?? '',
      })),
    );
    const wrong = cells.filter(({ text, got }) => squashed(text) !== squashed(String(got)));
    if (cells.length > 0) tallies.push({ right: cells.length - wrong.length, cells: cells.length });
    else unfound++;
    if (records.some((record) => record && record.data?.[absent] !== null)) guessed++;
    if (!flags.misses) continue;
    for (const miss of new Map(wrong.map((cell) => [cell.key, cell])).values())
      console.log(`  ${page.id} (${wrong.length} of ${cells.length}): ${JSON.stringify(miss).slice(0, 200)}`);
  }
  const share = mean(tallies.map(({ right }) => right)) / mean(tallies.map(({ cells }) => cells));
  const byPage = mean(tallies.map(({ right, cells }) => right / cells));
  console.log(`Schemas of headers, on ${tallies.length} tables (${unfound} more had no row found)`);
  console.log(
    `  cells right ${share.toFixed(3)} (at least ${LEAST_CELLS}) ${result(share >= LEAST_CELLS)}; by page ${byPage.toFixed(3)}`,
  );
  console.log(`  tables that gave the absent key a value: ${guessed} ${result(guessed === 0)}`);
}

/** Each page is extracted with and without its schema, in turns, after a pass that warms up. */
function measureTime(pages: readonly LabelledPage[]): void {
  const schemaFor = (page: LabelledPage): Record<string, unknown> => structuredClone(SCHEMAS[kindOf(page)].schema);
  const timed = pages.map((page) => {
    answerTo(page);
    const { regions, warnings } = answerTo(page, schemaFor(page));
    const isFilled = regions[0]?.role === 'main' && warnings.every(({ code }) => code !== 'schema-unmatched');
    return { page, isFilled, ms: [0, 0] };
  });
  for (let round = 0; round < ROUNDS; round++) {
    timed.forEach(({ page, ms }, i) => {
      for (const side of (round + i) % 2 ? [0, 1] : [1, 0]) {
        const schema = side === 1 ? schemaFor(page) : undefined;
        ms[side] += cpuTimeOf(() => answerTo(page, schema));
      }
    });
  }
  const added = (some: typeof timed): number =>
    mean(some.map(({ ms }) => ms[1])) / mean(some.map(({ ms }) => ms[0])) - 1;
  const figure = (some: typeof timed): string => `${added(some).toFixed(3)} on ${some.length} pages`;
  console.log(
    `The CPU time that a schema adds (at most ${MOST_ADDED}): ${figure(timed)} ${result(added(timed) <= MOST_ADDED)}`,
  );
  console.log(`  where a main list fills the required keys: ${figure(timed.filter(({ isFilled }) => isFilled))}`);
  console.log(`  where the runner-ups are read too: ${figure(timed.filter(({ isFilled }) => !isFilled))}`);
}

if (positionals.length !== 1) throw new Error('Give a corpus folder, of ID.html.gz pages and their ID.json labels.');
const pages = readPages(positionals[0]);
const wants = (part: string): boolean => (flags.only ?? part) === part;
if (wants('fields')) {
  for (const [name, schema] of Object.entries(SCHEMAS)) {
    compareFields(
      name,
      schema,
      pages.filter((page) => kindOf(page) === name),
    );
  }
}
if (wants('tables')) readTables(pages);
if (wants('time')) measureTime(pages);
