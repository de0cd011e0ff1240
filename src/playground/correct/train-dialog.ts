// Asks what to teach and to which model, shows the training, and says how it ended.
import type { AnswerRegion } from '../../core/types.ts';
import { call, codeOf, type ListedModel, listModels, needsKey, runTraining, type TrainingJob } from '../api.ts';
import { access, askKey } from '../controls/key.ts';
import { chooseModel, forgetModel } from '../controls/settings.ts';
import {
  type Action,
  byId,
  clipped,
  counted,
  forScreen,
  listed,
  messageOf,
  onSubmit,
  say,
  watchFocus,
} from '../dom.ts';
import type { List } from '../list.ts';
import { type Lesson, type Plan, showLesson } from './lesson-form.ts';

const SILENCE = 'The service does not answer, and may be training all the same. Still asking…';
const HOW_TO_FORGET = 'To forget this page, open Models.';

interface TrainingEvents {
  /** Shows the page as the chosen model sees it, and gives its main lists. `taught` names the columns just learnt. */
  onModel(taught: readonly string[]): Promise<readonly AnswerRegion[] | undefined>;
  /** The model does not give these lists as they were taught. */
  onDiffering(lists: readonly List[]): Promise<void>;
}

/** Such as `2 rows (“Cups”, “Tins”)`: those of `regions` that `others` lack. Empty where there are none. */
function rowsBeyond(regions: readonly AnswerRegion[], others: readonly AnswerRegion[]): string {
  const left = new Map<string, number>();
  for (const { text } of others.flatMap(({ records }) => records)) left.set(text, (left.get(text) ?? 0) + 1);
  const isBeyond = (text: string): boolean => (left.set(text, (left.get(text) ?? 0) - 1).get(text) as number) < 0;
  const rows = regions.flatMap(({ records }) => records).filter(({ text }) => isBeyond(text));
  const names = rows.map(({ title, text }) => `“${clipped(title ?? text, 40)}”`);
  return rows.length > 0 ? `${counted(rows.length, 'row')} (${listed(names)})` : '';
}

const dialog = byId('dialog', 'train-dialog');
const progress = byId('progress', 'train-progress');
const [status, failure, note] = ['status', 'failure', 'note'].map((part) => byId('p', `train-${part}`));
let running: AbortController | undefined;

dialog.addEventListener('close', () => {
  if (running) tell('Cancelling…');
  running?.abort();
});

/** What was said of a training belongs to its page. */
export const clearTrainingNote = (): unknown => say(note);

function tell(words: string, action?: Action, isWarning = false): void {
  const catchFocus = watchFocus();
  note.classList.toggle('warning', isWarning);
  say(note, words, action).scrollIntoView({ block: 'nearest' });
  catchFocus(note);
}

function setRunning(run: AbortController | undefined): void {
  running = run;
  byId('fieldset', 'train-fields').inert = byId('button', 'train-start').disabled = run !== undefined;
  progress.hidden = run === undefined;
  progress.removeAttribute('value');
  say(status, run && 'Checking the example…');
  // On Cancel, a second Enter would end the training.
  if (run) status.focus();
}

function showProgress(job: TrainingJob | undefined, signal: AbortSignal): void {
  const holder = signal.aborted ? note : status;
  const step = signal.aborted ? 'Cancelling…' : job?.status === 'queued' ? 'Waiting for its turn…' : 'Training…';
  const words = job ? step : SILENCE;
  // A screen reader would repeat it.
  if (holder.textContent !== words) say(holder, words);
  if (job?.status === 'running' && !signal.aborted) progress.value = job.progress;
}

/** Says how a job that has stored its revision ended, with the way to take it back. */
async function showDone(
  { id, result }: TrainingJob,
  { request: { name }, right, taught }: Plan,
  events: TrainingEvents,
  wasCancelled: boolean,
): Promise<void> {
  const undo = (preface = ''): Promise<ListedModel | undefined> =>
    call<ListedModel>('POST', `train/${id}/undo`).catch((error) => {
      const isFinal = ['conflict', 'not-found'].includes(codeOf(error));
      tell(preface + messageOf(error) + (isFinal ? ` ${HOW_TO_FORGET}` : ''), isFinal ? undefined : wayBack);
      return undefined;
    });
  const wayBack: Action = {
    label: result?.previous === null ? 'Remove the new model' : 'Go back to the earlier revision',
    async run() {
      const model = await undo();
      if (!model) return;
      if (model.active === null) forgetModel(name);
      await events.onModel([]);
      if (model.active !== null) tell(`“${name}” is back at its earlier revision.`);
      else if (model.revisions.length === 0) tell(`The model “${name}” was removed.`);
      else tell(`This training was taken back. “${name}” keeps its other revisions, and none is active.`);
    },
  };
  // Most jobs end within a second, before a cancellation can reach them.
  if (wasCancelled) {
    if (await undo(`It was too late to cancel, and “${name}” has learnt this page. `))
      tell('The training was cancelled. It had just ended, so its revision was taken back: no model has changed.');
    return;
  }
  chooseModel(name);
  const [meant, found] = [right.map(({ region }) => region), await events.onModel(taught)];
  if (found === undefined) return tell(`“${name}” has learnt the page.`, wayBack);
  const [added, lacking] = [rowsBeyond(found, meant), rowsBeyond(meant, found)];
  const faults = [added && `adds ${added}`, lacking && `lacks ${lacking}`].filter(Boolean).join(', and ');
  if (faults && right.length > 0) await events.onDiffering(right);
  const words = faults
    ? `The page as the model “${name}” sees it differs from your lesson: it ${faults}.${right.length > 0 ? ' The table keeps what you chose.' : ''}`
    : `This is the page as the model “${name}” sees it. It finds the records that you chose.`;
  const warnings = result?.warnings.map(({ message }) => forScreen(message.replace(/^examples\[\d+\]: /, ''))) ?? [];
  tell([words, ...warnings].join(' '), wayBack, faults !== '');
}

export function openTraining(lesson: Lesson, events: TrainingEvents): void {
  const planNow = showLesson(lesson);
  function reset(words?: string): void {
    setRunning(undefined);
    say(failure, words);
    byId('input', 'train-name').select();
  }
  async function train(): Promise<void> {
    const [plan, run] = [planNow(), new AbortController()];
    const [{ request }, { signal }] = [plan, run];
    say(failure);
    setRunning(run);
    try {
      const exists = (await listModels()).some(({ name }) => name === request.name);
      const asked = exists ? { ...request, base: undefined } : request;
      const done = await runTraining(asked, signal, (job) => showProgress(job, signal));
      if (running === run) running = undefined;
      if (!signal.aborted) dialog.close();
      if (done) await showDone(done, plan, events, signal.aborted);
      else tell('The training was cancelled, and no model has changed.');
    } catch (error) {
      if (signal.aborted) return tell(`The training ended: ${messageOf(error)}`);
      // Where the service has no admin key, its own words say what to set.
      if (!needsKey(error) || !access?.hasAdminKey) return reset(messageOf(error));
      reset('Training needs the service’s admin key.');
      askKey('admin key', () => dialog.open && train());
    }
  }
  onSubmit('train-form', train);
  reset();
  dialog.showModal();
  byId('input', 'train-name').select();
}
