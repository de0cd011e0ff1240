// Compiles src into dist, unless nothing has changed since the last build.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ROOT, run, STAMP } from './run.js';

const NO_COMPILER = 'skoga has to be built, and its development dependencies are missing. Run `npm ci`.';

function hasCompiler() {
  try {
    return Boolean(createRequire(import.meta.url).resolve('typescript/package.json'));
  } catch {
    return false;
  }
}

function isStale() {
  if (!existsSync(STAMP)) return true;
  const built = statSync(STAMP).mtimeMs;
  const sources = readdirSync(join(ROOT, 'src'), { recursive: true }).map((name) => join('src', name));
  return ['tsconfig.json', 'src', ...sources].some((path) => statSync(join(ROOT, path)).mtimeMs > built);
}

// An install without the development dependencies has no compiler, and runs the dist that it came with.
if (!hasCompiler()) {
  if (existsSync(join(ROOT, 'dist'))) process.exit(0);
  console.error(NO_COMPILER);
  process.exit(1);
}

if (isStale()) run(process.execPath, ['scripts/build.js']);
