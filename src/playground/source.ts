// Where a page comes from, and how it becomes the text and the tree that the playground works on.

import { type Page, ROOT } from '../core/dom/page.ts';
import { Paths } from '../core/dom/paths.ts';
import { absolute, savedAddressIn } from '../core/text/addresses.ts';
import type { Warning } from '../core/types.ts';
import type { DomSnapshot, OpenedPage } from '../engine/pages/dom-snapshot.ts';
import { call, type ReadingSettings, type StoredForm, samplePath, send } from './api.ts';

export type PageSource = ReadingSettings &
  (
    | { readonly kind: 'address'; readonly url: string }
    | { readonly kind: 'file'; readonly file: File; readonly url?: string }
    | { readonly kind: 'paste'; readonly html: string; readonly url?: string }
    | { readonly kind: 'sample'; readonly name: string; readonly url: string }
  );

/** What the service says of a page that it has opened. */
interface Opened extends OpenedPage {
  /** As its `Link` header gave it. */
  readonly nextPage?: string;
  readonly form?: StoredForm;
  /** Those of rendering it. */
  readonly warnings?: readonly Warning[];
}

export interface OpenPage extends Omit<Opened, 'url' | 'snapshot'> {
  readonly source: PageSource;
  /** The base for its links, as it was fetched or given. */
  readonly url: string | undefined;
  /** That, or else the one that a saved page names itself. */
  readonly address: string | undefined;
  /** Of a very large page, only the start. */
  readonly tree: Page;
  readonly whole: boolean;
  readonly paths: Paths;
}

/** The declared charset outranks the page's `meta` tag, so the text stays as it is. */
const asUtf8 = (html: string): Blob => new Blob([html], { type: 'text/html; charset=utf-8' });

function unreadable({ name }: File): never {
  throw new Error(
    `“${name}” is a folder, or a file that cannot be read. Choose the page’s own file, such as its .html.`,
  );
}

async function contentOf(source: PageSource, signal: AbortSignal): Promise<object> {
  switch (source.kind) {
    case 'address':
      return { url: source.url };
    case 'file':
      return new Blob([await source.file.arrayBuffer().catch(() => unreadable(source.file))], { type: 'text/html' });
    case 'paste':
      return asUtf8(source.html);
    case 'sample':
      return asUtf8(await (await send('GET', samplePath(source.name), { signal })).text());
  }
}

const pageOf = ({ served, ...snapshot }: DomSnapshot): Page => ({
  ...snapshot,
  size: snapshot.end[ROOT],
  parent: Int32Array.from(snapshot.parent),
  end: Int32Array.from(snapshot.end),
  foreign: Uint8Array.from(snapshot.foreign),
  served: served && { page: pageOf(served.page), nodes: served.nodes },
});

export async function openSource(source: PageSource, signal: AbortSignal): Promise<OpenPage> {
  const [content, query] = [await contentOf(source, signal), { charset: source.charset, render: source.render }];
  const { snapshot, ...opened } = await call<Opened>('POST', 'playground/open', { content, query, signal });
  const tree = pageOf(snapshot);
  // A base address needs no password, and would pass it on to the exports.
  const url = opened.url ?? absolute(source.url) ?? undefined;
  const address = url ?? savedAddressIn(opened.html);
  return { ...opened, source, url, address, tree, whole: snapshot.whole, paths: new Paths(tree) };
}

export function titleOf({ source, address }: OpenPage): string {
  if (source.kind === 'file') return source.file.name;
  return address ?? 'Pasted HTML';
}

/** Whether both were fetched from one origin. */
export function areOfOneSite(a: OpenPage | undefined, b: OpenPage): boolean {
  const [first, second] = [a, b].map((page) => page?.source.kind === 'address' && page.url && new URL(page.url).origin);
  return Boolean(first) && first === second;
}
