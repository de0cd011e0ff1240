import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chromium } from 'playwright-core';
import { NO_POPUPS } from '../../src/engine/rendering/browser.ts';
import { findProgram } from './programs.ts';

/** A tab of headless Chromium that loads pages from a loopback server, as it would load them from a site. */
export async function openBrowser() {
  const browser = await chromium.launch({
    executablePath: findProgram('chromium'),
    args: ['--disable-gpu', '--disable-quic', NO_POPUPS, '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const tab = await browser.newPage();
  let served = '';
  const server = createServer((_request, response) => {
    // The parser sees scripting as enabled, but no script runs and nothing else loads.
    response.writeHead(200, {
      'content-type': 'text/html; charset=utf-8',
      'content-security-policy': "default-src 'none'",
    });
    response.end(served);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    browser,
    tab,
    async load(html: string) {
      served = html;
      await tab.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    },
    async close() {
      await browser.close();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
