// What is open and chosen, and how the parts of the playground answer each other. Each part is a module, bound to its
// elements of index.html.

import { NONE } from '../core/dom/page.ts';
import type { ServedAnswer } from '../engine/answer.ts';
import { call, type ExtractBody } from './api.ts';
import { showAdvice, showLists, showOwnColumns, showSummary } from './controls/findings.ts';
import { askKey, checkKey } from './controls/key.ts';
import { manageModels } from './controls/models.ts';
import * as paging from './controls/paging.ts';
import { chooseModel, methodSettings, modelName, rendering } from './controls/settings.ts';
import { acceptSources, FIRST_SAMPLE, reflectSource } from './controls/sources.ts';
import type { Records } from './correct/amend.ts';
import * as pointer from './correct/pointer.ts';
import { pickRecords } from './correct/record-picker.ts';
import { asTaught } from './correct/taught-fields.ts';
import { clearTrainingNote, openTraining } from './correct/train-dialog.ts';
import { type NamedValue, pickValue } from './correct/value-picker.ts';
import { byId, offer, say } from './dom.ts';
import { offerExports } from './export/exports.ts';
import { remember, remembered } from './history.ts';
import { isFound, isInJson, isItem, type List, nodesOf, overlap, type PageLists, pathsOf } from './list.ts';
import { type OpenPage, openSource, type PageSource } from './source.ts';
import { editColumns } from './table/column-dialog.ts';
import { defaultColumns, isReadFor, requestedSchema, type ShownColumn } from './table/columns.ts';
import { clickedColumn, placedColumns } from './table/places.ts';
import { type ShownList, sheetOf, upright } from './table/sheet.ts';
import * as table from './table/table.ts';
import * as outlines from './view/outlines.ts';
import * as view from './view/page-view.ts';
import { pane } from './view/viewport.ts';
import * as work from './work.ts';

/** As many as the service reads in one request. */
const MOST_READ = 8;

const atStart = remembered();
/** The page that was last asked for. */
let source = atStart.source ?? FIRST_SAMPLE;
let page: OpenPage | undefined;
let result: PageLists | undefined;
let lists: readonly List[] = [];
let shown: ShownList | undefined;
/** They last until the user clears them. */
let ownColumns = atStart.columns;

const schema = (): ExtractBody['schema'] => requestedSchema(ownColumns ?? []);

function open(given: PageSource): Promise<void> {
  const asked = given.kind === 'address' ? { ...given, render: rendering() } : given;
  source = asked;
  reflectSource(asked, open);
  pointer.stop();
  clearTrainingNote();
  return work.run(async (signal) => {
    const opened = await openSource(asked, signal).catch((error) => {
      if (!signal.aborted) showPage(undefined);
      throw error;
    });
    await showPage(opened);
    await extract(opened, signal);
    await view.uncover();
  });
}

function showPage(opened: OpenPage | undefined): Promise<void> {
  page = opened;
  showResult(undefined);
  return view.open(page);
}

function extractAgain(like?: List): Promise<void> {
  const opened = page;
  const isOpen = opened?.source === source && (source.kind !== 'address' || source.render === rendering());
  return isOpen ? work.run((signal) => extract(opened, signal, like)) : open(source);
}

async function extract(page: OpenPage, signal: AbortSignal, like?: List): Promise<void> {
  const settings = methodSettings();
  if (settings === undefined) {
    showResult(undefined);
    say(byId('p', 'summary'), 'Type what every record holds, and press Enter.');
    return;
  }
  const request = { html: page.html, url: page.url, schema: schema(), ...settings };
  const ask = (scope: string): Promise<ServedAnswer> =>
    call('POST', 'extract', { content: { ...request, scope }, signal });
  try {
    const answer = await ask('all');
    const hasItem = answer.pageType === 'item' && !settings.method && settings.source !== 'json';
    showResult({ page, settings, answer, item: hasItem ? (await ask('item')).regions.at(0) : undefined }, like);
  } catch (error) {
    // The last answer does not belong to these settings.
    if (!signal.aborted) showResult(undefined);
    throw error;
  }
}

/** Shows the user's own lists, each given by its records' paths. */
function readLists(paths: readonly string[][][]): Promise<void> {
  return work.run(async (signal) => {
    if (page === undefined) return;
    const [content, query] = [
      { html: page.html, url: page.url, schema: schema(), lists: paths },
      { model: modelName() },
    ];
    const { regions } = await call<ServedAnswer>('POST', 'playground/read', { content, query, signal });
    const own = regions.map((region) => ({ region }));
    offerLists([...own, ...lists.filter(isFound)], own[0]);
  });
}

function addValue({ name, conversion, click }: NamedValue): Promise<void> {
  return work.run(async (signal) => {
    if (shown === undefined) return;
    const { columns } = shown;
    const column = { ...(await clickedColumn(shown, name, click, signal)), conversion };
    const at = columns.findIndex((other) => other.name === name);
    setColumns(at < 0 ? [...columns, column] : columns.with(at, column));
  });
}

/** `like` is the list to choose again. Without it, the page's item or its first main list is. */
function showResult(given: PageLists | undefined, like?: List): void {
  result = given;
  const found = (result?.answer.regions ?? []).map((region, place) => ({ region, place }));
  const all = result?.item ? [{ region: result.item, place: 0 }, ...found] : found;
  const isMeant = (list: List): boolean =>
    like ? list.place === like.place && isItem(list) === isItem(like) : list.region.role === 'main';
  showAdvice(result);
  pointer.stop();
  offerLists(all, all.find(isMeant));
  outlines.revealStart();
  if (result) rememberAll();
}

function offerLists(given: readonly List[], chosen: List | undefined): void {
  lists = given;
  showLists(lists, chosen, (list) => {
    pointer.stop();
    choose(list);
    fillColumns();
    outlines.revealStart();
  });
  choose(chosen);
}

const readPages = (first: PageLists, list: List): Promise<void> =>
  paging.readPages(first, list, schema(), (grown) => showList(grown, true));

function choose(list: List | undefined): void {
  paging.offerPaging(result, list, (url) => open({ kind: 'address', url, charset: source.charset }), readPages);
  view.show(list);
  showList(list);
  offerCorrections();
}

/** `isSame` is for more rows or other columns of the list that is shown. */
function showList(list: List | undefined, isSame = false): void {
  shown = result && list && { ...result, list, columns: ownColumns ?? defaultColumns(list) };
  showSummary(result, list);
  showOwnColumns(list, ownColumns, () => setColumns(undefined));
  const rows = shown && sheetOf(shown.list, shown.columns);
  const sheet = rows && list && isItem(list) ? upright(rows) : rows;
  if (sheet && isSame) table.update(sheet);
  else table.show(sheet);
  offerExports(shown);
}

function setColumns(columns: readonly ShownColumn[] | undefined): Promise<void> {
  return work.run(async (signal) => {
    ownColumns = columns && shown && (await placedColumns(shown, columns, signal));
    rememberAll();
    if (!fillColumns()) showList(shown?.list, true);
  });
}

/** Reads the list again where its columns need that, and says whether they do. */
function fillColumns(): boolean {
  if (shown === undefined || isReadFor(shown.list, ownColumns ?? [])) return false;
  const { list } = shown;
  if (list.followed || paging.running) {
    showList(list, true);
    readPages(shown, list);
  } else if (isFound(list)) extractAgain(list);
  else readLists([pathsOf(list)]);
  return true;
}

/** An address is kept as it was fetched, which is without its password. */
function rememberAll(): void {
  const { source, url } = page ?? {};
  const kept = source?.kind === 'address' && url ? { ...source, url } : source;
  remember({ source: kept, columns: ownColumns, model: methodSettings()?.model });
}

function offerCorrections(): void {
  const inPage = shown && !isInJson(shown.list) ? shown : undefined;
  const listed = inPage && !isItem(inPage.list) ? inPage : undefined;
  const pick = (page: OpenPage, button: HTMLElement, records: Records): void =>
    pickRecords(page, button, records, (picked) =>
      readLists(picked.map((own) => own.map((nodes) => nodes.map((node) => page.paths.of(node))))),
    );
  // In a page that is drawn in part, a list would be cut short.
  const isWhole = result?.page.whole === true;
  offer('pick', isWhole ? result : undefined, ({ page }, button) => {
    pick(page, button, []);
    outlines.show([]);
  });
  offer('adjust', isWhole ? listed : undefined, ({ page, list }, button) => pick(page, button, nodesOf(page, list)));
  offer('pick-value', inPage, (_, button) => shown && pickValue(shown, button, addValue));
  offer('columns-open', shown, () => shown && editColumns(shown, setColumns));
  offer('train-open', listed, teach);
  const isCorrection = inPage !== undefined && (!isFound(inPage.list) || inPage.list.region.role !== 'main');
  byId('button', 'train-open').classList.toggle('primary', isCorrection);
}

async function teach(): Promise<void> {
  pointer.stop();
  // The last click may still be on its way to the table.
  await work.latest;
  if (shown === undefined) return;
  const { list } = shown;
  // No node can be in two of a lesson's records.
  const others = lists.filter((other) => isFound(other) && !isInJson(other) && !isItem(other) && !overlap(other, list));
  const lesson = { page: shown.page, chosen: list, others, columns: ownColumns };
  openTraining(lesson, {
    async onModel(taught) {
      if (lesson.page === page && lesson.columns) ownColumns = asTaught(lesson.columns, taught);
      await extractAgain();
      return result?.page === lesson.page ? result.answer.regions.filter(({ role }) => role === 'main') : undefined;
    },
    onDiffering: (right) => readLists(right.slice(0, MOST_READ).map(pathsOf)),
  });
}

/** Marks the record that is pointed at in the page and in the table, and scrolls the other of the two to it. */
function mark(record: number, reveal: (record: number) => void): void {
  reveal(record);
  table.mark(record);
  outlines.mark(record);
}

table.listen((record) => mark(record, outlines.reveal));
// A finger does not hover, so a tap points too.
for (const type of ['pointermove', 'click'] as const)
  pane.addEventListener(type, (event) => mark(outlines.recordAt(event), table.reveal));
pane.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'mouse' && mark(NONE, table.reveal));
for (const button of document.querySelectorAll('dialog .close'))
  button.addEventListener('click', () => button.closest('dialog')?.close());
byId('form', 'settings').addEventListener('change', () => extractAgain());
byId('button', 'key-open').onclick = () => askKey();
byId('button', 'models-open').onclick = () =>
  manageModels(() => {
    clearTrainingNote();
    extractAgain();
  });
if (atStart.model) chooseModel(atStart.model);
checkKey();
acceptSources(open);
open(source);
