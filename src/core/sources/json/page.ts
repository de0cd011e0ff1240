// The page that data came from. A JSON document has a blank one.

import { NONE } from '../../dom/page.ts';
import { Paths } from '../../dom/paths.ts';
import type { SegmentedPage } from '../source.ts';
import { type PageView, viewOf } from './lists/view.ts';
import type { JsonPayload } from './payload.ts';
import type { ScriptData } from './reading/scripts.ts';

export interface JsonPage extends Pick<ScriptData, 'chunks'> {
  /** Without the regions of its tree. */
  readonly page: SegmentedPage;
  readonly isDocument: boolean;
  view(): PageView;
  pathOf(payload: JsonPayload): string;
}

export function jsonPageOf(tree: SegmentedPage, { payloads, chunks }: ScriptData): JsonPage {
  const { analysis, metadata, regions } = tree;
  const listNodes = regions.flatMap(({ role, records }) =>
    role === 'main' ? records.flatMap(({ nodes }) => nodes) : [],
  );
  const paths = new Paths(analysis.tree.page);
  let view: PageView | undefined;
  return {
    page: { ...tree, regions: [] },
    chunks,
    isDocument: payloads[0]?.script === NONE,
    view: () => (view ??= viewOf(analysis, metadata, listNodes, payloads)),
    pathOf: ({ script }) => (script === NONE ? '/' : paths.of(script)),
  };
}
