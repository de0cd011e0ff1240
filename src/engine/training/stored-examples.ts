// Examples as they are stored, in gzipped JSON: a job's input, and those that a model keeps. docs/training.md describes
// both formats.
import { gunzipSync, gzipSync } from 'node:zlib';
import { Paths } from '../../core/dom/paths.ts';
import { metadataOf } from '../../core/sources/dom/metadata.ts';
import type { PathLabels } from '../../core/teaching/example.ts';
import type { FieldValues } from '../../core/teaching/examples/fields/column.ts';
import { Problem } from '../problem.ts';
import { exampleIdOf, type KeptExample } from '../storage/model-index.ts';
import type { ExampleEntry, ReadExample } from './example-reader.ts';
import type { TrainRequest } from './schemas.ts';

const VERSION = 1;
const INPUT_FORMAT = 'skoga-job-input';
const EXAMPLE_FORMAT = 'skoga-example';

/** In a buffer of its own, so that it can be handed to another thread. */
const packed = (format: string, content: object, level?: number): Uint8Array =>
  new Uint8Array(gzipSync(JSON.stringify({ format, version: VERSION, ...content }), { level }));

/** Undefined where the file is missing, damaged or of a later release. */
function unpacked<Content>(format: string, file: Uint8Array | undefined): Content | undefined {
  try {
    const content = JSON.parse(gunzipSync(file ?? '').toString());
    return content.format === format && content.version === VERSION ? content : undefined;
  } catch {
    return undefined;
  }
}

export const packInput = (request: TrainRequest): Uint8Array => packed(INPUT_FORMAT, { request }, 1);

export function unpackInput(input: Uint8Array | undefined): TrainRequest {
  const content = unpacked<{ request: TrainRequest }>(INPUT_FORMAT, input);
  if (content) return content.request;
  throw new Problem('internal', 'The stored examples of this job cannot be read. Send it again.');
}

const LONGEST_TITLE = 200;

/** In the form that /train takes. */
interface ExampleContent extends PathLabels {
  readonly html: string;
  readonly url?: string;
  readonly fields?: FieldValues;
}

/** The headers that it was fetched with are not kept. */
export function packExample({ analysis, marking, taught, html, url: given }: ReadExample): KeptExample {
  const { page } = analysis.tree;
  const paths = new Paths(page);
  const pathsOf = (nodes: readonly number[]): string[] => nodes.map((node) => paths.of(node));
  const url = given && new URL(given).href;
  const keys = Object.keys(taught?.values ?? {});
  const example: ExampleContent = {
    html,
    url,
    regions: marking.regions.map((records) => ({ records: records.map((nodes) => ({ xpaths: pathsOf(nodes) })) })),
    optional: pathsOf(marking.optional),
    fields: keys.length > 0 ? taught?.values : undefined,
  };
  const file = packed(EXAMPLE_FORMAT, { example });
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
  const content = unpacked<{ example: ExampleContent }>(EXAMPLE_FORMAT, file);
  if (content) return content.example;
  throw new Problem(
    'bad-example',
    `The kept example ${id} is missing, damaged or of a later release. Send "drop": ["${id}"] to go on without it.`,
  );
}

interface Joined {
  readonly own: readonly ExampleEntry[];
  /** Those that were neither dropped nor sent again, newest first. */
  readonly kept: readonly (ExampleEntry & { readonly stored: KeptExample })[];
}

/** A pasted page's `url` may only be its base, so the address tells a page only where that is fetched. */
const isSamePage = ({ fields: { html, url } }: ExampleEntry, kept: ExampleContent): boolean =>
  html === undefined ? URL.parse(url as string)?.href === kept.url : html === kept.html;

/** A page that is sent again keeps its taught fields, and its records unless it says what they are. */
function replacing({ place, fields: own }: ExampleEntry, kept: ExampleContent): ExampleEntry {
  const saysRecords = (own.records ?? own.regions ?? own.samples) !== undefined || own.fields === undefined;
  const records = saysRecords || own.html === undefined ? {} : { regions: kept.regions, optional: kept.optional };
  return { place, fields: { url: kept.url, ...records, ...own, keptFields: kept.fields } };
}

/** Joins a request's examples to those that its name keeps. */
export function joined(own: readonly ExampleEntry[], stored: readonly KeptExample[], drop: readonly string[]): Joined {
  const left = stored
    .filter(({ summary }) => !drop.includes(summary.id))
    .map((one) => ({ stored: one, content: unpackExample(one) }))
    .reverse();
  return {
    own: own.map((entry) => {
      const same = left.find(({ content }) => isSamePage(entry, content));
      return same ? replacing(entry, same.content) : entry;
    }),
    kept: left
      .filter(({ content }) => !own.some((entry) => isSamePage(entry, content)))
      .map(({ stored, content: { fields, ...page } }) => ({
        place: `The kept example ${stored.summary.id}`,
        fields: { ...page, keptFields: fields },
        stored,
      })),
  };
}
