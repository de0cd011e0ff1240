// What keeps a failure from looking like an empty list.

import { textLengthOf } from '../../analysis/page-analysis.ts';
import { attribute, type Page, ROOT } from '../../dom/page.ts';
import { visibleText } from '../../dom/text.ts';
import { LEXICON } from '../../lexicon/lexicon.ts';
import type { Warning } from '../../types.ts';
import { hasMainList, type SegmentedPage } from '../source.ts';
import { type DomMetadata, rawTextOf } from './metadata.ts';
import { isShell } from './shell.ts';

const WARNINGS = {
  blocked: 'The page is a bot wall, not the list. Fetch it again through a browser, or from another address.',
  'script-rendered':
    'The page is a shell that scripts fill in. Ask for "render", or send the HTML as a browser has rendered it.',
} as const;

const warning = (code: keyof typeof WARNINGS): Warning => ({ code, message: WARNINGS[code] });

const WALL_TITLE =
  /^(?:just a moment|attention required|access denied|access to this page has been denied|pardon our interruption|robot check|robot or human|are you a (?:robot|human)|security check|human verification|verifying|(?:403 )?forbidden|request rejected|ddos-guard|too many requests)/i;
const WALL_WORDS = LEXICON.pattern('botWall.phrases');
const WALL_SCRIPT = /captcha-delivery|_cf_chl_opt|px-captcha|_Incapsula_Resource|awswaf/;
/** In characters that are not blank. */
const LARGEST_WALL = 1500;
const BARE_WALL = 160;

function isBlocked(page: Page, { title, scripts }: DomMetadata, text: string, hasRecords: boolean): boolean {
  const signs = [WALL_TITLE.test(title), WALL_WORDS.test(text)].filter(Boolean).length;
  if (hasRecords) return signs === 2;
  const isWallScript = (script: number): boolean =>
    WALL_SCRIPT.test(attribute(page, script, 'src') ?? rawTextOf(page, script).slice(0, 2000));
  return signs > 0 || (text.length < BARE_WALL && scripts.some(isWallScript));
}

/** Whether the page is a bot wall or an empty shell. */
export function obstacleOf(segmented: SegmentedPage): Warning | undefined {
  const { analysis, metadata } = segmented;
  const { page } = analysis.tree;
  const text = textLengthOf(analysis, 0) <= LARGEST_WALL ? visibleText(page, [ROOT]) : undefined;
  const hasRecords = hasMainList(segmented);
  if (text !== undefined && isBlocked(page, metadata, text, hasRecords)) return warning('blocked');
  return !hasRecords && isShell(analysis, metadata) ? warning('script-rendered') : undefined;
}
