import { setFlagsFromString } from 'node:v8';

/**
 * Little outlives a page, so the heaps are small, and V8 would collect them whole every few pages. This is the most
 * growth that it ever chooses by itself, and a thread's heap limit still holds. It is for the whole process.
 */
export function letHeapsGrow(): void {
  setFlagsFromString('--heap-growing-percent=300');
}
