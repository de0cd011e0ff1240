// The one Chromium of a process: started or connected to on first use, and replaced when it dies or hangs.

import { lookup } from 'node:dns/promises';
import { setMaxListeners } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, BrowserContext, BrowserContextOptions, BrowserType } from 'playwright-core';
import { settledWithin } from '../concurrency.ts';
import { Problem } from '../problem.ts';
import type { Settings } from '../settings.ts';

/** Playwright's own message is left out: it holds the browser's path or address, and that may hold a token. */
function notStarted({ message }: Error): Problem {
  const advice = /sandbox/i.test(message.replaceAll('--no-sandbox', ''))
    ? 'Its sandbox cannot run here. Run the browser in a container of its own, and give its address.'
    : 'Check that it is the path of a Chromium, and that it runs.';
  return new Problem('render-failed', `The browser of SKOGA_BROWSER did not start. ${advice}`, { retryable: false });
}

function notReached({ message }: Error): Problem {
  const cause = /\bE[A-Z_]{5,}\b|status \d{3}|Timeout/.exec(message)?.[0].replace('Timeout', 'no answer');
  return new Problem(
    'render-failed',
    `The browser at SKOGA_BROWSER cannot be reached${cause ? ` (${cause})` : ''}. Check that it runs and speaks the DevTools protocol, and try again.`,
  );
}

function browserLost(): Problem {
  return new Problem('render-failed', 'The browser crashed or hung, and is being replaced. Try again.');
}

export function pageLost(cause: string): Problem {
  return new Problem('render-failed', `The page ${cause}. Try again, or leave out "render".`);
}

/**
 * The proxy of every context. Nothing can listen on port 0, so a request that the relay does not answer goes nowhere,
 * and its host is not even looked up. Chromium would otherwise reach loopback and link-local addresses directly.
 */
const NO_NETWORK = { server: 'http://127.0.0.1:0', bypass: '<-loopback>' };
/**
 * A full Chromium loads its address bar's popups in every context, which is two thirds of a small page's CPU. Only the
 * last such flag counts, so the lines after the first repeat Playwright's.
 */
export const NO_POPUPS = `--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,
  AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,
  HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,
  PaintHolding,PreconnectToSearch,SuppressFullscreenFromUnfocusedView,TcpPortRandomizationWin,
  ThirdPartyStoragePartitioning,msEdgeUpdateLaunchServicesPreferredVersion,msForceBrowserSignIn`.replace(/\s/g, '');
/** deploy/browser/start.sh has the same. */
const FLAGS = [
  // These close the network to the browser's own services, and to UDP.
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  // The headless shell's name for the same.
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  // The relay sees only the frames in the page's own process.
  '--disable-site-isolation-trials',
  '--disable-gpu',
];
const START_TIMEOUT_MS = 30_000;
/** Opening or closing a context runs no page's script, so a browser that takes this long has hung. */
const HUNG_MS = 10_000;

type BrowserSettings = Pick<Settings, 'workerHeapMb'> & { readonly browser: string };

interface Instance {
  readonly browser: Browser;
  /** Aborts when the browser is gone, or was given up. */
  readonly lost: AbortController;
  /** Of a browser that this process started. */
  readonly pid?: number;
}

export interface OpenContext {
  readonly context: BrowserContext;
  /** Aborts when the browser is gone. */
  readonly lost: AbortSignal;
  close(): Promise<void>;
}

async function launch(chromium: BrowserType, settings: BrowserSettings): Promise<Omit<Instance, 'lost'>> {
  // Playwright removes the profile, but a Chromium that is killed leaves temporary files of its own.
  const TMPDIR = mkdtempSync(join(tmpdir(), 'skoga-'));
  const tidy = (): void => {
    process.off('exit', tidy);
    rmSync(TMPDIR, { recursive: true, force: true, maxRetries: 3 });
  };
  process.on('exit', tidy);
  const inherited = Object.entries(process.env).filter(([name]) => !/^SKOGA_|_proxy$/i.test(name));
  const launching = chromium.launch({
    executablePath: settings.browser,
    args: [...FLAGS, NO_POPUPS, `--js-flags=--max-old-space-size=${settings.workerHeapMb}`],
    // Chromium refuses its sandbox to root.
    chromiumSandbox: process.getuid?.() !== 0,
    env: { ...Object.fromEntries(inherited), TMPDIR },
    // The pages in progress are finished after a signal.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    timeout: START_TIMEOUT_MS,
  });
  launching.catch(tidy);
  const browser = (await launching).on('disconnected', tidy);
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return { browser, pid: processInfo.find(({ type }) => type === 'browser')?.id };
}

async function connect(chromium: BrowserType, address: string): Promise<Omit<Instance, 'lost'>> {
  const url = new URL(address);
  // Chromium answers HTTP only where the Host header is an IP address or localhost.
  if (url.protocol === 'http:' && !/^localhost$|^\[/.test(url.hostname)) {
    const { address, family } = await lookup(url.hostname);
    url.hostname = family === 6 ? `[${address}]` : address;
  }
  return { browser: await chromium.connectOverCDP(url.href, { timeout: START_TIMEOUT_MS, noDefaults: true }) };
}

async function start(settings: BrowserSettings): Promise<Instance> {
  const { chromium } = await import('playwright-core').catch(() => {
    const detail = 'Rendering needs the optional package playwright-core. Install it beside skoga.';
    throw new Problem('render-failed', detail, { retryable: false });
  });
  const started = /^(?:ws|http)s?:\/\//i.test(settings.browser)
    ? await connect(chromium, settings.browser).catch((error) => Promise.reject(notReached(error)))
    : await launch(chromium, settings).catch((error) => Promise.reject(notStarted(error)));
  const lost = new AbortController();
  setMaxListeners(0, lost.signal);
  started.browser.on('disconnected', () => lost.abort(browserLost()));
  return { ...started, lost };
}

/** A remote browser is only disconnected from, which closes the contexts that were opened in it. */
async function stop({ browser, lost, pid }: Instance): Promise<void> {
  lost.abort(browserLost());
  // Asked politely, a hung one would stay for half a minute. It holds nothing worth saving.
  if (pid !== undefined && browser.isConnected()) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      // It has just ended by itself.
    }
  }
  await settledWithin(HUNG_MS, browser.close());
}

export class SharedBrowser {
  private readonly settings: BrowserSettings;
  private instance: Promise<Instance> | undefined;
  private isClosed = false;

  constructor(settings: BrowserSettings) {
    this.settings = settings;
  }

  /** A context with no cookies, cache or network. A browser that turns out dead before it opens costs nothing. */
  async open(options: BrowserContextOptions): Promise<OpenContext> {
    const opened = (await this.tryToOpen(options)) ?? (await this.tryToOpen(options));
    if (opened === undefined) throw browserLost();
    return opened;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.instance?.then(stop, () => {});
  }

  private async tryToOpen(options: BrowserContextOptions): Promise<OpenContext | undefined> {
    if (this.isClosed) return undefined;
    if (this.instance === undefined) {
      const forget = (): unknown => (this.instance = undefined);
      this.instance = start(this.settings);
      this.instance.then(({ lost }) => lost.signal.addEventListener('abort', forget), forget);
    }
    const instance = await this.instance;
    const opening = instance.browser.newContext({ ...options, proxy: NO_NETWORK });
    const context = (await settledWithin(HUNG_MS, opening)) ? await opening.catch(() => undefined) : undefined;
    if (context === undefined) return void stop(instance);
    const close = async (): Promise<void> => {
      if (!instance.lost.signal.aborted && !(await settledWithin(HUNG_MS, context.close()))) void stop(instance);
    };
    return { context, lost: instance.lost.signal, close };
  }
}
