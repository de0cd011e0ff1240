// One page in the browser, with its requests relayed.
import type { BrowserContext, Page } from 'playwright-core';
import { ARROW, DOUBLE_ARROW, LONGEST_WORDING, NEIGHBOUR, saysNext } from '../../core/pagination/signs.ts';
import type { Visit } from '../loading/loader.ts';
import { pageLost } from './browser.ts';
import { fromLatin1 } from './cookies.ts';
import { allNodes, type Control, controls, type LiveNodes, prepareWindow, showCookies } from './in-page.ts';
import { Relay, type RelayParts } from './relay.ts';

/** Tells a control that may lead to the next page. */
export type NextSign = (control: Control) => boolean;

/** The surest comes first. A double arrow may lead to the last page. */
export const NEXT_SIGNS: readonly NextSign[] = [
  ({ wordings }) => wordings.some((wording) => saysNext(wording) && !NEIGHBOUR.test(wording)),
  ({ wordings: [text] }) => ARROW.test(text),
  ({ wordings: [text], names }) => !/[\p{L}\d]/u.test(text) && /(?<![a-z])next|Next/.test(names),
  ({ isNextNumber }) => isNextNumber,
  ({ wordings: [text] }) => DOUBLE_ARROW.test(text),
];

const ignore = (): void => {};

export class Tab {
  readonly page: Page;
  readonly relay: Relay;

  private constructor(page: Page, parts: RelayParts) {
    this.page = page;
    this.relay = new Relay(parts);
  }

  /** Resolves when the page has begun to load. */
  static async open(context: BrowserContext, parts: Omit<RelayParts, 'session' | 'mainFrame'>): Promise<Tab> {
    await context.addInitScript(prepareWindow);
    const { url, cookie } = parts.destination;
    if (cookie) await context.addInitScript(showCookies, { origin: url.origin, header: fromLatin1(cookie) });
    const page = await context.newPage();
    context.on('page', (popup) => popup.close().catch(ignore));
    context.on('dialog', (dialog) => dialog.dismiss().catch(ignore));
    page.on('crash', () => parts.fail(pageLost('crashed in the browser, perhaps for want of memory')));
    page.on('close', () => parts.fail(pageLost('was closed in the browser')));
    const session = await context.newCDPSession(page);
    const { frameTree } = await session.send('Page.getFrameTree');
    const tab = new Tab(page, { ...parts, session, mainFrame: frameTree.frame.id });
    await tab.relay.start(page);
    const { errorText } = await session.send('Page.navigate', { url: url.href });
    if (errorText) throw pageLost(`did not open in the browser (${errorText})`);
    return tab;
  }

  /** For each of `signs` that a control shows, the likeliest such control. */
  async nextButtons(signs: readonly NextSign[]): Promise<Map<Control, NextSign>> {
    const all = (await this.run(controls, LONGEST_WORDING)) ?? [];
    const buttons = new Map<Control, NextSign>();
    for (const sign of signs) {
      const button = all.findLast((control) => control.isInPager && sign(control)) ?? all.findLast(sign);
      if (button && !buttons.has(button)) buttons.set(button, sign);
    }
    return buttons;
  }

  async pressNext(button: Control, visit: Visit | undefined): Promise<void> {
    this.relay.beforeNext(new URL(this.page.url()), visit);
    await this.run(controls, LONGEST_WORDING, button);
  }

  /** In a world of its own, whose globals the page cannot change. Undefined while one document replaces another. */
  async run<Args extends unknown[], Result>(
    work: (nodes: LiveNodes, ...args: Args) => Result,
    ...args: Args
  ): Promise<Awaited<Result> | undefined> {
    const { session, mainFrame } = this.relay.parts;
    try {
      const world = await session.send('Page.createIsolatedWorld', { frameId: mainFrame, worldName: 'skoga' });
      const { result, exceptionDetails } = await session.send('Runtime.evaluate', {
        expression: `(${work})((${allNodes})(), ...${JSON.stringify(args)})`,
        contextId: world.executionContextId,
        awaitPromise: true,
        returnByValue: true,
      });
      return exceptionDetails ? undefined : result.value;
    } catch {
      return undefined;
    }
  }
}
