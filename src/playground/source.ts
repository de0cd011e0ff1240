// Where a page comes from, and how it becomes the text and the tree that the playground works on.

import { type Page, ROOT } from '../core/dom/page.ts';
import { Paths } from '../core/dom/paths.ts';
import { absolute, savedAddressIn } from '../core/text/addresses.ts';
import type { Warning } from '../core/types.ts';
import type { DomSnapshot } from '../engine/pages/dom-snapshot.ts';
import type { Api, ReadingSettings, StoredForm } from './api.ts';

export type PageSource = ReadingSettings &
  (
    | { readonly kind: 'address'; readonly url: string }
    | { readonly kind: 'file'; readonly file: File; readonly url?: string }
    | { readonly kind: 'paste'; readonly html: string; readonly url?: string }
    | { readonly kind: 'sample'; readonly name: string; readonly url: string }
  );

export interface OpenPage {
  readonly source: PageSource;
  /** The base for its links, as it was fetched or given. */
  readonly url: string | undefined;
  /** That, or else the one that a saved page names itself. */
  readonly address: string | undefined;
  readonly html: string;
  /** Whether browsers lay it out in quirks mode. */
  readonly quirks: boolean;
  /** Of a very large page, only the start. */
  readonly tree: Page;
  readonly whole: boolean;
  readonly paths: Paths;
  /** As its `Link` header gave it. */
  readonly nextPage?: string;
  readonly form?: StoredForm;
  /** Those of rendering it. */
  readonly warnings: readonly Warning[];
}

/** The declared charset outranks the page's `meta` tag, so the text stays as it is. */
const asUtf8 = (html: string): Blob => new Blob([html], { type: 'text/html; charset=utf-8' });

function unreadable({ name }: File): never {
  throw new Error(
    `“${name}” is a folder, or a file that cannot be read. Choose the page’s own file, such as its .html.`,
  );
}

async function contentOf(api: Api, source: PageSource, signal: AbortSignal): Promise<URL | Blob> {
  switch (source.kind) {
    case 'address':
      return new URL(source.url);
    case 'file':
      return new Blob([await source.file.arrayBuffer().catch(() => unreadable(source.file))], { type: 'text/html' });
    case 'paste':
      return asUtf8(source.html);
    case 'sample':
      return asUtf8(await api.sample(source.name, signal));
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

export async function openSource(api: Api, source: PageSource, signal: AbortSignal): Promise<OpenPage> {
  const opened = await api.open(await contentOf(api, source, signal), source, signal);
  const { html, quirks, snapshot, nextPage, form, warnings = [] } = opened;
  const tree = pageOf(snapshot);
  // A base address needs no password, and would pass it on to the exports.
  const url = opened.url ?? absolute(source.url) ?? undefined;
  const address = url ?? savedAddressIn(html);
  return {
    source,
    url,
    address,
    html,
    quirks,
    tree,
    whole: snapshot.whole,
    paths: new Paths(tree),
    nextPage,
    form,
    warnings,
  };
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
