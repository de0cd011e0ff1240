// Keyword features: what the words of a class, an id or an attribute, and an element's tag, say that it is.
import { Vocabulary } from '../lexicon/vocabulary.ts';

/** What an element is to the page. */
export const PAGE_VOCABULARY = new Vocabulary(
  {
    menu: ['menu.classes'],
    side: ['sidebar.classes'],
    foot: ['footer.classes'],
    head: ['header.classes'],
    filter: ['filter.classes'],
    pager: ['pager.classes'],
    extra: ['suggestion.classes'],
    slider: ['slider.classes'],
    popup: ['popup.classes'],
    main: ['main.classes'],
    list: ['list.classes'],
    item: ['card.classes'],
    result: ['searchResult.classes'],
    product: ['product.classes'],
    post: ['post.classes'],
    prose: ['prose.classes'],
    title: ['title.classes', 'name.classes'],
    price: ['price.classes'],
    date: ['date.classes', 'time.classes', 'posted.classes'],
    author: ['author.classes', 'avatar.classes', 'profile.classes'],
    hidden: ['hidden.classes', 'collapsed.classes'],
    mobile: ['mobile.classes'],
    // The rest come from tags and attributes alone.
    undisplayed: [],
    nav: [],
    aside: [],
    footer: [],
    header: [],
    landmark: [],
    article: [],
    form: [],
    typed: [],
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
