import Fastify from 'fastify';
import mercurius from 'mercurius';
import { schema } from './schema.ts';
import { LISTEN } from './settings.ts';
import { undiciClient, vendorReads } from './vendor-reads.ts';

const readsFor = vendorReads(undiciClient);
const app = Fastify();
app.register(mercurius, { schema, jit: 1, context: ({ headers }) => ({ reads: readsFor(headers) }) });
await app.listen(LISTEN);
