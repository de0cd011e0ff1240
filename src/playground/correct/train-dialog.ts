// Trains a model on the lists that the user says are right, and follows the job to its end.
import { type Api, ApiError, type TrainingExample, type TrainingJob } from '../api.ts';
import type { KeyDialog } from '../controls/key.ts';
import { nameOf, previewOf } from '../controls/lists.ts';
import { messageOf } from '../controls/notices.ts';
import type { SettingsForm } from '../controls/settings.ts';
import { byId, dialogById, element, onSubmit } from '../dom.ts';
import { isFound, type List } from '../list.ts';
import type { OpenPage } from '../source.ts';
import { counted } from '../wording.ts';

const POLL_MS = 300;
const MOST_LISTS = 20;

/** `learnt` says whether the new model gets this page right. */
type OnTrained = (name: string, learnt: boolean) => void;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** `teashop` for www.teashop.com. */
function suggestedName({ url }: OpenPage): string {
  const label = url && /^(?:www\.)?([a-z][a-z0-9-]{0,40})/.exec(new URL(url).hostname)?.[1];
  return label && label !== 'default' ? label : 'my-site';
}

export class TrainDialog {
  private readonly dialog = dialogById('train-dialog');
  private readonly fields = byId('fieldset', 'train-fields');
  private readonly name = byId('input', 'train-name');
  private readonly start = byId('button', 'train-start');
  private readonly progress = byId('progress', 'train-progress');
  private readonly status = byId('p', 'train-status');
  private readonly failure = byId('p', 'train-failure');
  private readonly api: Api;
  private readonly keys: KeyDialog;
  private readonly settings: SettingsForm;
  private readonly onTrained: OnTrained;
  /** By model, the pages that it has been trained on in this tab. Each training repeats them, so that none is lost. */
  private readonly examplesByModel = new Map<string, readonly TrainingExample[]>();
  private html = '';
  private boxes = new Map<List, HTMLInputElement>();
  private running: AbortController | undefined;

  constructor(api: Api, keys: KeyDialog, settings: SettingsForm, onTrained: OnTrained) {
    this.api = api;
    this.keys = keys;
    this.settings = settings;
    this.onTrained = onTrained;
    onSubmit(byId('form', 'train-form'), () => this.train());
    this.fields.addEventListener('input', () => this.explain());
    this.dialog.addEventListener('close', () => this.running?.abort());
  }

  open(page: OpenPage, lists: readonly List[], chosen: List): void {
    // The other lists that the user's two clicks may mean overlap the chosen one.
    const offered = [chosen, ...lists.filter((list) => list !== chosen && isFound(list))].slice(0, MOST_LISTS);
    this.html = page.html;
    this.boxes = new Map(
      offered.map((list) => [list, element('input', { type: 'checkbox', checked: list === chosen })]),
    );
    byId('div', 'train-lists').replaceChildren(
      ...[...this.boxes].map(([list, box]) => {
        const name = element('strong', {}, `${nameOf(list)}, ${counted(list.rows.length, 'record')}`);
        return element('label', {}, box, name, ' ', element('small', {}, previewOf(list)));
      }),
    );
    const { modelName } = this.settings;
    this.name.value = this.examplesByModel.has(modelName) ? modelName : suggestedName(page);
    this.failure.textContent = '';
    this.setRunning(undefined);
    this.dialog.showModal();
    this.name.select();
  }

  private earlierExamples(): TrainingExample[] {
    return (this.examplesByModel.get(this.name.value) ?? []).filter(({ html }) => html !== this.html);
  }

  private explain(): void {
    const earlier = this.earlierExamples().length;
    const pages = earlier > 0 ? `this page and ${counted(earlier, 'earlier one')}` : 'this page';
    const exists = this.settings.modelNames.includes(this.name.value);
    const effect = exists ? ` The result becomes the active revision of “${this.name.value}”.` : '';
    const ticked = [...this.boxes.values()].some(({ checked }) => checked);
    const remark = ticked ? '' : ' With no list ticked, it learns that this page has no records.';
    this.status.textContent = `Adapts the model “${this.settings.modelName}” to ${pages}.${remark}${effect}`;
  }

  private setRunning(running: AbortController | undefined): void {
    this.running = running;
    this.fields.disabled = this.start.disabled = running !== undefined;
    this.progress.hidden = running === undefined;
    this.progress.removeAttribute('value');
    if (running) this.status.textContent = 'Checking the example…';
    else this.explain();
  }

  private async train(): Promise<void> {
    const name = this.name.value;
    const regions = [...this.boxes]
      .filter(([, box]) => box.checked)
      .map(([{ rows }]) => ({ records: rows.map(({ xpaths }) => ({ xpaths })) }));
    const examples = [...this.earlierExamples(), { html: this.html, regions }];
    const running = new AbortController();
    this.failure.textContent = '';
    this.setRunning(running);
    try {
      const { result } = await this.follow(
        await this.api.train(name, this.settings.modelName, examples),
        running.signal,
      );
      this.examplesByModel.set(name, examples);
      if (!running.signal.aborted) this.dialog.close();
      this.onTrained(name, result?.examples.pages.at(-1)?.after === 1);
    } catch (error) {
      if (running.signal.aborted) return;
      this.setRunning(undefined);
      this.failure.textContent = messageOf(error);
      this.name.focus();
      if (error instanceof ApiError && error.needsKey)
        this.keys.ask('admin key', error, () => this.dialog.open && this.train());
    }
  }

  /** The job, once it is done. Closing the dialog cancels it, unless it is too late for that. */
  private async follow(started: TrainingJob, signal: AbortSignal): Promise<TrainingJob> {
    let job = started;
    while (job.status === 'queued' || job.status === 'running') {
      if (signal.aborted) await this.api.cancel(job.id).catch(() => {});
      else this.showProgress(job);
      await pause(POLL_MS);
      job = await this.api.job(job.id);
    }
    if (job.status !== 'done') throw new Error(job.error?.detail ?? `The job was ${job.status}.`);
    return job;
  }

  private showProgress({ status, progress }: TrainingJob): void {
    const words = status === 'queued' ? 'Waiting for its turn…' : 'Training…';
    // A screen reader would repeat it.
    if (this.status.textContent !== words) this.status.textContent = words;
    if (status === 'running') this.progress.value = progress;
  }
}
