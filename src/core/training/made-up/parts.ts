// What made-up records consist of, and the ways in which sites and APIs write each part. Written by a model.
//
// In a form, bars part the choices that a site makes once, also inside square brackets. `{name}` is a value of the
// record (see records.ts), and `class="?name"` is a class that only some sites spell out.
import type { ConceptName } from '../../lexicon/lexicon.ts';

export interface Part {
  /** Its value. Semicolons part the choices that each record makes. */
  readonly text?: string;
  /** The words by which a class, a label or a key may name it. With `text` alone, it is marked up as its neighbours are. */
  readonly names?: string;
  /** The lexicon's concepts for it, whose words some sites use instead. */
  readonly concepts?: readonly ConceptName[];
  /** Markup of its own. */
  readonly html?: string;
  /** Its paths in JSON, where they are not its `names`. Several values have a path each, with spaces between. */
  readonly keys?: string;
  /** Those values, where they are not its `text`. */
  readonly values?: string;
  /** The folder to which it may link, the icon that may stand before it, and the words that may lead up to it. */
  readonly link?: string;
  readonly icon?: string;
  readonly lead?: string;
  /** The share of sites that must name it, since nothing else tells what it is. */
  readonly named?: number;
}

const TITLE = 'class="?[title|title|name|heading]"';
const HEADING = `<h[2|3|4] ${TITLE}>[|||||||<span class="badge">New</span> ]`;
const SHOWN = `{title}[${'|'.repeat(18)}<span class="sr-only"> (opens in a new tab)</span>]`;
const TITLE_KEYS =
  'title|title|title|title|name|name|name|headline|[product|item|display|full|event|job|case|{K}][Name|Title]|[title|name].[rendered|text|en]|' +
  'copy.title|label|subject|position|heading|text|bezeichnung|titel|nombre|variants.0.name|{K}';
const SHARE =
  '<a class="[share|bookmark|save|favorite|wishlist]" href="[/share?u=|https://social.test/{K}?item=|https://social.test/{K}?item=|/{K}/]{I}">[Share|Share|Save|]</a>|' +
  '<a href="[https://social.test/sharer.php?u=|/bookmark/|/favorites/add/]{I}"><svg></svg></a>|' +
  '<a [title|aria-label]="[Bookmark|Add to favourites|Merken|Share|Print]" href="/{K}?id={I}"><i class="icon"></i></a>';
const COUNT =
  '<span>({reviews})</span>|<span class="count">({reviews})</span>|({reviews})|<span>{reviews} reviews</span>|<a href="{page}#reviews">{reviews} Reviews</a>';
const SCORE =
  '<span class="[rating|score]">{rating}</span>|<span>[{rating} out of 5 stars|{rating}/5|Score: {rating}/10|★ {rating}|Scored {rating}|{glyphs}]</span>|<p>{glyphs}</p>|' +
  '<span class="stars" aria-label="Rated {rating} out of 5"></span>|<i title="{rating} stars"></i>|<span class="sr-only">Rated {rating} out of 5</span>|' +
  '<span data-[|average-]rating="{rating}"></span>|<img src="/stars.gif" alt="{rating} stars">|<span class="stars"><span style="width: {bar}%"></span></span>|' +
  '<span class="stars-{tenths}"></span>|<b>Rating:</b> {rating}|<i class="icon-star"></i><span>{rating}</span>|<span>{icons}</span>';

const WRITER =
  '<a class="?[username|author]" href="/members/{author}">{author}</a>|<dl><dt><strong>{author}</strong></dt><dd>Posts: {N}{N}</dd></dl>|' +
  '<b class="?[author|poster|name]">{author}</b>|<h4 class="?[username|name]"><a href="/x/{author}">{author}</a></h4>|<span class="?[user|author]">{author}</span>|' +
  '<cite>{author}</cite> says:|<strong>{author}</strong> wrote|<div><b>{author}</b><br>{rank}<br>Posts: {N}{N}</div>';
const FACT =
  '[||||<div class="?[user-title|rank]">{rank}</div>|<div class="?joined">Joined: {joined}</div>|<div>Posts: {N}{N}</div>|<div>Location: {T}</div>|' +
  '<span class="?[score|points]">{N}{N}</span>|<p>{joined}</p>|<dl><dt><i class="icon"></i></dt><dd>{joined}</dd></dl>]';
const POSTED =
  '[<span class="?date">{date}</span>|<a href="{permalink}"><time>{date}</time></a>|<time>{date}</time> <a href="{permalink}">#{N}</a>|' +
  '<div class="?post-date">Posted {date}</div> <a href="{permalink}">Permalink</a>|<time>{date}</time> <a href="/post/{N}{N}">in reply</a>]';
const SUBJECT = '[|||<h3 class="?[subject|title]">[{subject}|<a href="#p{I}">{subject}</a>]</h3>]';
const AVATAR = '[|<img class="avatar" src="{avatar}">]';
const MESSAGE =
  '[<div class="?[content|message|text|post-body]">{message}</div>|<div class="?[content|text]">{message}</div>|<p class="?[message|text]">{body}</p>]';
const FOOTER =
  '[|<div class="signature"><div class="?content">{motto}</div></div>|<div class="signature">{motto}</div>|<a href="/reply?p={I}">Reply</a> <a href="/quote?p={I}">Quote</a>|' +
  '<div class="?[edited|notice]">Last edited by <a href="/members/{L}">{L}</a> on {otherDate}</div>]';

const WHERE = '{T}, {W} {W} - {date}|{date}, {T}|{T} · {date}';
const ORGANIZATION = { text: '{organization}', link: 'company', icon: 'building' };
const LOCATION = {
  text: '{location}',
  concepts: ['location', 'city', 'venue', 'address'] as const,
  names: 'location|location|venue|address|place|city',
  keys: '[location|venue|place|locations.0][||.name|Name]|city|[location|address].city|address|jobLocation|categories.location|formattedAddress|ort',
  ...{ link: 'location', icon: 'map-marker', lead: 'in' },
};
const DATE = { text: '{date}', names: 'date|date|time|posted|when', icon: 'calendar' };
const START =
  'date|start[|Date|sAt|Time|.local]|dates.start.dateTime|eventDate|begin|datetime|when|[schedule|{K}|sessions.0|event.{K}].start[Date|Time]|{K}.0.start[|sAt|Date]|{K}.0.start[sAt|Time]|[dates|times|shows].0.[start|begin][|sAt]';

export const PARTS = {
  title: {
    html:
      `[|||||[${SHARE}]][${HEADING}<a href="{url}">${SHOWN}</a></h2>|<a href="{url}">${HEADING}${SHOWN}</h2></a>|` +
      `<a ${TITLE} href="{url}">${SHOWN}</a>|<div ${TITLE}><a href="{url}">${SHOWN}</a></div>]`,
    text: '{title}',
    keys: TITLE_KEYS,
  },
  unlinkedTitle: {
    html:
      `[||[${SHARE}]][${HEADING}{title}</h2>|<h[2|3|4]>{title}</h2>|<b>{title}</b><br>|<p ${TITLE}>{title}</p>|<p><strong>{title}</strong></p>|<span>{title}</span>]` +
      '[|<a href="{url}">[Read more|Read about {first}|Click here for details on {first}|]</a>|<a class="btn" href="{url}">Details</a>|]',
    text: '{title}',
    keys: TITLE_KEYS,
  },
  /** Two elements on one line, or only an attribute. Two lines are one name only where the address says so. */
  splitTitle: {
    html:
      '<a href="{slugged}"><b>[New<br>{first} |{first}<br>]{rest}</b></a>|<a href="{slugged}"><h2>{first}</h2><h3>{rest}</h3></a>|' +
      '<a href="{slugged}">[<h2>{first}</h2><h[3|4]>{rest}</h3>|<h3>{first}</h3><h4>{rest}</h4>]</a>|' +
      '<a href="{slugged}"><p><span class="maker">{maker}</span> <span class="name">{rest}</span></p><p>Steel</p></a>|' +
      '<a href="{url}"><span class="brand">{maker}</span> {rest}</a>|' +
      '<h2><span class="j">{first}</span> <span class="k">{rest}</span></h2>|<span class="name"><b>{first},</b> {rest}</span>|' +
      '<h3><a href="/o/{first}">{first}</a> / <a class="k" href="{url}">{rest}</a></h3>|' +
      '<a href="{url}"[><img src="{image}" alt="{title}">| aria-label="{title}"><img src="{image}">]</a>',
  },
  /** Nothing names the first part as a maker's. */
  joinedTitle: { html: '<a href="{url}"><span class="j">{first}</span>[|| ]<span class="k">{rest}</span></a>' },
  /** One course or job, offered in many places. */
  sameTitle: {
    html: `[<b>[${WHERE}]</b>|<p>[${WHERE}]</p>|<div>[${WHERE}]</div>]<h[2|3]>{sameTitle}</h2>`,
  },
  /** The name of a document or a notice. */
  notice: {
    html: '<a href="{url}">{datedTitle}</a>|<a href="{url}">{longTitle}</a> <span>{date}</span>|<span>{date}</span> <a href="{url}">{longTitle}</a>',
  },
  /** The only link is a button's. */
  savedTitle: { html: `[${SHARE}]<h[2|3|4]>{title}</h2>` },
  twoHeadings: {
    html:
      '<h2>{title}</h2>[<h3 class="title">{P}</h3>|<h4>{P}</h4>]|<h2>{P}</h2><h[3|4]><a href="{url}">{title}</a></h3>|<h2>{P}</h2><h3><a href="{url}">{title}</a></h3>|<b>{P} - 3 May 2024</b><h3>{title}</h3>|<b>{T}, {W} {W} - {date}</b><h[2|3]>{title}</h2>|' +
      '<a href="mailto:x">a.{I}@b.test</a> <span>{title}</span>',
  },
  /** A sentence for screen readers comes first. */
  spokenTitle: {
    html:
      '<a href="{url}">{[W|P]} - {title}. {P}. {P}. [{P}. |]On sale for [£|$]{I}. Rated by many[.|]</a>' +
      '<a href="{url}"><dl><dt>Brand[| name]</dt><dd>{brand}</dd><dt>[Product name|Name|Title]</dt><dd>{title}</dd></dl></a>',
  },
  person: {
    html: '<h[2|3]>{person}</h2>|<p class="name">{person}</p>|<div class="name">{person}</div>',
    text: '{person}',
    keys: 'name|fullName',
  },
  url: {
    keys: 'url|url|url|link|href|permalink|path|uri|[canonical|product|pdp|detail|web|html|absolute|seo|job|share|{K}]Url|link.href|links.self|url.path|seo.url|{K}',
    text: '{url}',
  },
  picture: {
    html:
      '[||||<img src="/icons/heart.png">|<img src="/new.png" width="16">|<img src="/sticker.png">]' +
      '[<a href="[{url}|{url}|{url}|/large/{I}.jpg]"><img class="?[image|thumb|photo]" src="{image}"[| alt="{title}"]></a>|<img class="?[image|thumb|photo]" src="{image}"[| alt="{title}"]>]' +
      '[|||<img class="hover" src="/b{I}.jpg">|<img src="/b{I}.jpg">|<img src="/stars/4.gif">|<img class="swatch" src="/s{I}.jpg">]',
    text: '{image}',
    keys: '[image|image|img|thumbnail|photo|picture|cover|featuredImage|mainImage|poster][||Url|.url|.src]|[images|media|photos].0[|.url|.src]|heroImage.fields.file.url|{K}',
  },
  summary: {
    html: '<p class="?[description|summary|excerpt|text]">{body}</p>|<p class="?[description|summary]">{body}</p>|[<div class="?[description|summary|excerpt|text]">{long}</div>|<span class="?[description|summary]">{long}</span>]',
    text: '{body}',
    keys: 'description|description|summary|excerpt[|.rendered]|snippet|teaser|abstract|shortDescription|body[|Html]|overview|intro|content|text|{K}',
  },
  author: {
    text: '{author}',
    concepts: ['author'] as const,
    names: 'author|author|byline|reviewer',
    keys: 'author[||.name|Name|.displayName|.node.name]|authors.0[|.name]|byline|user.[name|username|login]|username|by|creator|owner.login|postedBy|reviewer',
    ...{ link: 'author', icon: 'user', lead: 'By|By|Von|Door', named: 0.6 },
  },
  byline: {
    html:
      '<p>By [{author}|<a href="/users/{author}">{author}</a>]</p>|<p>by <a href="/x/{author}">{author}</a> on {date}</p>|<div>Posted by {author} on {date}</div>|' +
      '<p class="byline">[{author} · {date}|Written by {author} on {date}|Beitrag von {author} am {date}]</p>|<p>{date} by <span class="k">{author}</span></p>|' +
      '<p class="meta">{author} · {date} · 5 min read</p>|<div><span>{author}</span> <span>{date}</span></div>|<p>Von {author}</p><p>{date}</p>',
    keys: 'author[|.name] [date|publishedAt]',
    values: '{author} {date}',
  },
  date: {
    ...DATE,
    concepts: ['date', 'posted'],
    keys: 'date|date|[published|created|posted][|At|At|Utc|Date]|date[Published|Posted|Filed|{K}]|{K}Date|pubDate|timestamp|time|releaseDate|dates.published|datum',
  },
  start: { ...DATE, concepts: ['date', 'start'], names: 'date|date|start|when', keys: START },
  boxedDate: {
    html:
      '<div class="j"><span class="k">{day}</span> <span class="l">{month}</span></div>|<div class="date"><div>Sat</div><div class="day">{day}</div><div class="month">{month}</div></div>|' +
      '<p><time>{monthDay}</time> [–|to] <time>{month} 29[, 2026|]</time></p>|<p><time datetime="2026-03-14">{monthDay}</time> [–|to] <time datetime="2026-04-29">{month} 29</time></p>|' +
      '<time datetime="2026-03-14">{monthDay}</time>',
    text: '{date}',
    keys: START,
  },
  /** Its month is in a heading above the list. */
  day: { text: '{weekday}', names: 'day|date', keys: '' },
  /** Where it is a record's only date, it is the date. */
  closing: { ...DATE, names: 'deadline|close-date|updated', named: 1 },
  laterDate: {
    concepts: ['updated', 'deadline'],
    text: '{otherDate}',
    names: 'updated|deadline|expires|modified|closing',
    keys: '[updated|modified|edited|expires|end][|At|Date]|lastModified|validUntil',
    named: 1,
  },
  employer: {
    ...ORGANIZATION,
    concepts: ['organization', 'employer'],
    names: 'company|employer|company-name',
    keys: '[company|company|employer|organization|hiringOrganization][|.name|Name]',
    lead: 'at',
    named: 0.1,
  },
  host: {
    ...ORGANIZATION,
    concepts: ['organizer'],
    names: 'organizer|host|promoter',
    keys: '[organizer|host|publisher|source][|.name]',
    lead: 'Hosted by',
    named: 0.9,
  },
  seller: {
    ...ORGANIZATION,
    concepts: ['seller'],
    names: 'seller|merchant|shop-name|store',
    keys: '[seller|merchant|shop][.name|Name]|seller',
    lead: 'Sold by',
    named: 1,
  },
  agent: { ...ORGANIZATION, concepts: ['agent'], names: 'agent|agency', lead: 'Listed by', named: 0.8 },
  location: LOCATION,
  address: {
    html:
      '<div class="?[address|location|venue]">[<span class="?street">{street}</span>[, | |<br>]<span class="?[city|locality]">{town}</span>|' +
      '{street}<br>{town}|<div>{street}</div><div>{town}</div>|{street} [-|·|/] {town}]</div>',
    text: '{location}',
    keys: LOCATION.keys,
  },
  source: {
    ...ORGANIZATION,
    concepts: ['source', 'publisher'],
    names: 'source|publisher|publication',
    keys: '[source|publisher][|.name]',
    named: 1,
  },
  companyLogo: { html: '<img class="[logo|company-logo|agency-logo]" src="/logos/{N}.png" alt="{organization}">' },
  brand: {
    text: '{brand}',
    concepts: ['brand'],
    names: 'brand|vendor|brand-name',
    keys: '[brand|brand|vendor|manufacturer][||.name|Name]|make|marke',
    link: 'brand',
    lead: 'by',
    named: 1,
  },
  leadingBrand: { text: '{maker}', names: 'brand|vendor', link: 'brand', lead: 'by' },
  logo: { html: '<img class="brand-logo" src="/logos/{N}.png" alt="{brand}">|<i data-[brand|vendor]="{brand}"></i>' },
  rating: {
    html:
      `<div class="?[rating|stars|reviews|product-rating]">[[${SCORE}] [${COUNT}|<span class="[review|price-box__rating]-count">[{reviews}|({reviews})]</span>|<span data-review-count="{reviews}"></span>||]|` +
      `[${SCORE}] [${COUNT}|]|[${SCORE}] [${COUNT}||]|[<span>{rating}</span> [${COUNT}]|<span>{reviews} reviews</span>|<span class="[review|price__review]-count">({reviews})</span>|` +
      `[${COUNT}] <span>{rating} out of 5</span>|{rating} ({reviews})|{rating} stars, {reviews} ratings|<span class="sr-only">{reviews} reviews with an average of {rating} out of 5 stars</span>]]</div>`,
    keys:
      '[rating|averageRating|avgRating|stars|ratingValue|starRating|reviewScore] [reviewCount|reviews|numReviews|ratingCount|totalReviews|ratingsTotal]|rating.[value|average|rate] rating.count|' +
      'reviews.[rating|average] reviews.[count|total]|aggregateRating.ratingValue aggregateRating.reviewCount|voteAverage voteCount|rating',
    values: '{rating} {reviews}',
  },
  salary: { text: '{price}[| a year| per hour]|Up to {price}', names: 'salary|pay' },
  tickets: { text: '[|From |Tickets ]{price}', names: 'price|tickets' },
  rent: { text: '{price}[|| / month| pcm]', names: 'price|rent' },
  tags: { html: '<div class="?[tags|topics|skills]">{tags}</div>', text: '{L}', keys: 'tags.0[|.name]|keywords' },
  post: {
    html: `<div id="{anchor}">[<div class="?[profile|user-info|post-header]">${AVATAR}[${WRITER}]${FACT}${FACT}${FACT}</div>${SUBJECT}${POSTED}|${POSTED} ${SUBJECT}<div>${AVATAR}[${WRITER}]</div>]${MESSAGE}${FOOTER}</div>`,
    keys: '[author|author.name|user.name|username|by|user.login] [body|text|content|message|comment|cooked|bodyHtml|content.rendered] [createdAt|date|time|created]',
    values: '{author} {body} {date}',
  },
  /** The least that a guest book has: who wrote what. */
  barePost: {
    html: `[|${AVATAR}][[${WRITER}]|[${WRITER}]|<h4>{author}</h4>|<cite>{author}</cite> says:] [||<span>{date}</span>][<p>{body}</p>|${MESSAGE}][|||${FOOTER}]`,
    keys: '[author|user] [text|body]',
    values: '{author} {body}',
  },
  // The rest are no typed fields.
  category: {
    concepts: ['category', 'type'],
    text: '{W}|{W} {L}|{W};{W} & {W}',
    names: 'category|type|label|kicker',
    link: 'category',
  },
  cart: { html: '<button>Add to [cart|basket]</button>|<a class="btn" href="/cart?add={I}">Add to cart</a>', keys: '' },
  link: { html: '<a href="{url}">{title}</a>' },
  votes: { html: '{N}{N} [votes, from|likes ·|points |] <a href="/u/{L}">{L}{N}</a>' },
  papers: {
    text: '<a href="/a{I}.pdf">Agenda</a>;<a href="/a{I}.pdf">Agenda</a> <a href="/m{I}.pdf">Minutes</a>;<a href="/a{I}.pdf">Agenda</a> – <a href="/m{I}.pdf">Minutes</a> – <a href="/v/{I}">Video</a>',
    names: 'files|documents',
  },
  badge: { text: 'Sale;Best seller', names: 'badge' },
  detail: {
    concepts: ['color', 'size', 'material', 'condition', 'status'],
    text: '{N}00 g|{N} colours|{W}|In stock;Sold out|{N}.{N}|({N})|{N}|{W} / {W}',
    names: 'weight|size|variant|stock|origin|colour',
  },
  code: { text: '{W}-{N}{N}{N}|{N}{N}{N}{N}{N}', names: 'sku|model|code' },
  delivery: { text: 'Arrives 1{N} March', names: 'delivery' },
  contract: {
    concepts: ['employment', 'experience'],
    text: 'Full-time;Part-time;Contract|{W}|{N}+ years',
    names: 'type|contract|level',
  },
  hour: { text: '1{N}:00|Doors 1{N}:30', names: 'time|doors|start' },
  weekday: { text: 'Monday;Friday;Saturday', names: 'day' },
  lineup: { text: '{W} {W}<br>{W} {W}<br>({L}, {L} {L})|{L} {L} {L}<br>{L} {L} 1{N}:00', names: 'lineup' },
  rooms: { text: '{N} rooms|{N} beds|{N}.5', names: 'rooms|beds' },
  area: { text: '{N}{N} m²|{N}00 sq ft', names: 'size' },
  counter: {
    concepts: ['views', 'comments', 'likes'],
    text: '{N} min read|{N}{N} comments|{N}{N}|({N})|{N}.{N}k views',
    names: 'comments|reading-time|count|views',
  },
  role: { text: '{W} {L} {L}|{W} of {W}|{W} {L}|{W} {W}', names: 'role|position|title' },
  contact: { text: '{L}@{L}.test|{N}{N}{N}-{N}{N}{N}{N}', names: 'email|phone' },
  rank: { text: '{N}.|1{N}:{N}0|ON AIR|Monday;Friday', names: 'rank|time|badge' },
  note: {
    text: '{N}00 g|{W}|{N}{N}|{W} {L}|{W} of {W}|{N}.{N}|{N}-{N}|[Joined: {N}|Member since] May 202{N}|{N}{N} {L} with an {L} of {N}.{N} {L} {L} {N} {L} {L} {L}',
    names: 'note|info|value',
  },
} satisfies Record<string, Part>;

/** Keys in JSON that look as if they were typed fields. The things inside a record have names and links of their own. */
export const DECOYS: readonly Part[] = [
  { keys: '[author|user|seller|company].[url|link]', text: '/{K}/{I}' },
  { keys: 'slug|handle|urlKey|alias', text: '{L}-{L}-{L}' },
  {
    keys: 'category[|.name]|categories.0.name|productType|section.title|department|color[|Name]|variants.0.title|options.0.name|badge.label|status',
    text: '{W}|{W} {W}',
  },
  {
    keys: 'image.alt|imageAlt|seo.title|metaTitle|imageTitle|photoCaption|subtitle|kicker|variantName|fileName',
    text: '{P}',
  },
  {
    keys: 'seo.description|metaDescription|image.caption|author.bio|shippingText|disclaimer|category.description',
    text: '{P} {P}.',
  },
  {
    keys: '[category|author].url|[brand|addToCart|api|comments|video|company|reviews]Url|user.profileUrl',
    text: '/{K}/{L}-{L}',
  },
  {
    keys: 'author.avatar|avatarUrl|hoverImage|icon|brandLogo|badge.image|swatches.0.image|user.picture|secondaryImage.url',
    text: '/{K}/{I}x.jpg',
  },
  {
    keys: 'position|index|rank|views|likes|weight|width|commentCount|replyCount|score|points|readingTime|duration|bedrooms|year',
    text: '{N}|{N}{N}{N}',
  },
  { keys: 'id|id|sku|[category|author|parent|brand|user|thread][Id|.id]', text: '{I}{N}|{L}-{I}' },
  { keys: 'latitude|relevance|_score|aspectRatio|weightKg|distance', text: '{N}.{N}{N}' },
  {
    keys: '[expires|lastSeen|updated]At|user.createdAt|deliveryDate|author.joined|modified|dateModified|lastUpdated',
    text: '{otherDate}',
  },
  {
    keys: 'vendorCode|userType|locationType|companySize|vendorColorName|{K}[Name|Title|Id|]|{K}.{K}',
    text: '{W}|{W} {W}|{L}-{L}',
  },
  ...[
    'category|parent|user.forum|collection|promo|tracking',
    '[tags|colors|options|replies].0|[variants|media].1',
    '{K}[|.0]|{K}.{K}[|.1]',
  ].map((owner) => ({
    keys: `[${owner}] .[name|title] .[url|link|path] .[description|text|id] .[createdAt|date|count]`,
    values: '{P} /{K}/{L}-{L} {motto} {otherDate}',
  })),
];

/** The ways in which shops write a price, a former price, and amounts that are neither. */
export const PRICES = {
  paid:
    '<span class="price">{price}</span>|<p class="price">[|From ]{price}</p>|<b>{price}</b>|<p>[|Price: ]{price}</p>|<span>{price}</span>|<div class="k">{price}</div>|{price}|' +
    '<div class="price"><span class="k">{price}</span></div>|<em class="price">{price}</em>|<p>{price}[| Kaufpreis]</p>',
  /** Beside another amount, these would not be the price. */
  alone:
    '<p><span>Regular price</span> <span class="k">{price}</span></p>|<p class="[regular-price|subscription|unit-price]">{price}</p>|<span class="price">{price} per night</span>|' +
    '<p>[{price} / month|Price incl. delivery {price}|{price} with tin|Sold singly {price}|{price} ex VAT]</p>|<div class="price-box--strike"><span class="price">{price}</span></div>|' +
    '<span class="[sr-only|price-sale|price price--withoutTax]">{price}</span>|<dl><dt>Unit price</dt><dd>{price}</dd></dl>|<button>Buy for {price}</button>',
  regular: '<p class="[regular-price|price-regular]">{price}</p>|<span class="sr-only">{price}</span>',
  reduced:
    '<ins>{price}</ins>|<span class="[sale-price|price special|price price--withoutTax|price-excl-tax]">{price}</span>|<p>[Now|Our Price:|Sale price:|Web Price:] {price}</p>',
  former:
    '<del>{regularPrice}</del>|<s>{regularPrice}</s>|<del><span class="amount">{regularPrice}</span></del>|<span style="text-decoration: line-through">{regularPrice}</span>|' +
    '<span class="[price-old|old|strike|j|price price--rrp]">{regularPrice}</span>|<span class="[price-old|old|strike|j]">{regularPrice}</span>|<p class="[compare|regular]-price">{regularPrice}</p>|' +
    '<p>[Was|List Price:|RRP:] {regularPrice}</p>|<p>[(Reg. {regularPrice})|{regularPrice} value]</p>',
  pair:
    '<p>[Was {regularPrice}, now {price}|{price} (Reg. {regularPrice})|Price: {regularPrice}<br>Web Price: {price}|Our Price: {regularPrice} / Sale Price: {price}]</p>|' +
    '<p class="old">{regularPrice}</p><p>{price}</p><p>List Price: {regularPrice}</p>|<p class="price">{regularPrice} {price}</p>|<p class="old">{regularPrice}/kg</p><p class="k">{price}/kg</p>|' +
    '<div class="price-box--strike"><span class="j">{regularPrice}</span> <span class="price">{price}</span></div>|' +
    '<i aria-label="Now {price}" class="compare-price">{price}</i><i aria-label="Was {regularPrice}" class="price">{regularPrice}</i>|' +
    '<p><span class="sr-only">Regular price</span> <s>{regularPrice}</s> <span class="sr-only">Sale price</span> <span>{price}</span></p>',
  /** `{10-160}` is an amount of so many hundredths of the price. */
  others: [
    '<span class="flag">[Save |-]{10-160}</span>|<span>{10-160} off</span>|<p>You save: {10-160} (20%)</p>|<span class="saving">{10-160}</span>',
    '<p>[+ {10-300} shipping|[Delivery:|Deposit:|Free shipping over] {10-300}|Spend {10-300} for a gift]</p>|<p class="shipping">{10-300}</p>',
    '<p>[{2-400}/100 g|({2-400} / kg)|({2-400}/Count)|1 kg = {2-400}]</p>|<span class="[price-per-unit|unit-price]">{2-400}</span>',
    '<p>[or 4 payments of {8-50}|As low as {8-50}/mo|12 used from {8-50}]</p>|<p class="installment">{8-50}</p>',
    '[Kaufpreis |]<a[| href="/loan"]>[ab {1-4} mtl.|{1-4} p/m|dès {1-4} par mois]</a>|<p>[{1-4} monthly|Monthly: {1-4}|{1-4} {L}]</p>',
    '<p class="[member|member|subscription]-price">{75-95}</p>|<p[| class="price"]>[{75-95} with card|Members: {75-95}|With code: {75-95}]</p>',
    '<p>[Autoship: {75-95}|<span>{75-95}</span> <span>Members</span>|{75-95} ex VAT|Lowest price in 30 days: {75-95}]</p>|' +
      '<p class="price">{75-95} with subscription</p>|<div><div>Subscribe and Save</div><div class="offer-price">{75-95}</div></div>|' +
      '<div class="[offer|k|deal]"><span class="price">{75-95}</span> <small>[with code|for club members]</small></div>',
    '<p>{80-85} [ex VAT|HT|netto]</p>',
    '<span class="promo">2 for {60-280}</span>|<p>Any 3 for {60-280}</p>|<p class="offer-price">Buy 2 for {60-280}</p>|<span>2/{60-280}</span>|<b>3 for {60-280}</b>',
    '<span class="price" hidden>{0-0}</span>|<s>{0-0}</s>',
    '<span class="price-sale" style="display:none">{60-95}</span>',
    '<span class="[old-price|sr-only]">{100-100}</span>|<s class="hidden">{100-100}</s>',
    '<span class="price-[box__count|info__stock|note|qty]">[({N}{N})|{N}{N}]</span>',
  ],
  /** The keys of a price and of the former price. */
  keys:
    'price [compareAt|original|old|list|was|regular]Price|price [msrp|rrp|priceBefore]|[current|final|selling]Price [previous|full|base]Price|' +
    '[sale|special|discounted|offer]Price [price|price|regularPrice|listPrice]|price.[current|sale] price.[was|regular]|price.current.value price.previous.value|' +
    'price.[amount|value] [compareAt|list|old]Price.amount|prices.[price|currentPrice] prices.[regular|initial]Price|pricing.now pricing.was|' +
    'priceRange.minVariantPrice.amount compareAtPriceRange.minVariantPrice.amount|priceRange.minimumPrice.finalPrice.value priceRange.minimumPrice.regularPrice.value|' +
    'variants.0.price variants.0.compareAtPrice|offers.price offers.listPrice|[priceMin|minPrice] strikePrice|price[Cents|InCents|.centAmount] oldPriceCents|' +
    '[cost|amount|unitPrice|preis|rent] [originalCost|listPrice]',
  otherKeys:
    'shippingPrice|discount|savings|pricePerUnit|taxAmount|discountPercentage|shipping.cost|installmentPrice|memberPrice',
};

/**
 * Each kind of record, with its share of the lists, its classes and its lines. `part:4` is on four sites in ten, and
 * a plus joins the parts of one line. The lines after a tilde come in any order.
 */
export const KINDS = {
  product: [
    7,
    'product|card|item',
    'picture:6 [category|badge]:2 [[brand|brand|leadingBrand|leadingBrand|logo]:5 [title|title|title|unlinkedTitle]|title [brand|leadingBrand]:4] ~ rating:5 summary:2 detail:3 detail:1 code:1 delivery:1 seller:2 price cart:3',
  ],
  job: [
    4,
    'job|card|result',
    '[title [employer:9+location:9|employer:9+location:9|employer+location+date|location+employer]|title employer:9+location:9|employer title location:9] ~ contract:5+salary:4+date:6 summary:3 tags:2',
  ],
  event: [
    3,
    'event|card|item|post',
    'picture:4 [[start|start|start|boxedDate|day] [title|title|unlinkedTitle]|[title|title|unlinkedTitle] [start|start|boxedDate]] [location|location|location|address]:8+host:5 ~ hour:3 tickets:3 summary:3 category:2 weekday:1 lineup:2',
  ],
  home: [
    2,
    'property|listing|card',
    'picture:7 badge:2 title ~ [location|address]:9 [rent|price] rooms:8+area:8 summary:2 [agent|agent|companyLogo]:5',
  ],
  article: [
    3,
    'post|article|story|result',
    'picture:4 category:3 [title|title|title|title|unlinkedTitle] ~ [byline|author:5+date:7|date:7+author:5|date+laterDate:6+author:5]+counter:3+source:2 summary:6 tags:2',
  ],
  person: [2, 'person|member|card', 'picture:5 person role contact:4 summary:2'],
  review: [
    1,
    'review',
    '[rating author+date unlinkedTitle:6|author+date rating unlinkedTitle:6|unlinkedTitle:6 rating author+date] summary',
  ],
  bare: [
    4,
    'item',
    '[rank|brand|category]:3 [title|title|title|title|unlinkedTitle] [price|date|closing|summary|byline|byline|rating|category|author|brand|note|note]:8',
  ],
  odd: [
    7,
    'item',
    '[splitTitle|splitTitle|splitTitle|joinedTitle|joinedTitle|twoHeadings|twoHeadings|twoHeadings|sameTitle|spokenTitle|savedTitle|savedTitle|savedTitle|savedTitle|savedTitle|notice|notice] price:4',
  ],
  post: [4, 'post|comment|message', '[post|barePost]'],
  // These teach only where records are.
  index: [0, 'item', 'link'],
  plain: [
    0,
    'item|card|row|entry|box',
    'picture:3 [link|link|title|unlinkedTitle] ~ summary:5 [tickets|tickets|date|note|counter] detail:2',
  ],
  tile: [0, 'card|product|tile', 'picture:7 title tickets cart:5'],
  story: [0, 'item', 'link [votes|votes|votes|counter+author|summary|date] [counter|summary]:3'],
  meeting: [0, 'item', '[date|date|date category|category date|link date] summary:4 location:2 papers:7'],
  datedLine: [0, 'item', 'date papers'],
  row: [0, 'row', '[link|category|category|role] ~ note detail:6 code:5 date:4 note:4 rank:3 area:3 counter:3'],
} as const;

/**
 * How a list is laid out: its element, a record, what stands between records, and what stands between a record's lines.
 * `@` is the record's first line, `&` its other lines, `#` its rank, and `%` its class.
 */
export const LAYOUTS = {
  wrapped:
    '[[ul|ul|ol]~<li class="?%">[@ &|@ &|<div class="?[content|card-body|info|inner]">@ &</div>]</li>|div~<div class="?%">@ &</div>|[div|section]~<article class="?%">@ &</article>]~~ ',
  table: 'table~<tr><td>@<td>&</tr>~~<td>',
  twoRows: 'table~<tr[| class="upper"]>[<td>#.<td>@<tr><td><td>&|<td>@<tr><td>&]</tr>~[||<tr></tr>]~[ | |<td>]',
  terms: 'dl~<dt>@</dt><dd>&</dd>~~ ',
  lines:
    'div~[||<a href="/like/#"><img src="/more.gif"></a>][|#. ]@[<br>&|<br>&|<ul>&</ul>|<blockquote>&</blockquote>|<div>&</div>]~[||<hr>|<br><br>|<p></p>]~<br>',
  blocks:
    'div~[<h[2|3|4]>@</h2>|<h[2|3|4]><strong>@</strong></h2>|<p><strong>@</strong></p>]<p>&</p>~[||||<hr>]~</p><p>',
  line: '[p~@ &~<br>|ul~<li>@ &</li>~|div~<p>@ &</p>~]~ ',
};
