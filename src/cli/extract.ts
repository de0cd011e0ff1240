// Loading the command takes as long as starting a thread, so the two go on side by side.
import { startSpareThread } from '../engine/threads.ts';

startSpareThread();

export const { extractCommand } = await import('./extract/command.ts');
