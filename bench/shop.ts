// Has the command read a long list from a shop on loopback, and compares its memory early and late.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { megabytesOf, startCommand } from './command.ts';
import { median, result } from './measuring.ts';

const MOST_GROWTH = 1.2;

interface Shop {
  readonly pages: number;
  readonly recordsAPage: number;
}

const isbnOf = (n: number): string => `978-0-${100_000 + n}-00-1`;

function listPage(page: number, { pages, recordsAPage }: Shop): string {
  const cards = Array.from({ length: recordsAPage }, (_, i) => {
    const n = page * recordsAPage + i;
    return `<li class="card"><img src="/img/${n}.jpg" alt=""><h2><a href="/tea/${n}">Green tea, lot ${n}</a></h2>
<p class="summary">Picked in week ${n % 52}, and rolled by hand on the same day.</p><span class="price">$${n % 90}.50</span></li>`;
  });
  const next = page < pages ? `<nav class="pagination"><a rel="next" href="?page=${page + 1}">Next</a></nav>` : '';
  return `<!doctype html><title>Tea</title><main><h1>Tea</h1><ul class="grid">${cards.join('')}</ul>${next}</main>`;
}

const itemPage = (
  n: number,
): string => `<!doctype html><title>Green tea, lot ${n}</title><main><h1>Green tea, lot ${n}</h1>
<p class="price">$${n % 90}.50</p><button>Add to basket</button><div class="description"><p>Picked in week ${n % 52}, and rolled by hand on the same day.
Lot ${n} was then dried for ${n % 7} days, and comes with a booklet on its garden.</p></div>
<table><tr><th>ISBN</th><td>${isbnOf(n)}</td></tr><tr><th>Weight</th><td>${n % 400} g</td></tr></table></main>`;

export async function readLongList(shop: Shop, withDetails: boolean): Promise<void> {
  const resident: number[] = [];
  let connections = 0;
  const server = createServer(({ url = '' }, response) => {
    const [, page, item] = /page=(\d+)|tea\/(\d+)/.exec(url) ?? [];
    const html = page ? listPage(Number(page), shop) : item && itemPage(Number(item));
    if (html) resident.push(megabytesOf(command.pid, 'VmRSS'));
    response.writeHead(html ? 200 : 404, { 'content-type': 'text/html' }).end(html);
  }).on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const folder = mkdtempSync(join(tmpdir(), 'skoga-bench-'));
  const out = join(folder, 'list.csv');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/tea?page=1`;
  const flags = ['--follow', '--delay-ms', '0', '--quiet', '--out', out, ...(withDetails ? ['--details'] : [])];
  const command = startCommand(['extract', url, ...flags]);
  const { status, peakMb } = await command.ended;
  const rows: Record<string, string>[] = parse(readFileSync(out), { bom: true, columns: true });
  rmSync(folder, { recursive: true });
  server.close();

  const isWhole =
    rows.length === shop.pages * shop.recordsAPage &&
    rows.every((row, i) => !withDetails || row['details.isbn'] === isbnOf(shop.recordsAPage + i));
  // The heaps take the first pages to reach their working size.
  const fifth = resident.length / 5;
  const [early, late] = [1, 4].map((at) => median(resident.slice(at * fifth, (at + 1) * fifth)));
  console.log(
    `${resident.length} pages on ${connections} connection(s), ${rows.length} rows: ${result(status === 0 && isWhole)}`,
  );
  console.log(`Resident: ${early} MB in the second fifth, ${late} MB in the last, ${peakMb} MB at most`);
  console.log(
    `Growth ${(late / early).toFixed(2)}, target under ${MOST_GROWTH}: ${result(late / early < MOST_GROWTH)}`,
  );
}
