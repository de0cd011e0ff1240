// What the model store needs of the place where it keeps things. A model has an index, and a file for each revision and
// each kept example. A file's key is its revision, or `ID.example`. Names and keys have been checked.
// Every method may throw `store-unavailable`.

export interface ModelChange {
  /** The index as it was read, or undefined if there was none. */
  readonly expected: string | undefined;
  readonly index: string;
  readonly added?: readonly { readonly key: string; readonly file: Uint8Array }[];
  readonly dropped?: readonly string[];
}

export interface StorageBackend {
  /** It may also name models that have neither an index nor a revision, and so do not exist. */
  names(): Promise<string[]>;
  index(name: string): Promise<string | undefined>;
  /** Those that have a file, whatever the index says. */
  revisions(name: string): Promise<string[]>;
  file(name: string, key: string): Promise<Uint8Array | undefined>;
  /**
   * Whole or not at all, even if the process is killed. False, and no change, if the index is not the expected one,
   * whichever process changed it.
   */
  commit(name: string, change: ModelChange): Promise<boolean>;
  /** False, and no change, if there is no such model, or `expected` is given and is not its index. */
  remove(name: string, expected?: string): Promise<boolean>;
}
