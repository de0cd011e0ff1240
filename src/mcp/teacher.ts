// Runs a training job to its end, for a caller that waits.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Registry } from 'prom-client';
import type { RequestContext } from '../engine/page-reader.ts';
import { Problem } from '../engine/problem.ts';
import type { Settings } from '../engine/settings.ts';
import { FolderJobQueue } from '../engine/storage/folder/job-queue.ts';
import type { TrainingResult } from '../engine/storage/job-record.ts';
import type { Storage } from '../engine/storage/storage.ts';
import { TrainingChecker } from '../engine/training/thread.ts';
import { Trainer } from '../engine/training/trainer.ts';

const POLL_MS = 50;
const LOG = { info: (): void => {}, warn: console.error, error: console.error };

export class Teacher {
  private readonly settings: Settings;
  /** Jobs wait here, so that those of a service which shares the models are left alone. */
  private readonly folder = mkdtempSync(join(tmpdir(), 'skoga-jobs-'));
  private readonly checker: TrainingChecker;
  private readonly trainer: Trainer;
  private readonly started: Promise<void>;

  constructor(settings: Settings, storage: Storage) {
    const jobs = new FolderJobQueue(this.folder, settings.trainKeepMs);
    this.settings = settings;
    this.checker = new TrainingChecker(settings);
    this.trainer = new Trainer(settings, { ...storage, jobs }, new Registry(), LOG);
    this.started = this.trainer.start();
  }

  /** Throws a `Problem`. */
  async teach(name: string, example: object, { signal }: Required<RequestContext>): Promise<TrainingResult> {
    const { checker, trainer, settings } = this;
    const bytes = new TextEncoder().encode(JSON.stringify({ name, examples: [example], add: true }));
    await this.started;
    let job = await trainer.submit(
      await checker.training({ bytes }, { timeLeftMs: settings.requestTimeoutMs, signal }),
    );
    while (!job.finishedAt) {
      await sleep(POLL_MS);
      job = await (signal.aborted ? trainer.cancel(job.id) : trainer.read(job.id));
    }
    if (job.result) return job.result;
    throw new Problem(job.error?.code ?? 'conflict', job.error?.detail ?? 'The job was cancelled.');
  }

  async close(): Promise<void> {
    await Promise.all([this.checker.close(), this.trainer.close()]);
    rmSync(this.folder, { recursive: true, force: true });
  }
}
