const TAGS = (
  'a b i font nobr p div span ul li dl dt dd h1 h2 table caption colgroup col tbody tr td th form button select ' +
  'option br hr img pre svg g title foreignObject math mi o:p my-card html head body template'
).split(' ');
const ATTRIBUTES = ['', '', '', ' class="x"', ' id=y hidden', ' title="a &amp; <b>"', ' lang=en lang=fr'];
const LOOSE = ['tea', ' ', '\n', 'a &amp; b', '&nbsp;', '1 < 2', '<!-- note -->', '<style>a>b{}</style>', 'é\0'];

const RARE_TAGS = (
  'script style textarea xmp iframe noscript noembed noframes plaintext listing frameset frame input image object ' +
  'thead optgroup desc annotation-xml mglyph clipPath ruby rt label sub sup ol article aside center figcaption ' +
  'figure footer header nav section code em small strong u h3 h6 meta time DIV Table SCRIPT A É aÉ b\0 __proto__'
).split(' ');
const RARE_ATTRIBUTES = [
  ...['/', ' /', '/ ', '//x', ' a=b/', ' a="b"/', ' a = "b"c', " a='\"'", ' a=', ' =a', ' a==b', ' "a"', ' a/=b'],
  ...[' ID=a id=b', ' É=É', ' 1=2 __proto__', '\ra\r\n=\r"b\r\nc"', '\fa\t', ' a\0="\0"', ' 🍵=🍵', ' type=hidden'],
  ...[' href=?a&copy=1&amp;b&lt', ' alt="&notit; &not &#x41 &#0; &"', ' viewbox=0 xlink:href=#a', ' color=red'],
  ' encoding="text/html"',
  Array.from({ length: 50 }, (_, i) => ` n${i % 40}=${i}`).join(''),
];
const SCRAPS = [
  ...['\r', '\r\n', '\n\n', '\t\f', ' a b ', '\0', '\0\0', '🍵', '\ud83c', '\udf75', '\uFEFF', '"', "'", '=', '/'],
  ...['&', '&amp', '&ampere;', '&notin;', '&NotEqualTilde;', '&nope;', '&#', '&#x', '&#10;', '&#13;', '&#32', ';'],
  ...['&#0;', '&#x80;', '&#xD800;', '&#x1F375;', '&#99999999999;', '<', '>', '</', '</>', '</ p>', '<?php ?>', '<!'],
  ...['<!--', '-->', '--!>', '-', '--', '!', '<!-->', '<!--->', '<![CDATA[', ']]>', ']', '<![endif]>', '<!DOCTYPE x>'],
  ...['<script>', '<script><!--', '<sCript ', '</script>', '</SCRIPT ', '</scripts>', '<pre>\n', '<textarea>\r\n'],
];
const OPENINGS = [
  ...['', '', '<body>', '<!doctype html><body>', '<table>', '<table><td>', '<svg>', '<math>', '<frameset>'],
  ...['<template><col>', '<script>', ' \r\n<!DocType html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">'],
  `<body>${'<div>'.repeat(60)}`,
];

const picker = (random: () => number) => (choices: string[]) => choices[Math.floor(random() * choices.length)];

/** Tag soup: tags open and close in any order, with text and comments between them. */
export function mangledHtml(random: () => number, tokens: number): string {
  const pick = picker(random);
  // A few tags a page, so that end tags often find something to close.
  const tags = Array.from({ length: 10 }, () => pick(TAGS));
  let html = pick(['', '<!doctype html>', '<!-- first -->']);
  for (let i = 0; i < tokens; i++) {
    const kind = random();
    html += kind < 0.5 ? `<${pick(tags)}${pick(ATTRIBUTES)}>` : kind < 0.75 ? `</${pick(tags)}>` : pick(LOOSE);
  }
  return html;
}

/** Tag soup whose syntax is broken too: odd attributes, and scraps of references, comments, scripts and CDATA. */
export function brokenHtml(random: () => number, tokens: number): string {
  const pick = picker(random);
  const tags = Array.from({ length: 7 }, (_, i) => pick(i < 5 ? TAGS : RARE_TAGS));
  const scraps = Array.from({ length: 8 }, (_, i) => pick(i < 2 ? LOOSE : SCRAPS));
  const tagShare = random();
  let html = pick(OPENINGS);
  for (let i = 0; i < tokens; i++) {
    if (random() > tagShare) html += pick(scraps);
    else html += `<${pick(['', '', '/'])}${pick(tags)}${pick(random() < 0.7 ? ATTRIBUTES : RARE_ATTRIBUTES)}>`;
  }
  return html;
}
