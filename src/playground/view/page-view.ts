// The left half: the page with one list's records outlined.
import { NONE } from '../../core/page/page.ts';
import { byId } from '../dom.ts';
import { type List, nodesOf } from '../list.ts';
import { type OpenPage, titleOf } from '../source.ts';
import { Outlines } from './outlines.ts';
import { Stage } from './stage.ts';

export interface PageViewEvents {
  /** The pointer is over this record, or `NONE`. */
  onPoint(record: number): void;
  onError(error: unknown): void;
}

export class PageView {
  readonly stage: Stage = new Stage(() => this.outlines.refresh());
  readonly outlines: Outlines = new Outlines(this.stage);
  private readonly title = byId('span', 'page-title');
  private readonly remote = byId('input', 'remote');
  private readonly note = byId('p', 'page-note');
  private page: OpenPage | undefined;
  private list: List | undefined;

  constructor({ onPoint, onError }: PageViewEvents) {
    const { pane } = this.stage;
    // A finger does not hover, so a tap points too.
    for (const type of ['pointermove', 'click'] as const) {
      pane.addEventListener(type, (event) => onPoint(this.outlines.recordAt(event)));
    }
    pane.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'mouse' && onPoint(NONE));
    this.remote.addEventListener('change', () => this.redraw().catch(onError));
  }

  /** Leave to load from other servers is given for one page, or for one site's pages in a row. */
  async open(page: OpenPage): Promise<void> {
    const siteOf = (of?: OpenPage): string | undefined =>
      of?.source.kind === 'address' && of.url ? new URL(of.url).origin : undefined;
    if (siteOf(page) === undefined || siteOf(page) !== siteOf(this.page)) this.remote.checked = false;
    this.page = page;
    this.list = undefined;
    this.title.textContent = this.title.title = titleOf(page);
    await this.redraw();
  }

  show(list: List | undefined): void {
    this.list = list;
    this.outline();
  }

  /** Outlines the list that was last shown. */
  outline(): void {
    const { page, list, outlines } = this;
    if (page === undefined) return;
    outlines.show(list ? nodesOf(page, list) : []);
    const hidden = list !== undefined && outlines.allHidden;
    if (!page.whole) this.note.textContent = 'This page is too large to draw whole, but all of it is extracted.';
    else this.note.textContent = hidden ? 'These records are hidden when the page runs no scripts.' : '';
  }

  private async redraw(): Promise<void> {
    if (this.page === undefined) return;
    this.outlines.show([]);
    await this.stage.show(this.page, this.remote.checked);
    this.outline();
    this.outlines.revealStart();
  }
}
