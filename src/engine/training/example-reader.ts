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

/** One a request, since it adds up the nodes of all its pages: a job holds them all in memory. */
export class ExampleReader {
  private readonly settings: Settings;
  private readonly base: () => Model;
  private nodes = 0;

  /** `base` gives the model that reads the examples' fields. */
  constructor(settings: Settings, base: () => Model) {
    this.settings = settings;
    this.base = base;
  }

  async read({ place, fields }: ExampleEntry): Promise<ReadExample> {
    try {
      return this.parse(fields.html ?? (await this.load(fields)), fields);
    } catch (error) {
      const { code, message, extras } = asProblem(error);
      throw code === 'internal' ? error : new Problem(code, `${place}: ${message}`, extras);
    }
  }

  private async load({ url, headers }: ExampleEntry['fields']): Promise<string> {
    const { page } = await new HttpLoader(this.settings).load({ url: url as string, headers });
    const bytes = decompress(page, pageLimit(this.settings.maxPageBytes), 'server');
    return pageText(bytes, page.charset, 'server');
  }

  private parse(html: string, fields: ExampleEntry['fields']): ReadExample {
    const { maxPageBytes, maxTrainNodes, limits } = this.settings;
    if (fields.html !== undefined && Buffer.byteLength(html) > maxPageBytes) throw pageTooLarge(maxPageBytes);
    if (!/\S/.test(html)) throw new Problem('bad-example', 'The page is empty. Send its HTML.');
    const example = exampleFrom(checkedText(html, 'client'), fields, limits, this.base);
    this.nodes += example.analysis.tree.page.size;
    if (this.nodes <= maxTrainNodes) return { ...example, html, url: fields.url };
    throw new Problem(
      'too-complex',
      `With this page the job has more than ${maxTrainNodes} nodes. Send fewer pages, or raise SKOGA_MAX_TRAIN_NODES.`,
    );
  }
}
