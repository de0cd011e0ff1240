// `node scripts/build.js [--noEmit]`: compiles src into dist, or only checks its types.
import { cpSync, existsSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT, run, STAMP } from './run.js';

const TSC = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin', 'tsc');
/** The playground runs in a browser, so it has the DOM's types in place of Node's. */
const PROJECTS = ['tsconfig.json', 'src/playground/tsconfig.json'];

// A file saved while the compiler runs has to count as newer than the build.
const started = new Date();
const checkOnly = process.argv.includes('--noEmit');
for (const project of PROJECTS) run(process.execPath, [TSC, '--project', project, ...(checkOnly ? ['--noEmit'] : [])]);

/** The compiler leaves the output of a source that has moved or gone, and it would be packed with the rest. */
function removeOrphans() {
  for (const name of readdirSync(join(ROOT, 'dist'), { recursive: true })) {
    const hasSource = existsSync(join(ROOT, 'src', name.replace(/\.(?:js|d\.ts)$/, '.ts')));
    if (!hasSource && name !== '.built') rmSync(join(ROOT, 'dist', name), { recursive: true, force: true });
  }
}

/** `outdir` is as deep as dist/engine, from which the weights are found. */
function bundle(outdir, entryPoints) {
  const format = { bundle: true, splitting: true, format: 'esm', platform: 'node', packages: 'external' };
  buildSync({ absWorkingDir: ROOT, entryPoints, outdir, allowOverwrite: true, ...format });
}

if (!checkOnly) {
  removeOrphans();
  // A thread or a command loads hundreds of modules, and starts in half the time when they are a few files.
  bundle('dist/thread', {
    extraction: 'dist/engine/workers/tasks.js',
    training: 'dist/engine/training/tasks.js',
    playground: 'dist/server/routes/playground/tasks.js',
  });
  bundle('dist/cli', { extract: 'dist/cli/extract.js' });
  cpSync(join(ROOT, 'src'), join(ROOT, 'dist'), { recursive: true, filter: (path) => !/\.(ts|json)$/.test(path) });
  writeFileSync(STAMP, '');
  utimesSync(STAMP, started, started);
}
