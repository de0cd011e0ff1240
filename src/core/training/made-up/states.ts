// A made-up page's state: a main list or none, among the menus, facets and related items that real states hold.
import type { Container } from '../../sources/json/payload.ts';
import type { Dice } from './dice.ts';
import { type Kind, kindOf } from './records.ts';
import { madeUpData, put } from './writers.ts';

export interface MadeState {
  /** One for each script. */
  readonly values: readonly unknown[];
  readonly main: readonly Container[];
  readonly titles: string;
  /** Of the menus and the like that the page shows. */
  readonly shown: string;
}

const NAMES: Partial<Record<Kind, string>> = {
  product: 'products|products|productList|listings|catalog|offers|goods',
  article: 'articles|posts|stories|news|entries|feed|episodes|allPosts',
  post: 'comments|posts|replies|reviews|messages|answers',
  job: 'jobs|positions|openings|vacancies|postings',
  event: 'events|shows|schedule|meetings',
};
const OTHER_NAMES = 'users|people|properties|recipes|courses|places|stores|books';
const ANY_NAME = 'items|items|results|results|hits|data|list|records|docs|rows|content|children|children|feedItems';
const ROOTS = 'props.pageProps|props.pageProps|props.pageProps.initialState|state|data|page||||';
const OWNERS =
  'search|searchResults|category|collection|listing|plp|catalog|result|response|sections.0|dehydratedState.queries.0.state.data||||||';
const RELATED =
  'related|relatedProducts|relatedPosts|relatedArticles|recommendations|recommended.items|recentlyViewed|trending|mostPopular|popularPosts|similarItems|upsells|cart.items|sidebar.posts|suggestions|youMayAlsoLike|nextPosts|moreStories|header.featuredProducts';

function titledRecords(dice: Dice, kind: Kind, count: number): { value: Container; title: string }[] {
  const { values, labels } = madeUpData(dice, kind, count);
  return values.map((value, i) => ({ value, title: String(labels[i].title ?? labels[i].body) }));
}

/** Each gives the paths of a list that is not the main one, and its items. */
function distractorsOf(dice: Dice): [paths: string, make: (name: string, index: number) => Container][] {
  const [label, link] = [dice.oneOf('label|title|name|text'), dice.oneOf('url|href|link|path|to')];
  const [hasPicture, hasChildren, hasId] = [dice.chance(0.25), dice.chance(0.4), dice.chance(0.5)];
  const picture = (name: string): string => `https://cdn.example.com/${name.replaceAll(' ', '-')}.jpg`;
  const entry = (name: string, id: number): Container => ({
    ...(hasId && { id }),
    [label]: name,
    [link]: `/${name.toLowerCase().replaceAll(' ', '-')}`,
    ...(hasPicture && { image: picture(name) }),
  });
  const entries = (): Container[] => Array.from({ length: dice.between(2, 6) }, (_, i) => entry(dice.words(1, 2), i));
  const counted = (name: string): Container => ({
    [label]: name,
    value: name.toLowerCase(),
    count: dice.between(1, 99),
  });
  return [
    [
      'menu|menu.items|nav|navigation|navigation.items|header.links|mainMenu|navItems|layout.header.menu|megaMenu.categories',
      (name, i) => ({ ...entry(name, i), ...(hasChildren && { children: entries() }) }),
    ],
    ['footer.links|footerLinks|footer.columns.0.items|breadcrumbs|tabs|socialLinks|links', entry],
    [
      'facets|filters|facets.0.values|filters.0.options|aggregations.brand.buckets|facets.brands|refinements|sortOptions|filters.price',
      counted,
    ],
    [
      'facets|filters|search.facets',
      (name) => ({ name, type: 'list', values: [dice.word(), dice.word(), dice.word()].map(counted) }),
    ],
    [
      'categories|allCategories|collections|tags|brands|departments',
      (name, i) => ({ ...entry(name, i), description: hasChildren ? `${dice.words(5, 12, 0)}.` : null }),
    ],
    [
      'locales|languages|countries|currencies|config.markets|regions',
      (name) => ({ code: name.slice(0, 2), name, currency: hasId ? 'EUR' : null }),
    ],
    [
      'translations|i18n.messages|i18n.strings|labels|dictionary',
      () => ({ key: `${dice.word()}.${dice.word()}`, [hasId ? 'value' : 'text']: dice.words(1, 8, 0) }),
    ],
    [
      'banners|hero.slides|promos|announcements',
      (name, i) => ({ ...entry(name, i), image: picture(name), cta: dice.words(2, 2) }),
    ],
    ['faq|faqs.items', () => ({ question: `${dice.words(4, 9, 0)}?`, answer: `${dice.words(9, 30, 0)}.` })],
    [
      'experiments|config.features|consent.cookies|consentConfig.services|form.fields',
      (name, id) => ({
        id,
        name,
        enabled: dice.chance(0.5),
        ...(hasChildren && { description: `${dice.words(5, 15, 0)}.` }),
      }),
    ],
  ];
}

/** A product's colours may have all that it has, and they share its name. */
function variantMaker(dice: Dice): (title: string) => Container[] {
  const [most, isFull] = [dice.pick([3, 6, 14]), dice.chance(0.5)];
  return (title) =>
    Array.from({ length: dice.between(2, most) }, () => {
      const [id, colour] = [dice.between(1, 1e9), dice.words(1, 3)];
      const rest = { title, url: `/p/${id}`, image: `https://cdn.example.com/${id}.jpg` };
      return { id, [isFull ? 'colorName' : 'title']: colour, price: dice.between(5, 90), ...(isFull && rest) };
    });
}

const TYPES: Partial<Record<Kind, string>> = {
  product: 'Product',
  article: 'NewsArticle|BlogPosting',
  post: 'Comment|Review',
  job: 'JobPosting',
  event: 'Event|MusicEvent',
};
const OTHER_TYPES = 'Recipe|LocalBusiness|Person|Course|Residence';

/** JSON-LD writes a list and the breadcrumbs alike, but for their type. */
export function madeUpLinkedData(dice: Dice, hasMain: boolean): MadeState {
  const kind = kindOf(dice.between(0, 999));
  const count = hasMain ? dice.pick([3, 4, 6, 10, 12, 20, 24, 40]) : 0;
  const [form, type] = [
    dice.oneOf('named|named|bare|item|item|plain|graph|graph|graph|graph'),
    dice.oneOf(TYPES[kind] ?? OTHER_TYPES),
  ];
  const link = (name: string): string => `https://example.com/${name.toLowerCase().replaceAll(' ', '-')}`;
  const listItem = (own: Container, i: number): Container => ({ '@type': 'ListItem', position: i + 1, ...own });
  const records = titledRecords(dice, kind, count);
  const main = records.map(({ value, title }, i) => {
    const thing = { '@type': type, name: title, ...value };
    if (form === 'named' || form === 'bare')
      return listItem({ ...(form === 'named' && { name: title }), url: link(title) }, i);
    return form === 'item' ? listItem({ item: thing }, i) : thing;
  });
  const names = (most: number): string[] => Array.from({ length: dice.between(2, most) }, () => dice.words(1, 3));
  const [crumbs, isNested] = [names(5), dice.chance(0.4)];
  const crumbOf = (name: string, i: number): Container =>
    listItem(isNested ? { item: { '@id': link(name), name } } : { name, item: link(name) }, i);
  const menu = names(12).map((name) => ({ '@type': 'SiteNavigationElement', name, url: link(name) }));
  const others = [
    { '@type': 'BreadcrumbList', itemListElement: crumbs.map(crumbOf) },
    { '@type': 'ItemList', itemListElement: menu },
    ...['WebSite', 'WebPage', 'Organization'].map((one) => ({ '@type': one, name: dice.words(1, 5), url: link(one) })),
  ].filter(() => dice.chance(0.6));
  const list = { '@type': 'ItemList', numberOfItems: count, itemListElement: main };
  const own = form === 'graph' ? main : [dice.chance(0.3) ? { '@type': 'CollectionPage', mainEntity: list } : list];
  const things = [...others, ...(hasMain ? own : [])];
  const values = dice.pick([things, things, [things], [{ '@graph': things }]]);
  return {
    values,
    main,
    titles: records.map(({ title }) => title).join(' '),
    shown: dice.chance(0.5) ? crumbs.join(' ') : '',
  };
}

export function madeUpState(dice: Dice, hasMain: boolean, isDocument: boolean): MadeState {
  const state: Container = {};
  const root = isDocument ? dice.oneOf('||data') : dice.oneOf(ROOTS);
  const place = (path: string, value: unknown): boolean =>
    put(state, `${root}.${path}`.split('.').filter(Boolean), () => value);
  const kind = kindOf(dice.between(0, 999));
  const count = hasMain ? dice.pick([isDocument ? 1 : 3, 3, 4, 5, 6, 8, 10, 12, 12, 16, 20, 24, 30, 48]) : 0;
  const records = titledRecords(dice, kind, count);
  const main = records.map(({ value }) => value);
  const titles = records.map(({ title }) => title).join(' ');
  if (isDocument && hasMain && dice.chance(0.2)) return { values: [main], main, titles, shown: '' };

  // A script for each record.
  if (!isDocument && hasMain && dice.chance(0.06)) return { values: main, main, titles, shown: '' };

  const name = dice.pick([
    dice.oneOf(NAMES[kind] ?? OTHER_NAMES),
    dice.oneOf(NAMES[kind] ?? OTHER_NAMES),
    dice.oneOf(ANY_NAME),
    dice.oneOf(`${ANY_NAME}|${dice.word()}|${dice.word()}|${dice.word()}`),
  ]);
  const owner = `${dice.oneOf(OWNERS)}${dice.chance(0.2) ? `.${name}` : ''}`;
  const own = owner.endsWith(`.${name}`) ? dice.oneOf('edges|nodes|items|data|results') : name;
  if (count >= 8 && dice.chance(0.12)) {
    const size = dice.pick([1, 4, Math.ceil(count / 2)]);
    const groups = Array.from({ length: Math.ceil(count / size) }, (_, i) => ({
      ...(count % 4 === 0 && { title: dice.words(1, 4), slug: dice.word() }),
      [own]: main.slice(i * size, (i + 1) * size),
    }));
    place(`${owner}.${dice.oneOf('pages|groups|sections|days')}`, groups);
  } else if (hasMain && dice.chance(0.1))
    place(`${owner}.${own}`, Object.fromEntries(main.map((record, i) => [`id${i}`, record])));
  else if (hasMain || isDocument) place(`${owner}.${own}`, main);
  if (hasMain && dice.chance(0.4))
    place(`${owner}.${dice.oneOf('total|totalCount|page|pageInfo|pagination|nbHits')}`, 1);

  if (kind === 'product' && dice.chance(0.4)) {
    const [key, variantsOf] = [dice.oneOf('variants|variants|colors|products|items|skus'), variantMaker(dice)];
    for (const { value, title } of records.slice(0, 12)) put(value, [key], () => variantsOf(title));
    if (!hasMain) place(`${dice.oneOf('product|productView|selectedProduct')}.${key}`, variantsOf(dice.words(2, 4)));
  }
  if (dice.chance(0.35)) {
    const related = titledRecords(dice, kind === 'post' ? 'article' : kind, dice.pick([2, 3, 4, 4, 6, 8, 12, 20]));
    place(
      dice.oneOf(RELATED),
      related.map(({ value }) => value),
    );
  }
  let shown = '';
  const clutter = dice.pick([0, 0.15, 0.3, 0.6]) + (hasMain ? 0 : 0.1);
  for (const [paths, make] of distractorsOf(dice)) {
    if (!dice.chance(clutter)) continue;
    const names = Array.from({ length: dice.pick([3, 5, 8, 12, 20, 40, 60]) }, () =>
      dice.words(1, dice.pick([2, 2, 3])),
    );
    place(dice.oneOf(paths), names.map(make));
    if (!isDocument && dice.chance(0.3)) shown += names.join(' ');
  }
  return { values: [state], main, titles, shown };
}
