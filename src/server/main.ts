// What `npm start` and the container run.
import { serve } from './serve.ts';

try {
  await serve(process.env);
} catch (error) {
  console.error(`skoga cannot start. ${(error as Error).message}`);
  process.exitCode = 1;
}
