const CHUNK = 1 << 16;

/** As `replaceAll`, which holds every match at once: on 20 MB of them it takes seconds and hundreds of megabytes. */
export function replaceEach(text: string, from: string, to: string): string {
  const chunks: string[] = [];
  for (let start = 0; start < text.length; ) {
    const next = text.indexOf(from, start + CHUNK);
    const end = next < 0 ? text.length : next;
    chunks.push(text.slice(start, end).split(from).join(to));
    start = end;
  }
  return chunks.join('');
}

/** Every CR LF and lone CR becomes LF (HTML Standard 13.2.3.5). */
export function withLineFeeds(text: string): string {
  if (!text.includes('\r')) return text;
  const paired = replaceEach(text, '\r\n', '\n');
  return paired.includes('\r') ? replaceEach(paired, '\r', '\n') : paired;
}
