import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

/** Not those that fake timers replace, such as `Date`. */
const BUILT_INS = `Array, Boolean, Error, Float32Array, Float64Array, Int8Array, Int16Array, Int32Array, JSON, Map, Math,
  Number, Object, Promise, Reflect, RegExp, Set, String, Symbol, Uint8Array, Uint16Array, Uint32Array, WeakMap`;

/**
 * In jest's sandbox each use of a global is a call into C++ and through a proxy, which makes tight loops several times
 * slower. A script's top-level constants are found before globals, by every module, and at no cost.
 */
export default class extends TestEnvironment {
  constructor(...args) {
    super(...args);
    runInContext(`const { ${BUILT_INS} } = globalThis;`, this.context);
  }
}
