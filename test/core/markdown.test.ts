// The writer is loaded by `require`, which takes an ES module everywhere but under Jest. So these run the built code.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { parsePage } from '../../src/core/dom/parse.ts';
import { visibleText } from '../../src/core/dom/text.ts';
import { postJson, testApp } from '../support/app.ts';
import { seeded } from '../support/random.ts';

const built = (path) => JSON.stringify(new URL(`../../dist/core/${path}.js`, import.meta.url));
const SCRIPT = `
  import { readFileSync } from 'node:fs';
  import { parsePage } from ${built('dom/parse')};
  import { metadataOf } from ${built('sources/dom/metadata')};
  import { markdownOf } from ${built('markdown/markdown')};
  console.log(JSON.stringify(JSON.parse(readFileSync(0)).map((html) => {
    const page = parsePage(html);
    const [metadata, top] = [metadataOf(page, { url: 'https://forum.test/t/1' }), page.name.indexOf('body')];
    return markdownOf({ text: '', body: null }, { page, metadata, nodes: [top] }).markdown;
  })));`;

const markdownOfEach = (bodies: string[]): string[] =>
  JSON.parse(
    execFileSync(process.execPath, ['--input-type=module', '-e', SCRIPT], {
      input: JSON.stringify(bodies.map((html) => `<body>${html}`)),
      maxBuffer: Number.POSITIVE_INFINITY,
    }).toString(),
  );

const CASES = [
  ['a quote, apart from the reply', '<blockquote>Is it scale?</blockquote>Yes.', '> Is it scale?\n\nYes.'],
  ['a quote in a quote', '<blockquote><blockquote>A</blockquote>B</blockquote>C', '> > A\n>\n> B\n\nC'],
  ['two quotes in a row', '<blockquote>A</blockquote><blockquote>B</blockquote>', '> A\n\n> B'],
  ['a quote by its class', '<div class="bbcode_quote"><div class="quote_container">A</div></div>B', '> A\n\nB'],
  [
    'quotes of two elements each',
    '<aside class="quote">Bo:<blockquote><aside class="quote">Al:<blockquote>A</blockquote></aside>B</blockquote></aside>',
    '> Bo:\n>\n> > Al:\n> >\n> > A\n>\n> B',
  ],
  ["a quote's writer", '<blockquote><cite>Al wrote:</cite>A</blockquote>', '> Al wrote:\n>\n> A'],
  ['a signature, which is no quote', '<blockquote class="signature">Tea!</blockquote>', 'Tea!'],
  ['a link', 'See <a href="../p?a=1&b=2"> this </a>.', 'See [this](https://forum.test/p?a=1&b=2) .'],
  [
    'a link round blocks',
    '<a href="/p"><h3>A</h3><p>B</p></a>',
    '### [A](https://forum.test/p)\n\n[B](https://forum.test/p)',
  ],
  ['a link to mail', '<a href="mailto:al@tea.test">Al</a>', '[Al](mailto:al@tea.test)'],
  ['links that lead nowhere', '<a href="javascript:go()">A</a> <a href="#">B</a> <a href="data:,">C</a>', 'A B C'],
  ['a lazy picture', '<img src="data:," data-src="/a.jpg" alt="A [pot]">', '![A \\[pot\\]](https://forum.test/a.jpg)'],
  [
    'code',
    '<pre><code class="language-sh">if a; then\n  b &lt; *c\nfi</code></pre>',
    '```sh\nif a; then\n  b < *c\nfi\n```',
  ],
  ['code that holds a fence', '<pre>```\n# a</pre>', '````\n```\n# a\n````'],
  ['code with line breaks', '<code>a<br>b</code>', '```\na\nb\n```'],
  ['code in a line', 'Run <code>a `b`</code>.', 'Run `` a `b` ``.'],
  ['lists', '<ol start="3"><li>A<ul><li>B<li>C</ul><li>D</ol>', '3. A\n\n   - B\n   - C\n4. D'],
  ['line breaks', '<br>A<br>B<br> <br>C<br>', 'A\\\nB\n\nC'],
  ['emphasis', '<b>A </b><i>B</i> <del>C</del><b></b>', '**A** *B* ~~C~~'],
  ['what nobody sees', 'A<script>b()</script><!-- c --><style>d {}</style>', 'A'],
  [
    'text that looks like Markdown',
    '<p>&gt; *a* [b](c) ~~d~~</p><p># e</p><p>1. f</p>',
    '\\> \\*a\\* \\[b]\\(c) \\~\\~d\\~\\~\n\n\\# e\n\n1\\. f',
  ],
  ['text that looks like HTML', '&lt;img src=x&gt; &amp;amp; Q&amp;A', '\\<img src=x> \\&amp; Q&A'],
  ['quotes deeper than anyone reads', `${'<blockquote>'.repeat(1900)}A`, `${'> '.repeat(16)}A`],
];

describe('Markdown of', () => {
  let written: string[];
  beforeAll(() => {
    written = markdownOfEach(CASES.map(([, html]) => html));
  });
  test.each(CASES.map(([name, , markdown], i) => [name, markdown, i]))('%s', (_name, markdown, i) => {
    expect(written[i]).toBe(markdown);
  });
});

test("read back, any page's Markdown has the page's text, and no link or HTML that was text there", () => {
  const TAGS = 'p blockquote ul li b i code pre h2 a'.split(' ');
  const PIECES = [
    ...TAGS.flatMap((tag) => [`<${tag}${tag === 'a' ? ' href="/real"' : ''}>`, `</${tag}>`]),
    ...'<br> a b é * ** _ ` ``` # - + = ! [ ] ( ) [a](/fake) \\ 1. &gt; &lt; &lt;b&gt; &amp; amp; #35; | : ---'.split(
      ' ',
    ),
    ...[' ', '    ', '\n'],
  ];
  const random = seeded(20);
  const bodies = Array.from({ length: 600 }, () =>
    Array.from({ length: 14 }, () => PIECES[Math.floor(random() * PIECES.length)]).join(''),
  );
  const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
  const faults = markdownOfEach(bodies).flatMap((markdown, i) => {
    const nodes = nodesOf(fromMarkdown(markdown));
    const text = nodes.map(({ value = '' }) => value).join('');
    const isSame = text.replace(/\s/g, '') === visibleText(parsePage(`<body>${bodies[i]}`), [0]).replace(/\s/g, '');
    const isInert = nodes.every(
      ({ type, url }) => type !== 'html' && [undefined, 'https://forum.test/real'].includes(url),
    );
    return isSame && isInert ? [] : [[bodies[i], markdown]];
  });
  expect(faults).toEqual([]);
});

describe('include=markdown', () => {
  const app = testApp();
  const html = readFileSync(new URL('../fixtures/fields/thread.html', import.meta.url), 'utf8');
  const request = { html, url: 'https://forum.test/threads/kettle.12/', include: ['markdown'] };
  const REPLY = [
    '> [Ann Lee said:](https://forum.test/threads/kettle.12/post-9101)\n>\n> Is the thermostat gone?',
    'Log the heat first, with [this probe](https://tools.test/probe):',
    '```\nwhile true; do\n  probe --celsius\ndone\n```',
  ].join('\n\n');
  const recordsOf = async (body) => (await postJson(app, body)).json().regions[0].records;

  test('gives each post whole, and its body alone', async () => {
    const [first, second] = await recordsOf(request);
    expect(first.bodyMarkdown).toBe('My kettle clicks off at 80 °C.\\\nIs the thermostat gone, or is it scale?');
    expect(second.bodyMarkdown).toBe(REPLY);
    expect(second.markdown).toContain('#### [Bo](https://forum.test/members/bo.77/)');
    expect(second.markdown).toContain(REPLY);
  });

  test('a blockquote round each whole message is no quote', async () => {
    const wrapped = html.replace(
      /<div class="message-body">(.*?)<\/div><\/div>\n/gs,
      '<blockquote class="message-body">$1</blockquote></div>\n',
    );
    const [first, second] = await recordsOf({ ...request, html: wrapped });
    expect(wrapped).toContain('<blockquote class="message-body">My kettle');
    expect(first.markdown).not.toMatch(/^>/m);
    expect(second.bodyMarkdown).toBe(REPLY);
  });

  test('gives a record in JSON as its text, escaped', async () => {
    const json = [1, 2, 3, 4].map((n) => ({ name: `*Tea* [${n}]`, price: n + 0.5 }));
    const [record] = await recordsOf({ json, include: ['markdown'] });
    expect(record.markdown).toContain('\\*Tea\\* \\[1]');
  });

  test('is two columns of CSV', async () => {
    const rows = parse((await postJson(app, { ...request, format: 'csv' })).body, { bom: true, columns: true });
    expect(rows[1].bodyMarkdown).toBe(REPLY);
  });

  test('is left out unless it is asked for', async () => {
    const [record] = await recordsOf({ ...request, include: [] });
    expect(Object.keys(record).filter((key) => /markdown/i.test(key))).toEqual([]);
  });
});
