// A trained model's revisions and lessons, with the ways back: an earlier revision, forgetting a lesson, removing it all.
import {
  call,
  type ListedExample,
  type ListedModel,
  listExamples,
  listModels,
  modelPath,
  needsKey,
  runTraining,
  send,
} from '../api.ts';
import { type Action, byId, clipped, counted, element, messageOf, say, watchFocus } from '../dom.ts';
import { access, askKey } from './key.ts';
import { forgetModel, modelName, offerModels } from './settings.ts';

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

const dialog = byId('dialog', 'model-dialog');
const choice = byId('select', 'model-shown');
const fields = byId('fieldset', 'model-fields');
const removal = byId('button', 'model-remove');
const status = byId('p', 'model-status');
const failure = byId('p', 'model-failure');

/** `onChange` is told when the model in use has changed. */
export function manageModels(onChange: () => void): void {
  dialog.showModal();
  show(modelName());
  choice.onchange = () => show(choice.value);
  removal.onclick = () => {
    const name = choice.value;
    const remove = (): Promise<void> => send('DELETE', modelPath(name)).then(() => forgetModel(name));
    const run = (): Promise<void> => show(name, remove, `“${name}” was removed.`);
    say(status, `Remove “${name}” with all its revisions and lessons, for good?`, { label: 'Remove it', run });
  };

  /** Makes the change, if any, and then shows the model as the service has it. */
  async function show(name: string, change?: () => Promise<unknown>, done = ''): Promise<void> {
    const isInUse = name === modelName();
    const catchFocus = watchFocus();
    let pending = change;
    say(failure);
    say(status, change && 'Working…');
    dialog.ariaBusy = 'true';
    fields.disabled = removal.disabled = true;
    try {
      await change?.();
      pending = undefined;
      if (change && isInUse) onChange();
      const models = (await listModels()).filter((model) => model.name !== 'default');
      const model = models.find((one) => one.name === name) ?? models.at(0);
      offerModels(models.map((one) => one.name));
      choice.replaceChildren(...models.map((one) => element('option', { selected: one === model }, one.name)));
      fields.hidden = removal.hidden = model === undefined;
      say(status, done || (model ? '' : 'No model has been trained yet.'));
      if (model) await showModel(model);
    } catch (error) {
      say(status);
      const run = (): void => askKey('admin key', () => show(name, pending, done));
      if (needsKey(error) && access?.hasAdminKey)
        say(failure, 'Lessons and changes need the service’s admin key.', { label: 'Enter it', run });
      else say(failure, messageOf(error));
    }
    dialog.ariaBusy = 'false';
    fields.disabled = removal.disabled = false;
    catchFocus(status);
  }

  async function showModel({ name, active, revisions }: ListedModel): Promise<void> {
    const [revisionRows, lessonRows] = [byId('ul', 'model-revisions'), byId('ul', 'model-lessons')];
    const activeAt = revisions.findIndex(({ revision }) => revision === active);
    const rows = revisions.map(({ revision, createdAt }, i) => {
      const words = { name: `Revision ${i + 1}`, detail: [dateOf(createdAt), revision].filter(Boolean).join(' · ') };
      const activate = (): Promise<unknown> => call('PUT', `${modelPath(name)}/active`, { content: { revision } });
      const run = (): Promise<void> => show(name, activate, `“${name}” is at revision ${i + 1}.`);
      return row(words, i === activeAt ? undefined : { label: i < activeAt ? 'Go back' : 'Use', run });
    });
    revisionRows.replaceChildren(...rows.reverse());
    lessonRows.replaceChildren();
    const lessons = (await listExamples(name)).map((lesson) => {
      const forget = (): Promise<unknown> => runTraining({ name, examples: [], drop: [lesson.id] });
      const run = (): Promise<void> => show(name, forget, 'The new revision has forgotten that lesson.');
      return row(wordsForLesson(lesson), { label: 'Forget', run });
    });
    lessonRows.replaceChildren(...lessons.reverse());
  }
}
