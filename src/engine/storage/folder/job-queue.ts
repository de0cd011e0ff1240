// Jobs in a folder, for one process: `ID.json`, and `ID.input` beside it until the job has ended.
import { join } from 'node:path';
import { oneAtATime } from '../../concurrency.ts';
import {
  formatJob,
  isFinished,
  JOB_ID,
  type JobEdit,
  type JobQueue,
  type JobRecord,
  type JobRunner,
  type Log,
  parseJob,
} from '../job-record.ts';
import { namesIn, OWNER_ONLY, readIfAny, removeIfAny, writeWhole } from './files.ts';

const SWEEP_EVERY_MS = 3_600_000;

export class FolderJobQueue implements JobQueue {
  private readonly root: string;
  private readonly keepMs: number;
  private readonly inTurn = oneAtATime();
  /** The unfinished jobs, oldest first. Their progress is kept only here. */
  private readonly open = new Map<string, JobRecord>();
  /** Jobs that have ended, and whose record the disk would not take. Each sweep tries again. */
  private readonly unsaved = new Map<string, JobRecord>();
  private run: JobRunner | undefined;
  private working: Promise<void> | undefined;
  private sweeper: NodeJS.Timeout | undefined;

  constructor(root: string, keepMs: number) {
    this.root = root;
    this.keepMs = keepMs;
  }

  add(job: JobRecord, input: Uint8Array, most: number): Promise<boolean> {
    return this.inTurn(async () => {
      if (await this.read(job.id)) return true;
      if (this.open.size >= most) return false;
      await writeWhole(this.inputPath(job.id), input, { mode: OWNER_ONLY });
      await writeWhole(this.recordPath(job.id), formatJob(job)).catch(async (error) => {
        await removeIfAny(this.inputPath(job.id));
        throw error;
      });
      this.open.set(job.id, job);
      this.work();
      return true;
    });
  }

  async read(id: string): Promise<JobRecord | undefined> {
    const job =
      this.open.get(id) ?? this.unsaved.get(id) ?? parseJob((await readIfAny(this.recordPath(id)))?.toString());
    return job?.finishedAt && Date.parse(job.finishedAt) + this.keepMs < Date.now() ? undefined : job;
  }

  input(id: string): Promise<Uint8Array | undefined> {
    return readIfAny(this.inputPath(id));
  }

  change(id: string, edit: JobEdit): Promise<JobRecord | undefined> {
    return this.inTurn(async () => {
      const job = this.open.get(id);
      const changed = job && edit(job);
      if (!job || !changed) return this.read(id);
      if (isFinished(changed)) {
        await this.saveEnded(changed);
        this.open.delete(id);
        return changed;
      }
      const text = formatJob(changed);
      if (text !== formatJob({ ...job, progress: changed.progress })) await writeWhole(this.recordPath(id), text);
      this.open.set(id, changed);
      return changed;
    });
  }

  async unfinished(): Promise<number> {
    return this.open.size;
  }

  /** A folder that cannot be read stops training, and not the service. */
  async start(run: JobRunner, log: Log): Promise<void> {
    const report = (err: unknown): void => log.error({ err }, 'stored jobs cannot be read');
    const sweep = (): Promise<void> => this.inTurn(() => this.sweep(report)).catch(report);
    await sweep();
    this.sweeper = setInterval(sweep, Math.min(this.keepMs, SWEEP_EVERY_MS)).unref();
    this.run = run;
    this.work();
  }

  async stop(): Promise<void> {
    this.run = undefined;
    clearInterval(this.sweeper);
    await this.working;
  }

  private work(): void {
    const [id] = this.open.keys();
    if (this.working || !this.run || id === undefined) return;
    this.working = this.run(id).then(() => {
      this.working = undefined;
      this.work();
    });
  }

  /** Never rejects: a job has to end on a full disk too. Removing its input may make the room. */
  private async saveEnded(job: JobRecord): Promise<void> {
    const save = (): Promise<unknown> =>
      writeWhole(this.recordPath(job.id), formatJob(job)).then(() => this.unsaved.delete(job.id));
    this.unsaved.set(job.id, job);
    await save().catch(() => {});
    await removeIfAny(this.inputPath(job.id)).catch(() => {});
    if (this.unsaved.has(job.id)) await save().catch(() => {});
  }

  /** Takes up unfinished jobs, and removes expired ones and what a crash left half-written. */
  private async sweep(report: (error: unknown) => void): Promise<void> {
    for (const job of [...this.unsaved.values()]) await this.saveEnded(job);
    const found = new Map<string, JobRecord>();
    for (const file of await namesIn(this.root)) {
      const [id] = file.split('.');
      if (!JOB_ID.test(id) || this.open.has(id)) continue;
      try {
        const job = await this.read(id);
        if (job && !isFinished(job)) found.set(id, job);
        const isNeeded = job && (file === `${id}.json` || (file === `${id}.input` && !isFinished(job)));
        if (!isNeeded) await removeIfAny(join(this.root, file));
      } catch (error) {
        report(error);
      }
    }
    for (const job of [...found.values()].sort((a, b) => a.createdAt.localeCompare(b.createdAt))) {
      this.open.set(job.id, job);
    }
    this.work();
  }

  private recordPath(id: string): string {
    return join(this.root, `${id}.json`);
  }

  private inputPath(id: string): string {
    return join(this.root, `${id}.input`);
  }
}
