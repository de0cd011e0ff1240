// Asks what to teach and to which model, shows the training, and says how it ended.
import type { AnswerRegion } from '../../core/types.ts';
import { type Api, ApiError, hasCode, type TrainingBody, type TrainingJob } from '../api.ts';
import type { KeyDialog } from '../controls/key.ts';
import type { SettingsForm } from '../controls/settings.ts';
import { type Action, byId, dialogById, onSubmit, say, watchFocus } from '../dom.ts';
import type { List } from '../list.ts';
import { clipped, counted, forScreen, messageOf } from '../wording.ts';
import { type Lesson, LessonForm } from './lesson-form.ts';
import { runTraining, type TrainingOutcome } from './training.ts';

const SILENCE = 'The service does not answer, and may be training all the same. Still asking…';
const HOW_TO_FORGET = 'To forget this page, open Models.';
const MOST_NAMED = 5;

export interface TrainingEvents {
  /** Shows the page as the chosen model sees it, and gives its main lists. `taught` names the columns just learnt. */
  onModel(lesson: Lesson, taught: readonly string[]): Promise<readonly AnswerRegion[] | undefined>;
  /** The model does not give these lists as they were taught. */
  onDiffering(lists: readonly List[]): Promise<void>;
}

/** Such as `2 rows (“Cups”, “Tins”)`: those of `regions` that `others` lack. Empty where there are none. */
function rowsBeyond(regions: readonly AnswerRegion[], others: readonly AnswerRegion[]): string {
  const left = new Map<string, number>();
  for (const { text } of others.flatMap(({ records }) => records)) left.set(text, (left.get(text) ?? 0) + 1);
  const isBeyond = (text: string): boolean => (left.set(text, (left.get(text) ?? 0) - 1).get(text) as number) < 0;
  const rows = regions.flatMap(({ records }) => records).filter(({ text }) => isBeyond(text));
  const names = rows.slice(0, MOST_NAMED).map(({ title, text }) => `“${clipped(title ?? text, 40)}”`);
  if (rows.length > MOST_NAMED) names.push('…');
  return rows.length > 0 ? `${counted(rows.length, 'row')} (${names.join(', ')})` : '';
}

/** A training that has stored its revision. */
interface Trained {
  readonly name: string;
  readonly lesson: Lesson;
  readonly outcome: TrainingOutcome;
}

export class TrainDialog {
  private readonly dialog = dialogById('train-dialog');
  private readonly fields = byId('fieldset', 'train-fields');
  private readonly start = byId('button', 'train-start');
  private readonly progress = byId('progress', 'train-progress');
  private readonly status = byId('p', 'train-status');
  private readonly failure = byId('p', 'train-failure');
  private readonly note = byId('p', 'train-note');
  private readonly form: LessonForm;
  private readonly api: Api;
  private readonly keys: KeyDialog;
  private readonly settings: SettingsForm;
  private readonly events: TrainingEvents;
  private lesson: Lesson | undefined;
  private running: AbortController | undefined;

  constructor(api: Api, keys: KeyDialog, settings: SettingsForm, events: TrainingEvents) {
    this.api = api;
    this.keys = keys;
    this.settings = settings;
    this.events = events;
    this.form = new LessonForm(api, keys, settings);
    onSubmit(byId('form', 'train-form'), () => this.lesson && this.train(this.lesson));
    this.dialog.addEventListener('close', () => {
      if (this.running) this.tell('Cancelling…');
      this.running?.abort();
    });
  }

  open(lesson: Lesson): void {
    this.lesson = lesson;
    say(this.failure);
    this.setRunning(undefined);
    this.form.show(lesson);
    this.dialog.showModal();
    this.form.focus();
  }

  /** What was said of a training belongs to its page. */
  clear(): void {
    say(this.note);
  }

  private tell(words: string, action?: Action, isWarning = false): void {
    const catchFocus = watchFocus();
    this.note.classList.toggle('warning', isWarning);
    say(this.note, words, action).scrollIntoView({ block: 'nearest' });
    catchFocus(this.note);
  }

  private setRunning(running: AbortController | undefined): void {
    this.running = running;
    this.fields.inert = this.start.disabled = running !== undefined;
    this.progress.hidden = running === undefined;
    this.progress.removeAttribute('value');
    say(this.status, running && 'Checking the example…');
    // On Cancel, a second Enter would end the training.
    if (running) this.status.focus();
  }

  private showProgress(job: TrainingJob | undefined, signal: AbortSignal): void {
    const holder = signal.aborted ? this.note : this.status;
    const step = signal.aborted ? 'Cancelling…' : job?.status === 'queued' ? 'Waiting for its turn…' : 'Training…';
    const words = job ? step : SILENCE;
    // A screen reader would repeat it.
    if (holder.textContent !== words) say(holder, words);
    if (job?.status === 'running' && !signal.aborted) this.progress.value = job.progress;
  }

  private async train(lesson: Lesson): Promise<void> {
    const request = this.form.request(lesson);
    const { name } = request;
    const running = new AbortController();
    const { signal } = running;
    say(this.failure);
    this.setRunning(running);
    try {
      const exists = (await this.api.models()).some((model) => model.name === name);
      const asked = exists ? { ...request, base: undefined } : request;
      const outcome = await runTraining(this.api, asked, signal, (job) => this.showProgress(job, signal));
      if (this.running === running) this.running = undefined;
      if (!signal.aborted) this.dialog.close();
      if (outcome === undefined) this.tell('The training was cancelled, and no model has changed.');
      else if (signal.aborted) await this.undoCancelled({ name, lesson, outcome });
      else await this.showTrained({ name, lesson, outcome }, request);
    } catch (error) {
      if (signal.aborted) this.tell(`The training ended: ${messageOf(error)}`);
      else this.fail(error, lesson);
    }
  }

  private fail(error: unknown, lesson: Lesson): void {
    this.setRunning(undefined);
    this.form.focus();
    // Where the service has no admin key, its own words say what to set.
    if (error instanceof ApiError && error.needsKey && this.keys.access?.hasAdminKey) {
      say(this.failure, 'Training needs the service’s admin key.');
      this.keys.ask('admin key', () => this.dialog.open && this.train(lesson));
    } else say(this.failure, messageOf(error));
  }

  private async showTrained(trained: Trained, { examples }: TrainingBody): Promise<void> {
    const { name, lesson, outcome } = trained;
    this.settings.chooseModel(name);
    const right = this.form.rightLists(lesson);
    const taught = right.map(({ region }) => region);
    const found = await this.events.onModel(lesson, Object.keys(examples[0].fields ?? {}));
    if (found === undefined) return this.tell(`“${name}” has learnt the page.`, this.wayBack(trained));
    const [added, lacking] = [rowsBeyond(found, taught), rowsBeyond(taught, found)];
    const faults = [added && `adds ${added}`, lacking && `lacks ${lacking}`].filter(Boolean).join(', and ');
    if (faults && right.length > 0) await this.events.onDiffering(right);
    const words = faults
      ? `The page as the model “${name}” sees it differs from your lesson: it ${faults}.${right.length > 0 ? ' The table keeps what you chose.' : ''}`
      : `This is the page as the model “${name}” sees it. It finds the records that you chose.`;
    const warnings = outcome.warnings.map(({ message }) => forScreen(message.replace(/^examples\[\d+\]: /, '')));
    this.tell([words, ...warnings].join(' '), this.wayBack(trained), faults !== '');
  }

  /** Most jobs end within a second, before a cancellation can reach them. */
  private async undoCancelled(trained: Trained): Promise<void> {
    try {
      await this.api.undo(trained.outcome.id);
      this.tell('The training was cancelled. It had just ended, so its revision was taken back: no model has changed.');
    } catch (error) {
      this.tellNotUndone(trained, error, `It was too late to cancel, and “${trained.name}” has learnt this page. `);
    }
  }

  private tellNotUndone(trained: Trained, error: unknown, preface = ''): void {
    const words = preface + messageOf(error);
    if (hasCode(error, 'conflict', 'not-found')) this.tell(`${words} ${HOW_TO_FORGET}`);
    else this.tell(words, this.wayBack(trained));
  }

  private wayBack(trained: Trained): Action {
    const { name, lesson, outcome } = trained;
    const run = async (): Promise<void> => {
      const model = await this.api.undo(outcome.id).catch((error) => this.tellNotUndone(trained, error));
      if (!model) return;
      if (model.active === null) this.settings.forgetModel(name);
      await this.events.onModel(lesson, []);
      if (model.active !== null) this.tell(`“${name}” is back at its earlier revision.`);
      else if (model.revisions.length === 0) this.tell(`The model “${name}” was removed.`);
      else this.tell(`This training was taken back. “${name}” keeps its other revisions, and none is active.`);
    };
    return { label: outcome.previous === null ? 'Remove the new model' : 'Go back to the earlier revision', run };
  }
}
