// What an element's tag, class, id and role say that it is. The model decides what each keyword is record score.

const KEYWORD_WORDS = {
  menu: 'nav navbar navigation menu menus submenu megamenu mega dropdown breadcrumb breadcrumbs toolbar topbar menubar menuitem subnav navi',
  side: 'sidebar side aside widget rail complementary',
  foot: 'footer foot copyright contentinfo',
  head: 'header masthead banner head',
  filter: 'filter filters facet facets refine refinement refinements sort swatch swatches option options',
  pager: 'pagination pager paging pagenav paginator',
  extra:
    'related recommended recommendations similar popular trending recent latest promo upsell sponsored ad ads advert',
  slider: 'carousel slider swiper slick slide slides slideshow',
  popup: 'modal popup dialog cookie cookies consent drawer overlay minicart tooltip offcanvas flyout onetrust',
  main: 'main content primary maincontent',
  list: 'list results grid listing listings products items posts comments topics collection feed replies answers',
  item: 'item card tile entry hit teaser listitem',
  result: 'result results searchresult searchresults',
  product: 'product products prod',
  post: 'post comment message reply answer question postbit postcontainer',
  prose: 'prose markdown rte wysiwyg richtext faq accordion toc editor blockquote quote signature',
  title: 'title name heading headline subject',
  price: 'price prices money',
  date: 'date time datetime timestamp published',
  author: 'author user username avatar profile poster byline',
  hidden: 'hidden hide collapse',
  mobile: 'mobile mob',
  // The rest come from tags and attributes alone.
  undisplayed: '',
  nav: '',
  aside: '',
  footer: '',
  header: '',
  landmark: '',
  article: '',
  form: '',
  typed: '',
} as const;

export type KeywordName = keyof typeof KEYWORD_WORDS;
export const KEYWORD_NAMES = Object.keys(KEYWORD_WORDS) as KeywordName[];
/** Each keyword's bit. */
export const Keyword = Object.fromEntries(KEYWORD_NAMES.map((name, bit) => [name, 1 << bit])) as Record<
  KeywordName,
  number
>;
/** The keywords that class words give. */
export const CLASS_KEYWORDS = Keyword.undisplayed - 1;

export const KEYWORDS_BY_WORD = new Map<string, number>();
for (const name of KEYWORD_NAMES) {
  for (const word of KEYWORD_WORDS[name].split(' '))
    KEYWORDS_BY_WORD.set(word, (KEYWORDS_BY_WORD.get(word) ?? 0) | Keyword[name]);
}

export const KEYWORDS_BY_TAG: ReadonlyMap<string, number> = new Map([
  ['nav', Keyword.nav],
  ['aside', Keyword.aside],
  ['footer', Keyword.footer],
  ['header', Keyword.header],
  ['main', Keyword.landmark],
  ['article', Keyword.article],
  ['form', Keyword.form],
  ['time', Keyword.date],
  ['dialog', Keyword.popup],
  ['blockquote', Keyword.prose],
  ['details', Keyword.prose],
]);
