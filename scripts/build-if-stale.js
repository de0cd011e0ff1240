// Compiles src into dist, unless nothing has changed since this script last did.
import { existsSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './run.js';

const STAMP = join(ROOT, 'dist', '.built');

function isStale() {
  if (!existsSync(STAMP)) return true;
  const built = statSync(STAMP).mtimeMs;
  const sources = readdirSync(join(ROOT, 'src'), { recursive: true }).map((name) => join('src', name));
  return ['tsconfig.json', 'src', ...sources].some((path) => statSync(join(ROOT, path)).mtimeMs > built);
}

// An install without the development dependencies has no compiler, and runs the dist that it came with.
const prebuilt = existsSync(join(ROOT, 'dist')) && !existsSync(join(ROOT, 'node_modules', 'typescript'));

if (!prebuilt && isStale()) {
  // A file saved while the compiler runs has to count as newer than the build.
  const started = new Date();
  run('npm', ['run', '--silent', 'build']);
  writeFileSync(STAMP, '');
  utimesSync(STAMP, started, started);
}
