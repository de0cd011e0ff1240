// The link to the next page of a list. Each sign votes for an address, and the address with the most votes wins.
import { attribute, NONE, type Page, TEXT } from '../../page/page.ts';
import type { Region } from '../../region.ts';
import { anyOf, phrases, tidy } from '../text/words.ts';
import type { Facts } from './facts.ts';
import { absolute, hrefOf, withoutFragment } from './links.ts';

const NEXT = anyOf(
  (
    'next,older,forward,weiter,nächste,nächster,nächsten,weitere,suivantes,successivi,próximos,seguintes,järgmine,sljedeća,sledeća,naslednja,kitas,nākamā,' +
    'vor,vorwärts,ältere,suivant,suivante,suivants,siguiente,siguientes,próxima,próximo,proxima,seguinte,successiva,' +
    'successivo,avanti,prossima,volgende,nästa,næste,neste,seuraava,następna,następny,następne,dalej,další,ďalšia,következő,următoarea,sonraki,ileri,' +
    'следующая,следующие,след,далее,дальше,вперед,вперёд,наступна,далі,следваща,επόμενη,επόμενο,berikutnya,selanjutnya,tiếp,sau,ถัดไป,التالي,بعدی,הבא,' +
    '次へ,次,次のページ,次のページへ,次ページ,下一页,下一頁,下页,下頁,后页,다음'
  ).split(','),
);
const PAGE =
  '(?:page|pages|results?|entries|posts|articles|items|products|matches|records|seite|beiträge|p[áa]gina|side|sida|strona|strana|stránka|sivu|oldal|ergebnisse|résultats|resultados|risultati|sayfa|страница|сторінка|페이지|trang)';
/** A blog's list runs back in time. */
const OLDER = anyOf(
  'previous entries,previous posts,earlier posts,entradas antiguas,entradas anteriores,articles plus anciens,post più vecchi,articoli meno recenti,postagens mais antigas,oudere berichten,starsze posty,starsze wpisy,предыдущие записи,過去の投稿'.split(
    ',',
  ),
);
const SAYS_NEXT = new RegExp(
  `^(?:(?:go to|see|view|show|zur) (?:the )?)?(?:${PAGE} )?${NEXT}(?: ?\\d{1,3})?(?: ?${PAGE})?$|^次の\\d+件へ?$|^${OLDER}$`,
  'i',
);
const DECORATION = /^[\s>»›→▶►<«‹←[(|.-]+|[\s>»›→▶►⟩❯＞\])|.…:-]+$/g;
const ARROW = /^\[?(?:[>›→▶►▸⟩❯＞]|-+>)\]?$/;
const DOUBLE_ARROW = /^\[?(?:»|>>|››|≫)\]?$/;
const NAMED_NEXT = /next|forward|suivant|weiter/i;
const NAMED_OTHERWISE =
  /carousel|slide|slick|swiper|owl-|gallery|lightbox|calendar|month|disabled|last|prev(?!.{0,3}next)/i;
const CURRENT = /current|active|selected|(?:^|[\s_-])(?:on|cur|now)(?:$|\s)/i;
export const LOAD_MORE = phrases(
  'load more, show more, view more, see more, more results, more products, more posts, more stories, more articles, more jobs, mehr laden, mehr anzeigen, ' +
    'weitere laden, voir plus, afficher plus, charger plus, cargar más, ver más, mostrar más, carica altri, mostra altri, carregar mais, meer laden, ' +
    'toon meer, pokaż więcej, показать ещё, показать еще, もっと見る, 加载更多, 더보기',
);
const PAGING_ADDRESS =
  /(?:page|pag|paged|pagina|seite|start|offset|skip|from|[?&/_-]p|pg|pn|after|cursor)[a-z_]{0,8}[=/_-]?\d|[?&](?:after|cursor)=/i;
const LONGEST_WORDING = 40;
const LARGEST_LINK = 24;
const ENOUGH = 2;

/** The words of a small element, without those of its icons. */
export function wordingOf(page: Page, element: number): string {
  const end = page.end[element];
  if (end - element > LARGEST_LINK) return '';
  let text = '';
  for (let node = element + 1; node < end; node = page.name[node] === 'svg' ? page.end[node] : node + 1) {
    if (page.name[node] === TEXT) text += page.data[node];
  }
  text = text.trim();
  return text.length > 4 * LONGEST_WORDING ? '' : text;
}

const isPaging = (href: string): boolean => /[\d=]/.test(href) && PAGING_ADDRESS.test(href.slice(-200));

const saysNext = (text: string): boolean =>
  text.length <= LONGEST_WORDING && SAYS_NEXT.test(tidy(text).replace(DECORATION, ''));

/** The link's `class`, `id` and so on, with those of its wrapper and its icon. */
function namesOf(page: Page, link: number): string {
  const parent = page.parent[link];
  const isWrapper = page.end[parent] - parent <= page.end[link] - link + 3;
  let names = '';
  for (let node = isWrapper ? parent : link; node < Math.min(page.end[link], link + 4); node++) {
    for (const { name, value } of page.attributes[node]) {
      if (name === 'class' || name === 'id' || name === 'data-testid') names += ` ${value.slice(0, 120)}`;
      else if (name === 'src') names += ` ${value.slice(-24)}`;
      else if (name === 'aria-current' && value !== 'false') names += ' current';
      else if (name === 'aria-disabled' && value === 'true') names += ' disabled';
    }
  }
  return names;
}

function isTitledNext(page: Page, link: number): boolean {
  for (let node = link; node < Math.min(page.end[link], link + 4); node++) {
    for (const { name, value } of page.attributes[node]) {
      if ((name === 'title' || name === 'aria-label' || name === 'alt') && saysNext(value.split(' - ', 1)[0]))
        return true;
    }
  }
  return false;
}

const isRelNext = (page: Page, link: number): boolean =>
  /(?:^|\s)next(?:\s|$)/i.test(attribute(page, link, 'rel') ?? '');

/** With a title of its own, `rel=next` may lead to the next article or chapter, and needs another sign. */
const relVote = (wording: string): number => (wording.length <= 2 || saysNext(wording) ? ENOUGH : 1.6);

function numberIn(text: string): number {
  return text.length > 16 ? Number.NaN : Number(/^(?:page\s+)?[[(|\s]*(\d{1,5})[\])|,\s]*$/i.exec(text)?.[1]);
}

/** Whether the number before the link is one less, and marked as the current page or no link at all. */
function followsCurrent(page: Page, link: number, number: number, isHere: (link: number) => boolean): boolean {
  for (let node = link - 1; node > Math.max(link - LARGEST_LINK, 0); node--) {
    if (page.name[node] !== TEXT || !/\d/.test(page.data[node])) continue;
    if (
      Number(/(?:^|[^\d.,/])(\d{1,5})[\])|,\s]{0,200}$/.exec(page.data[node].trimEnd().slice(-16))?.[1]) !==
      number - 1
    )
      return false;
    const parent = page.parent[node];
    const anchor = [parent, page.parent[parent]].find((at) => page.name[at] === 'a');
    return anchor === undefined || isHere(anchor) || CURRENT.test(namesOf(page, anchor));
  }
  return false;
}

/** How the address stands to the page's own: 1 where one number in it has grown or is new, -1 where it has shrunk. */
function stepOf(here: string, there: string): number {
  const [a, b] = [here.split(/(\d+)/), there.split(/(\d+)/)];
  if (a.length === b.length) {
    const changed = a.flatMap((part, i) => (part === b[i] ? [] : i));
    if (changed.length === 1 && changed[0] % 2 === 1) return Math.sign(Number(b[changed[0]]) - Number(a[changed[0]]));
  }
  return 0;
}

/** A link's votes, by the sign that gave them. */
type Votes = Partial<Record<'rel' | 'words' | 'name' | 'arrow' | 'number' | 'run' | 'more', number>>;

function votesOf(
  page: Page,
  link: number,
  text: string,
  nearNumbers: boolean,
  isHere: (link: number) => boolean,
): Votes {
  const number = numberIn(text);
  const votes: Votes = {};
  if (isRelNext(page, link)) votes.rel = relVote(text);
  if (number >= 0) {
    if (number >= 2 && followsCurrent(page, link, number, isHere)) votes.number = 1.6;
    return votes;
  }
  if (saysNext(text) || (text.length <= 2 && isTitledNext(page, link))) votes.words = 2.2;
  else if (ARROW.test(text)) votes.arrow = nearNumbers ? 1.7 : 1.1;
  else if (DOUBLE_ARROW.test(text)) votes.arrow = nearNumbers ? 1.4 : 1;
  else if (text.length > 3 && isPaging(attribute(page, link, 'href') ?? '')) {
    if (LOAD_MORE.test(text) || /^more\W*$/i.test(text)) votes.more = 1.5;
    else if (isTitledNext(page, link)) votes.words = 2.2;
    else if (NAMED_NEXT.test(namesOf(page, link))) votes.name = 1.4;
  }
  if (text.length <= 2 || votes.words) {
    const names = namesOf(page, link);
    if (NAMED_OTHERWISE.test(names) && !(votes.words && !/carousel|slide|slick|swiper|calendar|disabled/i.test(names)))
      return {};
    if (NAMED_NEXT.test(names)) votes.name = 1.4;
  }
  return votes;
}

/** The links outside the records: a list of threads shows a small pager for each. The last record may hold the real one. */
function linksOutside(page: Page, anchors: readonly number[], regions: readonly Region[]): number[] {
  const nodes = regions
    .filter(({ role }) => role === 'main')
    .flatMap(({ records }) => records.slice(1, -1).flatMap((record) => record.nodes));
  nodes.sort((a, b) => a - b);
  let at = 0;
  return anchors.filter((link) => {
    while (at < nodes.length && page.end[nodes[at]] <= link) at++;
    return !(nodes[at] <= link);
  });
}

export function nextPageOf(page: Page, facts: Facts, regions: readonly Region[]): string | null {
  const { anchors, links, base } = facts;
  const here = withoutFragment(absolute(facts.options.url) ?? '');
  const addressOf = (link: number): string | null => absolute(hrefOf(page, link), base);
  const isHere = (link: number): boolean => withoutFragment(addressOf(link) ?? here) === here;
  const ballots = new Map<string, Votes>();
  const cast = (link: number, votes: Votes): void => {
    const href = hrefOf(page, link);
    const address = href?.[0] === '#' ? null : addressOf(link);
    if (address && withoutFragment(address) !== here)
      ballots.set(withoutFragment(address), { ...ballots.get(withoutFragment(address)), ...votes });
  };
  for (const link of links)
    if (isRelNext(page, link)) cast(link, { rel: relVote(attribute(page, link, 'title') ?? '') });
  let lastNumber = NONE;
  let following = NONE;
  for (const link of linksOutside(page, anchors, regions)) {
    const text = wordingOf(page, link);
    if (text.length > LONGEST_WORDING) continue;
    const votes = votesOf(page, link, text, lastNumber !== NONE && link - lastNumber < LARGEST_LINK, isHere);
    if (Object.keys(votes).length > 0) cast(link, votes);
    const number = numberIn(text);
    // `1 <a>2</a> <a>3</a>`: a third number shows a pager, whatever its addresses look like.
    if (following !== NONE && number === numberIn(wordingOf(page, following)) + 1) cast(following, { run: 0.5 });
    following = votes.number ? link : NONE;
    if (number >= 0) lastNumber = link;
  }
  let best: string | null = null;
  let bestScore = ENOUGH - 0.01;
  for (const [address, votes] of ballots) {
    const step = stepOf(here, address);

    const score =
      Object.values(votes).reduce((sum, vote) => sum + vote, 0) +
      (isPaging(address) ? 0.7 : 0) +
      (step > 0 ? 0.5 : 0.8 * step);
    if (score > bestScore) [best, bestScore] = [address, score];
  }
  return best;
}
