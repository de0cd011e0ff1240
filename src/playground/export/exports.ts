// Taking the chosen list away: as a file, a schema, a selector or a command.

import type { AnswerRegion } from '../../core/types.ts';
import type { Api } from '../api.ts';
import { byId, dialogById, element, say } from '../dom.ts';
import { isFound, isInJson, isItem, type List, optionsFor, regionsOf } from '../list.ts';
import { schemaOf, valueIn } from '../table/columns.ts';
import type { Places } from '../table/places.ts';
import { type ShownList, sheetOf } from '../table/sheet.ts';
import { messageOf } from '../wording.ts';
import { curlCommand, needsSavedPage } from './curl.ts';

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

export class Exports {
  private readonly dialog = dialogById('copy-dialog');
  private readonly note = byId('p', 'export-note');
  private readonly api: Api;
  private readonly places: Places;

  constructor(api: Api, places: Places) {
    this.api = api;
    this.places = places;
  }

  offer(shown: ShownList | undefined): void {
    const bind = (id: string, action: (shown: ShownList) => Promise<void> | void, isPossible = true): void => {
      const button = byId('button', id);
      button.disabled = shown === undefined || !isPossible;
      button.onclick = () => shown && action(shown)?.catch((error) => say(this.note, messageOf(error)));
    };
    const selector = shown?.list.region.selector ?? '';
    bind('download-csv', downloadCsv);
    bind('download-json', downloadJson);
    bind('copy-schema', (list) => this.copySchema(list));
    bind('copy-selector', () => this.copy(selector, 'Copied the selector.'), selector !== '');
    bind('copy-curl', (list) => this.copyCurl(list), shown && isFound(shown.list));
    say(byId('p', 'export-reasons'), shown && reasonsFor(shown.list));
    say(this.note);
  }

  private async copySchema(shown: ShownList): Promise<void> {
    const schema = schemaOf(await this.places.placed(shown, shown.columns), await this.places.nameOf(shown));
    // What is not for editing takes one line.
    const members = Object.entries(schema).map(
      ([key, value]) => `"${key}": ${JSON.stringify(value, null, key.startsWith('x-') ? 0 : 2)}`,
    );
    const done = `Copied the schema.${isItem(shown.list) ? ' Send it with the scope “item”.' : ''}`;
    await this.copy(`{\n  ${members.join(',\n').replaceAll('\n', '\n  ')}\n}`, done);
  }

  private async copyCurl(shown: ShownList): Promise<void> {
    const { page, settings, list, columns } = shown;
    const withKey = this.api.key !== '';
    const words = [
      'Copied the command.',
      needsSavedPage(page.source) ? 'Save the page as page.html first.' : '',
      withKey ? 'It reads your key from SKOGA_API_KEY.' : '',
    ];
    const schema = schemaOf(await this.places.placed(shown, columns));
    const request = {
      ...settings,
      ...optionsFor(list),
      schema,
      maxPages: list.followed?.pages?.length || undefined,
      details: list.hasDetails,
    };
    const command = curlCommand(page.source, { request, service: location.href, withKey, form: page.form });
    return this.copy(command, words.filter(Boolean).join(' '));
  }

  private async copy(text: string, done: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      say(this.note, done).scrollIntoView({ block: 'nearest' });
    } catch {
      // Only https and localhost have a clipboard.
      const box = byId('textarea', 'copy-text');
      box.value = text;
      this.dialog.showModal();
      box.select();
    }
  }
}
