/** A place where an archive cannot be read. */
export class Damage {
  readonly fault: string;
  /** In the file, where that is known. */
  readonly offset: number | undefined;

  constructor(fault: string, offset?: number) {
    this.fault = fault;
    this.offset = offset;
  }
}

export const CUT_SHORT = 'it is cut short';
