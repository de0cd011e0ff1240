// Results as text. One page, or one list, is written as POST /extract answers it. A format is loaded only where it is used.
import type { AnswerRegion } from '../../core/types.ts';
import { ListTotals } from '../../engine/following/steps.ts';
import type { CommandOptions } from './flags.ts';
import type { Destination, OutputLayout } from './output.ts';

/** A region of a list may come in parts. So its records come first, a line each, and its other keys follow them. */
function jsonLayout(many: boolean): OutputLayout {
  /** Of the list that is being written, and of its region that is. */
  let totals: ListTotals | undefined;
  let open: { readonly place: number; readonly region: AnswerRegion } | undefined;
  function closeRegion(): string {
    const text = open ? `],${JSON.stringify({ ...open.region, records: undefined }).slice(1)}` : '';
    open = undefined;
    return text;
  }
  function closeList(): string {
    const text = totals ? `${closeRegion()}],${JSON.stringify(totals).slice(1)}${many ? '' : '\n'}` : '';
    totals = undefined;
    return text;
  }
  return {
    start: () => (many ? '[\n' : ''),
    between: ',\n',
    end: () => closeList() + (many ? '\n]\n' : ''),
    page: (source, answer) => (many ? JSON.stringify({ source, ...answer }) : `${JSON.stringify(answer)}\n`),
    failure: (source, problem) => (many ? JSON.stringify({ source, problem }) : ''),
    list(source) {
      let comma = '';
      return (step) => {
        const isFirst = totals === undefined;
        totals ??= new ListTotals();
        totals.add(step);
        if ('end' in step) return closeList();
        const { url, model, revision, regions, waiting } = step.page;
        const head = JSON.stringify({ source: many ? source : undefined, url, model, revision }).slice(0, -1);
        let text = isFirst ? `${head},"regions":[` : '';
        for (const [place, region] of regions.entries()) {
          if (waiting !== undefined && region.records.length === 0) continue;
          text += open?.place === place ? ',' : `${closeRegion()}${comma}{"records":[\n`;
          text += region.records.map((record) => `${JSON.stringify(record)}\n`).join(',');
          [open, comma] = [{ place, region }, ','];
        }
        return waiting ? text : text + closeRegion();
      };
    },
  };
}

export async function layoutOf(
  { format, width }: Destination,
  run: CommandOptions,
  many: boolean,
): Promise<OutputLayout> {
  if (format === 'table') {
    const { tableOf } = await import('./terminal-table.ts');
    return {
      page: (source, answer) => tableOf(source, answer, width) + (many ? '\n' : ''),
      list: () => (step) =>
        'page' in step ? `${tableOf(step.page.url as string, { ...step.page, nextPage: null }, width)}\n` : '',
    };
  }
  const layout = format === 'json' ? jsonLayout(many) : (await import('./rows.ts')).rowsLayout(format, run, many);
  const hasWholeRecords = format === 'json' || (format === 'ndjson' && !run.schema && !run.columns);
  return run.details && !many && hasWholeRecords ? (await import('./late-columns.ts')).settlingDetails(layout) : layout;
}
