const TAGS = (
  'a b i font nobr p div span ul li dl dt dd h1 h2 table caption colgroup col tbody tr td th form button select ' +
  'option br hr img pre svg g title foreignObject math mi o:p my-card html head body template'
).split(' ');
const ATTRIBUTES = ['', '', '', ' class="x"', ' id=y hidden', ' title="a &amp; <b>"', ' lang=en lang=fr'];
const LOOSE = ['tea', ' ', '\n', 'a &amp; b', '&nbsp;', '1 < 2', '<!-- note -->', '<style>a>b{}</style>', 'é\0'];

/** Tag soup: tags open and close in any order, with text and comments between them. */
export function mangledHtml(random: () => number, tokens: number): string {
  const pick = (choices: string[]) => choices[Math.floor(random() * choices.length)];
  // A few tags a page, so that end tags often find something to close.
  const tags = Array.from({ length: 10 }, () => pick(TAGS));
  let html = pick(['', '<!doctype html>', '<!-- first -->']);
  for (let i = 0; i < tokens; i++) {
    const kind = random();
    html += kind < 0.5 ? `<${pick(tags)}${pick(ATTRIBUTES)}>` : kind < 0.75 ? `</${pick(tags)}>` : pick(LOOSE);
  }
  return html;
}
