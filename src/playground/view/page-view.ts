// The left half: the page with one list's records outlined.
import { NONE } from '../../core/dom/page.ts';
import { byId } from '../dom.ts';
import { isInJson, type List, nodesOf } from '../list.ts';
import { areOfOneSite, type OpenPage, titleOf } from '../source.ts';
import { Outlines } from './outlines.ts';
import { Viewport } from './viewport.ts';

export interface PageViewEvents {
  /** The pointer is over this record, or `NONE`. */
  onPoint(record: number): void;
  onError(error: unknown): void;
}

export class PagePane {
  readonly viewport: Viewport = new Viewport(() => this.outlines.refresh());
  readonly outlines: Outlines = new Outlines(this.viewport);
  private readonly title = byId('span', 'page-title');
  private readonly remote = byId('input', 'remote');
  private readonly plain = byId('input', 'plain');
  private readonly note = byId('p', 'page-note');
  private page: OpenPage | undefined;
  private list: List | undefined;

  constructor({ onPoint, onError }: PageViewEvents) {
    const { pane } = this.viewport;
    // A finger does not hover, so a tap points too.
    for (const type of ['pointermove', 'click'] as const) {
      pane.addEventListener(type, (event) => onPoint(this.outlines.recordAt(event)));
    }
    pane.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'mouse' && onPoint(NONE));
    for (const box of [this.remote, this.plain]) box.addEventListener('change', () => this.redraw().catch(onError));
  }

  /** The boxes are ticked for one page, or for one site's pages in a row. */
  async open(page: OpenPage): Promise<void> {
    if (!areOfOneSite(this.page, page)) this.remote.checked = this.plain.checked = false;
    this.page = page;
    this.show(undefined);
    this.title.textContent = this.title.title = titleOf(page);
    await this.redraw();
  }

  close(): void {
    this.page = undefined;
    this.show(undefined);
    this.title.textContent = 'No page';
    this.title.title = '';
    this.viewport.clear();
  }

  show(list: List | undefined): void {
    this.list = list;
    this.outline();
  }

  /** Outlines the list that was last shown. */
  outline(): void {
    const { page, list } = this;
    this.outlines.show(page && list ? nodesOf(page, list) : []);
    this.note.textContent = this.remark();
  }

  /** Turns to the plain view where the page's styles hide its main list. */
  async uncover(): Promise<void> {
    if (this.plain.checked || this.list?.region.role !== 'main' || this.outlines.absence !== 'hidden') return;
    this.plain.checked = true;
    await this.redraw();
    this.note.textContent ||= 'The page hides its records, so this is its plain view.';
  }

  private remark(): string {
    if (this.list && isInJson(this.list)) {
      return 'These records come from JSON, so they have no outlines, and cannot be clicked or trained on.';
    }
    if (this.page?.whole === false)
      return 'This page is too large to draw whole, so its records cannot be picked. All of it is extracted.';
    const { absence } = this.outlines;
    if (absence === 'hidden' && !this.plain.checked) return 'The page hides these records. Tick “Plain view”.';
    return absence ? 'These records are in a part of the page that is not drawn.' : '';
  }

  private async redraw(): Promise<void> {
    if (this.page === undefined) return;
    this.outlines.refresh();
    await this.viewport.show(this.page, { remote: this.remote.checked, plain: this.plain.checked });
    this.note.textContent = this.remark();
    this.outlines.revealStart();
  }
}
