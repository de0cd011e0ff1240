import { findProgram } from '../../scripts/programs.js';

export { findProgram };

/** Node's flags for a process that ends before optimised code would pay. Compiling that is a quarter of its CPU. */
export const SHORT_LIVED = ['--no-opt', '--liftoff-only'];

/** `describe` for tests that need a program. They are skipped where it is missing, except under CI=true. */
export function describeWith(program: 'chromium' | 'firefox-esr' | 'jq' | 'redis-server') {
  if (findProgram(program)) return describe;
  if (process.env.CI === 'true') throw new Error(`${program} is not on PATH, and no test is skipped under CI=true.`);
  return describe.skip;
}
