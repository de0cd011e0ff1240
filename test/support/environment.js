import { sep } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

/** Not those that fake timers replace, such as `Date`. */
const BUILT_INS = `Array, Boolean, Error, Float32Array, Float64Array, Int8Array, Int16Array, Int32Array, JSON, Map, Math,
  Number, Object, Promise, Reflect, RegExp, Set, String, Symbol, Uint8Array, Uint16Array, Uint32Array, WeakMap`;

export default class extends TestEnvironment {
  constructor(config, context) {
    super(config, context);
    // In jest's sandbox each use of a global is a call into C++ and through a proxy, which makes tight loops several
    // times slower. A script's top-level constants are found before globals, by every module, and at no cost.
    runInContext(`const { ${BUILT_INS} } = globalThis;`, this.context);
    // Each file and each thread compiles its code anew, and few run long enough for optimised code to pay: the core's,
    // and those that say `@optimise` in their first comment.
    const isLong =
      context.testPath.includes(['', 'test', 'core', ''].join(sep)) || 'optimise' in context.docblockPragmas;
    setFlagsFromString(isLong ? '--opt' : '--no-opt');
  }
}
