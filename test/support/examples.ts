import { visibleText } from '../../src/core/dom/text.ts';
import { exampleFrom } from '../../src/core/teaching/examples/example-from.ts';

/** The text of each record of each region, on one line. */
export function recordTexts(html: string, spec = {}) {
  const { analysis, marking } = exampleFrom(html, spec);
  return marking.regions.map((records) =>
    records.map((nodes) => visibleText(analysis.tree.page, nodes).replaceAll('\n', ' ')),
  );
}

export function expectBadExample(html: string, spec, cause: string) {
  expect(() => exampleFrom(html, spec)).toThrow(
    expect.objectContaining({ code: 'bad-example', message: expect.stringContaining(cause) }),
  );
}
