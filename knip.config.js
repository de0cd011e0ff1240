export default {
  entry: ['src/{server,playground}/main.ts', 'src/**/{tasks,*.d}.ts', 'scripts/*.js', 'bench/*.ts'],
  ignoreExportsUsedInFile: { interface: true, type: true },
  // Two of fastify's that are only pinned, a script that is sent to the browser, and Jest's own.
  ignoreDependencies: ['@fastify/static', 'light-my-request', 'axe-core', '@jest/globals'],
  // The benchmarks import the build, which stands for its source.
  compilers: { ts: (text) => text.replace(/(\.\.\/)dist\/([\w/-]+)\.js'/g, "$1src/$2.ts'") },
};
