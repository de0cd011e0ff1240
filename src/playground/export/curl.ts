// The command that asks the service for what the playground shows, for a POSIX shell.
import { type ExtractBody, type StoredForm, samplePath } from '../api.ts';
import type { PageSource } from '../source.ts';

interface CurlOptions {
  /** Without the page. */
  readonly request: ExtractBody;
  /** The playground's own address. */
  readonly service: string;
  /** The command names a variable for the key, and never holds it. */
  readonly withKey: boolean;
  readonly form?: StoredForm;
}

/** Within single quotes, only the quote itself means anything. */
const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** A terminal would act on a control character. */
function fileOf(source: PageSource): string {
  return source.kind === 'file' && !/\p{Cc}/u.test(source.file.name) ? `./${source.file.name}` : './page.html';
}

export function curlCommand(source: PageSource, { request, service, withKey, form = {} }: CurlOptions): string {
  const fields = { url: source.url, charset: source.charset, render: source.render, ...request };
  const endpoint = new URL('extract', service);
  const curl = (data: string): string =>
    [
      `curl ${quoted(endpoint.href)}`,
      ...(withKey ? ['-H "authorization: Bearer $SKOGA_API_KEY"'] : []),
      `-H 'content-type: application/json'`,
      `--data-binary ${quoted(data)}`,
    ].join(' \\\n  ');

  const json = JSON.stringify(fields);
  if (source.kind === 'address') return curl(json);

  // A schema travels only in JSON, so the page has to as well, and jq reads only UTF-8.
  const { charset = source.charset, isGzip } = form;
  const steps = [
    source.kind === 'sample'
      ? `curl -s ${quoted(new URL(samplePath(source.name), service).href)}`
      : `${isGzip ? 'gunzip' : 'cat'} < ${quoted(fileOf(source))}`,
    ...(charset && source.kind === 'file' ? [`iconv -c -f ${quoted(charset)} -t utf-8`] : []),
    `jq -Rs --argjson fields ${quoted(json)} '$fields + {html: .} | del(.charset)'`,
    curl('@-'),
  ];
  return steps.join(' |\n');
}
