// Going on from the open page: to its next one, or through all the pages of its list.
import type { AnswerRegion } from '../../core/types.ts';
import { countRecords, isEnd, type ServedAnswer, type StopReason } from '../../engine/answer.ts';
import { type ExtractBody, follow, type ListEnding } from '../api.ts';
import { byId, counted, forScreen, messageOf, say } from '../dom.ts';
import { isItem, type List, optionsFor, type PageLists } from '../list.ts';

/** A tab holds every record, so a longer list is for the command line. */
const MOST_PAGES = 200;
/** The pause between two pages is a second. */
const LONG_WAIT_MS = 3000;
const WAITING = 'Waiting for the site, which is slow…';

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

const showsMore = ({ total, warnings, regions }: ServedAnswer): boolean =>
  warnings.some(({ code }) => code === 'more-available') ||
  (total ?? 0) > countRecords({ regions: regions.filter(({ role }) => role === 'main') });

/** The regions without their first so many records. */
function after(regions: readonly AnswerRegion[], count: number): AnswerRegion[] {
  let passed = 0;
  return regions.flatMap((region) => {
    const records = region.records.slice(Math.max(0, count - passed));
    passed += region.records.length;
    return records.length > 0 ? { ...region, records } : [];
  });
}

const all = byId('button', 'all-pages');
const details = byId('input', 'details');
const note = byId('p', 'paging-note');
/** The run through a list's pages that is in progress. */
export let running: AbortController | undefined;

function setRunning(run: AbortController | undefined): void {
  running = run;
  all.textContent = run ? 'Stop' : 'All pages';
  byId('progress', 'paging-progress').hidden = run === undefined;
  details.disabled = run !== undefined;
}

/** Forgets any run through the pages of the list before. */
export function offerPaging(
  result: PageLists | undefined,
  list: List | undefined,
  onOpen: (url: string) => void,
  onFollow: (result: PageLists, list: List) => void,
): void {
  running?.abort();
  setRunning(undefined);
  say(note);
  const [next, source] = [byId('button', 'next-page'), result?.page.source];
  const nextPage = source?.kind === 'address' ? (result?.page.nextPage ?? result?.answer.nextPage) : null;
  next.hidden = !nextPage;
  next.title = nextPage ?? '';
  next.onclick = () => nextPage && onOpen(nextPage);
  // A rendered page may go on by scrolling, with nothing to say so.
  const mayGoOn = nextPage || source?.render || (result && showsMore(result.answer));
  const isListed = source?.kind === 'address' && list?.place !== undefined && !isItem(list);
  const isLinked = isListed && list.region.records.some(({ url }) => url);
  all.hidden = !isListed || !(mayGoOn || isLinked);
  byId('label', 'details-field').hidden = !isLinked;
  details.checked &&= isLinked;
  all.onclick = ({ detail }) => {
    // The second half of a double click would land on Stop.
    if (detail > 1) return;
    if (running) running.abort();
    else if (result && list) onFollow(result, { ...list, hasDetails: details.checked || undefined });
  };
}

/**
 * `onPages` is given the list, with its pages so far. One that was followed before is read again as far as it went, for
 * columns that only the service can fill, and each row stays until its page has been read.
 */
export async function readPages(
  { page, settings, answer }: PageLists,
  list: List,
  schema: ExtractBody['schema'],
  onPages: (list: List) => void,
): Promise<void> {
  const { render, charset } = page.source;
  const { regions: earlier = [], pages: earlierPages = [], stopped } = list.followed ?? {};
  const maxPages = !running && stopped === 'max-pages' ? earlierPages.length : MOST_PAGES;
  // A form may need its page's cookies, and a header is no part of the text. So only a page with a link is sent as we have it.
  const first = render || page.nextPage || answer.nextPage === null ? { render } : { html: page.html };
  const asked = { ...settings, ...optionsFor(list), schema, charset, maxPages, details: list.hasDetails };
  const run = new AbortController();
  const answers: ServedAnswer[] = [];
  let patience: ReturnType<typeof setTimeout> | undefined;
  let progress = '';
  /** Says so where nothing more has come within `waitMs` and a little. */
  const tell = (words: string, waitMs = 0): void => {
    say(note, progress + words);
    clearTimeout(patience);
    patience = setTimeout(() => running === run && say(note, progress + WAITING), waitMs + LONG_WAIT_MS);
  };
  const onPause = (ms: number): void =>
    tell(`The site has asked for a pause of ${counted(Math.round(ms / 1000), 'second')}. Waiting…`, ms);
  const show = (words: string, ending?: ListEnding): void => {
    const read = answers.flatMap((one) => one.pages ?? { url: one.url ?? '', records: countRecords(one) });
    const fresh = answers.flatMap(({ regions }) => regions.filter(({ records }) => records.length > 0));
    const nextPage = (ending ?? answers.at(-1))?.nextPage ?? null;
    const [count, isAtEnd] = [countRecords({ regions: fresh }), isEnd(ending?.stopped)];
    const complete = isAtEnd && !ending?.unreadDetails;
    const regions = [...fresh, ...(isAtEnd ? [] : after(earlier, count))];
    const pages = [...read, ...(isAtEnd ? [] : earlierPages.slice(read.length))];
    note.classList.toggle('warning', ending !== undefined && !complete);
    const repeats = answers.reduce((sum, { repeats = 0 }) => sum + repeats, 0);
    const copies = repeats > 0 ? `, and ${counted(repeats, 'repeat')} left out` : '';
    // With details, a page comes in parts.
    const started = read.length + (answers.at(-1)?.waiting ? 1 : 0);
    progress = `${counted(count, 'record')} from ${counted(started, 'page')}${copies}. `;
    tell(words);
    const followed = { regions, pages, nextPage, stopped: ending?.stopped, complete, repeats };
    if (regions.length > 0) onPages({ ...list, followed });
  };
  const onPage = (answer: ServedAnswer): void => {
    answers.push(answer);
    show(list.followed ? 'Reading them again for your columns…' : 'Reading on…');
  };

  running?.abort();
  setRunning(run);
  note.classList.remove('warning');
  tell('Reading the first page…');
  const ending = await follow({ url: page.url, ...first, ...asked }, onPage, onPause, run.signal).catch(
    (error): ListEnding => ({
      stopped: run.signal.aborted ? 'max-pages' : 'failed',
      nextPage: answers.at(-1)?.nextPage ?? null,
      problem: { detail: messageOf(error) },
    }),
  );
  if (running !== run) return;
  const cause = ending.problem?.detail ?? answers.at(-1)?.warnings.find(({ code }) => code === ending.stopped)?.message;
  const unread = ending.unreadDetails && `The details of ${counted(ending.unreadDetails, 'record')} could not be read.`;
  const words = [ENDINGS[ending.stopped], cause && forScreen(cause), unread].filter(Boolean).join(' ');
  show(run.signal.aborted ? 'You stopped it, so the list is not complete.' : words, ending);
  setRunning(undefined);
}
