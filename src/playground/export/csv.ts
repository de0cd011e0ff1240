// The service writes the CSV, with its quoting and its guard against formulas. This only leaves the other lists out.

/** A field as it is written, and what ends it. */
const FIELD = /((?:"[^"]*")+|[^,\r]*)(,|\r\n)/gy;
const PREFIX = 'fields.';
/** Without it, Excel reads UTF-8 as a legacy charset. */
const BYTE_ORDER_MARK = '\uFEFF';

function rowsOf(csv: string): string[][] {
  const rows: string[][] = [[]];
  for (const [, field, end] of csv.matchAll(FIELD)) {
    rows[rows.length - 1].push(field);
    if (end !== ',') rows.push([]);
  }
  return rows.slice(0, -1);
}

const unquoted = (field: string): string => (field.startsWith('"') ? field.slice(1, -1).replaceAll('""', '"') : field);

/** The rows of one region, with the typed columns and its own. `csv` has lost its byte order mark in decoding. */
export function csvOfRegion(csv: string, region: number, columns: readonly string[]): string {
  const [header, ...rows] = rowsOf(csv);
  const names = header.map(unquoted);
  const typed = names.flatMap((name, i) => (name.startsWith(PREFIX) ? [] : [i]));
  const kept = [...typed, ...columns.map((key) => names.indexOf(PREFIX + key))];
  const regionAt = names.indexOf('region');
  const lines = [header, ...rows.filter((row) => row[regionAt] === String(region))];
  return BYTE_ORDER_MARK + lines.map((line) => `${kept.map((i) => line[i]).join(',')}\r\n`).join('');
}
