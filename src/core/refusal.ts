/** Why the core declines an input. The codes are the API's. */
export type RefusalCode = 'too-complex' | 'not-html' | 'bad-example' | 'invalid-request';

/** A fault of the input, which no retry mends. Anything else that the core throws is a bug. */
export class Refusal extends Error {
  readonly code: RefusalCode;

  constructor(code: RefusalCode, detail: string) {
    super(detail);
    this.name = 'Refusal';
    this.code = code;
  }
}
