// Functions that run in the browser. They are sent as text, so each may use only its arguments and the page's globals.

/** The little of the DOM that they use. The compiler's own DOM types would spread to all of the service. */
interface LiveNode {
  readonly nodeType: number;
  readonly localName?: string;
  readonly textContent: string;
  readonly parentElement: LiveNode | null;
  readonly lastChild: LiveNode | null;
  readonly previousSibling: LiveNode | null;
  readonly shadowRoot?: LiveNode | null;
  readonly outerHTML: string;
  readonly value?: string;
  readonly scrollHeight: number;
  readonly clientHeight: number;
  getAttribute(name: string): string | null;
  cloneNode(): LiveNode;
  getHTML(options: { shadowRoots: LiveNode[] }): string;
  matches(selector: string): boolean;
  querySelector(selector: string): LiveNode | null;
  closest(selector: string): LiveNode | null;
  contains(node: LiveNode): boolean;
  checkVisibility(): boolean;
  scrollTo(options: { top: number; behavior: 'instant' }): void;
  click(): void;
}
declare const document: {
  readonly documentElement: LiveNode;
  readonly scrollingElement: LiveNode | null;
  readonly compatMode: string;
};
declare const Document: { readonly prototype: object };
declare const location: { readonly origin: string };
/** The markup of the scripts that a document had when Next was first pressed in it. The page cannot see this. */
declare const window: { firstScripts?: string[] };
declare function getComputedStyle(element: LiveNode): { overflowY: string };
declare function requestAnimationFrame(callback: (time: number) => void): void;

export interface LiveNodes {
  readonly texts: LiveNode[];
  readonly elements: LiveNode[];
}

/** In order, with those of open shadow roots, and without the text of scripts and styles. */
export function allNodes(): LiveNodes {
  const nodes: LiveNode[] = [];
  const stack = [document.documentElement];
  for (let node = stack.pop(); node; node = stack.pop()) {
    nodes.push(node);
    if (node.localName === 'script' || node.localName === 'style') continue;
    for (let child = node.lastChild; child; child = child.previousSibling) stack.push(child);
    if (node.shadowRoot) stack.push(node.shadowRoot);
  }
  return { texts: nodes.filter((node) => node.nodeType === 3), elements: nodes.filter((node) => node.nodeType === 1) };
}

/** Changes with the page's text, but not with a clock or a counter. */
export function fingerprint({ texts }: LiveNodes): string {
  return `${texts.length} ${texts.reduce((sum, text) => sum + text.textContent.replace(/\d+/g, '').length, 0)}`;
}

export function links({ elements }: LiveNodes): string[] {
  return elements.flatMap((element) => (element.localName === 'a' && element.getAttribute('href')) || []);
}

/** Null where it is longer than `limit`. */
export function markup({ elements }: LiveNodes, limit: number): string | null {
  const root = document.documentElement;
  const doctype = document.compatMode === 'BackCompat' ? '' : '<!DOCTYPE html>';
  const startTag = root.cloneNode().outerHTML.replace(/<\/html>$/, '');
  let html = doctype + startTag + root.getHTML({ shadowRoots: elements.flatMap(({ shadowRoot }) => shadowRoot ?? []) });
  // Their data is that of the list's first page.
  for (const script of window.firstScripts ?? []) html = html.replace(script, '<script></script>');
  return html.length > limit ? null : html;
}

/** Presses the last button that says `wording`, if there is one. */
export function pressLoadMore({ elements }: LiveNodes, wording: string, longest: number): boolean {
  const says = new RegExp(wording, 'i');
  const textOf = (element: LiveNode): string =>
    (element.textContent || element.value || '').replace(/\s+/g, ' ').trim();
  const buttons = elements.filter(
    (element) =>
      element.matches('button, [role=button], [onclick], [class*=more i], input[type=button], input[type=submit], a') &&
      !element.closest('aside, a[href]:not([href=""], [href^="#"], [href^="javascript:" i]), :disabled') &&
      element.checkVisibility() &&
      textOf(element).length <= longest &&
      says.test(textOf(element)),
  );
  // One that each record has opens that record. A button and its wrappers count once.
  const innermost = buttons.filter((button, i) => !(buttons[i + 1] && button.contains(buttons[i + 1])));
  const counts = new Map<string, number>();
  for (const text of innermost.map(textOf)) counts.set(text, (counts.get(text) ?? 0) + 1);
  const button = innermost.findLast((button) => (counts.get(textOf(button)) as number) < 3);
  button?.click();
  return button !== undefined;
}

/** What can be pressed, and may belong to a pager. */
export interface Control {
  /** Its text comes first, and is empty on an icon. Then come its labels for those who cannot see it. */
  readonly wordings: string[];
  /** Its class, id and the like. */
  readonly names: string;
  readonly isInPager: boolean;
  /** It shows the number after that of the current page. */
  readonly isNextNumber: boolean;
}

/** The enabled controls that have no address to follow. With `press`, it presses the last that looks like that one. */
export function controls({ elements }: LiveNodes, longest: number, press?: Control): Control[] {
  const pager = `:is(${['class', 'id', 'aria-label'].flatMap((name) => ['pagin', 'pager'].map((word) => `[${name}*=${word} i]`))})`;
  const pressable = `a, button, [role=button], [role=link], [onclick], [class*=next i], input:is([type=button], [type=submit], [type=image]), ${pager} :is(li, span)`;
  const elsewhere =
    'a[href]:not([href=""], [href^="#"], [href^="javascript:" i]), dialog, [role=dialog], form:has([type=password], [type=file])';
  const slides = `:is(${['carousel', 'slider', 'swiper', 'slick', 'datepicker'].map((word) => `[class*=${word} i]`)})`;
  const textOf = (element: LiveNode): string =>
    (element.textContent || (element.localName === 'input' && element.value) || '').replace(/\s+/g, ' ').trim();
  const attributesOf = (element: LiveNode | null, ...names: string[]): string[] =>
    names.flatMap((name) => element?.getAttribute(name) || []);
  const isOff = (element: LiveNode): boolean =>
    element.closest('[disabled], [aria-disabled=true]') !== null ||
    [element, element.parentElement, element.closest('li')].some((each) =>
      /(?:^|[\s_-])(?:disabled|inactive)(?:\s|$)/i.test(each?.getAttribute('class') ?? ''),
    );
  const current = elements
    .filter((element) => element.matches(`[aria-current], ${pager} :is(.active, .current, .selected, :disabled)`))
    .map(textOf)
    .find((text) => /^\d+$/.test(text));
  const found = elements
    .filter((element) => element.matches(pressable) && textOf(element).length <= longest)
    .filter((element) => !element.closest(elsewhere) && !isOff(element) && element.checkVisibility())
    .filter((element) => !element.closest(`${slides}:not(html, body)`))
    .map((element) => ({
      element,
      control: {
        wordings: [
          textOf(element),
          ...attributesOf(element, 'aria-label', 'title', 'alt'),
          ...attributesOf(element.querySelector('img'), 'alt'),
        ],
        names: attributesOf(element, 'class', 'id', 'rel', 'data-testid').join(' '),
        isInPager: element.closest(pager) !== null,
        isNextNumber: textOf(element) === String(Number(current) + 1),
      },
    }));
  if (press) {
    window.firstScripts ??= elements.flatMap((element) => (element.localName === 'script' ? element.outerHTML : []));
    found.findLast(({ control }) => JSON.stringify(control) === JSON.stringify(press))?.element.click();
  }
  return found.map(({ control }) => control);
}

/** Scrolls the window and each box that scrolls through their last screens. A jump could pass what asks for more. */
export async function scrollToEnd({ elements }: LiveNodes): Promise<void> {
  const lastScreens = 8;
  const scrolls = (element: LiveNode): boolean =>
    element.scrollHeight > element.clientHeight && /auto|scroll/.test(getComputedStyle(element).overflowY);
  const boxes = new Set([document.scrollingElement ?? document.documentElement, ...elements.filter(scrolls)]);
  const scroll = async (box: LiveNode): Promise<void> => {
    const end = box.scrollHeight - box.clientHeight;
    for (let screens = Math.min(lastScreens, Math.ceil(end / box.clientHeight)); screens >= 0; screens--) {
      box.scrollTo({ top: end - screens * box.clientHeight, behavior: 'instant' });
      // Observers see a position only after the frame that follows it has been drawn.
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
  };
  await Promise.all([...boxes].map(scroll));
}

/** Lets the scripts of the caller's origin, and of no other, read the caller's cookies. The browser's outrank them. */
export function showCookies({ origin, header }: { origin: string; header: string }): void {
  if (location.origin !== origin) return;
  const native = Object.getOwnPropertyDescriptor(Document.prototype, 'cookie');
  Object.defineProperty(Document.prototype, 'cookie', {
    ...native,
    get() {
      const set: string[] = native?.get?.call(this).split('; ');
      const own = header
        .split(/;\s*/)
        .filter((pair) => !set.some((other) => other.split('=')[0] === pair.split('=')[0]));
      return [...own, ...set].filter(Boolean).join('; ');
    },
  });
}

/** Runs before the scripts of each frame. */
export function prepareWindow(): void {
  // WebRTC sends UDP, which no proxy stops, and a remote browser may lack the flag that does.
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection']) Reflect.deleteProperty(globalThis, name);
  // Each message would be sent to the service.
  for (const name of Object.keys(console)) {
    if (name !== 'createTask' && typeof Reflect.get(console, name) === 'function') Reflect.set(console, name, () => {});
  }
}
