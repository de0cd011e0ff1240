// A model as a request uses it: a file's own parts, which lie over those of the shipped model.
import { PART_NAMES, PARTS, type PartName, type Parts } from './parts.ts';

/** Parts as a file holds them. */
export type StoredParts = Readonly<Partial<Record<PartName, unknown>>>;

export interface ModelFile {
  /** A hash of the file's content, as the release that wrote it took it. */
  readonly revision: string;
  readonly parts: StoredParts;
  /** Where a service keeps its examples: a hash of those and their base. Other examples may give the same weights. */
  readonly keptExamples?: string;
}

export interface Model extends Parts {
  readonly revision: string;
  /** The parts that are not the shipped model's. A model that is adapted from this one keeps them. */
  readonly own: StoredParts;
}

/** Without `shipped`, the file is the shipped model's. A part is read when a request first uses it. */
export function modelOf({ revision, parts }: ModelFile, shipped?: () => Model): Model {
  const model = { revision, own: shipped ? parts : {} };
  for (const name of PART_NAMES) {
    const get = (): unknown => {
      const data = parts[name];
      const value = data === undefined && shipped ? shipped()[name] : PARTS[name](data, { path: name, isOlder: false });
      Object.defineProperty(model, name, { value });
      return value;
    };
    Object.defineProperty(model, name, { get, configurable: true, enumerable: true });
  }
  return model as Model;
}
