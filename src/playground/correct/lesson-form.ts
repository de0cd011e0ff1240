// What a training is to teach: this page's right lists and columns, beside the lessons that the model already has.
import { type ListedExample, listExamples, needsKey, type TrainingBody } from '../api.ts';
import { nameOf, previewOf } from '../controls/findings.ts';
import { askKey } from '../controls/key.ts';
import { wordsForLesson } from '../controls/models.ts';
import { modelName, modelNames } from '../controls/settings.ts';
import { byId, counted, element, say } from '../dom.ts';
import type { List } from '../list.ts';
import type { OpenPage } from '../source.ts';
import type { ShownColumn } from '../table/columns.ts';
import { taughtFields } from './taught-fields.ts';

const MOST_LISTS = 20;

export interface Lesson {
  readonly page: OpenPage;
  readonly chosen: List;
  /** The page's other lists, which may be right too. */
  readonly others: readonly List[];
  /** The user's own, if the chosen list has such. */
  readonly columns: readonly ShownColumn[] | undefined;
}

/** `teashop` for www.teashop.com. */
function suggestedName({ address }: OpenPage): string {
  const label = address && /^(?:www\.)?([a-z][a-z0-9-]{0,40})/.exec(new URL(address).hostname)?.[1];
  return label && label !== 'default' ? label : 'my-site';
}

/** Fills the holder with a checkbox for each item, and gives a way to ask which are ticked. */
function showChoices<Item>(
  holder: HTMLElement,
  items: readonly Item[],
  describe: (item: Item) => { name: string; detail: string; checked: boolean },
): (item: Item) => boolean {
  const boxes = new Map<Item, HTMLInputElement>();
  holder.replaceChildren(
    ...items.map((item) => {
      const { name, detail, checked } = describe(item);
      const box = element('input', { type: 'checkbox', checked });
      boxes.set(item, box);
      return element('label', {}, box, element('strong', {}, name), ' ', element('small', {}, detail));
    }),
  );
  return (item) => boxes.get(item)?.checked ?? false;
}

/** What the form says at one time. */
export interface Plan {
  readonly request: TrainingBody;
  /** The lists that are ticked. */
  readonly right: readonly List[];
  /** The names of the columns to learn. */
  readonly taught: readonly string[];
}

/** Fills the form, and gives a way to read it. */
export function showLesson({ page, chosen, others, columns = [] }: Lesson): () => Plan {
  const [input, keptNote] = [byId('input', 'train-name'), byId('p', 'train-kept-note')];
  const lists = [chosen, ...others].slice(0, MOST_LISTS);
  const isRight = showChoices(byId('div', 'train-lists'), lists, (list) => ({
    name: `${nameOf(list)}, ${counted(list.region.records.length, 'record')}`,
    detail: previewOf(list),
    checked: list === chosen,
  }));
  let kept: readonly ListedExample[] = [];
  let isKept: (example: ListedExample) => boolean;

  function plan(): Plan {
    const right = lists.filter(isRight);
    const regions = right.map(({ region }) => ({ records: region.records.map(({ xpaths }) => ({ xpaths })) }));
    const fields = isRight(chosen) ? taughtFields(chosen, columns) : {};
    const taught = Object.keys(fields);
    const examples = [{ html: page.html, url: page.url, regions, fields: taught.length > 0 ? fields : undefined }];
    const drop = kept.filter((example) => !isKept(example)).map(({ id }) => id);
    return { request: { name: input.value, base: modelName(), examples, drop }, right, taught };
  }

  function explain(): void {
    const { request, right, taught } = plan();
    const { name, base, drop } = request;
    const exists = kept.length > 0 || modelNames().includes(name);
    const sentences = [
      exists ? `Adds this page to “${name}”, as a new active revision.` : `Adapts “${base}” to this page.`,
      drop.length > 0 && `It forgets ${counted(drop.length, 'earlier lesson')}.`,
      right.length === 0 && 'With no list ticked, it learns that this page has no records.',
      taught.length > 0 && `It learns your columns too: ${taught.join(', ')}.`,
    ];
    say(byId('p', 'train-plan'), sentences.filter(Boolean).join(' '));
  }

  function showKept(examples: readonly ListedExample[]): void {
    kept = examples;
    isKept = showChoices(byId('div', 'train-kept'), kept, (one) => ({ ...wordsForLesson(one), checked: true }));
    byId('fieldset', 'train-kept-fields').hidden = kept.length === 0;
    say(keptNote);
    explain();
  }

  async function loadKept(): Promise<void> {
    const name = input.value;
    showKept([]);
    // Another tab may have made the model since the names were listed, so the service is always asked.
    const found = await listExamples(name || 'default').catch((error: unknown) => error);
    if (name !== input.value || input.oninput !== loadKept) return;
    if (Array.isArray(found)) showKept(found);
    else if (needsKey(found) && modelNames().includes(name)) {
      const run = (): void => askKey('admin key', loadKept);
      say(keptNote, `“${name}” keeps its earlier lessons.`, { label: 'Show them', run });
    }
  }

  input.oninput = loadKept;
  byId('fieldset', 'train-fields').oninput = explain;
  input.value = modelName() === 'default' ? suggestedName(page) : modelName();
  loadKept();
  return plan;
}
