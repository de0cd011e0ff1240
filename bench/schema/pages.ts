// A corpus's pages with labelled records, and the records of an answer that stand for those.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Paths } from '../../dist/core/dom/paths.js';
import { exampleOf } from '../../dist/core/teaching/example.js';
import { matcherOf } from '../../dist/core/teaching/metrics.js';
import type { RecordLabels } from '../../dist/core/training/fields/labels.js';
import type { Answer, AnswerRecord } from '../../dist/core/types.js';

export interface LabelledPage {
  readonly id: string;
  readonly url?: string;
  readonly html: string;
  readonly regions: { records: (RecordLabels & { xpaths: string[] })[] }[];
}

export function readPages(folder: string): LabelledPage[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.json'));
  return files.sort().flatMap((file) => {
    const { id = file, url, regions } = JSON.parse(readFileSync(join(folder, file), 'utf8'));
    if (!regions?.length) return [];
    const html = gunzipSync(readFileSync(join(folder, file.replace(/json$/, 'html.gz')))).toString();
    return { id, url: url ?? undefined, html, regions };
  });
}

/** What gives, for each labelled record of the page, the answer's right record of it, if it has one. */
export function pairing({ html, regions }: LabelledPage): (answer: Answer) => (AnswerRecord | undefined)[] {
  const example = exampleOf(html, { regions, optional: [] });
  const { page } = example.analysis.tree;
  const [paths, match, gold] = [new Paths(page), matcherOf(example), example.marking.regions.flat()];
  const owner = new Int32Array(page.size).fill(-1);
  for (const [i, nodes] of gold.entries()) for (const node of nodes) owner.fill(i, node, page.end[node]);
  return (answer) => {
    const paired = new Array<AnswerRecord | undefined>(gold.length).fill(undefined);
    for (const record of answer.regions.flatMap(({ records }) => records)) {
      const nodes = record.xpaths.map((xpath) => paths.resolve(xpath));
      if (match([{ records: [{ nodes }], confidence: 1 }]).right === 0) continue;
      const owners = nodes.flatMap((node) => [...owner.subarray(node, page.end[node])]).filter((at) => at >= 0);
      paired[owners.sort((a, b) => a - b)[owners.length >> 1]] ??= record;
    }
    return paired;
  };
}
