// A corpus is a folder, at any depth, of `ID.html.gz` pages in UTF-8 with their labels in `ID.json`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { ROLE_NAMES, type RoleName } from '../core/fields/candidates/candidate.ts';
import { exampleOf } from '../core/teaching/example.ts';
import type { CorpusExample } from '../core/training/training-set.ts';

const fieldLabel = z.union([z.string(), z.number(), z.array(z.string())]).nullish();
const recordSchema = z.object({
  xpaths: z.array(z.string()),
  cells: z.record(z.string(), z.string().nullable()).optional(),
  ...(Object.fromEntries(ROLE_NAMES.map((role) => [role, fieldLabel])) as Record<RoleName, typeof fieldLabel>),
});

const keySchema = z.object({
  type: z.string().optional(),
  format: z.string().optional(),
  description: z.string().optional(),
});

const itemSchema = z
  .object({
    ...{ title: z.string(), author: z.string(), date: z.string(), body: z.string(), brand: z.string() },
    ...{ price: z.array(z.number()), sku: z.array(z.string()), availability: z.array(z.string()) },
  })
  .partial();

const labelsSchema = z.object({
  id: z.string().optional(),
  group: z.string().default('pages'),
  site: z.string().optional(),
  url: z.string().nullish(),
  nextPage: z.string().nullish(),
  regions: z.array(z.object({ layout: z.string().optional(), records: z.array(recordSchema) })).optional(),
  optional: z.array(z.string()).default([]),
  schema: z.object({ properties: z.record(z.string(), keySchema) }).optional(),
  table: z.array(z.record(z.string(), z.union([z.string(), z.number()]).nullable())).optional(),
  item: itemSchema.optional(),
});

export interface CorpusPage extends CorpusExample {
  readonly id: string;
  readonly group: string;
  readonly layouts: readonly string[];
}

/** A label without which a page is of no use. */
type Needed = 'table' | 'item';

function readPage(folder: string, file: string, only: string | undefined, needs?: Needed): CorpusPage[] {
  const labels = labelsSchema.parse(JSON.parse(readFileSync(join(folder, file), 'utf8')));
  const {
    regions,
    optional,
    schema,
    table,
    item,
    nextPage,
    url,
    group,
    id = file.replace(/\.json$/, ''),
    site = id,
  } = labels;
  const isOfLists = regions !== undefined || nextPage !== undefined || table !== undefined;
  if (!(isOfLists || item) || (only !== undefined && id !== only)) return [];
  if (needs && labels[needs] === undefined) return [];
  const html = gunzipSync(readFileSync(join(folder, file.replace(/json$/, 'html.gz')))).toString();
  const layouts = regions?.flatMap(({ layout }) => layout ?? []) ?? [];
  const fields = regions?.map(({ records }) => records.map(({ xpaths, ...own }) => own));
  // A page about one thing is parsed when it is needed: all of them at once would take much memory.
  const example = exampleOf(
    isOfLists ? html : '',
    regions ? { regions, optional } : { regions: [], optional: ['/html'] },
  );
  const wanted = schema && table && { html, properties: schema.properties, rows: table };
  const labelledItem = isOfLists ? undefined : item && { html, labels: item };
  const pageType = regions?.length || table?.length ? 'list' : item ? 'item' : regions && 'other';
  return [
    { wanted, labelledItem, pageType, id, group, site, layouts, url: url ?? undefined, nextPage, fields, ...example },
  ];
}

/** The pages that have `regions`, a `nextPage`, a `table` or an `item`, in a fixed order, or only the one with this id. */
export function readCorpus(folder: string, only?: string, needs?: Needed): CorpusPage[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.json'));
  const pages = files.sort().flatMap((file) => {
    try {
      return readPage(folder, file, only, needs);
    } catch (error) {
      const reason = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
      throw new Error(`${join(folder, file)}: ${reason}`);
    }
  });
  if (pages.length === 0 && only !== undefined)
    throw new Error(`${folder} holds no labelled page with the id ${only}.`);
  if (pages.length === 0)
    throw new Error(`${folder} holds no labelled pages: each needs ID.json with "regions", and ID.html.gz.`);
  return pages;
}
