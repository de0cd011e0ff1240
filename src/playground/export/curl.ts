// The command that asks the service for what the playground shows, for a POSIX shell.
import type { Scope } from '../../core/options.ts';
import { type MethodSettings, samplePath } from '../api.ts';
import type { OpenPage, Source } from '../source.ts';

export interface CurlOptions {
  readonly settings: MethodSettings;
  readonly scope: Scope;
  /** The playground's own address. */
  readonly service: string;
  /** The command names a variable for the key, and never holds it. */
  readonly withKey: boolean;
}

/** Within single quotes, only the quote itself means anything. */
const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** A terminal would act on a control character, and curl reads `-` as standard input. */
function fileOf(source: Source): string {
  return source.kind === 'file' && !/\p{Cc}/u.test(source.file.name) ? `./${source.file.name}` : './page.html';
}

/** Whether the command reads a file that the user has yet to save. */
export const needsSavedPage = (source: Source): boolean => source.kind === 'paste';

export function curlCommand(page: Pick<OpenPage, 'source' | 'url'>, options: CurlOptions): string {
  const { source } = page;
  const { settings, scope, service, withKey } = options;
  const fields = {
    url: source.kind === 'address' ? source.url : page.url,
    method: settings.method === 'skoga' ? undefined : settings.method,
    clues: settings.clues,
    model: settings.model === 'default' ? undefined : settings.model,
    scope: scope === 'main' ? undefined : scope,
  };
  const endpoint = new URL('extract', service);
  const curl = (type: string, data: string): string =>
    [
      `curl ${quoted(endpoint.href)}`,
      ...(withKey ? ['-H "authorization: Bearer $SKOGA_API_KEY"'] : []),
      `-H ${quoted(`content-type: ${type}`)}`,
      `--data-binary ${quoted(data)}`,
    ].join(' \\\n  ');

  const json = JSON.stringify(fields);
  if (source.kind === 'address') return curl('application/json', json);

  const sample =
    source.kind === 'sample' ? `curl -s ${quoted(new URL(samplePath(source.name), service).href)} |\n` : '';
  // Terms and patterns travel only in JSON, so the page has to as well.
  if (fields.clues?.some((clue) => typeof clue !== 'string')) {
    const input = sample ? '' : ` ${quoted(fileOf(source))}`;
    const jq = `jq -Rs --argjson fields ${quoted(json)} '$fields + {html: .}'${input}`;
    return `${sample}${jq} |\n${curl('application/json', '@-')}`;
  }
  for (const [name, value] of Object.entries(fields)) {
    for (const item of [value ?? []].flat()) endpoint.searchParams.append(name, String(item));
  }
  const type = source.kind === 'file' ? 'text/html' : 'text/html; charset=utf-8';
  return sample + curl(type, sample ? '@-' : `@${fileOf(source)}`);
}
