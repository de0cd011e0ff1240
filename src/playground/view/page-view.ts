// The left half: the page with one list's records outlined.
import { byId } from '../dom.ts';
import { isInJson, type List, nodesOf } from '../list.ts';
import { areOfOneSite, type OpenPage, titleOf } from '../source.ts';
import { fail } from '../work.ts';
import * as outlines from './outlines.ts';
import * as viewport from './viewport.ts';

const title = byId('span', 'page-title');
const remote = byId('input', 'remote');
const plain = byId('input', 'plain');
const note = byId('p', 'page-note');
let page: OpenPage | undefined;
let list: List | undefined;

for (const box of [remote, plain]) box.addEventListener('change', () => redraw().catch(fail));

/** The boxes are ticked for one page, or for one site's pages in a row. */
export async function open(given: OpenPage | undefined): Promise<void> {
  if (given && !areOfOneSite(page, given)) remote.checked = plain.checked = false;
  page = given;
  show(undefined);
  title.title = page ? titleOf(page) : '';
  title.textContent = title.title || 'No page';
  if (page) await redraw();
  else viewport.clear();
}

export function show(given: List | undefined): void {
  list = given;
  outline();
}

/** Outlines the list that was last shown. */
export function outline(): void {
  outlines.show(page && list ? nodesOf(page, list) : []);
  note.textContent = remark();
}

/** Turns to the plain view where the page's styles hide its main list. */
export async function uncover(): Promise<void> {
  if (plain.checked || list?.region.role !== 'main' || outlines.absence() !== 'hidden') return;
  plain.checked = true;
  await redraw();
  note.textContent ||= 'The page hides its records, so this is its plain view.';
}

function remark(): string {
  if (list && isInJson(list)) {
    return 'These records come from JSON, so they have no outlines, and cannot be clicked or trained on.';
  }
  if (page?.whole === false)
    return 'This page is too large to draw whole, so its records cannot be picked. All of it is extracted.';
  const absence = outlines.absence();
  if (absence === 'hidden' && !plain.checked) return 'The page hides these records. Tick “Plain view”.';
  return absence ? 'These records are in a part of the page that is not drawn.' : '';
}

async function redraw(): Promise<void> {
  if (page === undefined) return;
  outlines.refresh();
  await viewport.show(page, { remote: remote.checked, plain: plain.checked });
  note.textContent = remark();
  outlines.revealStart();
}
