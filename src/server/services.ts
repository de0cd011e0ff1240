import type { Engine } from '../engine/engine.ts';
import type { ServiceMetrics } from '../engine/monitoring/metrics.ts';
import type { Settings } from '../engine/settings.ts';
import type { ModelStore } from '../engine/storage/model-store.ts';
import type { TrainingChecker } from '../engine/training/checker.ts';
import type { Trainer } from '../engine/training/trainer.ts';
import type { RequestTracker } from './http/request-tracker.ts';

/** What routes are given. */
export interface Services {
  readonly settings: Settings;
  readonly engine: Engine;
  readonly tracker: RequestTracker;
  readonly metrics: ServiceMetrics;
  readonly models: ModelStore;
  readonly checker: TrainingChecker;
  readonly trainer: Trainer;
}
