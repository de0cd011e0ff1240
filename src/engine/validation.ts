import type { z } from 'zod';
import { Problem } from './problem.ts';

const MOST_REPORTED = 5;
const LONGEST_NAME = 100;

/** The checked value, or an `invalid-request` that names the fields at fault. */
export function validate<Schema extends z.ZodObject>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues.slice(0, MOST_REPORTED).map((issue) => explain(issue, Object.keys(schema.shape)));
  throw new Problem('invalid-request', faults.join(' '));
}

function explain(issue: z.core.$ZodIssue, fields: readonly string[]): string {
  if (issue.code === 'unrecognized_keys') {
    const names = issue.keys
      .slice(0, MOST_REPORTED)
      .map((key) => JSON.stringify([...issue.path, key.slice(0, LONGEST_NAME)].join('.')));
    if (issue.path.length > 0) return `Unknown field ${names.join(', ')}.`;
    return `Unknown field ${names.join(', ')}. The fields are ${fields.join(', ')}.`;
  }
  return `${issue.path.length === 0 ? 'The body' : `"${issue.path.join('.')}"`} ${issue.message}.`;
}
