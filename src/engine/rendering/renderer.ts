// Builds pages in a browser. docs/rendering.md describes it. This file is light: the rest loads with the first page.
import { Turns, within } from '../concurrency.ts';
import { overloaded, Problem } from '../problem.ts';
import type { Settings } from '../settings.ts';
import { SharedBrowser } from './browser.ts';
import type { RenderContext, RenderedPage, RenderRequest } from './types.ts';

/** Shares of the time that a request has left: for the wait for a turn, and for all but the last extraction. */
const WAITING_SHARE = 0.5;
const RENDERING_SHARE = 0.9;
const NOT_SET_UP =
  'Rendering is not set up. Set SKOGA_BROWSER to the path of a Chromium, such as /usr/bin/chromium, or to the ws:// or http:// address of one. Or leave out "render".';

export class Renderer {
  private readonly settings: Settings;
  private readonly browser: SharedBrowser | undefined;
  private readonly turns: Turns;

  constructor(settings: Settings) {
    const { browser, maxRenders } = settings;
    this.settings = settings;
    this.browser = browser === undefined ? undefined : new SharedBrowser({ ...settings, browser });
    this.turns = new Turns(maxRenders);
  }

  get isSetUp(): boolean {
    return this.browser !== undefined;
  }

  /** Pages in the browser. */
  get open(): number {
    return this.turns.taken;
  }

  /** Throws a `Problem`. */
  async render(request: RenderRequest, context: RenderContext): Promise<RenderedPage> {
    const { browser, settings, turns } = this;
    if (browser === undefined) throw new Problem('invalid-request', NOT_SET_UP);
    const deadline = performance.now() + RENDERING_SHARE * context.timeLeftMs;
    const inTime = (read: (signal: AbortSignal) => Promise<RenderedPage>): Promise<RenderedPage> =>
      within(Math.min(settings.renderTimeoutMs, deadline - performance.now()), context.signal, read);
    const { nextButton } = context;
    if (nextButton) return inTime((signal) => nextButton.press(request, context, signal));
    const { Render } = await import('./render.ts');
    const render = new Render(request, context, settings);
    await within(WAITING_SHARE * context.timeLeftMs, context.signal, (signal) => turns.take(signal)).catch(() => {
      throw overloaded(`${settings.maxRenders} pages are in the browser.`);
    });
    const opening = browser.open(render.options);
    // The answer does not wait for the context to close, but the next page does.
    Promise.all([opening, render.ended])
      .then(([opened]) => opened.close())
      .catch(() => {})
      .finally(() => turns.release());
    return inTime((signal) => render.run(opening, signal));
  }

  async close(): Promise<void> {
    await this.browser?.close();
  }
}
