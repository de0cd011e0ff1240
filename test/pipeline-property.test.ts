// Mangled pages through the whole pipeline.
import { readdirSync, readFileSync } from 'node:fs';
import { DEFAULT_LIMITS } from '../src/core/dom/limits.ts';
import { NONE } from '../src/core/dom/page.ts';
import { parsePage } from '../src/core/dom/parse.ts';
import { Paths } from '../src/core/dom/paths.ts';
import { extract } from '../src/core/extract.ts';
import { METHODS, SCOPES } from '../src/core/options.ts';
import { Refusal } from '../src/core/refusal.ts';
import { FORMATS } from '../src/engine/answer.ts';
import { formatAnswer } from '../src/engine/formats/answer-text.ts';
import { defaultModel } from '../src/engine/models.ts';
import { answerSchema } from '../src/server/openapi/answer-schemas.ts';
import { EXAMPLE_PAGE } from '../src/server/openapi/examples.ts';
import { mangledHtml } from './support/mangled.ts';
import { seeded } from './support/random.ts';

const CASES = 400;
const FIGURES = new URL('./fixtures/figures/', import.meta.url);
const PAGES = [
  EXAMPLE_PAGE,
  ...readdirSync(FIGURES)
    .sort()
    .map((name) => readFileSync(new URL(name, FIGURES), 'utf8')),
];
const ODDITIES = [
  '<base href="http://[">',
  '<a rel=next href="http://%">Next</a>',
  '<a href="javascript:go(2)">2</a>',
  '<img srcset=", ,x 2" data-src="\ud800">',
  '<td rowspan=99999 colspan=-1>',
  '<b class="__proto__ constructor 1\\:" id="">$1.2.3,4</b>',
  '<th>__proto__</th>',
  '<time datetime="0000-99-99">31 February 99999</time>',
  `<span>€${'9'.repeat(400)}</span>`,
  '<script type="application/ld+json">{"@type":["Product"],"offers":[null]}</script>',
  '<html lang="-">',
  '&#0;&#xD800;\u202e',
];

/** A real list, cut, repeated, crossed with another and strewn with tag soup. */
function damagedPage(random, pick) {
  const below = (bound) => Math.floor(random() * bound);
  const pieceOf = (text) => text.slice(below(text.length)).slice(0, below(300));
  let html = pick(PAGES);
  for (let edits = 1 + below(8); edits > 0; edits--) {
    const inserted = pick([
      '',
      pieceOf(html).repeat(below(5)),
      pieceOf(pick(PAGES)),
      mangledHtml(random, below(20)),
      pick(ODDITIES),
    ]);
    const at = below(html.length);
    // The same damage in every record makes a column of it.
    html =
      random() < 0.2
        ? html.replaceAll('</a>', () => `</a>${inserted}`)
        : html.slice(0, at) + inserted + html.slice(at + below(60));
  }
  return html;
}

function expectSound(html, { regions }) {
  const paths = new Paths(parsePage(html));
  const parts = regions.flatMap(({ records }) => records.flatMap(({ xpaths }) => xpaths));
  const others = regions.flatMap((region) => [region, ...region.notes, ...(region.labels ?? [])]);
  expect([...parts, ...others.map(({ xpath }) => xpath)].filter((xpath) => paths.resolve(xpath) === NONE)).toEqual([]);
  const sorted = parts.map((xpath) => `${xpath}/`).sort();
  expect(sorted.filter((xpath, i) => i > 0 && xpath.startsWith(sorted[i - 1]))).toEqual([]);
}

/** What became of the seed's page: `records`, `nothing` or the code of a refusal. */
function outcomeOf(seed) {
  const random = seeded(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const html = seed % 4 === 0 ? mangledHtml(random, 400) : damagedPage(random, pick);
  const options = {
    url: pick([undefined, 'http://shop.test/a/b?page=2']),
    method: pick(METHODS),
    clues: pick([['price'], ['date', 'email'], [{ terms: ['tea'] }], [{ pattern: '\\d' }]]),
    scope: pick(SCOPES),
    include: pick([[], ['html', 'labels']]),
    locale: pick([undefined, 'de-DE']),
    now: '2026-03-01T12:00:00Z',
    limits: seed % 10 === 0 ? { maxNodes: 300, maxDepth: 20 } : DEFAULT_LIMITS,
  };
  try {
    const answer = {
      url: null,
      model: 'default',
      revision: '',
      ...extract(html, { ...options, model: defaultModel() }),
    };
    expectSound(html, answer);
    for (const format of FORMATS) formatAnswer(answer, format);
    answerSchema.parse(answer);
    return answer.regions.length > 0 ? 'records' : 'nothing';
  } catch (cause) {
    if (cause instanceof Refusal) return cause.code;
    throw new Error(`Seed ${seed} with ${JSON.stringify(options)}: ${cause.message}`, { cause });
  }
}

test('a mangled page gives a stated refusal, or records that resolve and never overlap', () => {
  const outcomes = Array.from({ length: CASES }, (_, seed) => outcomeOf(seed));
  expect(new Set(outcomes)).toEqual(new Set(['records', 'nothing', 'too-complex']));
  expect(outcomes.filter((outcome) => outcome === 'records').length).toBeGreaterThan(CASES / 4);
});
