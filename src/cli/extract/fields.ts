// Flags as the fields of an /extract request. They are checked once, so that a wrong one does not fail every page.
import type { z } from 'zod';
import { BUILT_IN_CLUES } from '../../core/options.ts';
import { patternBudget, patternMatcher } from '../../core/segment/clue/pattern.ts';
import { type ExtractFields, extractBodySchema } from '../../engine/options.ts';
import { CHARSET_ERROR, isCharset } from '../../engine/pages/charset.ts';
import type { ExtractFlags, Refuse } from './flags.ts';

/** Where a flag is not named as its field is. */
const FLAG_OF: Readonly<Record<string, string>> = {
  timeoutMs: '--timeout-ms',
  headers: '--header',
  clues: '--clue, --terms or --pattern',
};

function explain(issue: z.core.$ZodIssue): string {
  const field = String(issue.path[0]);
  if (issue.code === 'unrecognized_keys') return '--header takes User-Agent, Accept-Language, Cookie or Authorization.';
  return `${FLAG_OF[field] ?? `--${field}`} ${issue.message}.`;
}

function cluesOf({ clue = [], terms = [], pattern = [], method }: ExtractFlags, refuse: Refuse): unknown[] | undefined {
  if (!clue.every((name) => BUILT_IN_CLUES.some((known) => known === name))) {
    refuse(`--clue must be one of ${BUILT_IN_CLUES.join(', ')}. For your own, use --terms or --pattern.`);
  }
  try {
    for (const text of pattern) patternMatcher(text, patternBudget());
  } catch (error) {
    refuse((error as Error).message);
  }
  const clues = [
    ...clue,
    ...terms.map((list) => ({ terms: list.split(',').flatMap((term) => term.trim() || []) })),
    ...pattern.map((text) => ({ pattern: text })),
  ];
  if (clues.length === 0) return undefined;
  return method === 'skoga' ? refuse('--method skoga uses no clue.') : clues;
}

function headerOf(line: string, refuse: Refuse): [string, string] {
  const colon = line.indexOf(':');
  if (colon < 1) refuse('--header must be a name and a value, as in "Accept-Language: de".');
  return [line.slice(0, colon).trim(), line.slice(colon + 1).trim()];
}

/** The runner chooses the model. */
export function fieldsOf(flags: ExtractFlags, refuse: Refuse): ExtractFields {
  const { url, scope, include, locale, currency, timezone, now, charset, header, timeoutMs } = flags;
  if (charset !== undefined && !isCharset(charset)) refuse(`--charset ${CHARSET_ERROR}.`);
  const clues = cluesOf(flags, refuse);
  const { data, error } = extractBodySchema.safeParse({
    ...{ url, scope, include, locale, currency, timezone, now, clues },
    method: clues ? 'clue' : flags.method,
    headers: header && Object.fromEntries(header.map((line) => headerOf(line, refuse))),
    timeoutMs: timeoutMs === undefined ? undefined : Number(timeoutMs),
  });
  return error ? refuse(error.issues.map(explain).join(' ')) : data;
}
