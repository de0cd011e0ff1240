// One training job, followed to a known end whatever the network does.
import { type Api, hasCode, type TrainingBody, type TrainingJob } from '../api.ts';

const POLL_MS = 300;
const RETRY_MS = 1000;

export type TrainingOutcome = NonNullable<TrainingJob['result']> & { readonly id: string };

/** `crypto.randomUUID` exists only on https and localhost. */
const newId = (): string =>
  'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () =>
    (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16),
  );

/** The signal cuts it short, once. */
const pause = (ms: number, signal: AbortSignal): Promise<unknown> =>
  new Promise((resolve) => {
    setTimeout(resolve, ms);
    signal.addEventListener('abort', resolve, { once: true });
  });

/**
 * Undefined once the signal has cancelled the job, which may come too late. `onProgress` gets no job while the service
 * does not answer: the job may be running all the same, so giving up would leave its end unknown.
 */
export async function runTraining(
  api: Api,
  request: TrainingBody,
  signal: AbortSignal,
  onProgress: (job?: TrainingJob) => void,
): Promise<TrainingOutcome | undefined> {
  const id = newId();
  let job: TrainingJob | undefined;
  const ask = (): Promise<TrainingJob> => {
    if (!signal.aborted) return job ? api.job(id) : api.train(id, request);
    return api.cancel(id).catch((error) => (hasCode(error, 'conflict') ? api.job(id) : Promise.reject(error)));
  };
  for (;;) {
    try {
      job = await ask();
    } catch (error) {
      if (job === undefined && signal.aborted && hasCode(error, 'not-found')) return undefined;
      if (!hasCode(error, 'no-answer', ...(job ? ['overloaded', 'store-unavailable'] : []))) throw error;
      onProgress();
      await pause(RETRY_MS, signal);
      continue;
    }
    if (job.status === 'cancelled') return undefined;
    if (job.status === 'failed') throw new Error(job.error?.detail);
    if (job.result) return { ...job.result, id };
    onProgress(job);
    await pause(POLL_MS, signal);
  }
}
