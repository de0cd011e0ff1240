// What keeps a failure from looking like an empty list.

import { type PageAnalysis, textLengthOf } from '../../analysis/page-analysis.ts';
import { attribute, type Page, ROOT } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import { phrases } from '../../text/words.ts';
import type { Warning } from '../../types.ts';
import { hasMainList, type SegmentedPage } from '../source.ts';
import { type DomMetadata, rawTextOf } from './metadata.ts';

const WARNINGS = {
  blocked: 'The page is a bot wall, not the list. Fetch it again through a browser, or from another address.',
  'script-rendered': 'The page is an empty shell that scripts fill in. Send the HTML as a browser has rendered it.',
} as const;

const warning = (code: keyof typeof WARNINGS): Warning => ({ code, message: WARNINGS[code] });

const WALL_TITLE =
  /^(?:just a moment|attention required|access denied|access to this page has been denied|pardon our interruption|robot check|robot or human|are you a (?:robot|human)|security check|human verification|verifying|(?:403 )?forbidden|request rejected|ddos-guard|too many requests)/i;
const WALL_WORDS = phrases(
  "verify you are human, verify you are a human, verify that you are human, verifying you are human, not a robot, are you a robot, checking your browser, unusual traffic, you have been blocked, press & hold, press and hold, complete the security check, solve the captcha, complete the captcha, enter the characters you see, enable javascript and cookies to continue, automated access, request unsuccessful, you don't have permission to access",
);
const WALL_SCRIPT = /captcha-delivery|_cf_chl_opt|px-captcha|_Incapsula_Resource|awswaf/;
const NEEDS_SCRIPTS =
  /(?:enable|requires?|need|turn on|activate|without|aktivier\w*|activer?z?) .{0,20}javascript|javascript .{0,20}(?:required|disabled|enabled|aktiv)/i;
const MOUNT = /^(?:root|app|app-root|application|__next|__nuxt|___gatsby|react-root|react-app|svelte|main-app|q-app)$/;
const NO_RESULTS = phrases(
  'no results, 0 results, nothing found, not found, no products, no items, no matches, keine ergebnisse, aucun résultat',
);
/** In characters that are not blank. */
const LARGEST_WALL = 1500;
const LARGEST_SHELL = 600;
const EMPTY = 40;

function isBlocked(page: Page, { title, scripts }: DomMetadata, text: string, hasRecords: boolean): boolean {
  const signs = [WALL_TITLE.test(title), WALL_WORDS.test(text)].filter(Boolean).length;
  if (hasRecords) return signs === 2;
  const isWallScript = (script: number): boolean =>
    WALL_SCRIPT.test(attribute(page, script, 'src') ?? rawTextOf(page, script).slice(0, 2000));
  return signs > 0 || (text.length < 4 * EMPTY && scripts.some(isWallScript));
}

/** `<div id="root"></div>`, or the same with only a word such as `Loading…`. */
function hasEmptyMount({ tree: { page } }: PageAnalysis): boolean {
  for (let node = ROOT; node < page.size; node++) {
    const isMount =
      page.name[node] === 'app-root' ||
      (page.attributes[node].length > 0 && MOUNT.test(attribute(page, node, 'id') ?? ''));
    if (isMount && page.end[node] - node < 40 && visibleText(page, [node]).length < EMPTY) return true;
  }
  return false;
}

function isShell(analysis: PageAnalysis, { scripts, noscripts }: DomMetadata, text: string | undefined): boolean {
  const { page } = analysis.tree;
  const runs = (script: number): boolean => !/json/i.test(attribute(page, script, 'type') ?? '');
  if (!scripts.some(runs) || NO_RESULTS.test(text ?? '')) return false;
  if (hasEmptyMount(analysis)) return true;
  if (text === undefined || text.length > LARGEST_SHELL) return false;
  const asks = [text, ...noscripts.map((node) => rawTextOf(page, node).slice(0, 2000))].some((words) =>
    NEEDS_SCRIPTS.test(words),
  );
  return asks || text === '' || /(?:^|\n)loading\b.{0,24}(?:\n|$)/i.test(text);
}

/** Whether the page is a bot wall or an empty shell. */
export function obstacleOf(segmented: SegmentedPage): Warning | undefined {
  const { analysis, metadata } = segmented;
  const { page } = analysis.tree;
  const length = textLengthOf(analysis, 0);
  const text = length <= LARGEST_WALL ? visibleText(page, [ROOT]) : undefined;
  const hasRecords = hasMainList(segmented);
  if (text !== undefined && isBlocked(page, metadata, text, hasRecords)) return warning('blocked');
  return !hasRecords && length <= 2 * LARGEST_WALL && isShell(analysis, metadata, text)
    ? warning('script-rendered')
    : undefined;
}
