// What an element's tag, class, id and role say that it is. The model decides what each cue is worth.

const CUE_WORDS = {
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

export type CueName = keyof typeof CUE_WORDS;
export const CUE_NAMES = Object.keys(CUE_WORDS) as CueName[];
/** Each cue's bit. */
export const Cue = Object.fromEntries(CUE_NAMES.map((name, bit) => [name, 1 << bit])) as Record<CueName, number>;
/** The cues that class words give. */
export const WORD_CUES = Cue.undisplayed - 1;

export const CUES_BY_WORD = new Map<string, number>();
for (const name of CUE_NAMES) {
  for (const word of CUE_WORDS[name].split(' ')) CUES_BY_WORD.set(word, (CUES_BY_WORD.get(word) ?? 0) | Cue[name]);
}

export const CUES_BY_TAG: ReadonlyMap<string, number> = new Map([
  ['nav', Cue.nav],
  ['aside', Cue.aside],
  ['footer', Cue.footer],
  ['header', Cue.header],
  ['main', Cue.landmark],
  ['article', Cue.article],
  ['form', Cue.form],
  ['time', Cue.date],
  ['dialog', Cue.popup],
  ['blockquote', Cue.prose],
  ['details', Cue.prose],
]);
