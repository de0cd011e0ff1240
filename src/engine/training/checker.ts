// Has large bodies parsed and checked off the HTTP thread, one at a time, and beside the job that runs.
import { within } from '../deadline.ts';
import type { Payload } from '../pages/payload.ts';
import { isProblem, overloaded } from '../problem.ts';
import type { Settings } from '../settings.ts';
import type { RunOptions } from '../workers/pool.ts';
import type { CheckedRequest, checkModel } from './checking.ts';
import { checkTooSlow } from './limits.ts';
import { TrainingThread } from './thread.ts';

export interface Deadline {
  readonly timeLeftMs: number;
  /** Aborts when nobody waits for the answer any more. */
  readonly signal: AbortSignal;
}

export class TrainingChecker {
  private readonly settings: Settings;
  private readonly thread: TrainingThread;

  constructor(settings: Settings) {
    this.settings = settings;
    this.thread = new TrainingThread(settings.trainHeapMb);
  }

  training(json: Payload, deadline: Deadline): Promise<CheckedRequest> {
    const task = { json, settings: this.settings };
    return this.timed(json, deadline, (options) => this.thread.use((pool) => pool.run('checkTraining', task, options)));
  }

  model(json: Payload, deadline: Deadline): Promise<ReturnType<typeof checkModel>> {
    const task = { json, settings: this.settings };
    return this.timed(json, deadline, (options) => this.thread.use((pool) => pool.run('checkModel', task, options)));
  }

  close(): Promise<void> {
    return this.thread.close();
  }

  private async timed<Value>(
    { bytes }: Payload,
    { timeLeftMs, signal }: Deadline,
    run: (options: RunOptions) => Promise<Value>,
  ): Promise<Value> {
    try {
      return await within(timeLeftMs, signal, (signal) => run({ timeoutMs: timeLeftMs, signal, transfer: bytes }));
    } catch (error) {
      if (isProblem(error, 'overloaded')) throw overloaded('The time ran out while other requests were checked.');
      throw isProblem(error, 'extract-timeout') ? checkTooSlow() : error;
    }
  }
}
