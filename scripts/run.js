import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
/** Its time is that of the last build's start. */
export const STAMP = fileURLToPath(new URL('../dist/.built', import.meta.url));

/** Runs a program in the project's root, and says whether it succeeded. */
export function attempt(program, args) {
  return spawnSync(program, args, { cwd: ROOT, stdio: 'inherit' }).status === 0;
}

/** Runs a program in the project's root, and ends this process if it fails. */
export function run(program, args) {
  if (!attempt(program, args)) process.exit(1);
}
