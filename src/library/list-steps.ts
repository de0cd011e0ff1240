// A followed list on the calling thread. The environment gives the limits, the proxy and the guard's exceptions.
import { z } from 'zod';
import { type ExtractOptions, extract, extractFromList } from '../core/extract.ts';
import { type ServedAnswer, servedAnswer } from '../engine/answer.ts';
import { followList } from '../engine/following/follow.ts';
import { asItem, type ListReader } from '../engine/following/gate.ts';
import { Hosts } from '../engine/following/hosts.ts';
import { Session } from '../engine/following/session.ts';
import { type ListEnd, ListTotals, MOST_PAGES_FOLLOWED, numbered, wholePages } from '../engine/following/steps.ts';
import { HttpLoader, type LoadedPage } from '../engine/loading/loader.ts';
import { OPTIONS } from '../engine/options.ts';
import { decompress } from '../engine/pages/decompress.ts';
import { pageText } from '../engine/pages/page-text.ts';
import { pageLimit } from '../engine/pages/payload.ts';
import { withPasswordAsHeader } from '../engine/request.ts';
import { DEFAULT_MODEL_NAME } from '../engine/served-model.ts';
import { readSettings } from '../engine/settings.ts';
import { checkedBy, checkOptions, weightsOf } from './extract.ts';

const hosts = new Hosts();
const fetchSchema = z.looseObject(
  {
    maxPages: OPTIONS.maxPages.schema,
    details: OPTIONS.details.schema,
    delayMs: OPTIONS.delayMs.schema,
    robots: OPTIONS.robots.schema,
    headers: OPTIONS.headers.schema,
    signal: z.instanceof(AbortSignal, { error: 'must be an AbortSignal' }).optional(),
  },
  'must be an object such as { maxPages: 5 }',
);

/** `onState` is told what is known of the list, before each page and at the end. */
export async function* pagesFrom(
  url: string,
  options: unknown,
  onState: (state: Partial<ListEnd>) => void,
): AsyncGenerator<ServedAnswer> {
  const checked = checkedBy(fetchSchema, options);
  const { maxPages = MOST_PAGES_FOLLOWED, details, delayMs, robots, headers, signal, ...rest } = checked;
  const { model, charset, maxNodes, maxDepth, limit, ...asked } = checkOptions({ ...rest, url });
  const weights = weightsOf(model);
  const given = readSettings(
    Object.fromEntries(Object.entries(process.env).filter(([name]) => /^SKOGA_|_proxy$/i.test(name))),
  );
  // The host that the caller names is meant, private or not. Where it redirects to is guarded.
  const loader = new HttpLoader({ ...given, fetchAllow: [...given.fetchAllow, new URL(numbered(url, 1)).hostname] });
  const session = new Session(hosts);
  const load: ListReader['load'] = (request, visit) => loader.load(request, { signal, visit });
  const served = model ?? { name: DEFAULT_MODEL_NAME, revision: weights.revision };
  function opened({ page, url: address }: LoadedPage): [html: string, options: ExtractOptions] {
    const html = pageText(decompress(page, pageLimit(given.maxPageBytes), 'server'), page.charset, 'server', charset);
    const own = { ...asked, url: address, now: asked.now ?? new Date().toISOString(), limits: { maxNodes, maxDepth } };
    return [html, { ...own, charset: charset ?? page.charset, model: weights }];
  }
  const read: ListReader['read'] = async (request, list, visit) => {
    const loaded = await load(request, visit);
    const found = extractFromList(...opened(loaded), list);
    return { ...found, answer: servedAnswer(found.answer, loaded, served) };
  };
  const readItem: ListReader['readItem'] = async (_request, loaded, mapping) => {
    const [html, own] = opened(loaded);
    return servedAnswer(extract(html, { ...asItem(own), mapping }), loaded, served);
  };
  const { scope, schema, columns } = asked;
  const request = { url, maxPages, details, delayMs, robots, headers, limit, scope, schema, columns };
  const totals = new ListTotals();
  let failure: unknown;
  const reader = { session, signal, read, readItem, load, onFailure: (error: unknown) => (failure = error) };
  try {
    for await (const step of wholePages(followList(withPasswordAsHeader(request), reader))) {
      totals.add(step);
      const { problem: _, stopped, ...state } = totals.end;
      onState('end' in step ? { ...state, stopped } : state);
      if ('page' in step) yield step.page;
    }
  } finally {
    await session.close();
  }
  if (failure === undefined) return;
  signal?.throwIfAborted();
  throw failure;
}
