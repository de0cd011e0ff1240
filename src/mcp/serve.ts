// The Model Context Protocol on standard input and output. Nothing else may write to the second.
import { createRequire } from 'node:module';
import { finished } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { MAX_JSON_CONTAINERS } from '../core/json.ts';
import { Engine } from '../engine/engine.ts';
import { jsonLimit } from '../engine/pages/payload.ts';
import { asProblem } from '../engine/problem.ts';
import { type Environment, readSettings } from '../engine/settings.ts';
import { openStorage } from '../engine/storage/storage.ts';
import type { Teacher } from './teacher.ts';
import { extractRecordsTool, type Tool, teachTool } from './tools.ts';

const { version } = createRequire(import.meta.url)('../../package.json');

function failure(error: unknown): CallToolResult {
  const { code, message } = asProblem(error);
  if (code === 'internal') console.error(error);
  const detail = code === 'unknown-model' ? 'There is no such model. Leave out "model", or `teach` it first.' : message;
  return { isError: true, content: [{ type: 'text', text: `${code}: ${detail}` }] };
}

/** Resolves once the client has gone, or a signal has come. */
export async function serveMcp(environment: Environment): Promise<void> {
  const settings = readSettings(environment);
  const storage = await openStorage(settings);
  const engine = new Engine({ settings, models: storage.models });
  let teacher: Promise<Teacher> | undefined;
  const startTeacher = (): Promise<Teacher> =>
    (teacher ??= import('./teacher.ts').then(({ Teacher }) => new Teacher(settings, storage)));

  async function run(tool: Tool, input: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult> {
    const { reserve, leave } = engine.admission.enter();
    return tool.call(input, { signal, reserve, startedAt: performance.now() }).finally(leave);
  }

  const server = new McpServer({ name: 'skoga', version }, { maxToolInputElements: MAX_JSON_CONTAINERS });
  const tools: Record<string, Tool> = { extract_records: extractRecordsTool(engine), teach: teachTool(startTeacher) };
  const calls = new Set<Promise<unknown>>();
  for (const [name, tool] of Object.entries(tools)) {
    server.registerTool(name, tool, (input, { signal }) => {
      const call = run(tool, input, signal).catch(failure);
      calls.add(call);
      return call.finally(() => calls.delete(call));
    });
  }
  server.server.onerror = ({ message }) => console.error(`skoga: ${message}`);

  try {
    await engine.ready();
    const maxBufferSize = jsonLimit(settings.maxPageBytes).limit;
    await server.connect(new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize }));
    await new Promise<unknown>((resolve, reject) => {
      server.server.onclose = () => reject(new Error('A message was too long. Give the page by its "url".'));
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
      // What was asked before the input ended is still answered. A file ends without closing.
      finished(process.stdin, { writable: false })
        .then(() => setImmediate())
        .then(() => Promise.all(calls))
        .then(() => setImmediate())
        .then(resolve, reject);
    });
  } finally {
    process.stdin.destroy();
    await Promise.all([engine.close(), teacher?.then((started) => started.close())]);
    await storage.close();
  }
}
