// An example as it is kept with a model: its page, the paths of its records and the values of its fields, as gzipped
// JSON. docs/training.md describes the format.
import { gunzipSync, gzipSync } from 'node:zlib';
import { Paths } from '../../core/dom/paths.ts';
import { metadataOf } from '../../core/sources/dom/metadata.ts';
import type { PathLabels } from '../../core/teaching/example.ts';
import type { FieldValues } from '../../core/teaching/examples/fields/labelled.ts';
import { Problem } from '../problem.ts';
import { exampleIdOf, type KeptExample } from '../storage/kept-examples.ts';
import type { ReadExample } from './example-reader.ts';

const FORMAT = 'skoga-example';
const VERSION = 1;
const LONGEST_TITLE = 200;

/** In the form that /train takes. */
export interface ExampleContent extends PathLabels {
  readonly html: string;
  readonly url?: string;
  readonly fields?: FieldValues;
}

function withoutPassword(url: string): string {
  return Object.assign(new URL(url), { username: '', password: '' }).href;
}

/** The headers that it was fetched with are not kept. */
export function packExample({ analysis, marking, taught, html, url: given }: ReadExample): KeptExample {
  const { page } = analysis.tree;
  const paths = new Paths(page);
  const pathsOf = (nodes: readonly number[]): string[] => nodes.map((node) => paths.of(node));
  const url = given && withoutPassword(given);
  const keys = Object.keys(taught?.values ?? {});
  const example: ExampleContent = {
    html,
    url,
    regions: marking.regions.map((records) => ({ records: records.map((nodes) => ({ xpaths: pathsOf(nodes) })) })),
    optional: pathsOf(marking.optional),
    fields: keys.length > 0 ? taught?.values : undefined,
  };
  const file = new Uint8Array(gzipSync(JSON.stringify({ format: FORMAT, version: VERSION, example })));
  const summary = {
    id: exampleIdOf(file),
    url: url ?? null,
    title: metadataOf(page, {}).title.trim().slice(0, LONGEST_TITLE) || null,
    records: marking.regions.flat().length,
    fields: keys,
    createdAt: new Date().toISOString(),
  };
  return { summary, file };
}

export function unpackExample({ summary: { id }, file }: KeptExample): ExampleContent {
  const { format, version, example } = file ? JSON.parse(gunzipSync(file).toString()) : ({} as Record<string, never>);
  if (format === FORMAT && version === VERSION) return example;
  throw new Problem(
    'bad-example',
    `The kept example ${id} is missing, damaged or of a later release. Send "drop": ["${id}"] to go on without it.`,
  );
}
