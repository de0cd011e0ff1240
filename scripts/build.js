// `node scripts/build.js [--noEmit]`: compiles src into dist, or only checks its types.
import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { ROOT, run } from './run.js';

const TSC = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin', 'tsc');
/** The playground runs in a browser, so it has the DOM's types in place of Node's. */
const PROJECTS = ['tsconfig.json', 'src/playground/tsconfig.json'];

const checkOnly = process.argv.includes('--noEmit');
for (const project of PROJECTS) run(process.execPath, [TSC, '--project', project, ...(checkOnly ? ['--noEmit'] : [])]);

if (!checkOnly) {
  cpSync(join(ROOT, 'src', 'playground'), join(ROOT, 'dist', 'playground'), {
    recursive: true,
    filter: (path) => !/\.(ts|json)$/.test(path),
  });
}
