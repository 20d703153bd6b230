import { defineConfig } from '@graphql-hive/gateway';

const PASSED_ON = ['authorization', 'x-api-key', 'cache-control', 'x-toolgraph-mask-secrets'];

const warningsByRequest = new WeakMap();

/** A gateway drops subgraphs' extensions, and toolgraph's warnings are the only sign that `tools` skipped a row. */
const forwardWarnings = {
  onSubgraphExecute({ subgraphName, executionRequest }) {
    const request = executionRequest.context?.request;
    if (subgraphName !== 'toolgraph' || !request) return;
    return ({ result }) => {
      const warnings = result.extensions?.warnings;
      if (warnings) warningsByRequest.getOrInsert(request, []).push(...warnings);
    };
  },
  onExecutionResult({ request, result, setResult }) {
    const warnings = warningsByRequest.get(request);
    if (warnings && 'data' in result) setResult({ ...result, extensions: { ...result.extensions, warnings } });
  },
};

/** For callers who hold their own vendor credentials. These go to toolgraph, and to no other subgraph. */
export const gatewayConfig = defineConfig({
  host: '127.0.0.1',
  port: Number(process.env.PORT ?? 4002),
  plugins: () => [forwardWarnings],
  propagateHeaders: {
    fromClientToSubgraphs({ request, subgraphName }) {
      if (subgraphName !== 'toolgraph') return {};
      return Object.fromEntries(PASSED_ON.map((name) => [name, request.headers.get(name)]));
    },
  },
});
