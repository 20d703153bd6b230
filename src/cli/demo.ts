import { startServer } from '../app.ts';
import { assertNoTraceConflict } from './env-conflicts.ts';
import { print } from './output.ts';
import { startSampleVendors } from './sample-vendors.ts';
import { untilStopped } from './serve.ts';

const SAMPLE_QUERY = '{ toolCatalog(search: "invoice") { nodes { vendor name } } }';

export async function demo(): Promise<number> {
  assertNoTraceConflict();
  const sample = await startSampleVendors();
  try {
    const { env } = process;
    const settings = {
      ...env,
      ...sample.settings,
      LOG_LEVEL: env.LOG_LEVEL || 'warn',
      WATCH_INTERVAL_MS: env.WATCH_INTERVAL_MS || 1000,
    };
    const server = await startServer(settings, { graphiqlHeaders: sample.headers });
    await print(`${welcome(server.url, sample.headers)}\n`).catch(async (error) => {
      await server.close();
      throw error;
    });
    await untilStopped(server);
    return 0;
  } finally {
    await sample.close();
  }
}

function welcome(url: string, credentials: Readonly<Record<string, string>>): string {
  const headers = Object.entries({ 'content-type': 'application/json', ...credentials }).map(
    ([name, value]) => `-H '${name}: ${value}'`,
  );
  return `toolgraph is running on sample data. Nothing is sent to Orkeia or Nexor.

Open GraphiQL at ${url}

or paste:

curl ${url} ${headers.join(' ')} -d '${JSON.stringify({ query: SAMPLE_QUERY })}'

Ctrl-C stops it.`;
}
