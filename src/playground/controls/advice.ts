// What was found on a page, and what to do where that is not its list. The service's warnings speak to programs, so
// those that the playground has a control for are worded here.
import type { Warning } from '../../core/types.ts';
import { type Action, byId, element, say } from '../dom.ts';
import type { PageLists } from '../list.ts';
import { counted } from '../wording.ts';

/** The controls that can mend a page. */
export interface Remedies {
  readonly paste: () => void;
  readonly describePage: () => void;
  /** Where the service has a browser. */
  readonly render?: () => void;
}

/** With these, the page does not hold its list, so neither a clue nor a click would find it. */
const OBSTACLES = ['script-rendered', 'blocked'];
const FROM_CONSOLE = 'Open it in your browser, run copy(document.documentElement.outerHTML) in the console, and paste.';

function adviceOn({ code, message }: Warning, { page }: PageLists, remedies: Remedies): [string, Action?] {
  const { kind, render } = page.source;
  const paste = { label: 'Paste the page', run: remedies.paste };
  if (code === 'blocked') return [`The site answered with a bot wall, and not its list. ${FROM_CONSOLE}`, paste];
  if (code === 'script-rendered') {
    const cause = 'Scripts build this page’s list, so it is not in the HTML.';
    if (kind !== 'address' || render) return [`${cause} ${FROM_CONSOLE}`, paste];
    if (remedies.render) return [cause, { label: 'Render it', run: remedies.render }];
    return [`${cause} ${FROM_CONSOLE} With SKOGA_BROWSER set, the service can render it.`, paste];
  }
  if (code === 'more-available' && kind === 'address' && !render) {
    const words =
      'The list has more records than this page, and no link to them. “All pages” goes on where a form leads there.';
    return remedies.render ? [words, { label: 'Render it', run: remedies.render }] : [words];
  }
  if (code === 'no-base-url') {
    const words = 'Its links are relative, and are left out until the page has an address.';
    return [words, { label: 'Give its address', run: remedies.describePage }];
  }
  if (code === 'undecodable-bytes') {
    if (kind === 'paste') return ['Some characters were garbled before the page was pasted. Open its file instead.'];
    const words = 'Some characters are garbled: the page declares no charset, or a wrong one.';
    return [words, { label: 'Choose its charset', run: remedies.describePage }];
  }
  return [message];
}

function summaryOf({ answer }: PageLists): string {
  const main = answer.regions.filter(({ role }) => role === 'main');
  if (main.length === 0) return 'Found no main list on this page';
  const records = main.reduce((sum, region) => sum + region.records.length, 0);
  return `Found ${counted(records, 'record')}${main.length > 1 ? ` in ${main.length} lists` : ''}`;
}

/** It stands in the table's place while no list is chosen. */
function nextStepOf({ settings, answer: { regions, warnings } }: PageLists): string {
  const found =
    regions.length > 0
      ? 'What repeats here looks like a menu or a footer. Choose a runner-up to see it.'
      : 'Nothing here repeats as records do.';
  if (warnings.some(({ code }) => OBSTACLES.includes(code))) return found;
  const other =
    settings.source === 'json'
      ? 'look in the page and not only in its JSON'
      : settings.method === 'clue'
        ? 'try another clue or the skoga method'
        : 'try the clue method';
  return `${found} If you see a list in the page, click two of its records, or ${other}.`;
}

export function showAdvice(result: PageLists | undefined, remedies: Remedies): void {
  const warnings = result
    ? [...result.page.warnings, ...result.answer.warnings].map((warning) => {
        const item = say(element('li'), ...adviceOn(warning, result, remedies));
        item.prepend(element('code', {}, warning.code), ' ');
        return item;
      })
    : [];
  byId('ul', 'warnings').replaceChildren(...warnings);
  say(byId('p', 'summary'), result && summaryOf(result));
  say(byId('p', 'no-records'), result && nextStepOf(result));
}
