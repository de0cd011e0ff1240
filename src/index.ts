// The library. What this file exports is public, and stays: docs/library.md describes it.

export type { Clue } from './core/options.ts';
export { Refusal } from './core/refusal.ts';
export type {
  AnswerRecord,
  AnswerRegion,
  Availability,
  DataValue,
  FieldSource,
  KeySource,
  PageType,
  Price,
  Rating,
  RecordDate,
  Warning,
} from './core/types.ts';
export type { ServedAnswer as Answer } from './engine/answer.ts';
export type { AnswerWith, DataOf, LibraryOptions as ExtractOptions } from './library/extract.ts';
export { extract, type LoadedModel as Model, loadModel } from './library/extract.ts';
export { type FollowedList, type FollowOptions, follow } from './library/follow.ts';
