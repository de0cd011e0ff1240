import { availableParallelism } from 'node:os';

export default {
  testEnvironment: '<rootDir>/test/support/environment.js',
  testEnvironmentOptions: { globalsCleanup: 'off' },
  roots: ['<rootDir>/src', '<rootDir>/test'],
  testMatch: ['<rootDir>/test/**/*.test.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { parser: { syntax: 'typescript' }, target: 'es2023' } }] },
  // More than the cores, since many tests wait for a browser, a lock or a process.
  maxWorkers: Math.min(availableParallelism() + 2, 10),
  // Only a guard against hanging: no test depends on the machine's speed.
  testTimeout: 120_000,
};
