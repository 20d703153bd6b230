import { Agent } from 'node:http';
import { RESTDataSource } from '@apollo/datasource-rest';
import { ApolloServer } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { startStandaloneServer } from '@apollo/server/standalone';
import { type Context, schema } from './schema.ts';
import { DEDUPE, LISTEN, POOL_SIZE } from './settings.ts';
import { type Read, vendorReads } from './vendor-reads.ts';

const agent = new Agent({ keepAlive: true, maxSockets: POOL_SIZE });
const NO_CACHE = { get: async () => undefined, set: async () => {}, delete: async () => {} };

/** One for the whole process, so that deduplication spans requests. Its keys hold the credential. */
class Vendor extends RESTDataSource {
  read<Reply>(url: string, header: string, credential: string): Promise<Reply> {
    const options = { headers: { [header]: credential }, cacheKey: `${credential} ${url}`, agent };
    return this.get<Reply>(url, { ...options, skipCache: true });
  }

  protected override requestDeduplicationPolicyFor(_url: URL, { cacheKey = '' }) {
    return DEDUPE
      ? { policy: 'deduplicate-during-request-lifetime' as const, deduplicationKey: cacheKey }
      : { policy: 'do-not-deduplicate' as const };
  }

  /** No resolver changes a row, so the deep copy that it makes by default is waste. */
  protected override cloneParsedBody<Body>(body: Body): Body {
    return body;
  }
}

const vendor = new Vendor({ cache: NO_CACHE });
const readsFor = vendorReads(
  <Reply>(baseUrl: string, header: string): Read<Reply> =>
    (path, credential) =>
      vendor.read(baseUrl + path, header, credential),
);

const server = new ApolloServer<Context>({
  schema,
  // Lets the health check be a plain GET.
  csrfPrevention: false,
  stopOnTerminationSignals: false,
  plugins: [
    // Cache control wraps every field's resolver.
    ApolloServerPluginCacheControlDisabled(),
    ApolloServerPluginSchemaReportingDisabled(),
    ApolloServerPluginUsageReportingDisabled(),
  ],
});
await startStandaloneServer(server, { listen: LISTEN, context: async ({ req }) => ({ reads: readsFor(req.headers) }) });
