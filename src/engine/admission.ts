// Bounds what the process holds at once. Past a bound it says so at once, and queues nothing.
import { overloaded } from './problem.ts';
import type { Settings } from './settings.ts';

/** One request's share. */
interface Permit {
  /** Claims memory before it is filled. Throws `overloaded`. */
  reserve(bytes: number): void;
  /** Counts memory that is filled already, such as an answer that the client has yet to read. */
  hold(bytes: number): void;
  leave(): void;
}

type AdmissionBounds = Pick<Settings, 'maxRequests' | 'maxBufferedBytes'>;

export class Admission {
  requests = 0;
  bytes = 0;
  private readonly bounds: AdmissionBounds;

  constructor(bounds: AdmissionBounds) {
    this.bounds = bounds;
  }

  /** Throws `overloaded`. */
  enter(): Permit {
    const { maxRequests, maxBufferedBytes } = this.bounds;
    if (this.requests >= maxRequests) throw overloaded(`${maxRequests} requests are in progress.`);
    this.requests++;
    let held = 0;
    let present = true;
    const hold = (bytes: number): void => {
      if (!present) return;
      held += bytes;
      this.bytes += bytes;
    };
    return {
      hold,
      reserve: (bytes) => {
        // A request that has the memory to itself always fits, or a page within the size limit could never be served.
        if (this.bytes > held && this.bytes + bytes > maxBufferedBytes) {
          throw overloaded('The pages in progress fill the memory that is set aside for them.');
        }
        hold(bytes);
      },
      leave: () => {
        if (!present) return;
        present = false;
        this.requests--;
        this.bytes -= held;
      },
    };
  }
}
