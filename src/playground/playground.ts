// What is open and chosen, and how the parts of the playground answer each other.
import type { AnswerRegion } from '../core/types.ts';
import { Api, type ExtractBody } from './api.ts';
import { type Remedies, showAdvice, showOwnColumns, showSummary } from './controls/advice.ts';
import { KeyDialog } from './controls/key.ts';
import { showLists } from './controls/lists.ts';
import { ModelDialog } from './controls/models.ts';
import { PageDialog } from './controls/page-dialog.ts';
import { PagingControls } from './controls/paging.ts';
import { SettingsForm } from './controls/settings.ts';
import { reflectSource } from './controls/sources.ts';
import type { Lesson } from './correct/lesson-form.ts';
import { Pointer } from './correct/pointer.ts';
import { RecordPicker } from './correct/record-picker.ts';
import { asTaught } from './correct/taught-fields.ts';
import { TrainDialog } from './correct/train-dialog.ts';
import { type NamedValue, ValuePicker } from './correct/value-picker.ts';
import { byId, say } from './dom.ts';
import { Exports } from './export/exports.ts';
import { remember, type TabState } from './history.ts';
import {
  isFound,
  isInJson,
  isItem,
  type List,
  nodesOf,
  overlap,
  type PageLists,
  pathsOf,
  type RecordNodes,
} from './list.ts';
import { type OpenPage, openSource, type PageSource } from './source.ts';
import { ColumnDialog } from './table/column-dialog.ts';
import { defaultColumns, isReadFor, requestedSchema, type ShownColumn } from './table/columns.ts';
import { Places } from './table/places.ts';
import { type ShownList, sheetOf, upright } from './table/sheet.ts';
import { RecordTable } from './table/table.ts';
import { PagePane } from './view/page-view.ts';
import { Work } from './work.ts';

/** As many as the service reads in one request. */
const MOST_READ = 8;

export class Playground {
  private readonly api = new Api();
  private readonly keys = new KeyDialog(this.api, ({ renders }) => {
    this.settings.offerRendering(renders);
    this.loadModels();
  });
  private readonly work = new Work(this.keys);
  private readonly settings = new SettingsForm(() => this.extractAgain());
  private readonly pageDialog = new PageDialog((source) => this.open(source));
  private readonly columnDialog = new ColumnDialog((columns) => this.setColumns(columns));
  private readonly places = new Places(this.api);
  private readonly exports = new Exports(this.api, this.places);
  private readonly paging = new PagingControls(this.api, {
    onOpen: (url) => this.open({ kind: 'address', url, charset: this.source?.charset }),
    onPages: (list) => this.showList(list, true),
    schema: () => this.schema,
  });
  private readonly trainer = new TrainDialog(this.api, this.keys, this.settings, {
    onModel: (lesson, taught) => this.showModel(lesson, taught),
    onDiffering: (lists) => this.readLists(lists.slice(0, MOST_READ).map(pathsOf)),
  });
  private readonly table: RecordTable = new RecordTable((record) => {
    this.view.outlines.reveal(record);
    this.mark(record);
  });
  private readonly view: PagePane = new PagePane({
    onPoint: (record) => {
      this.table.reveal(record);
      this.mark(record);
    },
    onError: (error) => this.work.fail(error),
  });
  private readonly pointer = new Pointer(this.view);
  private readonly recordPicker = new RecordPicker(this.pointer, (picked) => this.readPicked(picked));
  private readonly valuePicker = new ValuePicker(this.pointer, {
    textsAt: (click) => this.places.textsAt(this.shown as ShownList, click),
    onValue: (value) => this.addValue(value),
  });

  /** The page that was last asked for. */
  private source: PageSource | undefined;
  private page: OpenPage | undefined;
  private result: PageLists | undefined;
  private lists: readonly List[] = [];
  private shown: ShownList | undefined;
  /** They last until the user clears them. */
  private ownColumns: readonly ShownColumn[] | undefined;

  constructor({ columns, model }: TabState) {
    this.ownColumns = columns;
    if (model) this.settings.chooseModel(model);
    new ModelDialog(this.api, this.keys, this.settings, () => {
      this.trainer.clear();
      this.extractAgain();
    });
    this.offerCorrections();
    this.keys.check();
  }

  open(given: PageSource): Promise<void> {
    const source = given.kind === 'address' ? { ...given, render: this.settings.render } : given;
    this.source = source;
    reflectSource(source);
    this.pageDialog.offer(source);
    this.pointer.stop();
    this.trainer.clear();
    return this.work.run(async (signal) => {
      const page = await openSource(this.api, source, signal).catch((error) => {
        if (!signal.aborted) this.showPage(undefined);
        throw error;
      });
      await this.showPage(page);
      await this.extract(page, signal);
      await this.view.uncover();
    });
  }

  private async showPage(page: OpenPage | undefined): Promise<void> {
    this.page = page;
    this.showResult(undefined);
    if (page) await this.view.open(page);
    else this.view.close();
  }

  private get schema(): ExtractBody['schema'] {
    return requestedSchema(this.ownColumns ?? []);
  }

  private async extractAgain(like?: List): Promise<void> {
    const { source, page } = this;
    if (source === undefined) return;
    const isOpen = page?.source === source && (source.kind !== 'address' || source.render === this.settings.render);
    await (isOpen ? this.work.run((signal) => this.extract(page, signal, like)) : this.open(source));
  }

  private async extract(page: OpenPage, signal: AbortSignal, like?: List): Promise<void> {
    const settings = this.settings.value;
    if (settings === undefined) {
      this.showResult(undefined);
      say(byId('p', 'summary'), 'Type what every record holds, and press Enter.');
      return;
    }
    const request = { html: page.html, url: page.url, scope: 'all', schema: this.schema, ...settings } as const;
    try {
      const answer = await this.api.extract(request, signal);
      const hasItem = answer.pageType === 'item' && !settings.method && settings.source !== 'json';
      const item = hasItem ? (await this.api.extract({ ...request, scope: 'item' }, signal)).regions.at(0) : undefined;
      this.showResult({ page, settings, answer, item }, like);
    } catch (error) {
      // The last answer does not belong to these settings.
      if (!signal.aborted) this.showResult(undefined);
      throw error;
    }
  }

  private readPicked(picked: readonly (readonly RecordNodes[])[]): void {
    const { page } = this;
    if (page) this.readLists(picked.map((records) => records.map((nodes) => nodes.map((node) => page.paths.of(node)))));
  }

  /** Shows the user's own lists, each given by its records' paths. */
  private readLists(paths: readonly string[][][]): Promise<void> {
    return this.work.run(async (signal) => {
      const { page, settings } = this;
      if (page === undefined) return;
      const request = { html: page.html, url: page.url, schema: this.schema, model: settings.modelName };
      const lists = (await this.api.read(request, paths, signal)).regions.map((region) => ({ region }));
      this.offer([...lists, ...this.lists.filter(isFound)], lists[0]);
    });
  }

  private addValue({ name, conversion, click }: NamedValue): Promise<void> {
    return this.work.run(async (signal) => {
      if (this.shown === undefined) return;
      const { columns } = this.shown;
      const column = { ...(await this.places.clicked(this.shown, name, click, signal)), conversion };
      const at = columns.findIndex((other) => other.name === name);
      this.setColumns(at < 0 ? [...columns, column] : columns.with(at, column));
    });
  }

  /** `like` is the list to choose again. Without it, the page's item or its first main list is. */
  private showResult(result: PageLists | undefined, like?: List): void {
    const remedies: Remedies = {
      paste: () => byId('button', 'paste-open').click(),
      describePage: () => this.pageDialog.open(),
      render: this.keys.access?.renders ? () => this.settings.turnOnRendering() : undefined,
    };
    const found = (result?.answer.regions ?? []).map((region, place) => ({ region, place }));
    const lists = result?.item ? [{ region: result.item, place: 0 }, ...found] : found;
    const isMeant = (list: List): boolean =>
      like ? list.place === like.place && isItem(list) === isItem(like) : list.region.role === 'main';
    this.result = result;
    showAdvice(result, remedies);
    this.pointer.stop();
    this.offer(lists, lists.find(isMeant));
    this.view.outlines.revealStart();
    if (result) this.remember();
  }

  private offer(lists: readonly List[], chosen: List | undefined): void {
    this.lists = lists;
    showLists(lists, chosen, (list) => {
      this.pointer.stop();
      this.choose(list);
      this.fillColumns();
      this.view.outlines.revealStart();
    });
    this.choose(chosen);
  }

  private choose(list: List | undefined): void {
    this.paging.offer(this.result, list);
    this.view.show(list);
    this.showList(list);
    this.offerCorrections();
  }

  /** `isSame` is for more rows or other columns of the list that is shown. */
  private showList(list: List | undefined, isSame = false): void {
    const { result, ownColumns } = this;
    this.shown = result && list && { ...result, list, columns: ownColumns ?? defaultColumns(list) };
    showSummary(result, list);
    showOwnColumns(list, ownColumns, () => this.setColumns(undefined));
    const rows = this.shown && sheetOf(this.shown.list, this.shown.columns);
    const sheet = rows && list && isItem(list) ? upright(rows) : rows;
    if (sheet && isSame) this.table.update(sheet);
    else this.table.show(sheet);
    this.exports.offer(this.shown);
  }

  private setColumns(columns: readonly ShownColumn[] | undefined): Promise<void> {
    return this.work.run(async (signal) => {
      this.ownColumns = columns && this.shown && (await this.places.placed(this.shown, columns, signal));
      this.remember();
      if (!this.fillColumns()) this.showList(this.shown?.list, true);
    });
  }

  /** Reads the list again where its columns need that, and says whether they do. */
  private fillColumns(): boolean {
    const { shown } = this;
    if (shown === undefined || isReadFor(shown.list, this.ownColumns ?? [])) return false;
    const { list } = shown;
    if (list.followed || this.paging.isRunning) {
      this.showList(list, true);
      this.paging.readAgain(shown, list);
    } else if (isFound(list)) this.extractAgain(list);
    else this.readLists([pathsOf(list)]);
    return true;
  }

  /** An address is kept as it was fetched, which is without its password. */
  private remember(): void {
    const { source, url } = this.page ?? {};
    const kept = source?.kind === 'address' && url ? { ...source, url } : source;
    remember({ source: kept, columns: this.ownColumns, model: this.settings.value?.model });
  }

  private offerCorrections(): void {
    const { result, shown } = this;
    const inPage = shown && !isInJson(shown.list) ? shown : undefined;
    const listed = inPage && !isItem(inPage.list) ? inPage : undefined;
    const offer = <Subject>(
      id: string,
      subject: Subject | undefined,
      run: (of: Subject, by: HTMLElement) => void,
    ): void => {
      const button = byId('button', id);
      button.disabled = subject === undefined;
      button.onclick = () => subject && run(subject, button);
    };
    // In a page that is drawn in part, a list would be cut short.
    const isWhole = result?.page.whole === true;
    offer('pick', isWhole ? result : undefined, ({ page }, button) => {
      this.recordPicker.start(page, button, []);
      this.view.outlines.show([]);
    });
    offer('adjust', isWhole ? listed : undefined, ({ page, list }, button) =>
      this.recordPicker.start(page, button, nodesOf(page, list)),
    );
    offer('pick-value', inPage, (_, button) => this.shown && this.valuePicker.start(this.shown, button));
    offer('columns-open', shown, () => this.shown && this.columnDialog.open(this.shown.list, this.shown.columns));
    offer('train-open', listed, () => this.openTraining());
    const isCorrection = inPage !== undefined && (!isFound(inPage.list) || inPage.list.region.role !== 'main');
    byId('button', 'train-open').classList.toggle('primary', isCorrection);
  }

  private async openTraining(): Promise<void> {
    this.pointer.stop();
    // The last click may still be on its way to the table.
    await this.work.settled();
    if (this.shown === undefined) return;
    const { page, list } = this.shown;
    // No node can be in two of a lesson's records.
    const others = this.lists.filter(
      (other) => isFound(other) && !isInJson(other) && !isItem(other) && !overlap(other, list),
    );
    this.trainer.open({ page, chosen: list, others, columns: this.ownColumns });
  }

  private async showModel({ page, columns }: Lesson, taught: readonly string[]): Promise<AnswerRegion[] | undefined> {
    if (page === this.page && columns) this.ownColumns = asTaught(columns, taught);
    await this.extractAgain();
    return this.result?.page === page ? this.result.answer.regions.filter(({ role }) => role === 'main') : undefined;
  }

  private mark(record: number): void {
    this.table.mark(record);
    this.view.outlines.mark(record);
  }

  /** A failure shows at the first extraction, so it is not reported twice. */
  private async loadModels(): Promise<void> {
    const models = await this.api.models().catch(() => []);
    this.settings.offerModels(models.map(({ name }) => name));
  }
}
