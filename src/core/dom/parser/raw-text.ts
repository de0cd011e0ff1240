// Where the content of `style`, `title`, `script` and their like ends.
import { BANG, codeAt, endsTagName, find, SLASH } from './characters.ts';

/** Whether a whole tag name stands at `at`, in any letter case. */
function hasTagName(source: string, at: number, name: string): boolean {
  for (let i = 0; i < name.length; i++) if ((codeAt(source, at + i) | 0x20) !== name.charCodeAt(i)) return false;
  return endsTagName(codeAt(source, at + name.length));
}

/** The index of the element's end tag, or the source's length. */
export function rawTextEnd(source: string, from: number, name: string): number {
  let at = find(source, '</', from);
  while (at < source.length && !hasTagName(source, at + 2, name)) at = find(source, '</', at + 2);
  return at;
}

/** The same for a script. In `<!-- document.write('<script></script>') -->` the end tag closes the inner one only. */
export function scriptEnd(source: string, from: number): number {
  let inComment = false;
  let inInnerScript = false;
  let previous = from;
  for (let at = find(source, '<', from); at < source.length; at = find(source, '<', at + 1)) {
    if (inComment && source.slice(previous, at).includes('-->')) {
      inComment = false;
      inInnerScript = false;
    }
    previous = at;
    const next = codeAt(source, at + 1);
    if (next === SLASH && hasTagName(source, at + 2, 'script')) {
      if (!inInnerScript) return at;
      inInnerScript = false;
    } else if (inComment) {
      inInnerScript ||= hasTagName(source, at + 1, 'script');
    } else {
      inComment = next === BANG && source.startsWith('--', at + 2);
    }
  }
  return source.length;
}
