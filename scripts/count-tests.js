// Prints `N passed, N failed` from jest's JSON report. A test file that fails to load counts as one failure.
import { readFileSync } from 'node:fs';

const text = readFileSync(process.argv[2], 'utf8');
if (text === '') {
  console.error('The tests did not run.');
  process.exit(1);
}
const report = JSON.parse(text);
console.log(`${report.numPassedTests} passed, ${report.numFailedTests + report.numRuntimeErrorTestSuites} failed`);
