// A trained model's revisions and lessons, with the ways back: an earlier revision, forgetting a lesson, removing it all.
import { type Api, ApiError, type ListedExample, type ListedModel } from '../api.ts';
import { runTraining } from '../correct/training.ts';
import { type Action, byId, dialogById, element, say, watchFocus } from '../dom.ts';
import { clipped, counted, messageOf } from '../wording.ts';
import type { KeyDialog } from './key.ts';
import type { SettingsForm } from './settings.ts';

const dateOf = (time: string | null): string =>
  time ? new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' }) : '';

/** How a kept lesson is shown. */
export const wordsForLesson = (lesson: ListedExample): { name: string; detail: string } => ({
  name: clipped(lesson.title ?? lesson.url ?? 'A page with no title', 60),
  detail: [dateOf(lesson.createdAt), counted(lesson.records, 'record'), lesson.fields.join(', '), lesson.url]
    .filter(Boolean)
    .join(' · '),
});

function row({ name, detail }: { name: string; detail: string }, action?: Action): HTMLElement {
  const button = action && { type: 'button' as const, ariaLabel: `${action.label}: ${name}`, onclick: action.run };
  return element(
    'li',
    {},
    element('span', {}, element('strong', {}, name), element('small', {}, detail)),
    button ? element('button', button, action.label) : 'Active',
  );
}

export class ModelDialog {
  private readonly dialog = dialogById('model-dialog');
  private readonly choice = byId('select', 'model-shown');
  private readonly fields = byId('fieldset', 'model-fields');
  private readonly removal = byId('button', 'model-remove');
  private readonly status = byId('p', 'model-status');
  private readonly failure = byId('p', 'model-failure');
  private readonly api: Api;
  private readonly keys: KeyDialog;
  private readonly settings: SettingsForm;
  private readonly onChange: () => void;

  /** `onChange` is told when the model in use has changed. */
  constructor(api: Api, keys: KeyDialog, settings: SettingsForm, onChange: () => void) {
    this.api = api;
    this.keys = keys;
    this.settings = settings;
    this.onChange = onChange;
    byId('button', 'models-open').addEventListener('click', () => {
      this.dialog.showModal();
      this.show(settings.modelName);
    });
    this.choice.addEventListener('change', () => this.show(this.choice.value));
    this.removal.addEventListener('click', () => {
      const name = this.choice.value;
      const remove = (): Promise<void> => api.remove(name).then(() => settings.forgetModel(name));
      const run = (): Promise<void> => this.show(name, remove, `“${name}” was removed.`);
      say(this.status, `Remove “${name}” with all its revisions and lessons, for good?`, { label: 'Remove it', run });
    });
  }

  /** Makes the change, if any, and then shows the model as the service has it. */
  private async show(name: string, change?: () => Promise<unknown>, done = ''): Promise<void> {
    const isInUse = name === this.settings.modelName;
    const catchFocus = watchFocus();
    let pending = change;
    say(this.failure);
    say(this.status, change && 'Working…');
    this.dialog.ariaBusy = 'true';
    this.fields.disabled = this.removal.disabled = true;
    try {
      await change?.();
      pending = undefined;
      if (change && isInUse) this.onChange();
      const models = (await this.api.models()).filter((model) => model.name !== 'default');
      const model = models.find((one) => one.name === name) ?? models.at(0);
      this.settings.offerModels(models.map((one) => one.name));
      this.choice.replaceChildren(...models.map((one) => element('option', { selected: one === model }, one.name)));
      this.fields.hidden = this.removal.hidden = model === undefined;
      say(this.status, done || (model ? '' : 'No model has been trained yet.'));
      if (model) await this.showModel(model);
    } catch (error) {
      say(this.status);
      const run = (): void => this.keys.ask('admin key', () => this.show(name, pending, done));
      if (error instanceof ApiError && error.needsKey && this.keys.access?.hasAdminKey)
        say(this.failure, 'Lessons and changes need the service’s admin key.', { label: 'Enter it', run });
      else say(this.failure, messageOf(error));
    }
    this.dialog.ariaBusy = 'false';
    this.fields.disabled = this.removal.disabled = false;
    catchFocus(this.status);
  }

  private async showModel({ name, active, revisions }: ListedModel): Promise<void> {
    const [revisionRows, lessonRows] = [byId('ul', 'model-revisions'), byId('ul', 'model-lessons')];
    const activeAt = revisions.findIndex(({ revision }) => revision === active);
    const rows = revisions.map(({ revision, createdAt }, i) => {
      const words = { name: `Revision ${i + 1}`, detail: [dateOf(createdAt), revision].filter(Boolean).join(' · ') };
      const run = (): Promise<void> =>
        this.show(name, () => this.api.activate(name, revision), `“${name}” is at revision ${i + 1}.`);
      return row(words, i === activeAt ? undefined : { label: i < activeAt ? 'Go back' : 'Use', run });
    });
    revisionRows.replaceChildren(...rows.reverse());
    lessonRows.replaceChildren();
    const lessons = (await this.api.examples(name)).map((lesson) => {
      const request = { name, examples: [], drop: [lesson.id] };
      const forget = (): Promise<unknown> => runTraining(this.api, request, new AbortController().signal, () => {});
      const run = (): Promise<void> => this.show(name, forget, 'The new revision has forgotten that lesson.');
      return row(wordsForLesson(lesson), { label: 'Forget', run });
    });
    lessonRows.replaceChildren(...lessons.reverse());
  }
}
