// `npm run openapi` writes openapi.yaml from the compiled schemas.
import { writeFileSync } from 'node:fs';
import { openApiYaml } from '../dist/server/openapi/document.js';

writeFileSync(new URL('../openapi.yaml', import.meta.url), openApiYaml());
