// A training job as it is stored. docs/training.md describes the format.

import type { FastifyBaseLogger } from 'fastify';
import { z } from 'zod';
import type { Metrics } from '../../core/teaching/metrics.ts';
import type { FieldScore } from '../../core/teaching/taught-fields.ts';
import type { Warning } from '../../core/types.ts';
import type { ProblemBody } from '../problem.ts';

const FORMAT = 'skoga-job';
const VERSION = 1;

export const JOB_ID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
export const JOB_STATUSES = ['queued', 'running', 'done', 'failed', 'cancelled'] as const;
type JobStatus = (typeof JOB_STATUSES)[number];

export type ModelScore = Pick<Metrics, 'pageF1' | 'exact' | 'quiet'>;

/** The base model against the new one. Without a base, every `before` is null. */
export interface Comparison {
  readonly before: ModelScore | null;
  readonly after: ModelScore;
  /** In the request's order, and then the kept ones: the records that the page was taken to have, and its F1. */
  readonly pages: readonly { readonly records: number; readonly before: number | null; readonly after: number }[];
}

export interface TrainingResult {
  readonly revision: string;
  /** The `name@revision` that was adapted. */
  readonly base: string | null;
  readonly activated: boolean;
  readonly examples: Comparison;
  readonly validation: Comparison | null;
  // A job of the first release has none of the rest.
  /** The revision that was active before. */
  readonly previous?: string | null;
  readonly fields?: readonly FieldScore[];
  readonly warnings?: readonly Warning[];
}

/** It holds no page, address or header. Those are in the job's input, which goes when the job ends. */
export interface JobRecord {
  readonly id: string;
  readonly name: string;
  readonly base: string | null;
  /** Where it adds to the name's kept examples: whether their base is used, or `base`, which the request gave. */
  readonly add?: 'kept-base' | 'given-base';
  readonly activate: boolean;
  readonly status: JobStatus;
  readonly progress: number;
  readonly result: TrainingResult | null;
  readonly error: ProblemBody | null;
  readonly createdAt: string;
  readonly startedAt: string | null;
  readonly finishedAt: string | null;
  /** How often it was started. A run whose number is not the latest has been taken over, and may change nothing. */
  readonly runs: number;
  /** How often its process died, or lost touch, while it ran. */
  readonly crashes: number;
  /** From the moment that its model may be in the store. It is then too late to cancel. */
  readonly saving: boolean;
}

const storedSchema = z.looseObject({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  id: z.string().regex(JOB_ID),
  status: z.enum(JOB_STATUSES),
  createdAt: z.string(),
});

export const isFinished = ({ status }: JobRecord): boolean => status !== 'queued' && status !== 'running';

export const formatJob = (job: JobRecord): string =>
  `${JSON.stringify({ format: FORMAT, version: VERSION, ...job })}\n`;

/** Undefined where there is no text, or it is damaged. */
export function parseJob(text: string | null | undefined): JobRecord | undefined {
  try {
    return storedSchema.parse(JSON.parse(text ?? '')) as unknown as JobRecord;
  } catch {
    return undefined;
  }
}

export type Log = Pick<FastifyBaseLogger, 'info' | 'warn' | 'error'>;

/** Gives the job as it should be, or undefined to leave it. It may be called more than once. */
export type JobEdit = (job: JobRecord) => JobRecord | undefined;

/** Never rejects. Resolves with false if the job was interrupted, and has to run again. */
export type JobRunner = (id: string) => Promise<boolean>;

/** What training needs of the place where its jobs wait. Every method may throw `store-unavailable`. */
export interface JobQueue {
  /** False, and nothing is kept, if `most` jobs are unfinished already. A job whose id is known stays as it is. */
  add(job: JobRecord, input: Uint8Array, most: number): Promise<boolean>;
  /** Undefined for a job that is unknown or has expired. */
  read(id: string): Promise<JobRecord | undefined>;
  input(id: string): Promise<Uint8Array | undefined>;
  /** Atomic. Gives the job as it then is. A job that ends loses its input, and never changes again. */
  change(id: string, edit: JobEdit): Promise<JobRecord | undefined>;
  /** How many jobs are queued or running. */
  unfinished(): Promise<number>;
  /** Hands jobs to `run`, oldest first and one at a time, also those that a process left unfinished when it died. */
  start(run: JobRunner, log: Log): Promise<void>;
  /** Starts no more jobs, and resolves when the one that runs here has returned. */
  stop(): Promise<void>;
}
