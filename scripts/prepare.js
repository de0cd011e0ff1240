// npm's `prepare`: builds dist, in a checkout or in the clone that npm makes to install from git.
//
// For `npm install -g GIT_URL`, npm runs `npm install` in its clone, and that inherits -g. So the clone gets no
// dependencies, and the folder that is being installed is moved aside, half filled, for a link to the clone, which is
// then deleted. This puts both right.
import { cpSync, existsSync, mkdirSync, readdirSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ROOT, run } from './run.js';

const { npm_config_global_prefix: prefix = '', npm_package_name: name = '', npm_execpath: npm } = process.env;
const packages = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules');
const installed = join(packages, name);
const isLinkedClone =
  basename(ROOT).startsWith('git-clone') && existsSync(installed) && realpathSync(installed) === realpathSync(ROOT);

const LOCALLY = ['--global=false', '--location=project', '--ignore-scripts', '--no-audit', '--no-fund'];
const remove = (path) => rmSync(path, { recursive: true, force: true, maxRetries: 10 });

function installDependencies(...flags) {
  remove(join(ROOT, 'node_modules'));
  run(process.execPath, [npm, 'ci', '--prefix', ROOT, ...LOCALLY, ...flags]);
}

if (isLinkedClone) {
  // At once, since the first npm is still unpacking there.
  const aside = readdirSync(packages).find((entry) => entry.startsWith(`.${name}-`));
  rmSync(installed);
  if (aside) renameSync(join(packages, aside), installed);
  mkdirSync(installed, { recursive: true });
  installDependencies('--include=dev');
}
run(process.execPath, ['scripts/build-if-stale.js']);
if (isLinkedClone) {
  // The inherited `include` would outrank `omit`.
  installDependencies('--omit=dev', '--include=optional');
  // It lacks whatever was unpacked while it was aside.
  remove(join(installed, 'node_modules'));
  cpSync(join(ROOT, 'node_modules'), join(installed, 'node_modules'), { recursive: true, verbatimSymlinks: true });
}
