// A followed list on the calling thread. The environment gives the limits, the proxy and the guard's exceptions.
import { z } from 'zod';
import { extractFromList } from '../core/extract.ts';
import { servedAnswer } from '../engine/answer.ts';
import { followList, type ListReader } from '../engine/following/follow.ts';
import { Hosts } from '../engine/following/hosts.ts';
import { Session } from '../engine/following/session.ts';
import { type ListStep, MOST_PAGES_FOLLOWED, numbered } from '../engine/following/steps.ts';
import { HttpLoader } from '../engine/loading/loader.ts';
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
    delayMs: OPTIONS.delayMs.schema,
    robots: OPTIONS.robots.schema,
    headers: OPTIONS.headers.schema,
    signal: z.instanceof(AbortSignal, { error: 'must be an AbortSignal' }).optional(),
  },
  'must be an object such as { maxPages: 5 }',
);

export async function* stepsFrom(
  url: string,
  options: unknown,
  onFailure: ListReader['onFailure'],
): AsyncGenerator<ListStep> {
  const { maxPages = MOST_PAGES_FOLLOWED, delayMs, robots, headers, signal, ...rest } = checkedBy(fetchSchema, options);
  const { model, charset, maxNodes, maxDepth, limit, ...asked } = checkOptions({ ...rest, url });
  const weights = weightsOf(model);
  const given = readSettings(
    Object.fromEntries(Object.entries(process.env).filter(([name]) => /^SKOGA_|_proxy$/i.test(name))),
  );
  // The host that the caller names is meant, private or not. Where it redirects to is guarded.
  const loader = new HttpLoader({ ...given, fetchAllow: [...given.fetchAllow, new URL(numbered(url, 1)).hostname] });
  const session = new Session(hosts);
  const load: ListReader['load'] = (request, visit) => loader.load(request, { signal, visit });
  const read: ListReader['read'] = async (request, list, visit) => {
    const loaded = await load(request, visit);
    const { page, url: address } = loaded;
    const html = pageText(decompress(page, pageLimit(given.maxPageBytes), 'server'), page.charset, 'server', charset);
    const own = { ...asked, url: address, now: asked.now ?? new Date().toISOString(), limits: { maxNodes, maxDepth } };
    const found = extractFromList(html, { ...own, charset: charset ?? page.charset, model: weights }, list);
    return {
      ...found,
      answer: servedAnswer(found.answer, loaded, model ?? { name: DEFAULT_MODEL_NAME, revision: weights.revision }),
    };
  };
  try {
    yield* followList(withPasswordAsHeader({ url, maxPages, delayMs, robots, headers, limit }), {
      session,
      signal,
      onFailure,
      read,
      load,
    });
  } finally {
    await session.close();
  }
}
