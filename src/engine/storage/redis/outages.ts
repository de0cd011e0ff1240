// What every connection to Redis does about an outage.
import type { Redis } from 'ioredis';

const LONGEST_RECONNECT_MS = 1000;

export const retryStrategy = (times: number): number => Math.min(100 * times, LONGEST_RECONNECT_MS);

/** Given the first error when an outage begins, and nothing when it ends. */
export type OutageListener = (outage?: Error) => void;

export function watchOutages(redis: Redis, onChange: OutageListener): void {
  let down = false;
  redis.on('error', (error) => {
    if (!down) onChange(error);
    down = true;
  });
  redis.on('ready', () => {
    if (down) onChange();
    down = false;
  });
}
