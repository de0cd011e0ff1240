// `npm test [-- jest's arguments]`: installs the programs that the tests need, builds dist, and runs jest.
import { findProgram, PROGRAMS } from './programs.js';
import { attempt, run } from './run.js';

const missingPrograms = () => Object.keys(PROGRAMS).filter((program) => !findProgram(program));

/** Installs Debian packages, where that takes no password. */
function install(packages) {
  const asRoot = process.getuid?.() === 0;
  if (!findProgram('apt-get') || !(asRoot || findProgram('sudo'))) return;
  const command = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  const apt = (...args) =>
    asRoot ? attempt('env', [...command, ...args]) : attempt('sudo', ['-n', 'env', ...command, ...args]);
  console.log(`Installing ${packages.join(' and ')} for the tests.`);
  apt('update');
  for (const name of packages) apt('install', '--yes', '--no-install-recommends', name);
}

if (missingPrograms().length > 0) install(missingPrograms());
const missing = missingPrograms().join(' and ');
if (missing && process.env.CI === 'true') {
  console.error(`Could not install ${missing}, and no test is skipped under CI=true.`);
  process.exit(1);
}
run(process.execPath, ['scripts/build-if-stale.js']);
const passed = attempt('npm', ['run', '--silent', 'jest', '--', ...process.argv.slice(2)]);
if (missing) console.log(`Skipped the tests that need ${missing}: not on PATH, and could not be installed.`);
process.exitCode = passed ? 0 : 1;
