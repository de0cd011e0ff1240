// What a training is to teach: this page's right lists and columns, beside the lessons that the model already has.
import { type Api, ApiError, type ListedExample, type TrainingBody } from '../api.ts';
import type { KeyDialog } from '../controls/key.ts';
import { nameOf, previewOf } from '../controls/lists.ts';
import { wordsForLesson } from '../controls/models.ts';
import type { SettingsForm } from '../controls/settings.ts';
import { byId, element, say } from '../dom.ts';
import type { List } from '../list.ts';
import type { OpenPage } from '../source.ts';
import type { ShownColumn } from '../table/columns.ts';
import { counted } from '../wording.ts';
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

export class LessonForm {
  private readonly name = byId('input', 'train-name');
  private readonly keptNote = byId('p', 'train-kept-note');
  private readonly api: Api;
  private readonly keys: KeyDialog;
  private readonly settings: SettingsForm;
  private lesson: Lesson | undefined;
  private isRight = (_list: List): boolean => false;
  private kept: readonly ListedExample[] = [];
  private isKept = (_example: ListedExample): boolean => true;

  constructor(api: Api, keys: KeyDialog, settings: SettingsForm) {
    this.api = api;
    this.keys = keys;
    this.settings = settings;
    this.name.addEventListener('input', () => this.loadKept());
    byId('fieldset', 'train-fields').addEventListener('input', () => this.explain());
  }

  show(lesson: Lesson): void {
    const { page, chosen, others } = lesson;
    this.lesson = lesson;
    this.isRight = showChoices(byId('div', 'train-lists'), [chosen, ...others].slice(0, MOST_LISTS), (list) => ({
      name: `${nameOf(list)}, ${counted(list.region.records.length, 'record')}`,
      detail: previewOf(list),
      checked: list === chosen,
    }));
    const { modelName } = this.settings;
    this.name.value = modelName === 'default' ? suggestedName(page) : modelName;
    this.loadKept();
  }

  focus(): void {
    this.name.select();
  }

  /** Those that are ticked. */
  rightLists({ chosen, others }: Lesson): List[] {
    return [chosen, ...others].filter(this.isRight);
  }

  request(lesson: Lesson): TrainingBody {
    const {
      page: { html, url },
      chosen,
      columns = [],
    } = lesson;
    const regions = this.rightLists(lesson).map(({ region }) => ({
      records: region.records.map(({ xpaths }) => ({ xpaths })),
    }));
    const fields = this.isRight(chosen) ? taughtFields(chosen, columns) : {};
    const example = { html, url, regions, fields: Object.keys(fields).length > 0 ? fields : undefined };
    const drop = this.kept.filter((kept) => !this.isKept(kept)).map(({ id }) => id);
    const base = this.settings.modelName;
    return { name: this.name.value, base, examples: [example], drop: drop.length > 0 ? drop : undefined };
  }

  private async loadKept(): Promise<void> {
    const name = this.name.value;
    this.showKept([]);
    // Another tab may have made the model since the names were listed, so the service is always asked.
    const kept = await this.api.examples(name || 'default').catch((error: unknown) => error);
    if (name !== this.name.value) return;
    if (Array.isArray(kept)) this.showKept(kept);
    else if (kept instanceof ApiError && kept.needsKey && this.settings.modelNames.includes(name)) {
      const run = (): void => this.keys.ask('admin key', () => this.loadKept());
      say(this.keptNote, `“${name}” keeps its earlier lessons.`, { label: 'Show them', run });
    }
  }

  private showKept(kept: readonly ListedExample[]): void {
    this.kept = kept;
    this.isKept = showChoices(byId('div', 'train-kept'), kept, (lesson) => ({
      ...wordsForLesson(lesson),
      checked: true,
    }));
    byId('fieldset', 'train-kept-fields').hidden = kept.length === 0;
    say(this.keptNote);
    this.explain();
  }

  private explain(): void {
    if (this.lesson === undefined) return;
    const { name, base, examples, drop = [] } = this.request(this.lesson);
    const [{ regions, fields }] = examples;
    const exists = this.kept.length > 0 || this.settings.modelNames.includes(name);
    const sentences = [
      exists ? `Adds this page to “${name}”, as a new active revision.` : `Adapts “${base}” to this page.`,
      drop.length > 0 && `It forgets ${counted(drop.length, 'earlier lesson')}.`,
      regions.length === 0 && 'With no list ticked, it learns that this page has no records.',
      fields && `It learns your columns too: ${Object.keys(fields).join(', ')}.`,
    ];
    say(byId('p', 'train-plan'), sentences.filter(Boolean).join(' '));
  }
}
