import { join } from 'node:path';
import { defineConfig } from '@graphql-mesh/compose-cli';
import { loadOpenAPISubgraph } from '@omnigraph/openapi';
import { NEXOR_URL, ORKEIA_URL } from '../settings.ts';

function subgraph(name: string, endpoint: string, header: string) {
  const source = join(import.meta.dirname, `${name}.yaml`);
  const operationHeaders = { [header]: `{context.headers["${header}"]}` };
  return { sourceHandler: loadOpenAPISubgraph(name, { source, endpoint, operationHeaders }) };
}

export const composeConfig = defineConfig({
  subgraphs: [subgraph('orkeia', ORKEIA_URL, 'authorization'), subgraph('nexor', NEXOR_URL, 'x-api-key')],
});
