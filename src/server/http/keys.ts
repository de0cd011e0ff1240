// Who may call what. Both checks are `onRequest` hooks, so a refused body is never read.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import { Problem } from '../../engine/problem.ts';
import type { Settings } from '../../engine/settings.ts';

type KeySettings = Pick<Settings, 'host' | 'apiKeys' | 'adminKeys'>;
export type KeyHook = (request: FastifyRequest) => Promise<void>;

/** Digests have one length, so comparing them tells nothing of a key's. */
const digest = (key: string): Buffer => createHash('sha256').update(key).digest();

function holderOf(keys: readonly string[]): (request: FastifyRequest) => boolean {
  const digests = keys.map(digest);
  return ({ headers }) => {
    const offered = digest(/^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '');
    return digests.filter((known) => timingSafeEqual(known, offered)).length > 0;
  };
}

const unauthorized = (key: string): Problem =>
  new Problem('unauthorized', `Send a valid ${key} in the header "Authorization: Bearer KEY".`);

const isLoopback = (host: string): boolean =>
  host === 'localhost' || (ipaddr.isValid(host) && ipaddr.process(host).range() === 'loopback');

/** For the API. An admin key is good here too. */
export function requireApiKey({ apiKeys, adminKeys }: KeySettings): KeyHook {
  const hasKey = holderOf([...apiKeys, ...adminKeys]);
  return async (request) => {
    if (apiKeys.length > 0 && !hasKey(request)) throw unauthorized('API key');
  };
}

/** For routes that change models. Without an admin key they are open only on a developer's own machine. */
export function requireAdminKey({ host, apiKeys, adminKeys }: KeySettings): KeyHook {
  const hasAdminKey = holderOf(adminKeys);
  const hasApiKey = holderOf(apiKeys);
  return async (request) => {
    if (adminKeys.length === 0) {
      if (apiKeys.length === 0 && isLoopback(host)) return;
      throw new Problem('forbidden', 'This route is closed. Set SKOGA_ADMIN_KEY to open it.');
    }
    if (hasAdminKey(request)) return;
    throw hasApiKey(request) ? new Problem('forbidden', 'This route needs the admin key.') : unauthorized('admin key');
  };
}
