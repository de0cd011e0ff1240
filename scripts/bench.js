// `npm run bench -- NAME [args]` compiles and runs bench/NAME.ts.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './run.js';

const [name = 'speed', ...args] = process.argv.slice(2);
if (!existsSync(join(ROOT, 'bench', `${name}.ts`))) {
  console.error(`There is no benchmark bench/${name}.ts.`);
  process.exit(1);
}
run(process.execPath, ['scripts/build-if-stale.js']);
run('npx', ['--no', '--', 'tsc', '--project', 'bench']);
run(process.execPath, [`.bench/${name}.js`, ...args]);
