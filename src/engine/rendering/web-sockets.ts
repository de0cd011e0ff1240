// Playwright gives the page a stand-in for each WebSocket. The real one is opened here, as part of the page's traffic.
import type { Page, WebSocketRoute } from 'playwright-core';
import { type Dispatcher, WebSocket } from 'undici';
import { asProblem } from '../problem.ts';
import { credentialsFor, type RelayParts } from './relay.ts';

const MOST_FRAGMENTS = 65_536;

type SocketParts = Pick<RelayParts, 'destination' | 'traffic' | 'activity' | 'report'>;

export async function relayWebSockets(page: Page, parts: SocketParts): Promise<void> {
  await page.routeWebSocket(/^/, (route) => {
    const url = new URL(route.url().replace(/^ws/, 'http'));
    const close = (error?: unknown): void => {
      if (error) parts.report(url, asProblem(error));
      route.close().catch(() => {});
    };
    return parts.activity.watch([route.url()], connect(page, route, url, parts, close)).catch(close);
  });
}

/** Resolves when the socket is open, or has failed. The page's own opens after that. */
async function connect(
  page: Page,
  route: WebSocketRoute,
  url: URL,
  { destination, traffic }: SocketParts,
  close: (error?: unknown) => void,
): Promise<void> {
  const cookies = await page.context().cookies(url.href);
  const { cookie } = credentialsFor(url, destination, cookies.map(({ name, value }) => `${name}=${value}`).join('; '));
  const dispatcher = await traffic.socketDispatcher(url);
  dispatcher.on('connectionError', (_origin, _targets, error) => close(error));
  const socket = new WebSocket(route.url(), {
    // undici reads the limit on a message from the dispatcher, whose own is 128 MB.
    dispatcher: {
      dispatch: dispatcher.dispatch.bind(dispatcher),
      webSocketOptions: { maxFragments: MOST_FRAGMENTS, maxPayloadSize: traffic.settings.maxPageBytes },
    } as unknown as Dispatcher,
    protocols: route.protocols(),
    headers: { origin: new URL(page.url()).origin, ...(cookie && { cookie }) },
  });
  socket.binaryType = 'arraybuffer';
  const pass = (message: string | Buffer, to: { send(message: string | Buffer): void }): void => {
    try {
      traffic.count(0, Buffer.byteLength(message));
      to.send(message);
    } catch (error) {
      close(error);
      socket.close();
    }
  };
  socket.onmessage = ({ data }) => pass(typeof data === 'string' ? data : Buffer.from(data), route);
  route.onMessage((message) => pass(message, socket));
  route.onClose(() => socket.close());
  await new Promise<unknown>((resolve) => {
    socket.onopen = resolve;
    socket.onclose = () => resolve(close());
  });
}
