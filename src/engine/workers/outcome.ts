// How a task's end crosses from a worker to the main thread, where an error would arrive without its class.
import { move, transferableSymbol, valueSymbol } from 'piscina';
import { asProblem, Problem, type ProblemCode, type ProblemExtras } from '../problem.ts';

export type TaskOutcome<Value> =
  | { readonly value: Value }
  | { readonly code: ProblemCode; readonly detail: string; readonly extras: ProblemExtras }
  | { readonly bug: unknown };

/** Wraps a function for a worker to export. `bytesOf` names the part of its result to hand over without a copy. */
export function task<Input, Value>(
  work: (input: Input) => Value | Promise<Value>,
  bytesOf?: (value: Value) => Uint8Array | undefined,
): (input: Input) => Promise<TaskOutcome<Value>> {
  return async (input) => {
    try {
      const value = await work(input);
      const buffer = bytesOf?.(value)?.buffer;
      if (buffer === undefined) return { value };
      // piscina sends what stands under `valueSymbol`.
      return move({ [transferableSymbol]: buffer, [valueSymbol]: { value } } as never) as unknown as TaskOutcome<Value>;
    } catch (error) {
      const { code, message, extras } = asProblem(error);
      const isBug = code === 'internal' && !(error instanceof Problem);
      return isBug ? { bug: error } : { code, detail: message, extras };
    }
  };
}

/** Returns or throws as the function in the worker did. */
export function unwrap<Value>(outcome: TaskOutcome<Value>): Value {
  if ('value' in outcome) return outcome.value;
  throw 'bug' in outcome ? outcome.bug : new Problem(outcome.code, outcome.detail, outcome.extras);
}
