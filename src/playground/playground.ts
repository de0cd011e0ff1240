// What is open and chosen, and how the parts of the playground answer each other.
import { Api } from './api.ts';
import { KeyDialog } from './controls/key.ts';
import { showLists, showRemarks } from './controls/lists.ts';
import { Notices } from './controls/notices.ts';
import { SettingsForm } from './controls/settings.ts';
import { reflectSource } from './controls/sources.ts';
import { type PickedLists, Picker } from './correct/picker.ts';
import { TrainDialog } from './correct/train-dialog.ts';
import { byId } from './dom.ts';
import { Exports, type Result } from './export/exports.ts';
import { foundList, isFound, type List, pickedList } from './list.ts';
import { type OpenPage, openSource, type Source } from './source.ts';
import { RecordTable } from './table/table.ts';
import { PageView } from './view/page-view.ts';
import { counted } from './wording.ts';

export class Playground {
  private readonly api = new Api();
  private readonly keys = new KeyDialog(this.api, () => this.loadModels());
  private readonly notices = new Notices(this.keys);
  private readonly settings = new SettingsForm(() => this.extractAgain());
  private readonly exports = new Exports(this.api, this.notices);
  private readonly trainer = new TrainDialog(this.api, this.keys, this.settings, (name, learnt) =>
    this.showTrained(name, learnt),
  );
  private readonly table: RecordTable = new RecordTable((record) => {
    this.view.outlines.reveal(record);
    this.mark(record);
  });
  private readonly view: PageView = new PageView({
    onPoint: (record) => {
      this.table.reveal(record);
      this.mark(record);
    },
    onError: (error) => this.notices.fail(error),
  });
  private readonly picker = new Picker(this.view, (picked) => this.showPicked(picked));
  private readonly pickButton = byId('button', 'pick');
  private readonly trainButton = byId('button', 'train-open');
  private readonly summary = byId('p', 'summary');

  private work = new AbortController();
  /** The page that was last asked for, until it is open. */
  private opening: Source | undefined;
  private page: OpenPage | undefined;
  private result: Result | undefined;
  private lists: readonly List[] = [];
  private chosen: List | undefined;

  constructor() {
    this.pickButton.addEventListener('click', () => this.startPicking());
    this.trainButton.addEventListener('click', () => {
      this.picker.stop();
      if (this.page && this.chosen) this.trainer.open(this.page, this.lists, this.chosen);
    });
    this.loadModels();
  }

  open(source: Source): Promise<void> {
    reflectSource(source);
    return this.run(async (signal) => {
      this.opening = source;
      const page = await openSource(this.api, source, signal).finally(() => {
        if (!signal.aborted) this.opening = undefined;
      });
      this.page = page;
      this.showResult(undefined);
      await this.view.open(page);
      await this.extract(page, signal);
      if (await this.view.uncover()) this.notices.tell('The page hides its records, so this is its plain view.');
    });
  }

  private async extractAgain(): Promise<void> {
    const { opening, page } = this;
    if (opening) await this.open(opening);
    else if (page) await this.run((signal) => this.extract(page, signal));
  }

  /** Newer work ends older work, whose answer would otherwise arrive on top of it. */
  private async run(task: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.work.abort();
    this.work = new AbortController();
    const { signal } = this.work;
    const main = byId('main', 'workspace');
    this.picker.stop();
    this.notices.clear();
    main.ariaBusy = 'true';
    try {
      await task(signal);
    } catch (error) {
      if (!signal.aborted) this.notices.fail(error, () => this.run(task));
    }
    if (!signal.aborted) main.ariaBusy = 'false';
  }

  private async extract(page: OpenPage, signal: AbortSignal): Promise<void> {
    const settings = this.settings.value;
    if (settings === undefined) {
      this.showResult(undefined);
      this.summary.textContent = 'Type what every record holds, and press Enter.';
      return;
    }
    const request = { html: page.html, url: page.url, scope: 'all', ...settings } as const;
    try {
      this.showResult({ page, settings, answer: await this.api.extract(request, signal) });
    } catch (error) {
      // The last answer does not belong to these settings.
      if (!signal.aborted) this.showResult(undefined);
      throw error;
    }
  }

  private showResult(result: Result | undefined): void {
    this.result = result;
    const regions = result?.answer.regions ?? [];
    const main = regions.filter(({ role }) => role === 'main');
    const records = main.reduce((sum, region) => sum + region.records.length, 0);
    const found = `Found ${counted(records, 'record')}${main.length > 1 ? ` in ${main.length} lists` : ''}`;
    this.summary.textContent = result ? (records > 0 ? found : 'Found no main list on this page') : '';
    const canGoOn = result?.page.source.kind === 'address';
    showRemarks(result?.answer, canGoOn ? (url) => this.open({ kind: 'address', url }) : undefined);
    this.pickButton.disabled = this.page === undefined;
    this.picker.stop();
    this.offer(regions.map(foundList));
    this.view.outlines.revealStart();
  }

  private offer(lists: readonly List[]): void {
    this.lists = lists;
    showLists(lists, lists[0], (list) => {
      this.picker.stop();
      this.choose(list);
      this.view.outlines.revealStart();
    });
    this.choose(lists[0]);
  }

  private choose(list: List | undefined): void {
    this.chosen = list;
    this.table.show(list);
    this.view.show(list);
    this.exports.offer(this.result, list?.region);
    this.trainButton.disabled = list === undefined;
    this.trainButton.classList.toggle('primary', list !== undefined && list.region?.role !== 'main');
  }

  private mark(record: number): void {
    this.table.mark(record);
    this.view.outlines.mark(record);
  }

  private startPicking(): void {
    if (this.page?.whole) this.picker.start(this.page);
    else this.notices.tell('Only the start of this page is drawn, so a list in it would be cut short. Choose a list.');
  }

  private showPicked(picked: PickedLists): void {
    const { page, lists } = this;
    if (page) this.offer([...picked.map((records) => pickedList(page, records)), ...lists.filter(isFound)]);
  }

  private async showTrained(name: string, learnt: boolean): Promise<void> {
    this.settings.chooseModel(name);
    await this.extractAgain();
    if (this.result?.answer.model !== name) return;
    const verdict = learnt
      ? 'It finds the records that you chose.'
      : 'It still differs from the records that you chose.';
    this.notices.tell(`This is the page as the model “${name}” sees it. ${verdict}`);
  }

  /** A failure shows at the first extraction, so it is not reported twice. */
  private async loadModels(): Promise<void> {
    this.settings.offerModels(await this.api.modelNames().catch(() => []));
  }
}
