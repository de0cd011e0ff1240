// Scores by group and layout, and the worst pages.
import { f1Of, type Metrics, metricsOf, type PageResult } from '../../core/training/metrics.ts';
import type { CorpusPage } from '../corpus.ts';
import { printable } from '../terminal.ts';

export const FIGURES = ['pageF1', 'exact', 'quiet', 'sure', 'sureF1'] as const;

export interface PageScore {
  readonly id: string;
  readonly f1: number;
  readonly expected: number;
  readonly right: number;
  readonly wrong: number;
}

export interface Report {
  readonly all: Metrics;
  readonly groups: Record<string, Metrics>;
  readonly layouts: Record<string, Metrics>;
  readonly worst: readonly PageScore[];
}

export function reportOf(pages: readonly CorpusPage[], results: readonly PageResult[], worst: number): Report {
  const scoresBy = (keysOf: (page: CorpusPage) => readonly string[]): Record<string, Metrics> => {
    const keys = [...new Set(pages.flatMap(keysOf))].sort();
    return Object.fromEntries(
      keys.map((key) => [key, metricsOf(results.filter((_, i) => keysOf(pages[i]).includes(key)))]),
    );
  };
  const scored = results.map(({ expected, right, wrong }, i) => ({
    id: pages[i].id,
    f1: f1Of(results[i]),
    expected,
    right,
    wrong,
  }));
  return {
    all: metricsOf(results),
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
    printable(String(name)).padEnd(width) + cells.map((cell) => String(cell).padStart(9)).join('');
  return rows.map(line).join('\n');
}

export function formatReport({ all, groups, layouts, worst }: Report): string {
  const rows = (prefix: string, scores: Record<string, Metrics>): (string | number)[][] =>
    Object.entries(scores).map(([name, row]) => [
      prefix + name,
      row.pages,
      ...FIGURES.map((figure) => row[figure]?.toFixed(3) ?? '-'),
    ]);
  const scores = table([
    ['', 'pages', ...FIGURES],
    ...rows('', { all }),
    ...rows('group ', groups),
    ...rows('layout ', layouts),
  ]);
  if (worst.length === 0) return scores;
  const pages = worst.map(({ id, f1, expected, right, wrong }) => [id, f1.toFixed(3), expected, right, wrong]);
  return `${scores}\n\n${table([['worst pages', 'F1', 'records', 'right', 'wrong'], ...pages])}`;
}
