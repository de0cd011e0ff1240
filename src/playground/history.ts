// What is open is kept in the tab's history entry, so that it is there again after a reload, or after Back.
import type { PageSource } from './source.ts';
import type { ShownColumn } from './table/columns.ts';

/** Firefox refuses a state of 16 MB. */
const LARGEST_PAGE = 7_000_000;

export interface TabState {
  readonly source?: PageSource;
  readonly columns?: readonly ShownColumn[];
  readonly model?: string;
}

let latest: TabState | undefined;

/** A file is kept as its bytes, since a browser may not keep its handle. */
export async function remember(state: TabState): Promise<void> {
  latest = state;
  const { source, ...rest } = state;
  const file = source?.kind === 'file' ? source.file : undefined;
  const fits = (file?.size ?? (source?.kind === 'paste' ? source.html.length : 0)) <= LARGEST_PAGE;
  const bytes = fits ? await file?.arrayBuffer().catch(() => undefined) : undefined;
  const kept = file ? bytes && { ...source, file: { name: file.name, bytes } } : source;
  if (state === latest) history.replaceState({ ...rest, source: fits ? kept : undefined }, '');
}

export function remembered(): TabState {
  const { source, ...rest } = history.state ?? {};
  const file = source?.file && new File([source.file.bytes], source.file.name);
  return { ...rest, source: file ? { ...source, file } : source };
}
