// Gives a schema's keys their values in one list. Pinned keys come first. The other keys' claims are then granted from
// the strongest down, so that no two take one column.

import type { SourceRegion } from '../../sources/source.ts';
import type { Table } from '../../table/table.ts';
import type { Budget } from '../../text/pattern.ts';
import { keyOf } from '../../text/words.ts';
import { isFieldPath } from '../../typed-fields.ts';
import type { KeySource } from '../../types.ts';
import type { RegionRows } from '../rows.ts';
import { type ColumnCandidate, columnCandidates, type KeyCandidate, typedCandidate } from './candidates.ts';
import { patternOf } from './check.ts';
import { type Conversion, type KeyValue, valuesFrom, valuesSelected } from './convert.ts';
import { selectorOf } from './css.ts';
import { BINDING, CERTAIN, either, nameScore, SURE, typedScore, valueScore } from './evidence.ts';
import { fieldsIn, type KeyMeaning } from './key-meaning.ts';
import type { SchemaKey } from './keys.ts';

export interface KeyMatch extends KeySource {
  /** By record. */
  readonly values: readonly KeyValue[];
}

interface Claim {
  readonly meaning: KeyMeaning;
  readonly candidate: KeyCandidate;
  readonly score: number;
}

/** The part that `x-column` means by the bare name of a field that has several. */
const MAIN_PARTS = ['amount', 'iso', 'value'];

export const countOf = (values: readonly unknown[]): number => values.filter((value) => value !== null).length;

export class Matching {
  private readonly matches = new Map<KeyMeaning, KeyMatch | undefined>();
  private readonly columns: readonly ColumnCandidate[];
  /** The `from` of each typed field and column that a key has. */
  private readonly taken = new Set<string>();
  /** The columns that those typed fields show. */
  private readonly shown = new Set<string | null>();
  /** The columns whose links a key has. These are apart from the text, so `author` and `author_url` can share one. */
  private readonly linked = new Set<string | null>();
  private readonly region: SourceRegion;
  private readonly table: Table;
  private readonly rows: RegionRows;
  private readonly budget: Budget;

  constructor(region: SourceRegion, table: Table, rows: RegionRows, budget: Budget) {
    this.region = region;
    this.table = table;
    this.rows = rows;
    this.budget = budget;
    this.columns = columnCandidates(table, rows, !region.dom);
  }

  /** In the keys' order. Undefined for a key that nothing fits. */
  match(meanings: readonly KeyMeaning[]): (KeyMatch | undefined)[] {
    const isOpen = (meaning: KeyMeaning): boolean => !this.matches.has(meaning);
    for (const meaning of meanings) this.pin(meaning);
    const byName = meanings.filter(isOpen).map((meaning) => ({ meaning, claims: this.claimsByName(meaning) }));
    this.grantAll(byName.flatMap(({ claims }) => claims.filter(({ score }) => score >= SURE)));
    this.grantAll(
      byName.flatMap(({ meaning, claims }) => {
        const weak = claims.filter(({ score }) => score < SURE);
        return isOpen(meaning) ? [...this.claimsByValues(meaning, weak), ...weak] : [];
      }),
    );
    return meanings.map((meaning) => this.matches.get(meaning));
  }

  private pin(meaning: KeyMeaning): void {
    const { key } = meaning;
    if (key.css !== undefined) this.matches.set(meaning, this.selected(key));
    else if (key.from !== undefined || key.column !== undefined || key.type === 'object') {
      const candidate = this.pinned(key);
      this.matches.set(meaning, undefined);
      if (candidate) this.grant({ meaning, candidate, score: CERTAIN });
    }
  }

  private selected(key: SchemaKey): KeyMatch | undefined {
    if (!this.region.dom) return undefined;
    const { page, records } = this.region.dom;
    const select = selectorOf(key, page);
    const texts = records.map(({ nodes }) => select(nodes));
    if (texts.every(({ length }) => length === 0)) return undefined;
    return { from: 'css', confidence: CERTAIN, values: valuesSelected(texts, key, this.conversionOf(key)) };
  }

  private pinned({ from, column = '' }: SchemaKey): KeyCandidate | undefined {
    const parts = MAIN_PARTS.map((part) => `${column}.${part}`);
    for (const path of from ? [from] : [`fields.${column}`, column, `fields.${keyOf(column)}`, ...parts]) {
      if (path === 'text') {
        const values = (): string[] => this.table.records.map((_, record) => this.region.recordAt(record).text);
        return { kind: 'typed', from: path, column: null, confidence: CERTAIN, isDetail: true, values };
      }
      const found = isFieldPath(path) ? typedCandidate(this.rows, path) : this.columns.find((one) => one.from === path);
      if (found) return found;
    }
    return undefined;
  }

  private claimsByName(meaning: KeyMeaning): Claim[] {
    const { rows, region } = this;
    const fields = fieldsIn(meaning, rows.sources);
    const linked = meaning.linkIn && typedCandidate(rows, meaning.linkIn)?.column;
    const ofColumns = this.columns
      .map((candidate) => ({ meaning, candidate, score: nameScore(meaning, candidate, candidate.column === linked) }))
      .filter(({ score }) => score > 0);
    const ofFields = fields.flatMap((field) => {
      const candidate = typedCandidate(rows, field.path);
      const ofColumn = ofColumns.find((claim) => claim.candidate.column === candidate?.column)?.score ?? 0;
      return candidate ? { meaning, candidate, score: typedScore(meaning, field, ofColumn) } : [];
    });
    // A number that JSON calls a price, and that the typed field passed over, may be in cents.
    const isDoubtful = !region.dom && fields.some(({ path, isSure }) => isSure && /price\.amount/i.test(path));
    return isDoubtful ? ofFields : [...ofFields, ...ofColumns];
  }

  /** Where the values alone suit several columns alike, they suit none. */
  private claimsByValues(meaning: KeyMeaning, byName: readonly Claim[]): Claim[] {
    const scoreOf = valueScore(meaning, patternOf(meaning.key, this.budget));
    const suited = this.columns
      .filter((candidate) => this.isFree(candidate, meaning.key))
      .map((candidate) => ({ candidate, score: scoreOf(candidate) }))
      .filter(({ score }) => score > 0);
    return suited.flatMap(({ candidate, score }) => {
      const named = byName.find((claim) => claim.candidate === candidate)?.score ?? 0;
      const isBest = suited.every((other) => other.candidate === candidate || other.score < score);
      return isBest || named > 0 ? { meaning, candidate, score: either(named, score) } : [];
    });
  }

  private grantAll(claims: readonly Claim[]): void {
    for (const claim of claims.toSorted((a, b) => b.score - a.score)) {
      if (!this.matches.has(claim.meaning)) this.grant(claim);
    }
  }

  private isFree(candidate: KeyCandidate, { format }: SchemaKey): boolean {
    const { from, column } = candidate;
    if (candidate.kind === 'typed')
      return !this.taken.has(from) && (candidate.isDetail || !this.taken.has(`fields.${column}`));
    return format === 'uri' ? !this.linked.has(column) : !this.taken.has(from) && !this.shown.has(column);
  }

  /** Unless the values are another key's, or too few of them convert. */
  private grant({ meaning, candidate, score }: Claim): void {
    const { kind, from, column } = candidate;
    const isBound = score === CERTAIN || (kind === 'column' && score >= BINDING);
    const key: SchemaKey = meaning.isAddress && !isBound ? { ...meaning.key, format: 'uri' } : meaning.key;
    if (score < CERTAIN && !this.isFree(candidate, key)) return;
    const found = candidate.values();
    const values = valuesFrom(candidate, found, key, this.conversionOf(key));
    // A column of badges says `Remote` in only some records.
    const isSparse = kind === 'typed' || key.type === 'boolean' || key.enum !== undefined;
    if (!isBound && countOf(values) < (isSparse ? 1 : Math.max(1, countOf(found) / 2))) return;
    if (kind === 'column' && key.format === 'uri') this.linked.add(column);
    else this.taken.add(from);
    if (kind === 'typed' && !candidate.isDetail) this.shown.add(column);
    const confidence = Math.round(1000 * score * (kind === 'typed' ? candidate.confidence : 1)) / 1000;
    this.matches.set(meaning, { from, confidence, values });
  }

  private conversionOf(key: SchemaKey): Conversion {
    const isData = !this.region.dom || key.attribute !== undefined;
    return { table: this.table, isData, fits: patternOf(key, this.budget) };
  }
}
