// Taking the chosen list away: as a file, a schema, a selector or a command.

import type { AnswerRegion } from '../../core/types.ts';
import { credentials } from '../api.ts';
import { byId, element, messageOf, offer, say } from '../dom.ts';
import { isFound, isInJson, isItem, type List, optionsFor, regionsOf } from '../list.ts';
import { schemaOf, valueIn } from '../table/columns.ts';
import { namingTemplate, placedColumns } from '../table/places.ts';
import { type ShownList, sheetOf } from '../table/sheet.ts';
import { curlCommand } from './curl.ts';

/** Time enough for a browser to start saving. */
const KEEP_FILE_MS = 60_000;

function download(name: string, type: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

async function downloadCsv({ list, columns }: ShownList): Promise<void> {
  const { csvOf } = await import('../../engine/formats/csv.ts');
  const { names, rows } = sheetOf(list, columns);
  download('records.csv', 'text/csv', csvOf(names, rows));
}

/** The columns are each record's `data`, as their schema would give them. */
function downloadJson({ answer, list, columns }: ShownList): void {
  const withData = ({ mapping: _mapping, ...region }: AnswerRegion): AnswerRegion => ({
    ...region,
    records: region.records.map((record) => ({
      ...record,
      data: Object.fromEntries(columns.map((column) => [column.name, valueIn(record, column)])),
    })),
  });
  const whole = { ...answer, ...list.followed, regions: regionsOf(list).map(withData) };
  download('records.json', 'application/json', JSON.stringify(whole, null, 2));
}

function reasonsFor(list: List): string {
  const noSelector = isInJson(list)
    ? 'A list in JSON has no CSS selector.'
    : 'No CSS selector matches exactly these records.';
  const noCommand = 'A command can ask for your list once you have trained on it.';
  return [list.region.selector ? '' : noSelector, isFound(list) ? '' : noCommand].filter(Boolean).join(' ');
}

const note = byId('p', 'export-note');

export function offerExports(shown: ShownList | undefined): void {
  const bind = (id: string, action: (shown: ShownList) => Promise<void> | void, isPossible = true): void =>
    offer(id, isPossible ? shown : undefined, (own) => action(own)?.catch((error) => say(note, messageOf(error))));
  const selector = shown?.list.region.selector ?? '';
  bind('download-csv', downloadCsv);
  bind('download-json', downloadJson);
  bind('copy-schema', copySchema);
  bind('copy-selector', () => copy(selector, 'Copied the selector.'), selector !== '');
  bind('copy-curl', copyCurl, shown && isFound(shown.list));
  say(byId('p', 'export-reasons'), shown && reasonsFor(shown.list));
  say(note);
}

async function copySchema(shown: ShownList): Promise<void> {
  const schema = schemaOf(await placedColumns(shown, shown.columns), await namingTemplate(shown));
  // What is not for editing takes one line.
  const members = Object.entries(schema).map(
    ([key, value]) => `"${key}": ${JSON.stringify(value, null, key.startsWith('x-') ? 0 : 2)}`,
  );
  const done = `Copied the schema.${isItem(shown.list) ? ' Send it with the scope “item”.' : ''}`;
  await copy(`{\n  ${members.join(',\n').replaceAll('\n', '\n  ')}\n}`, done);
}

async function copyCurl(shown: ShownList): Promise<void> {
  const { page, settings, list, columns } = shown;
  const withKey = credentials.key !== '';
  const words = [
    'Copied the command.',
    page.source.kind === 'paste' ? 'Save the page as page.html first.' : '',
    withKey ? 'It reads your key from SKOGA_API_KEY.' : '',
  ];
  const schema = schemaOf(await placedColumns(shown, columns));
  const request = {
    ...settings,
    ...optionsFor(list),
    schema,
    maxPages: list.followed?.pages?.length || undefined,
    details: list.hasDetails,
  };
  const command = curlCommand(page.source, { request, service: location.href, withKey, form: page.form });
  return copy(command, words.filter(Boolean).join(' '));
}

async function copy(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    say(note, done).scrollIntoView({ block: 'nearest' });
  } catch {
    // Only https and localhost have a clipboard.
    const box = byId('textarea', 'copy-text');
    box.value = text;
    byId('dialog', 'copy-dialog').showModal();
    box.select();
  }
}
