// A job's input as it is stored: the checked request, as gzipped JSON. docs/training.md describes the format.
import { gunzipSync, gzipSync } from 'node:zlib';
import { Problem } from '../problem.ts';
import type { TrainRequest } from './schemas.ts';

const FORMAT = 'skoga-job-input';
const VERSION = 1;

/** In a buffer of its own, so that it can be handed to another thread. */
export function packInput(request: TrainRequest): Uint8Array {
  return new Uint8Array(gzipSync(JSON.stringify({ format: FORMAT, version: VERSION, request }), { level: 1 }));
}

export function unpackInput(input: Uint8Array | undefined): TrainRequest {
  try {
    const { format, version, request } = JSON.parse(gunzipSync(input ?? '').toString());
    if (format === FORMAT && version === VERSION) return request;
  } catch {
    // Damage has the same remedy as a format that is not known.
  }
  throw new Problem('internal', 'The stored examples of this job cannot be read. Send it again.');
}
