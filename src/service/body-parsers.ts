import { MIMEType } from 'node:util';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Problem } from './problem.ts';
import type { Settings } from './settings.ts';

/** Escapes make a page longer as a JSON string, and the other fields need room too. */
const jsonLimit = (maxPageBytes: number): number => 2 * maxPageBytes + 64 * 1024;

/** The body of a `text/html` request, still undecoded. */
export class PostedPage {
  readonly bytes: Uint8Array;
  readonly charset: string | undefined;

  constructor(bytes: Uint8Array, contentType: string) {
    this.bytes = bytes;
    this.charset = new MIMEType(contentType).params.get('charset') ?? undefined;
  }
}

export function registerBodyParsers(app: FastifyInstance, { maxPageBytes }: Settings): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser(
    ['text/html', 'application/xhtml+xml'],
    { parseAs: 'buffer', bodyLimit: maxPageBytes },
    async (request: FastifyRequest, bytes: Buffer) => new PostedPage(bytes, request.headers['content-type'] as string),
  );
  app.addContentTypeParser(
    'application/json',
    { parseAs: 'buffer', bodyLimit: jsonLimit(maxPageBytes) },
    async (_request: FastifyRequest, bytes: Buffer) => parseJson(bytes),
  );
}

function parseJson(bytes: Buffer): unknown {
  if (bytes.length === 0) return undefined;
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new Problem(
      'invalid-request',
      `The body is not valid JSON (${(error as Error).message}). Mend it, or send the page itself as text/html.`,
    );
  }
}
