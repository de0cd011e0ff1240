// What the two threads of training can be asked to do: one checks requests, and the other runs jobs.
import { constants, getPriority, setPriority } from 'node:os';
import { task } from '../workers/outcome.ts';
import * as checking from './checking.ts';
import * as learning from './learning.ts';

/** Only on Linux is a priority the thread's own. Elsewhere it would slow the whole process. */
function yieldToExtraction(): void {
  if (process.platform !== 'linux') return;
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}

export const checkTraining = task(checking.checkTraining, ({ input }) => input);

export const checkModel = task(checking.checkModel, ({ file }) => file);

export const learn = task(
  (job: learning.LearningTask) => {
    yieldToExtraction();
    return learning.learn(job);
  },
  ({ file }) => file,
);
