// Keyword features: what the words of a class, an id or an attribute, and an element's tag, say that it is.
// A vocabulary gives each of its keywords a bit, so that all that a name says is one number.

/** At most 32 keywords, each with the words that give it. A phrase of two words overrides what each says alone. */
export class Vocabulary<Name extends string> {
  readonly names: readonly Name[];
  readonly bits: Record<Name, number>;
  readonly byWord = new Map<string, number>();
  private readonly byTag = new Map<string, number>();
  private readonly byPair = new Map<string, number>();
  private readonly pairStarts = new Set<string>();

  constructor(
    words: Readonly<Record<Name, string>>,
    tags?: Readonly<Partial<Record<NoInfer<Name>, string>>>,
    pairs: Readonly<Record<string, readonly NoInfer<Name>[]>> = {},
  ) {
    this.names = Object.keys(words) as Name[];
    this.bits = Object.fromEntries(this.names.map((name, bit) => [name, 1 << bit])) as Record<Name, number>;
    for (const name of this.names) {
      for (const word of words[name].split(' ')) this.byWord.set(word, this.ofWord(word) | this.bits[name]);
      for (const tag of tags?.[name]?.split(' ') ?? []) this.byTag.set(tag, this.ofTag(tag) | this.bits[name]);
    }
    for (const [pair, names] of Object.entries(pairs)) {
      this.byPair.set(
        pair,
        names.reduce((bits, name) => bits | this.bits[name], 0),
      );
      this.pairStarts.add(pair.split(' ')[0]);
    }
  }

  ofTag(tag: string): number {
    return this.byTag.get(tag) ?? 0;
  }

  /** The word is in lower case. */
  ofWord(word: string): number {
    return this.byWord.get(word) ?? 0;
  }

  ofWords(words: readonly string[]): number {
    let keywords = 0;
    for (let i = 0; i < words.length; i++) {
      const ofPair = this.pairStarts.has(words[i]) ? this.byPair.get(`${words[i]} ${words[i + 1]}`) : undefined;
      keywords |= ofPair ?? this.ofWord(words[i]);
      if (ofPair !== undefined) i++;
    }
    return keywords;
  }
}

/** What an element is to the page. Stored models weigh these, so neither the words nor the order may change. */
export const PAGE_VOCABULARY = new Vocabulary(
  {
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
  },
  {
    nav: 'nav',
    aside: 'aside',
    footer: 'footer',
    header: 'header',
    landmark: 'main',
    article: 'article',
    form: 'form',
    date: 'time',
    popup: 'dialog',
    prose: 'blockquote details',
  },
);
export const Keyword = PAGE_VOCABULARY.bits;
export const KEYWORD_NAMES = PAGE_VOCABULARY.names;
export type KeywordName = keyof typeof Keyword;
/** The keywords that class words give. */
export const CLASS_KEYWORDS = Keyword.undisplayed - 1;

/** What the text inside an element is to its record. */
export const FIELD_VOCABULARY = new Vocabulary(
  {
    title: 'title name heading headline subject titel titre titulo hed productname producttitle prodname',
    /** Where a person has both, the `name` is the title and the `title` is a job. */
    name: 'name',
    price: 'price prices pricing money amount cost preis prix precio prezzo prijs pris cena salary saleprice ourprice',
    /** Only telling on a price. */
    old: 'old was regular compare original before previous rrp msrp retail uvp standard base oldprice listprice wasprice',
    regular: 'regular standard base',
    sale: 'sale special now current final new our offer discounted reduced promo saleprice ourprice',
    /** An amount that is not the price. */
    extra:
      'save saving savings saved yousave unit shipping delivery postage installment installments monthly finance financing member members tax coupon ppu',
    /** An amount that only some buyers pay. */
    conditional: 'subscription subscribe subscriber autoship',
    struck: 'strike strikethrough through crossed struck linethrough strikeout',
    date: 'date time datetime timestamp published posted created pubdate postdate datum ago age',
    author:
      'author authors reviewer commenter username user poster byline nickname nick creator bigusername autor auteur by hnuser',
    body: 'body content message text description desc summary excerpt snippet abstract teaser cooked postbody postcontent bbwrapper dek commtext',
    /** The part of a post that is about its writer, or about its history. */
    aside:
      'signature sig joined joindate registered profile postprofile userinfo edited lastedit modified extras usertitle reputation',
    quote: 'quote blockquote bbcodequote quotecontent',
    list: 'tag tags categories genre genres badges swatch swatches colors colours sizes keywords topics chip chips pill pills skills amenities authors labels',
    /** Short things that stand where a title might. */
    minor:
      'brand vendor category categories tag tags badge flag eyebrow kicker subtitle rating ratings review reviews swatch color colour ' +
      'location company manufacturer sku email phone position role job meta source seller ribbon overline',
    label: 'label key term',
    highlight: 'highlight highlighted hl hilite hilight match searchmatch searchword searchterm keyword qt hit',
    button: 'btn button cta addtocart wishlist quickview share',
    hidden: 'hidden hide sr offscreen screenreader visuallyhidden reader tooltip',
    stock: 'stock availability instock outofstock soldout inventory',
    // The rest come from tags alone.
    heading: '',
    bold: '',
    link: '',
  },
  {
    heading: 'h1 h2 h3 h4 h5 h6',
    link: 'a',
    bold: 'b strong',
    struck: 's del strike',
    sale: 'ins',
    date: 'time relative-time',
    highlight: 'mark',
    button: 'button',
    quote: 'blockquote',
    label: 'dt th label',
  },
  // `list-price` is the one before the discount, and `user-title` a rank.
  {
    'list price': ['price', 'old'],
    'non sale': ['old'],
    'user content': ['body'],
    'user title': ['minor', 'aside'],
    'user rank': ['minor', 'aside'],
    'user status': ['minor', 'aside'],
    'to quote': [],
  },
);
export const FieldKeyword = FIELD_VOCABULARY.bits;

/** What a class word is worth as the name of a column or a group. */
export const NAME_VOCABULARY = new Vocabulary({
  /** The first words of classes that only style or script an element. */
  utility:
    'flex grid col cols row text font bg border rounded shadow gap space items justify align self leading tracking line truncate whitespace break ' +
    'overflow block inline relative absolute float pull clear clearfix hidden visible sr visually opacity transition duration cursor hover focus ' +
    'min max top left right bottom center mt mb ml mr mx my pt pb pl pr px py ms me fs fw lh tw sm md lg xl xs css sc jsx ng svelte is has no not ' +
    'bold italic underline uppercase lowercase capitalize nowrap muted small large big medium smallfont normal tiny active first last odd even alt ' +
    'red green blue grey gray black white dark light primary secondary group order object aspect fa icon notranslate full list table ' +
    'color ease hide show tooltipped truncated ellipsis textoverflow typo uk pure zero material dn dib unstyled far fas fab pos position with start end',
  /** Words that name no field. */
  filler:
    'product products item items card result results search searchresult post entry listing list tile grid article teaser hit prod ' +
    'wrapper wrap container inner outer box block holder element component module field value text txt link js ui woocommerce loop wp elementor ' +
    'visuallyhidden opposite mui root typography styles style styled base default cell column col row span div the main views',
  /** Words for a part of a record that holds several fields. */
  section:
    'info information details detail content contents meta header footer head foot body top bottom left right data caption',
  /** Words for the line above a group of records. */
  groupHeading: 'group heading header section category divider subhead title year letter date day month',
});
export const NameKeyword = NAME_VOCABULARY.bits;
