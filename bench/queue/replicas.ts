// A small model, trained and used through the HTTP API.
import { type Process, until } from './fleet.ts';

const NAME = 'teashop';
const items = (item: (n: number) => string): string => [1, 2, 3, 4, 5].map((n) => `<li>${item(n)}</li>`).join('');
const PAGE = `<main><ul>${items((n) => `<a href="/p${n}">Tea ${n}</a> <b>$${n}.50</b>`)}</ul></main>
  <aside><ol>${items((n) => `<a href="/s${n}">Story ${n}</a>`)}</ol></aside>`;

async function call<Reply>({ said: origin }: Process, path: string, body?: object): Promise<Reply> {
  const request = body && {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(origin + path, request);
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Reply;
}

/** As `name@revision`. */
export async function answeringModel(replica: Process): Promise<string> {
  const answer = await call<{ model: string; revision: string }>(replica, '/extract', { html: PAGE, model: NAME });
  return `${answer.model}@${answer.revision}`;
}

/** Gives the new revision, as `name@revision`. */
export async function trainModel(replica: Process, records = 'main li'): Promise<string> {
  const { id } = await call<{ id: string }>(replica, '/train', { name: NAME, examples: [{ html: PAGE, records }] });
  const job = (): Promise<{ finishedAt?: string; result?: { revision: string } }> => call(replica, `/train/${id}`);
  await until(async () => Boolean((await job()).finishedAt));
  return `${NAME}@${(await job()).result?.revision}`;
}
