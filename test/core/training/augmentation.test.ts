import { visibleText } from '../../../src/core/dom/text.ts';
import { brokenRule, groupingsOf } from '../../../src/core/segment/skoga/labels.ts';
import { exampleFrom } from '../../../src/core/teaching/examples/example-from.ts';
import { goldLabelsOf } from '../../../src/core/teaching/gold-labels.ts';
import * as arrangements from '../../../src/core/training/augmentation/arrangements.ts';
import * as contents from '../../../src/core/training/augmentation/contents.ts';
import {
  besideCategories,
  besideNotices,
  interrupted,
  underMegaMenu,
  withSuggestions,
} from '../../../src/core/training/augmentation/distractions.ts';
import { draftOf, exampleOfDraft } from '../../../src/core/training/augmentation/draft.ts';
import { Dice } from '../../../src/core/training/made-up/dice.ts';
import { trainingSetOf } from '../../../src/core/training/training-set.ts';

const NAMES = 'Assam Bancha Ceylon Darjeeling Enshi Fukamushi Gyokuro Hojicha Iyemon Jasmine'.split(' ');
const NOTES = 'malt hay lemon grape grass butter seaweed toast rice flowers'.split(' ');
const card = (name, i) => `<li class="card"><h3><a href="/${i}">${name}</a></h3>
  <p>This one tastes of ${NOTES[i]}, and keeps well for many months inside any closed tin</p><b>$${i + 3}</b></li>`;
const PAGE = `<nav><a href="/">Home</a> <a href="/help">Help</a></nav>
  <main><h1>Tea</h1><ul>${NAMES.map(card).join('')}</ul></main><footer>Since last spring</footer>`;
const original = exampleFrom(PAGE, { records: '.card' });
const SEEDS = [1, 2, 3, 4, 5, 6];

function augmented(augmentation, seed, example = original) {
  const draft = draftOf(example);
  return augmentation(draft, new Dice(seed)) ? exampleOfDraft(draft) : undefined;
}

const textsOf = ({ analysis, marking }) =>
  marking.regions.flat().map((nodes) => visibleText(analysis.tree.page, nodes));
const wordsOf = (example) => textsOf(example).map((text) => text.replace(/\s/g, ''));
const { tabulated, alone, pruned, shortened, emptied, asArticle, doubled, striped, unnamed, withInnerLists } = contents;
const KEEPING = {
  ...arrangements,
  striped,
  unnamed,
  alone,
  pruned,
  doubled,
  withProse: contents.withProse,
  interrupted,
  underMegaMenu,
  besideCategories,
  besideNotices,
};
const REWRITING = { shortened, withInnerLists };
const { plainItems, plainRows, plainLines, plainTerms, headedBlocks, datedLines, titlesOnly, indexed } = contents;
const MADE_UP = {
  plainItems,
  plainRows,
  plainLines,
  plainTerms,
  headedBlocks,
  datedLines,
  titlesOnly,
  indexed,
  tabulated,
};

test.each(Object.entries(KEEPING))('%s changes the page, and keeps what each record says', (_, augmentation) => {
  const made = SEEDS.map((seed) => augmented(augmentation, seed));
  for (const example of made) expect(wordsOf(example)).toEqual(wordsOf(original));
  const markupOf = ({ analysis }) => JSON.stringify([analysis.tree.page.name, analysis.tree.page.attributes]);
  expect(made.some((example) => markupOf(example) !== markupOf(original))).toBe(true);
});

test.each(Object.entries(REWRITING))('%s gives each record the name of its own tea', (_, augmentation) => {
  const made = SEEDS.flatMap((seed) => augmented(augmentation, seed) ?? []);
  expect(made.length).toBeGreaterThan(3);
  for (const texts of made.map(textsOf)) {
    expect(texts).toEqual(texts.map((_, i) => expect.stringContaining(NAMES[i].slice(0, 5))));
  }
});

test.each(Object.entries(MADE_UP))('%s puts other records in the frame of the page', (_, augmentation) => {
  const made = SEEDS.flatMap((seed) => augmented(augmentation, seed) ?? []);
  expect(made.length).toBeGreaterThan(3);
  for (const example of made) {
    const text = visibleText(example.analysis.tree.page, [0]);
    expect(text).toContain('Since last spring');
    expect(text).not.toContain(NAMES[0]);
    expect(textsOf(example).length).toBeGreaterThan(1);
    expect(textsOf(example)).not.toContain('');
  }
});

test.each(Object.entries({ emptied, asArticle }))('%s leaves no record', (_, augmentation) => {
  const { analysis, marking } = augmented(augmentation, 1);
  expect(marking.regions).toEqual([]);
  expect(analysis.tree.page.name).not.toContain('b');
});

test.each(Object.entries({ ...KEEPING, ...REWRITING, ...MADE_UP, uneven: contents.uneven }))(
  '%s gives labels that obey the rules',
  (name, augmentation) => {
    for (const { analysis, marking } of SEEDS.flatMap((seed) => augmented(augmentation, seed) ?? [])) {
      const { labels } = goldLabelsOf(analysis, marking);
      expect(brokenRule(analysis.tree, labels)).toBeUndefined();
      const runs = groupingsOf(analysis.tree, labels).flatMap(({ runs }) => runs);
      // Intertwined records share their rows.
      if (name === 'transposed') expect(runs.length).toBeLessThan(NAMES.length);
      else expect(runs).toHaveLength(marking.regions.flat().length);
    }
  },
);

test('suggestions take the place of the later records, and are none themselves', () => {
  const made = SEEDS.map((seed) => augmented(withSuggestions, seed));
  for (const example of made) {
    const kept = wordsOf(example);
    expect(kept).toEqual(wordsOf(original).slice(0, kept.length));
    expect(visibleText(example.analysis.tree.page, example.marking.optional)).toContain(NAMES[kept.length]);
  }
  expect(made.map((example) => wordsOf(example).length)).toContain(0);
});

test('a table keeps its records without its tags', () => {
  const table = augmented(tabulated, 1);
  const made = augmented(contents.withoutTableTags, 1, table);
  expect(wordsOf(made)).toEqual(wordsOf(table));
  expect(made.analysis.tree.page.name).not.toContain('td');
});

test('an augmentation declines a page that it cannot apply to', () => {
  const empty = exampleFrom(PAGE, { regions: [] });
  for (const augmentation of Object.values(arrangements)) expect(augmented(augmentation, 1, empty)).toBeUndefined();
});

test("the training set is repeatable, and keeps what is made from a site's page in that site's fold", () => {
  const [once, again] = [1, 2].map(() => trainingSetOf([{ ...original, site: 'tea.test' }]));
  expect(once.map(textsOf)).toEqual(again.map(textsOf));
  expect(once.length).toBeGreaterThan(3);
  expect(once.map(({ isReal }) => isReal)).toEqual(once.map((_, i) => i === 0));
  expect(new Set(once.map(({ fold }) => fold)).size).toBe(1);
});
