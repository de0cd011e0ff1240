// The headers that choose an answer's format, and those that carry what CSV and NDJSON have no room for.
import { CONTENT_TYPES, FORMATS, type Format } from '../../engine/formats/names.ts';
import type { Extraction } from '../../engine/workers/extraction.ts';

/** Proxies refuse an answer whose headers pass 4 KB. */
const LONGEST_LINK = 3000;
const NOT_IN_A_URI = /[^\w!#$%&'()*+,./:;=?@[\]~-]+/g;

const FORMAT_OF_TYPE = new Map<string, Format>([
  ...FORMATS.map((format): [string, Format] => [CONTENT_TYPES[format].split(';')[0], format]),
  ['application/ndjson', 'ndjson'],
  ['text/*', 'csv'],
]);

/** The format that the Accept header likes best, and JSON where it names none of them. */
export function acceptedFormat(accept = ''): Format {
  let best: Format = 'json';
  let bestQuality = 0;
  for (const range of accept.toLowerCase().split(',')) {
    const [type, ...parameters] = range.split(';').map((part) => part.trim());
    const quality = Number(parameters.find((parameter) => parameter.startsWith('q='))?.slice(2) ?? 1);
    const format = FORMAT_OF_TYPE.get(type);
    if (format && quality > bestQuality) [best, bestQuality] = [format, quality];
  }
  return best;
}

const percentEncode = (text: string): string => Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&');

export function answerHeaders(extraction: Extraction, format: Format): Record<string, string> {
  const { model, revision, nextPage, warningCodes, total, ending } = extraction;
  const headers: Record<string, string> = { 'content-type': CONTENT_TYPES[format], vary: 'accept' };
  if (format === 'json') return headers;
  headers['skoga-model'] = `${model}@${revision}`;
  if (total !== null) headers['skoga-total'] = String(total);
  if (ending) {
    headers['skoga-stopped'] = ending.stopped;
    headers['skoga-complete'] = String(ending.complete);
    headers['skoga-repeats'] = String(ending.repeats);
  }
  const warnings = new Set(warningCodes);
  // The address is the page's own text, and must not be able to end the header.
  const link = nextPage?.slice(0, LONGEST_LINK + 1).replace(NOT_IN_A_URI, percentEncode);
  if (link && link.length > LONGEST_LINK) warnings.add('next-page-too-long');
  else if (link) headers.link = `<${link}>; rel="next"`;
  if (warnings.size > 0) headers['skoga-warnings'] = [...warnings].join(', ');
  return headers;
}
