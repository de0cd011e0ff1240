// The library. What this file exports is public, and stays: docs/library.md describes it.

export type { Clue } from './core/options.ts';
export { Refusal } from './core/refusal.ts';
export type { AnswerRecord, AnswerRegion, Availability, Price, RecordDate, Warning } from './core/types.ts';
export { type Answer, extract } from './library/extract.ts';
export { loadModel, type Model } from './library/model.ts';
export type { ExtractOptions } from './library/options.ts';
