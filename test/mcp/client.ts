import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { TEST_ENVIRONMENT } from '../support/app.ts';
import { SHORT_LIVED } from '../support/programs.ts';

/** The official client, connected to `skoga mcp` for the enclosing block. */
export function mcpClient(main: string, cwd: string, environment = {}) {
  const client = new Client({ name: 'test', version: '0' });
  const env = { ...TEST_ENVIRONMENT, ...environment };
  beforeAll(() =>
    client.connect(
      new StdioClientTransport({ command: process.execPath, args: [...SHORT_LIVED, main, 'mcp'], cwd, env }),
    ),
  );
  afterAll(() => client.close());
  return {
    client,
    /** Gives `error`, or else the data with the `advice` that came after it. */
    async call(name: string, input: object) {
      const { isError, content } = await client.callTool({ name, arguments: input });
      const [first, advice] = content.map(({ text }) => text);
      return isError ? { error: first } : { ...JSON.parse(first), advice };
    },
  };
}

/** A page whose main list is its teas, and whose shops a user may want instead. */
export function teaShop(count: number, { name = 'Tea', shops = ['Leeds', 'York', 'Bath'], next = '' } = {}) {
  const cards = Array.from(
    { length: count },
    (_, i) => `<li class="card"><h2><a href="/p/${name}-${i + 1}">${name} ${i + 1}</a></h2>
      <span class="price">€${i + 1}.50</span> <span class="weight">${i + 1}00 g</span></li>`,
  );
  const branches = shops.map((town) => `<div class="branch"><b>${town}</b> <i>Open all week</i></div>`);
  return `<!doctype html><main><h1>Shop</h1><ul>${cards.join('')}</ul>${next && `<a rel="next" href="${next}">Next</a>`}</main>
    <footer><div class="branches">${branches.join('')}</div></footer>`;
}
