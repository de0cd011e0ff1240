// One render, from a fresh context to the page's markup, and on to each page that a scripted Next puts in its place.
import { once, setMaxListeners } from 'node:events';
import type { BrowserContextOptions } from 'playwright-core';
import { mayBePastEnd } from '../loading/failures.ts';
import { decompress } from '../pages/decompress.ts';
import { pageText } from '../pages/page-text.ts';
import { pageLimit } from '../pages/payload.ts';
import { isProblem, Problem } from '../problem.ts';
import { withoutPassword, withPasswordAsHeader } from '../request.ts';
import type { Settings } from '../settings.ts';
import { type OpenContext, pageLost } from './browser.ts';
import { SiteCookies } from './cookies.ts';
import type { Control } from './in-page.ts';
import { ListWatcher, type PageState } from './list-watcher.ts';
import { Activity, NO_ADDRESS, type PageToOpen } from './relay.ts';
import { NEXT_SIGNS, type NextSign, Tab } from './tab.ts';
import { Traffic } from './traffic.ts';
import type { NextButton, RenderContext, RenderedPage, RenderRequest } from './types.ts';

const VIEWPORT = { width: 1280, height: 1024 };
/** What the service refused a page. A failure of the site's own is the page's to handle, as in any browser. */
const REFUSALS = new Set(['address-refused', 'too-large', 'too-complex']);
const TIMED_OUT =
  'The page showed no list in the browser in time, and was still at work. Try again, or raise SKOGA_RENDER_TIMEOUT_MS and SKOGA_REQUEST_TIMEOUT_MS.';

function destinationOf({ url, page, headers, charset }: RenderRequest, { maxPageBytes }: Settings): PageToOpen {
  const { authorization, cookie, 'accept-language': acceptLanguage } = headers ?? {};
  const html = page && pageText(decompress(page, pageLimit(maxPageBytes), 'client'), page.charset, 'client', charset);
  return { url: new URL(url ?? NO_ADDRESS), html, charset, authorization, cookie, acceptLanguage };
}

interface PageInTab {
  readonly tab: Tab;
  readonly cookies: SiteCookies;
  /** How its Next may look. Once a press has turned the page, only as that button did. */
  readonly signs: readonly NextSign[];
}

type TabReading = { readonly page: RenderedPage; readonly button?: NextButton };

export class Render {
  readonly options: BrowserContextOptions;
  /** Resolves when the browser is needed no longer. */
  readonly ended: Promise<unknown>;
  /** These two and the watcher are those of the page that is being read. */
  private request: RenderRequest;
  private context: RenderContext;
  private watcher: ListWatcher;
  private readonly destination: PageToOpen;
  /** Its reason is the error that ended the render. */
  private readonly ending = new AbortController();
  private readonly traffic: Traffic;
  /** The first of each kind. */
  private readonly refusals = new Map<string, string>();

  constructor(request: RenderRequest, context: RenderContext, settings: Settings) {
    const { signal } = this.ending;
    setMaxListeners(0, signal);
    this.ended = once(signal, 'abort');
    this.request = request;
    this.context = context;
    this.destination = destinationOf(withPasswordAsHeader(request), settings);
    this.traffic = new Traffic(settings, signal, context.reserve);
    this.watcher = this.newWatcher();
    this.options = {
      viewport: VIEWPORT,
      userAgent: request.headers?.['user-agent'],
      locale: request.locale,
      // Chromium takes a zone only in its usual letter case.
      timezoneId:
        request.timezone && Intl.DateTimeFormat('en', { timeZone: request.timezone }).resolvedOptions().timeZone,
      serviceWorkers: 'block',
      acceptDownloads: false,
    };
  }

  /** Reads the page that was asked for. */
  run(opening: Promise<OpenContext>, deadline: AbortSignal): Promise<RenderedPage> {
    return this.read(deadline, async () => {
      const open = await this.open(opening);
      await this.watcher.settle(open.tab, 0);
      return this.finish(open, true);
    });
  }

  /** Reads the page behind the first of `buttons` that changes the list. */
  private readNext(open: PageInTab, buttons: Map<Control, NextSign>, deadline: AbortSignal): Promise<RenderedPage> {
    const { tab } = open;
    // Where scrolling added nothing to one page, it is not worth the wait on the next.
    const mayGrow = this.watcher.totals.length > 1;
    this.watcher = this.newWatcher();
    this.refusals.clear();
    this.traffic.startPage();
    return this.read(deadline, async () => {
      for (const [button, sign] of buttons) {
        await this.watcher.awaitOtherList(tab, () => tab.pressNext(button, this.context.visit));
        const { isUnchanged, latest } = this.watcher;
        if (tab.relay.failure && (isUnchanged || latest?.records === 0)) this.ending.abort(tab.relay.failure);
        this.ending.signal.throwIfAborted();
        if (!isUnchanged) return this.finish({ ...open, signs: [sign] }, mayGrow);
      }
      return this.finish({ ...open, signs: [] }, false);
    });
  }

  /** Ends when `deadline` aborts, whatever the browser does. A list that is there by then is given as it stands. */
  private async read(deadline: AbortSignal, work: () => Promise<TabReading>): Promise<RenderedPage> {
    const { signal } = this.ending;
    const done = new AbortController();
    this.endWith(deadline, () => new Problem('render-timeout', TIMED_OUT), done.signal);
    try {
      signal.throwIfAborted();
      const ended = once(signal, 'abort', { signal: done.signal }).then(() => Promise.reject(signal.reason));
      const { page, button } = await Promise.race([ended, work()]);
      if (button) this.context.onNextButton?.(button);
      else this.ending.abort();
      return page;
    } catch (error) {
      const cause = `failed in the browser (${String((error as Error)?.message)
        .split('\n')[0]
        .slice(0, 200)})`;
      const problem = signal.reason ?? (error instanceof Problem ? error : pageLost(cause));
      this.ending.abort();
      const { latest, isUnchanged } = this.watcher;
      if (isProblem(problem, 'render-timeout') && latest?.records && !isUnchanged) return this.result('deadline');
      throw problem;
    } finally {
      done.abort();
    }
  }

  private endWith(cause: AbortSignal, problem: () => Problem, until: AbortSignal): void {
    const end = (): void => this.ending.abort(problem());
    if (cause.aborted) end();
    else once(cause, 'abort', { signal: until }).then(end, () => {});
  }

  private async open(opening: Promise<OpenContext>): Promise<PageInTab> {
    const { destination, traffic } = this;
    const { visit } = this.context;
    const { context, lost } = await opening;
    this.endWith(lost, () => lost.reason, this.ending.signal);
    this.ending.signal.throwIfAborted();
    const cookies = new SiteCookies(context);
    if (visit) await cookies.restore(visit, destination.url);
    const tab = await Tab.open(context, {
      destination,
      traffic,
      activity: new Activity(),
      visit,
      fail: (error) => this.ending.abort(error),
      report: (url, { code, message }) => {
        if (!REFUSALS.has(code) || this.refusals.has(code)) return;
        this.refusals.set(code, `The page's request to ${url.host} was refused. ${message}`);
      },
    });
    return { tab, cookies, signs: NEXT_SIGNS };
  }

  /** Asks the page for the rest of its list. Then it looks for a Next, where the caller would press one. */
  private async finish(open: PageInTab, mayGrow: boolean): Promise<TabReading> {
    const { request, watcher } = this;
    const { visit, onNextButton } = this.context;
    const { tab, cookies, signs } = open;
    const hasEnded = !mayGrow || (await watcher.extend(tab, request.maxPages ?? 1));
    tab.relay.holdsPage = true;
    const { failure } = tab.relay;
    const lost = mayGrow && hasEnded && failure instanceof Problem && !mayBePastEnd(failure) ? failure : undefined;
    const isShort = watcher.dropsRows || lost !== undefined;
    const page = this.result(isShort ? 'more-available' : hasEnded ? 'last-page' : 'max-pages', lost);
    if (visit) await cookies.save(visit);
    // The host's next turn counts from here, since the page's scripts have been asking it until now.
    if (page.url) visit?.onResponse(new URL(page.url), []);
    const { records, nextPage } = watcher.latest as PageState;
    const mayGoOn = onNextButton && page.stopped === 'last-page' && records > 0 && !nextPage;
    // A list in the page's JSON stays the same whatever is pressed.
    const buttons = mayGoOn && request.source !== 'json' ? await tab.nextButtons(signs) : undefined;
    if (!buttons?.size) return { page };
    const press: NextButton['press'] = (next, context, deadline) => {
      [this.request, this.context] = [next, context];
      return this.readNext(open, buttons, deadline);
    };
    return { page, button: { press, close: () => this.ending.abort() } };
  }

  private newWatcher(): ListWatcher {
    return new ListWatcher((page, url) => this.context.inspect(page, this.baseOf(url)));
  }

  /** A script may have gone to `about:blank`. */
  private baseOf(url: string): string | undefined {
    if (this.request.url === undefined) return undefined;
    return url.startsWith('http') ? withoutPassword(url) : this.destination.url.href;
  }

  /** `lost` is why the request for more records failed. */
  private result(stopped: RenderedPage['stopped'], lost?: Problem): RenderedPage {
    const { latest, totals, dropsRows } = this.watcher;
    const { url, page } = latest as PageState;
    const causes = [...this.refusals.values()];
    if (lost && !REFUSALS.has(lost.code)) causes.push(`The page's request for more failed. ${lost.message}`);
    if (dropsRows) causes.push('The page drops rows as it loads others. Look for the address that it loads them from.');
    if (stopped === 'deadline') causes.push('The page was still at work when its time in the browser ran out.');
    return {
      url: this.baseOf(url),
      page,
      batches: totals.map((total, step) => total - (totals[step - 1] ?? 0)),
      stopped,
      warnings: causes.map((cause) => ({ code: 'render-incomplete', message: `Records may be missing. ${cause}` })),
    };
  }
}
