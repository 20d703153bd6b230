import { readFileSync } from 'node:fs';
import { createInlineSigningKeyProvider, defineConfig } from '@graphql-hive/gateway';
import { GraphQLError, getOperationAST } from 'graphql';

function required(name, minLength = 1) {
  const value = process.env[name] ?? '';
  if (value.length < minLength) throw new Error(`Set ${name}, to ${minLength} or more characters.`);
  return value;
}

const vendorCredentials = { authorization: required('ORKEIA_TOKEN'), 'x-api-key': required('NEXOR_API_KEY') };

/** The app's own operations by their hashes, as its codegen lists them. */
const trustedDocuments = new Map(
  Object.entries(JSON.parse(readFileSync('generated/persisted-documents.json', 'utf8'))),
);

const onlyCreatorsMutate = {
  onExecute({ args, setResultAndStopExecution }) {
    if (getOperationAST(args.document, args.operationName)?.operation === 'query') return;
    const { scope } = args.contextValue.jwt.payload;
    if (typeof scope === 'string' && scope.split(' ').includes('tools:create')) return;
    const error = new GraphQLError('Your account may not create tools.', { extensions: { code: 'FORBIDDEN' } });
    setResultAndStopExecution({ errors: [error] });
  },
};

/**
 * For a public frontend: the user proves who they are, and only the gateway holds the vendors' credentials.
 * The operations select tools' code, so every request to toolgraph turns masking on.
 */
export const gatewayConfig = defineConfig({
  host: '127.0.0.1',
  port: Number(process.env.PORT ?? 4002),
  jwt: {
    // Any user could find a short secret by trying guesses against their own token.
    signingKeyProviders: [createInlineSigningKeyProvider(required('JWT_SECRET', 32))],
    tokenVerification: { algorithms: ['HS256'], audience: 'tool-catalog' },
    reject: { missingToken: true, invalidToken: true },
    forward: { payload: false, token: false },
  },
  persistedDocuments: { getPersistedOperation: (hash) => trustedDocuments.get(hash) ?? null },
  // The app subscribes over server-sent events, so HTTP can be the only way in.
  disableWebsockets: true,
  graphiql: false,
  landingPage: false,
  plugins: () => [onlyCreatorsMutate],
  propagateHeaders: {
    fromClientToSubgraphs({ request, subgraphName }) {
      if (subgraphName !== 'toolgraph') return {};
      return {
        ...vendorCredentials,
        'x-toolgraph-mask-secrets': 'true',
        'cache-control': request.headers.get('cache-control'),
      };
    },
  },
});
