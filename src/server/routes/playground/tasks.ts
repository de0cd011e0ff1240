// What the playground's thread can be asked to do.

import { parse } from 'parse5';
import type { Limits } from '../../../core/dom/limits.ts';
import { parsePage } from '../../../core/dom/parse.ts';
import { decompress } from '../../../engine/pages/decompress.ts';
import { type OpenedPage, snapshotOf } from '../../../engine/pages/dom-snapshot.ts';
import { pageText } from '../../../engine/pages/page-text.ts';
import type { Payload } from '../../../engine/pages/payload.ts';
import { pageLimit } from '../../../engine/pages/payload.ts';
import { task } from '../../../engine/workers/outcome.ts';

/** A doctype stands at the start, after a few comments at most. */
const DOCTYPE_REACH = 2048;

export interface Received {
  readonly page: Payload;
  /** Where it was fetched from, after redirects. Null for a page that the client sent. */
  readonly url: string | null;
}

export const openPage = task(
  ({ page, url, limits, maxPageBytes }: Received & { limits: Limits; maxPageBytes: number }) => {
    const sender = url === null ? 'client' : 'server';
    const bytes = decompress(page, pageLimit(maxPageBytes), sender);
    const html = pageText(bytes, page.charset, sender);
    const quirks = parse(html.slice(0, DOCTYPE_REACH)).mode === 'quirks';
    const opened: OpenedPage = { url, html, quirks, snapshot: snapshotOf(parsePage(html, limits)) };
    return new TextEncoder().encode(JSON.stringify(opened));
  },
  (body) => body,
);
