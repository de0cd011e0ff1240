// The pages and servers that a crawler meets sooner or later.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { asHtml, asJson, type Post } from './service.ts';

export interface Site {
  /** It serves `/page/N` too, in gzip. */
  readonly origin: string;
  close(): void;
}

export interface Hostile {
  readonly post: Post;
  /** How it may end, besides 503. */
  readonly outcomes: readonly string[];
}

const times = (count: number, part: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => part(i)).join('');

export async function startSite(pages: readonly Buffer[]): Promise<Site> {
  const packed = pages.map((page) => gzipSync(page, { level: 1 }));
  // Gzip members may follow one another: this is a megabyte that unpacks to a gigabyte.
  const bomb = Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(1_000_000, ' '))));
  const gzipped = { 'content-type': 'text/html; charset=utf-8', 'content-encoding': 'gzip' };
  const server = createServer(({ url = '' }, response) => {
    const [, kind, index] = url.split('/');
    if (kind === 'page') response.writeHead(200, gzipped).end(packed[Number(index)]);
    else if (kind === 'bomb') response.writeHead(200, gzipped).end(bomb);
    else if (kind === 'loop') response.writeHead(302, { location: '/loop' }).end();
    else {
      const drip = setInterval(() => response.write('<'), 200);
      response.on('close', () => clearInterval(drip));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => server.close() };
}

export function hostileRequests({ origin }: Site): Record<string, Hostile> {
  const page = (html: string): Hostile => ({
    post: asHtml(html),
    outcomes: ['200', '422 too-complex', '422 extract-timeout'],
  });
  const address = (path: string, outcome: string): Hostile => ({
    post: asJson({ url: origin + path }),
    outcomes: [outcome],
  });
  return {
    'deep nesting': page('<div>'.repeat(20_000)),
    '200,000 siblings': page(`<ul>${times(200_000, (i) => `<li>Tea ${i}</li>`)}</ul>`),
    '100,000 attributes': page(`<div ${times(100_000, (i) => `a${i}="${i}" `)}>Tea</div>`),
    // The parser opens every unclosed `b` again in each paragraph: 3,000,000 nodes from 22 KB.
    'reopened formatting tags': page(`<p>${times(1000, (i) => `<b id=${i}>`)}${'<p>a'.repeat(3000)}`),
    'compression bomb': address('/bomb', '413 too-large'),
    'dripping server': address('/drip', '504 fetch-timeout'),
    'redirect loop': address('/loop', '502 fetch-failed'),
  };
}
