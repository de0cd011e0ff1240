import { COMMENT, type Page, TEXT } from './page.ts';
import { RAW_TEXT_TAGS, VOID_TAGS } from './tags.ts';

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\u00a0': '&nbsp;' };
const escapeText = (text: string): string => text.replace(/[&<>\u00a0]/g, (char) => ESCAPES[char]);
export const escapeValue = (text: string): string => text.replace(/[&<>"\u00a0]/g, (char) => ESCAPES[char]);

/** The nodes' HTML, as `outerHTML` writes it, except that a `template` comes out empty. */
export function markup(page: Page, nodes: readonly number[]): string {
  let html = '';
  const open: number[] = [];
  for (const top of nodes) {
    for (let node = top; node < page.end[top]; node++) {
      const name = page.name[node];
      if (name === TEXT) {
        const parent = page.parent[node];
        const raw = page.foreign[parent] === 0 && RAW_TEXT_TAGS.has(page.name[parent]);
        html += raw ? page.data[node] : escapeText(page.data[node]);
      } else if (name === COMMENT) {
        html += `<!--${page.data[node]}-->`;
      } else {
        html += `<${name}`;
        for (const pair of page.attributes[node]) {
          html += ` ${pair.prefix ? `${pair.prefix}:` : ''}${pair.name}="${escapeValue(pair.value)}"`;
        }
        html += '>';
        if (page.foreign[node] === 1 || !VOID_TAGS.has(name)) open.push(node);
      }
      while (open.length > 0 && page.end[open[open.length - 1]] <= node + 1) {
        html += `</${page.name[open.pop() as number]}>`;
      }
    }
  }
  return html;
}
