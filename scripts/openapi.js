// `npm run openapi` writes openapi.yaml from the compiled schemas.
import { writeFileSync } from 'node:fs';
import { openApiYaml } from '../dist/service/openapi/document.js';

writeFileSync(new URL('../openapi.yaml', import.meta.url), openApiYaml());
