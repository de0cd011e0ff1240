import type { Answer } from '../../core/types.ts';

/** One record a line, after the index of its region and the keys of `lead`, such as the page that it came from. */
export function ndjsonLines({ regions }: Pick<Answer, 'regions'>, lead: object = {}): string {
  let lines = '';
  regions.forEach(({ records }, region) => {
    for (const record of records) lines += `${JSON.stringify({ ...lead, region, ...record })}\n`;
  });
  return lines;
}
