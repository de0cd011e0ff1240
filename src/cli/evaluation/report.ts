// Scores by group and layout, and the worst pages.

import { f1Of, type Metrics, metricsOf, type PageResult } from '../../core/teaching/metrics.ts';
import {
  FIELD_FIGURES,
  type FieldMetrics,
  type FieldResult,
  fieldMetricsOf,
} from '../../core/training/fields/metrics.ts';
import {
  TABLE_FIGURES,
  type TableMetrics,
  type TableOutcome,
  tableMetricsOf,
} from '../../core/training/keys/tables.ts';
import type { CorpusPage } from '../corpus.ts';
import { printable } from '../terminal.ts';
import { TYPE_FIGURES, type TypeMetrics, type TypeOutcome, typeMetricsOf } from './page-types.ts';

const RECORD_FIGURES = ['pageF1', 'exact', 'quiet', 'sure', 'sureF1'] as const;
export const FIGURES = [...RECORD_FIGURES, ...FIELD_FIGURES, ...TABLE_FIGURES, ...TYPE_FIGURES] as const;

export type Figures = Metrics & FieldMetrics & TableMetrics & TypeMetrics;

export interface Outcome {
  /** Undefined for a page that labels only its next link. */
  readonly records: PageResult | undefined;
  readonly fields: FieldResult;
  readonly table?: TableOutcome;
  readonly type?: TypeOutcome;
}

export interface PageScore {
  readonly id: string;
  readonly f1: number;
  readonly expected: number;
  readonly right: number;
  readonly wrong: number;
}

export interface Report {
  readonly all: Figures;
  readonly groups: Record<string, Figures>;
  readonly layouts: Record<string, Figures>;
  readonly worst: readonly PageScore[];
}

const figuresOf = (outcomes: readonly Outcome[]): Figures => ({
  ...metricsOf(outcomes.flatMap(({ records }) => records ?? [])),
  ...fieldMetricsOf(outcomes.map(({ fields }) => fields)),
  ...tableMetricsOf(outcomes.flatMap(({ table }) => table ?? [])),
  ...typeMetricsOf(outcomes.flatMap(({ type }) => type ?? [])),
});

export function reportOf(pages: readonly CorpusPage[], results: readonly Outcome[], worst: number): Report {
  const scoresBy = (keysOf: (page: CorpusPage) => readonly string[]): Record<string, Figures> => {
    const keys = [...new Set(pages.flatMap(keysOf))].sort();
    return Object.fromEntries(
      keys.map((key) => [key, figuresOf(results.filter((_, i) => keysOf(pages[i]).includes(key)))]),
    );
  };
  const scored = results.flatMap(({ records }, i) => {
    if (!records) return [];
    const { expected, right, wrong } = records;
    return { id: pages[i].id, f1: f1Of(records), expected, right, wrong };
  });
  return {
    all: figuresOf(results),
    groups: scoresBy(({ group }) => [group]),
    layouts: scoresBy(({ layouts }) => layouts),
    worst: scored
      .filter(({ f1 }) => f1 < 1)
      .sort((a, b) => a.f1 - b.f1)
      .slice(0, worst),
  };
}

function table(rows: readonly (readonly (string | number)[])[]): string {
  const width = rows.reduce((widest, [name]) => Math.max(widest, printable(String(name)).length), 0);
  const line = ([name, ...cells]: readonly (string | number)[]): string =>
    printable(String(name)).padEnd(width) +
    cells.map((cell, i) => String(cell).padStart(Math.max(8, String(rows[0][i + 1]).length + 2))).join('');
  return rows.map(line).join('\n');
}

const isCount = (figure: string): boolean => figure === 'pages' || figure === 'tables';

export function formatItems(figures: Record<string, Record<string, number>>): string {
  const fields = Object.keys(figures.all);
  const rows = Object.entries(figures).map(([name, own]) => [
    name,
    ...fields.map((field) => own[field]?.toFixed(3) ?? '-'),
  ]);
  return table([['', ...fields], ...rows]);
}

export function formatReport({ all, groups, layouts, worst }: Report): string {
  const named = (prefix: string, scores: Record<string, Figures>): [string, Figures][] =>
    Object.entries(scores).map(([name, row]) => [prefix + name, row]);
  const tableOf = (figures: readonly (keyof Figures)[], rows: readonly [string, Figures][]): string =>
    table([
      ['', ...figures],
      ...rows
        .filter(([, row]) =>
          figures.some((figure) => row[figure] !== null && (!isCount(figure) || Number(row[figure]) > 0)),
        )
        .map(([name, row]) => [name, ...figures.map((figure) => row[figure]?.toFixed(isCount(figure) ? 0 : 3) ?? '-')]),
    ]);
  const byGroup = [...named('', { all }), ...named('group ', groups)];
  const measured = FIELD_FIGURES.filter((figure) => all[figure] !== null);
  const scores = [
    tableOf(['pages', ...RECORD_FIGURES], [...byGroup, ...named('layout ', layouts)]),
    ...(measured.length > 0 ? [tableOf(measured, byGroup)] : []),
    ...(all.itemType !== null ? [tableOf(TYPE_FIGURES, byGroup)] : []),
    ...(all.tables > 0 ? [tableOf(['tables', ...TABLE_FIGURES], byGroup)] : []),
  ].join('\n\n');
  if (worst.length === 0) return scores;
  const pages = worst.map(({ id, f1, expected, right, wrong }) => [id, f1.toFixed(3), expected, right, wrong]);
  return `${scores}\n\n${table([['worst pages', 'F1', 'records', 'right', 'wrong'], ...pages])}`;
}
