// What the names and labels in a record say of its values.

import { Vocabulary } from '../analysis/keywords.ts';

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
      'author authors reviewer commenter username user poster byline nickname nick creator bigusername autor auteur by hnuser ' +
      'autorin verfasser autore autora författare yazar автор 作者 著者 投稿者 작성자',
    body: 'body content message text description desc summary excerpt snippet abstract teaser cooked postbody postcontent bbwrapper dek commtext',
    /** The part of a post that is about its writer, or about its history. */
    aside:
      'signature sig joined joindate registered profile postprofile userinfo edited lastedit modified extras usertitle reputation',
    signature: 'signature signatures sig signatur postsignature',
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
    brand:
      'brand brands vendors vendor manufacturer maker designer marke hersteller marque fabricant marca fabricante merk ブランド 品牌 бренд',
    rating:
      'rating ratings rated star stars score bewertung sterne note étoiles valoración valutazione 評価 评分 рейтинг',
    count: 'count total num reviews ratings votes bewertungen avis opiniones reseñas recensioni',
    organization:
      'company companies employer employers organization organisation organizer organiser org publisher seller agency agent broker merchant host hosted institution recruiter business ' +
      'firma unternehmen arbeitgeber veranstalter anbieter makler verlag verkäufer entreprise société societe employeur organisateur agence vendeur éditeur ' +
      'empresa compañía organizador organiza agencia inmobiliaria anunciante azienda organizzatore agenzia bedrijf werkgever organisatie makelaar imobiliária ' +
      'pracodawca organizator företag arbetsgivare компания работодатель организатор 会社 会社名 企業 企業名 主催 主催者 公司 主办方 회사',
    location:
      'location locations loc place venue address addr city town locality region area district neighborhood neighbourhood where geo marker pin map ' +
      'ort standort arbeitsort einsatzort veranstaltungsort adresse stadt stadtteil lage wo lieu ville localisation quartier salle où ' +
      'ubicación ubicacion lugar ciudad dirección direccion localidad zona barrio dónde luogo sede città citta indirizzo località dove ' +
      'locatie plaats adres standplaats local localização cidade endereço lokalizacja miejsce miasto plats место адрес город 勤務地 場所 会場 所在地 住所 地点 地址 장소',
    // The rest come from tags alone.
    deleted: '',
    heading: '',
    bold: '',
    link: '',
  },
  {
    heading: 'h1 h2 h3 h4 h5 h6',
    link: 'a',
    bold: 'b strong',
    struck: 's del strike',
    deleted: 's del strike',
    location: 'address',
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
    'has signature': [],
    'with signature': [],
    'no signature': [],
  },
);
export const FieldKeyword = FIELD_VOCABULARY.bits;

/** Those that decide between a column's names. Users rely on the keys, so no later keyword joins them. */
export const NAMING_KEYWORDS = ~(
  FieldKeyword.brand |
  FieldKeyword.rating |
  FieldKeyword.count |
  FieldKeyword.organization |
  FieldKeyword.location
);

/** Words that keep their meaning at the end of a compound, such as `postauthor` or `jobort`. */
const COMPOUND =
  /.{3}(title|titel|price|preis|date|datum|author|brand|rating|company|location|venue|address|description|summary)$/;

/** The words are in lower case. */
export function keywordsOfWords(words: readonly string[]): number {
  let keywords = FIELD_VOCABULARY.ofWords(words);
  for (const word of words) {
    const ending = word.length > 6 && !/(?:can|vali)d[ia]|update/.test(word) ? COMPOUND.exec(word)?.[1] : undefined;
    if (ending && !FIELD_VOCABULARY.byWord.has(word)) keywords |= FIELD_VOCABULARY.ofWord(ending);
  }
  return keywords;
}

/** Of a label or a name in any case style: `Posted by`, `card-title`, `datePublished`. */
export const keywordsOf = (text: string): number =>
  text === ''
    ? 0
    : keywordsOfWords(
        (text.slice(0, 200).match(/\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}]+/gu) ?? []).map((word) => word.toLowerCase()),
      );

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
