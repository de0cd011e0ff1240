// What is open and chosen, and how the parts of the playground answer each other.
import { Api, type ExtractBody } from './api.ts';
import { type Remedies, showAdvice } from './controls/advice.ts';
import { KeyDialog } from './controls/key.ts';
import { showLists } from './controls/lists.ts';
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
import { Exports, type ShownList } from './export/exports.ts';
import { isFound, isInJson, type List, nodesOf, type PageLists, type RecordNodes } from './list.ts';
import { areOfOneSite, type OpenPage, openSource, type PageSource } from './source.ts';
import { ColumnDialog } from './table/column-dialog.ts';
import { clickedKeyOf, defaultColumns, isReadFor, requestedSchema, type ShownColumn, suit } from './table/columns.ts';
import { sheetOf } from './table/sheet.ts';
import { RecordTable } from './table/table.ts';
import { PagePane } from './view/page-view.ts';
import { Work } from './work.ts';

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
  private readonly exports = new Exports(this.api);
  private readonly paging = new PagingControls(this.api, {
    onOpen: (url) => this.open({ kind: 'address', url, charset: this.source?.charset }),
    onPages: (list) => this.showList(list, true),
    schema: () => this.schema,
  });
  private readonly trainer = new TrainDialog(this.api, this.keys, this.settings, (lesson, taught) =>
    this.showModel(lesson, taught),
  );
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
  private readonly valuePicker = new ValuePicker(this.pointer, (value) => this.addValue(value));

  /** The page that was last asked for. */
  private source: PageSource | undefined;
  private page: OpenPage | undefined;
  private result: PageLists | undefined;
  private lists: readonly List[] = [];
  private shown: ShownList | undefined;
  /** They last for one site's pages in a row, and show on the lists that they suit. */
  private ownColumns: readonly ShownColumn[] | undefined;

  constructor() {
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
    if (page && !areOfOneSite(this.page, page)) this.ownColumns = undefined;
    this.page = page;
    this.showResult(undefined);
    if (page) await this.view.open(page);
    else this.view.close();
  }

  private get schema(): ExtractBody['schema'] {
    return requestedSchema(this.ownColumns ?? []);
  }

  private async extractAgain(place?: number): Promise<void> {
    const { source, page } = this;
    if (source === undefined) return;
    const isOpen = page?.source === source && (source.kind !== 'address' || source.render === this.settings.render);
    await (isOpen ? this.work.run((signal) => this.extract(page, signal, place)) : this.open(source));
  }

  private async extract(page: OpenPage, signal: AbortSignal, place?: number): Promise<void> {
    const settings = this.settings.value;
    if (settings === undefined) {
      this.showResult(undefined);
      say(byId('p', 'summary'), 'Type what every record holds, and press Enter.');
      return;
    }
    const request = { html: page.html, url: page.url, scope: 'all', schema: this.schema, ...settings } as const;
    try {
      this.showResult({ page, settings, answer: await this.api.extract(request, signal) }, place);
    } catch (error) {
      // The last answer does not belong to these settings.
      if (!signal.aborted) this.showResult(undefined);
      throw error;
    }
  }

  private readPicked(picked: readonly (readonly RecordNodes[])[]): Promise<void> {
    return this.work.run(async (signal) => {
      const { page, settings } = this;
      if (page === undefined) return;
      const paths = picked.map((records) => records.map((nodes) => nodes.map((node) => page.paths.of(node))));
      const request = { html: page.html, url: page.url, schema: this.schema, model: settings.modelName };
      const lists = (await this.api.read(request, paths, signal)).regions.map((region) => ({ region }));
      this.offer([...lists, ...this.lists.filter(isFound)], lists[0]);
    });
  }

  /** The service finds the value's place in the list's template, so that the column holds on the site's other pages. */
  private addValue({ name, conversion, node, isLink }: NamedValue): Promise<void> {
    return this.work.run(async (signal) => {
      if (this.shown === undefined) return;
      const { page, list, columns } = this.shown;
      const paths = nodesOf(page, list).map((nodes) => nodes.map((top) => page.paths.of(top)));
      const xpath = page.paths.of(node);
      const key = clickedKeyOf(xpath, isLink);
      const request = { html: page.html, url: page.url, model: this.settings.modelName };
      const template = await this.api.place(request, paths, { key, xpath, isLink }, signal);
      const column = { name, conversion, from: `fields.${key}`, template };
      const at = columns.findIndex((other) => other.name === name);
      this.setColumns(at < 0 ? [...columns, column] : columns.with(at, column));
    });
  }

  private showResult(result: PageLists | undefined, place?: number): void {
    const remedies: Remedies = {
      paste: () => byId('button', 'paste-open').click(),
      describePage: () => this.pageDialog.open(),
      render: this.keys.access?.renders ? () => this.settings.turnOnRendering() : undefined,
    };
    const lists = (result?.answer.regions ?? []).map((region, place) => ({ region, place }));
    this.result = result;
    showAdvice(result, remedies);
    this.pointer.stop();
    this.offer(lists, lists[place ?? lists.findIndex(({ region }) => region.role === 'main')]);
    this.view.outlines.revealStart();
  }

  private offer(lists: readonly List[], chosen: List | undefined): void {
    this.lists = lists;
    showLists(lists, chosen, (list) => {
      this.pointer.stop();
      this.choose(list);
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
    const own = list && ownColumns && suit(ownColumns, list) ? ownColumns : undefined;
    this.shown = result && list && { ...result, list, columns: own ?? defaultColumns(list), areOwn: own !== undefined };
    const sheet = this.shown && sheetOf(this.shown.list, this.shown.columns);
    if (sheet && isSame) this.table.update(sheet);
    else this.table.show(sheet);
    this.exports.offer(this.shown);
  }

  private setColumns(columns: readonly ShownColumn[] | undefined): void {
    const { shown } = this;
    this.ownColumns = columns;
    if (shown === undefined || isReadFor(shown.list, columns ?? [])) this.showList(shown?.list, true);
    else if (isFound(shown.list)) this.extractAgain(shown.list.place);
    else this.readPicked([nodesOf(shown.page, shown.list)]);
  }

  private offerCorrections(): void {
    const { result, shown } = this;
    const inPage = shown && !isInJson(shown.list) ? shown : undefined;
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
    offer('adjust', isWhole ? inPage : undefined, ({ page, list }, button) =>
      this.recordPicker.start(page, button, nodesOf(page, list)),
    );
    offer('pick-value', inPage, ({ page, list }, button) =>
      this.valuePicker.start(page, button, list, this.shown?.columns ?? []),
    );
    offer('columns-open', shown, () => this.shown && this.columnDialog.open(this.shown.list, this.shown.columns));
    offer('train-open', inPage, () => this.openTraining());
    const isCorrection = inPage !== undefined && (!isFound(inPage.list) || inPage.list.region.role !== 'main');
    byId('button', 'train-open').classList.toggle('primary', isCorrection);
  }

  private async openTraining(): Promise<void> {
    this.pointer.stop();
    // The last click may still be on its way to the table.
    await this.work.settled();
    if (this.shown === undefined) return;
    const { page, list, columns, areOwn } = this.shown;
    // The other lists that the user's two clicks may mean overlap the chosen one.
    const others = this.lists.filter((other) => other.region !== list.region && isFound(other) && !isInJson(other));
    this.trainer.open({ page, chosen: list, others, columns: areOwn ? columns : undefined });
  }

  private showModel({ page, columns }: Lesson, taught: readonly string[]): Promise<void> {
    if (page === this.page && columns) this.ownColumns = asTaught(columns, taught);
    return this.extractAgain();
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
