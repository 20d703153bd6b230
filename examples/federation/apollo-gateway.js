import { readFileSync } from 'node:fs';
import { ApolloGateway, RemoteGraphQLDataSource } from '@apollo/gateway';
import { ApolloServer } from '@apollo/server';
import { startStandaloneServer } from '@apollo/server/standalone';

/** The callers' vendor credentials go to toolgraph, and to no other subgraph. */
class Toolgraph extends RemoteGraphQLDataSource {
  willSendRequest({ request, context }) {
    for (const name of ['authorization', 'x-api-key', 'cache-control', 'x-toolgraph-mask-secrets']) {
      if (context.headers?.[name] !== undefined) request.http.headers.set(name, context.headers[name]);
    }
  }

  didReceiveResponse({ response, context }) {
    context.warnings?.push(...(response.extensions?.warnings ?? []));
    return response;
  }
}

/** A gateway drops subgraphs' extensions, and toolgraph's warnings are the only sign that `tools` skipped a row. */
const forwardWarnings = {
  requestDidStart: async () => ({
    async willSendResponse({ contextValue: { warnings }, response: { body } }) {
      if (warnings.length > 0 && body.kind === 'single')
        body.singleResult.extensions = { ...body.singleResult.extensions, warnings };
    },
  }),
};

const gateway = new ApolloGateway({
  supergraphSdl: readFileSync('supergraph.graphql', 'utf8'),
  buildService: ({ name, url }) =>
    name === 'toolgraph' ? new Toolgraph({ url }) : new RemoteGraphQLDataSource({ url }),
});

const { url } = await startStandaloneServer(new ApolloServer({ gateway, plugins: [forwardWarnings] }), {
  listen: { host: '127.0.0.1', port: process.env.PORT ?? 4002 },
  context: async ({ req }) => ({ headers: req.headers, warnings: [] }),
});
console.log(`Apollo Gateway at ${url}graphql`);
