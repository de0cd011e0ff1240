import { isElement, NONE, type Page, ROOT, TEXT } from './page.ts';

const PLAIN_NAME = /^[a-z][a-z0-9-]*$/;
const STEP = /^(text\(\)|\*|[^[\]]+)(?:\[(\d+)\])?$/;

/** Absolute XPaths of one page's nodes, in both directions. Each parent's children are counted once. */
export class Paths {
  private readonly page: Page;
  private readonly position: Int32Array;
  private readonly known = new Map<number, string>([[ROOT, '/html[1]']]);
  private readonly childrenByStep = new Map<number, Map<string, number[]>>();

  constructor(page: Page) {
    this.page = page;
    this.position = new Int32Array(page.size);
  }

  /** A path that `document.evaluate` resolves to the node. */
  of(node: number): string {
    const unknown: number[] = [];
    let at = node;
    for (; !this.known.has(at); at = this.page.parent[at]) unknown.push(at);
    let path = this.known.get(at) as string;
    for (let i = unknown.length - 1; i >= 0; i--) {
      at = unknown[i];
      if (this.position[at] === 0) this.numberChildren(this.page.parent[at]);
      path += `/${this.stepName(at)}[${this.position[at]}]`;
      if (i > 0) this.known.set(at, path);
    }
    return path;
  }

  /** The node that an absolute path names, or `NONE`. A step without an index means the first. */
  resolve(path: string): number {
    const [before, root, ...steps] = path.split('/');
    if (before !== '' || (root !== 'html' && root !== 'html[1]')) return NONE;
    let node = ROOT;
    for (const step of steps) {
      const [, name, index = '1'] = STEP.exec(step) ?? [];
      node = this.stepsUnder(node).get(name)?.[Number(index) - 1] ?? NONE;
      if (node === NONE) break;
    }
    return node;
  }

  /** A name test finds neither SVG elements nor names such as `o:p` in a browser, so those go by position. */
  private stepName(node: number): string {
    const name = this.page.name[node];
    if (name === TEXT) return 'text()';
    return this.page.foreign[node] === 0 && PLAIN_NAME.test(name) ? name : '*';
  }

  private numberChildren(parent: number): void {
    const { page } = this;
    const counts = new Map<string, number>();
    let elements = 0;
    for (let child = parent + 1; child < page.end[parent]; child = page.end[child]) {
      if (isElement(page, child)) elements++;
      const step = this.stepName(child);
      const position = step === '*' ? elements : (counts.get(step) ?? 0) + 1;
      counts.set(step, position);
      this.position[child] = position;
    }
  }

  private stepsUnder(parent: number): Map<string, number[]> {
    const { page } = this;
    const found = this.childrenByStep.get(parent);
    if (found) return found;
    const steps = new Map<string, number[]>();
    const file = (step: string, child: number): unknown => steps.get(step)?.push(child) ?? steps.set(step, [child]);
    for (let child = parent + 1; child < page.end[parent]; child = page.end[child]) {
      file(page.name[child] === TEXT ? 'text()' : page.name[child], child);
      if (isElement(page, child)) file('*', child);
    }
    this.childrenByStep.set(parent, steps);
    return steps;
  }
}
