import { isRecordPart, type Labelling } from '../../segment/skoga/labels.ts';
import type { Scorer } from '../../segment/skoga/scorer.ts';
import { ANY_LABEL } from '../../segment/skoga/viterbi.ts';
import { LABEL_NAMES } from '../../types.ts';
import type { GoldLabels } from '../gold-labels.ts';

/** A rival labelling's constraint: `scale`·⟨δΨ, w⟩ ≥ `loss` − ξ. */
export interface Rival {
  readonly labels: Labelling;
  readonly loss: number;
  readonly scale: number;
}

/** A loss, made for one example. */
export interface Loss {
  /** Δ(yᵢ, y). */
  of(labels: Labelling): number;
  /** The labelling whose constraint is most violated. It may be undefined where none is violated. */
  mostViolated(scorer: Scorer): Rival | undefined;
}

const NO_RECORD = LABEL_NAMES.reduce((bits, _, label) => (isRecordPart(label) ? bits : bits | (1 << label)), 0);

/** Optional zones are pinned: no labelling that training sees has a record there, so none gains or loses by one. */
export function pinOptional({ optional }: GoldLabels): Uint8Array {
  return optional.map((isOptional) => (isOptional ? NO_RECORD : ANY_LABEL));
}
