// Taking the chosen list away: as a file, a selector or a command.

import type { AnswerRegion } from '../../core/types.ts';
import type { ServedAnswer } from '../../engine/answer.ts';
import type { Api, MethodSettings } from '../api.ts';
import type { Notices } from '../controls/notices.ts';
import { byId, dialogById, element } from '../dom.ts';
import type { OpenPage } from '../source.ts';
import { curlCommand, needsSavedPage } from './curl.ts';

/** Time enough for a browser to start saving. */
const KEEP_FILE_MS = 60_000;

/** An answer, and what it is for. */
export interface Result {
  readonly page: OpenPage;
  readonly settings: MethodSettings;
  readonly answer: ServedAnswer;
}

function download(name: string, type: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

export class Exports {
  private readonly csv = byId('button', 'download-csv');
  private readonly json = byId('button', 'download-json');
  private readonly selector = byId('button', 'copy-selector');
  private readonly curl = byId('button', 'copy-curl');
  private readonly dialog = dialogById('copy-dialog');
  private readonly api: Api;
  private readonly notices: Notices;

  constructor(api: Api, notices: Notices) {
    this.api = api;
    this.notices = notices;
  }

  offer(result: Result | undefined, region: AnswerRegion | undefined): void {
    const selector = region?.selector;
    const bind = (button: HTMLButtonElement, action: (() => unknown) | undefined): void => {
      button.disabled = action === undefined;
      button.onclick = action ?? null;
    };
    bind(this.csv, result && region && (() => this.downloadCsv(result, region)));
    bind(this.json, result && region && (() => this.downloadJson(result, region)));
    bind(this.selector, selector ? () => this.copy(selector, 'Copied the selector.') : undefined);
    bind(this.curl, result && (() => this.copyCurl(result, region)));
    this.selector.title = region ? (selector ?? 'No CSS selector matches exactly these records.') : '';
  }

  private async downloadCsv({ answer }: Result, region: AnswerRegion): Promise<void> {
    // The other lists are emptied, not removed, so that this one keeps its number.
    const regions = answer.regions.map((other) => (other === region ? other : { ...other, columns: [], records: [] }));
    try {
      const { formatAnswer } = await import('../../engine/formats/index.ts');
      download('records.csv', 'text/csv', formatAnswer({ ...answer, regions }, 'csv'));
    } catch (error) {
      this.notices.fail(error);
    }
  }

  private downloadJson({ answer }: Result, region: AnswerRegion): void {
    download('records.json', 'application/json', JSON.stringify({ ...answer, regions: [region] }, null, 2));
  }

  private copyCurl({ page, settings }: Result, region: AnswerRegion | undefined): Promise<void> {
    const scope = region?.role === 'secondary' ? 'all' : 'main';
    const withKey = this.api.key !== '';
    const words = [
      'Copied the command.',
      needsSavedPage(page.source) ? 'Save the page as page.html first.' : '',
      withKey ? 'It reads your key from SKOGA_API_KEY.' : '',
    ];
    const command = curlCommand(page, { settings, scope, service: location.href, withKey });
    return this.copy(command, words.filter(Boolean).join(' '));
  }

  private async copy(text: string, done: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      this.notices.tell(done);
    } catch {
      // Only https and localhost have a clipboard.
      const box = byId('textarea', 'copy-text');
      box.value = text;
      this.dialog.showModal();
      box.select();
    }
  }
}
