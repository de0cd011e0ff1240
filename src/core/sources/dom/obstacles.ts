// What keeps a page from showing its list, so that a failure does not look like an empty list: a bot wall, or a shell.
// A shell is a page that leaves its content to scripts. It may well have a header, menus and a footer of its own.

import { Keyword } from '../../analysis/keywords.ts';
import { type PageAnalysis, textLengthOf } from '../../analysis/page-analysis.ts';
import { attribute, isElement, type Page, ROOT, TEXT } from '../../dom/page.ts';
import { SILENT_TAGS } from '../../dom/tags.ts';
import { visibleText } from '../../dom/text.ts';
import { anyWord, LEXICON } from '../../lexicon/lexicon.ts';
import { findsNothing } from '../../lexicon/phrases.ts';
import { anyOf, LETTERS, tidy, wordSet } from '../../text/words.ts';
import type { Warning } from '../../types.ts';
import { hasMainList, type SegmentedPage } from '../source.ts';
import { type DomMetadata, rawTextOf } from './metadata.ts';

const MENU_TAGS = Keyword.nav | Keyword.header | Keyword.footer;
const FRAME_TAGS = MENU_TAGS | Keyword.aside;
const FRAME_NAMES = Keyword.menu | Keyword.head | Keyword.foot | Keyword.filter | Keyword.popup;
const CONTROLS = wordSet('a button select label');
const CONTAINERS = wordSet('div main section ul ol tbody');

const NEEDED = `(?<![${LETTERS}])${anyWord('needed.words')}`;
const NEEDS_SCRIPTS = new RegExp(`${NEEDED}.{0,30}javascript|javascript.{0,30}${NEEDED}`, 'i');
const LOADING = new RegExp(`^(?:${LEXICON.pattern('loading.phrases').source}).{0,24}$`, 'im');
const NOT_FOUND = LEXICON.pattern('notFound.phrases');
const MOUNT = /^(?:root|app|app-root|application|__next|__nuxt|___gatsby|react-root|react-app|svelte|main-app|q-app)$/;
const LIST = /results|listings?\b|products|items\b|catalog|\b(?:list|grid|feed|hits|jobs|events|posts)\b/i;
const SKELETON = /skeleton|shimmer|placeholder|animate-pulse|spinner|\bload(?:er|ing)\b/i;
const FEWEST_SKELETONS = 3;

// In characters of the page's own text.
const EMPTY = 40;
const LARGEST_SHELL = 600;
const LARGEST_WITH_SKELETONS = 1500;

/** What a page has outside its frame, its links and its controls. */
interface Interior {
  readonly text: string;
  /** The elements that hold next to no text, and no picture. */
  readonly vacant: readonly number[];
}

/** A name can mislead: `<div class="below-header">` round most of the page, or round long text, is no frame. */
function isFrame(analysis: PageAnalysis, node: number): boolean {
  const { naming, owner, stats } = analysis;
  const keywords = naming.keywords[node];
  if (!(keywords & (FRAME_TAGS | FRAME_NAMES)) || stats.innerKeywords[owner[node]] & Keyword.landmark) return false;
  const length = textLengthOf(analysis, owner[node]);
  const isMinor = length * 2 <= textLengthOf(analysis, 0);
  const isShort = length < LARGEST_WITH_SKELETONS;
  return keywords & (FRAME_TAGS | Keyword.popup | Keyword.filter) ? isMinor || isShort : isMinor && isShort;
}

/** It stops once the text is `longest` long. */
export function interiorOf(analysis: PageAnalysis, longest: number): Interior {
  const { page, content } = analysis.tree;
  const vacant: number[] = [];
  let text = '';
  for (let node = ROOT; node < page.size && text.length < longest; node++) {
    const name = page.name[node];
    if (name === TEXT) text += content[node] ? `${tidy(page.data[node])}\n` : '';
    else if (SILENT_TAGS.has(name) || CONTROLS.has(name) || isFrame(analysis, node)) node = page.end[node] - 1;
    else if (isElement(page, node) && (!content[node] || isNearlyEmpty(page, node))) vacant.push(node);
  }
  return { text, vacant };
}

/** `<div id="root">Loading…</div>` */
const isNearlyEmpty = (page: Page, node: number): boolean =>
  page.end[node] - node < EMPTY &&
  MOUNT.test(attribute(page, node, 'id') ?? page.name[node]) &&
  !page.name.slice(node, page.end[node]).includes('img') &&
  tidy(page.data.slice(node, page.end[node]).join('')).length < EMPTY;

/** An element that waits for the list: an app's mount, an empty `main`, or an empty `<div id="results">`. */
function awaitsList(page: Page, node: number): boolean {
  const name = page.name[node];
  const [id, className] = [attribute(page, node, 'id'), attribute(page, node, 'class')];
  const canHoldList = CONTAINERS.has(name) || name.includes('-');
  return (
    name === 'main' ||
    MOUNT.test(id ?? name) ||
    attribute(page, node, 'aria-busy') === 'true' ||
    (canHoldList && LIST.test(`${name} ${id} ${className}`))
  );
}

/** Whether an interior is a list with no records, such as an empty `<ul class="products">` or a table's header alone, and is not still loading. */
export function isEmptyList(page: Page, text: string, vacant: readonly number[]): boolean {
  if (LOADING.test(text) || vacant.some((node) => SKELETON.test(attribute(page, node, 'class') ?? ''))) return false;
  const isFrameOfList = (node: number): boolean =>
    /^(?:ul|ol|tbody)$/.test(page.name[node]) ||
    (CONTAINERS.has(page.name[node]) && LIST.test(`${attribute(page, node, 'id')} ${attribute(page, node, 'class')}`));
  return vacant.some(isFrameOfList) || (page.name.includes('th') && !page.name.includes('td'));
}

function isShell(analysis: PageAnalysis, { scripts, noscripts }: DomMetadata): boolean {
  const { page } = analysis.tree;
  if (scripts.every((script) => /json/i.test(attribute(page, script, 'type') ?? ''))) return false;
  const { text, vacant } = interiorOf(analysis, LARGEST_WITH_SKELETONS);
  if (text.length >= LARGEST_WITH_SKELETONS || findsNothing(LEXICON)(text) || NOT_FOUND.test(text)) return false;
  const skeletons = vacant.filter((node) => SKELETON.test(attribute(page, node, 'class') ?? '')).length;
  if (skeletons >= FEWEST_SKELETONS) return true;
  if (text.length > LARGEST_SHELL) return false;
  const pleas = [text, ...noscripts.map((node) => rawTextOf(page, node).slice(0, 2000))];
  return (
    text === '' ||
    skeletons > 0 ||
    LOADING.test(text) ||
    pleas.some((words) => NEEDS_SCRIPTS.test(words)) ||
    vacant.some((node) => awaitsList(page, node))
  );
}

/** With nothing else to find, segmentation may take a shell's menu or footer for its main list. */
export function withoutFrameLists(segmented: SegmentedPage): SegmentedPage {
  const { analysis, metadata, regions } = segmented;
  const isInFrame = (node: number): boolean => {
    for (let at = node; at > ROOT; at = analysis.tree.page.parent[at])
      if (analysis.naming.keywords[at] & MENU_TAGS && isFrame(analysis, at)) return true;
    return false;
  };
  const main = regions.filter(({ role }) => role === 'main');
  const isMistaken = main.length > 0 && main.every(({ root }) => isInFrame(root)) && isShell(analysis, metadata);
  return isMistaken ? { ...segmented, regions: regions.filter(({ role }) => role !== 'main') } : segmented;
}

const WARNINGS = {
  blocked: 'The page is a bot wall, not the list. Fetch it again through a browser, or from another address.',
  'script-rendered':
    'The page is a shell that scripts fill in. Ask for "render", or send the HTML as a browser has rendered it.',
} as const;

const warning = (code: keyof typeof WARNINGS): Warning => ({ code, message: WARNINGS[code] });

const WALL_TITLE = new RegExp(`^${anyOf(LEXICON.list('botWallTitle.phrases'))}`, 'i');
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
