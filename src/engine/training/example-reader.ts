// Turns a request's examples into pages with records, within the limits. A fault names its example.
import type { Model } from '../../core/models/model.ts';
import type { Example } from '../../core/teaching/example.ts';
import { type ExampleSpec, exampleFrom } from '../../core/teaching/examples/example-from.ts';
import { HttpLoader } from '../loading/loader.ts';
import { decompress } from '../pages/decompress.ts';
import { checkedText, pageText } from '../pages/page-text.ts';
import { pageLimit } from '../pages/payload.ts';
import { asProblem, Problem, pageTooLarge } from '../problem.ts';
import { withPasswordAsHeader } from '../request.ts';
import type { Settings } from '../settings.ts';
import type { ExampleFields, TrainRequest } from './schemas.ts';

export interface ExampleEntry {
  /** Such as `examples[0]`. */
  readonly place: string;
  readonly fields: Pick<ExampleFields, 'html' | 'headers'> & ExampleSpec;
}

export interface ReadExample extends Example {
  readonly html: string;
  readonly url?: string;
}

/** The examples, and then the validation pages. */
export function entriesOf(request: TrainRequest): ExampleEntry[] {
  return (['examples', 'validation'] as const).flatMap((list) =>
    request[list].map((fields, i) => ({ place: `${list}[${i}]`, fields: withPasswordAsHeader(fields) })),
  );
}

/**
 * Returns a function that reads a request's examples. It adds up their nodes, since a job holds them all in memory. `base`
 * gives the model that reads their fields.
 */
export function exampleReader(settings: Settings, base: () => Model): (entry: ExampleEntry) => Promise<ReadExample> {
  const { maxPageBytes, maxTrainNodes, limits } = settings;
  let nodes = 0;
  async function load({ url, headers }: ExampleEntry['fields']): Promise<string> {
    const { page } = await new HttpLoader(settings).load({ url: url as string, headers });
    return pageText(decompress(page, pageLimit(maxPageBytes), 'server'), page.charset, 'server');
  }
  return async ({ place, fields }) => {
    try {
      if (Buffer.byteLength(fields.html ?? '') > maxPageBytes) throw pageTooLarge(maxPageBytes);
      const html = fields.html ?? (await load(fields));
      if (!/\S/.test(html)) throw new Problem('bad-example', 'The page is empty. Send its HTML.');
      const example = exampleFrom(checkedText(html, 'client'), fields, limits, base);
      nodes += example.analysis.tree.page.size;
      if (nodes <= maxTrainNodes) return { ...example, html, url: fields.url };
      const detail = `With this page the job has more than ${maxTrainNodes} nodes. Send fewer pages, or raise SKOGA_MAX_TRAIN_NODES.`;
      throw new Problem('too-complex', detail);
    } catch (error) {
      const { code, message, extras } = asProblem(error);
      throw code === 'internal' ? error : new Problem(code, `${place}: ${message}`, extras);
    }
  };
}
