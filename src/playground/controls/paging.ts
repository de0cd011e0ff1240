// Going on from the open page: to its next one, or through all the pages of its list.
import { countRecords, type ServedAnswer, type StopReason } from '../../engine/answer.ts';
import type { Api, ExtractBody, ListEnding } from '../api.ts';
import { byId, say } from '../dom.ts';
import { type List, optionsFor, type PageLists } from '../list.ts';
import { counted, messageOf } from '../wording.ts';

/** A tab holds every record, so a longer list is for the command line. */
const MOST_PAGES = 200;

const ENDINGS: Readonly<Record<StopReason, string>> = {
  'last-page': 'That is the whole list.',
  repeated: 'The next page only repeats these, so the list ends here.',
  'max-pages': 'The list goes on, and “skoga extract --follow” reads a longer one.',
  deadline: 'The time ran out, so the list is not complete.',
  robots: 'The site’s robots.txt forbids the next page, so the list is not complete.',
  'other-site': 'The next page is on another site, so the list may not be complete.',
  'more-available': 'The site has more than could be reached, so the list is not complete.',
  failed: 'A page failed, so the list is not complete.',
};
const WHOLE: readonly StopReason[] = ['last-page', 'repeated'];

const showsMore = ({ total, warnings, regions }: ServedAnswer): boolean =>
  warnings.some(({ code }) => code === 'more-available') ||
  (total ?? 0) > countRecords({ regions: regions.filter(({ role }) => role === 'main') });

export interface PagingEvents {
  onOpen(url: string): void;
  /** The chosen list, with its pages so far. */
  onPages(list: List): void;
  /** The schema that the user's columns need. */
  schema(): ExtractBody['schema'];
}

export class PagingControls {
  private readonly next = byId('button', 'next-page');
  private readonly all = byId('button', 'all-pages');
  private readonly progress = byId('progress', 'paging-progress');
  private readonly note = byId('p', 'paging-note');
  private readonly api: Api;
  private readonly events: PagingEvents;
  private running: AbortController | undefined;

  constructor(api: Api, events: PagingEvents) {
    this.api = api;
    this.events = events;
  }

  /** Forgets any run through the pages of the list before. */
  offer(result: PageLists | undefined, list: List | undefined): void {
    this.running?.abort();
    this.setRunning(undefined);
    say(this.note);
    const source = result?.page.source;
    const nextPage = source?.kind === 'address' ? (result?.page.nextPage ?? result?.answer.nextPage) : null;
    this.next.hidden = !nextPage;
    this.next.title = nextPage ?? '';
    this.next.onclick = () => nextPage && this.events.onOpen(nextPage);
    // A rendered page may go on by scrolling, with nothing to say so.
    const mayGoOn = nextPage || source?.render || (source?.kind === 'address' && result && showsMore(result.answer));
    this.all.hidden = !mayGoOn || list?.place === undefined;
    this.all.onclick = () => (this.running ? this.running.abort() : result && list && this.follow(result, list));
  }

  private setRunning(running: AbortController | undefined): void {
    this.running = running;
    this.all.textContent = running ? 'Stop' : 'All pages';
    this.progress.hidden = running === undefined;
  }

  private async follow({ page, settings, answer }: PageLists, list: List): Promise<void> {
    const { render, charset } = page.source;
    // A form may need its page's cookies, and a header is no part of the text. So only a page with a link is sent as we have it.
    const first =
      render || page.nextPage || answer.nextPage === null
        ? { url: page.url, render }
        : { url: page.url, html: page.html };
    const asked = { ...settings, ...optionsFor(list), schema: this.events.schema(), charset, maxPages: MOST_PAGES };
    const running = new AbortController();
    const answers: ServedAnswer[] = [];
    const show = (words: string, ending?: ListEnding): void => {
      const pages = answers.flatMap(
        (answer) => answer.pages ?? { url: answer.url ?? '', records: countRecords(answer) },
      );
      const records = pages.reduce((sum, { records }) => sum + records, 0);
      const nextPage = (ending ?? answers.at(-1))?.nextPage ?? null;
      const regions = answers.flatMap(({ regions }) => regions);
      const complete = ending !== undefined && WHOLE.includes(ending.stopped);
      this.note.classList.toggle('warning', ending !== undefined && !complete);
      const repeats = answers.reduce((sum, { repeats = 0 }) => sum + repeats, 0);
      const copies = repeats > 0 ? `, and ${counted(repeats, 'repeat')} left out` : '';
      say(this.note, `${counted(records, 'record')} from ${counted(pages.length, 'page')}${copies}. ${words}`);
      if (regions.length > 0) {
        this.events.onPages({
          ...list,
          followed: { regions, pages, nextPage, stopped: ending?.stopped, complete, repeats },
        });
      }
    };
    const onPage = (answer: ServedAnswer): void => {
      answers.push(answer);
      show('Reading on…');
    };

    this.setRunning(running);
    say(this.note, 'Reading the first page…').classList.remove('warning');
    const ending = await this.api.follow({ ...first, ...asked }, onPage, running.signal).catch(
      (error): ListEnding => ({
        stopped: running.signal.aborted ? 'max-pages' : 'failed',
        nextPage: answers.at(-1)?.nextPage ?? null,
        problem: { detail: messageOf(error) },
      }),
    );
    if (this.running !== running) return;
    this.setRunning(undefined);
    if (running.signal.aborted) show('You stopped it, so the list is not complete.', ending);
    else {
      const cause =
        ending.problem?.detail ?? answers.at(-1)?.warnings.find(({ code }) => code === ending.stopped)?.message;
      show(`${ENDINGS[ending.stopped]} ${cause ?? ''}`.trim(), ending);
    }
  }
}
