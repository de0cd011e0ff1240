// The process: the environment, the model file, the port and signals.
import { defaultModel } from '../default-model.ts';
import { buildApp } from './app.ts';
import { readSettings } from './settings.ts';

async function serve(): Promise<void> {
  const settings = readSettings(process.env);
  const app = buildApp({ settings, model: defaultModel() });
  // Under `npm start`, Ctrl-C arrives twice: from the terminal, and from npm. The second must not cut requests short.
  let closing = false;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => {
      if (!closing) void app.close();
      closing = true;
    });
  }
  await app.listen({ port: settings.port, host: settings.host });
}

try {
  await serve();
} catch (error) {
  console.error(`skoga cannot start. ${(error as Error).message}`);
  process.exitCode = 1;
}
