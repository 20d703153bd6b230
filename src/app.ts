import { setTimeout as sleep } from 'node:timers/promises';
import { type Environment, readSettings } from './config.ts';
import { KnownWorkflows } from './core/known-workflows.ts';
import { Pollers } from './core/pollers.ts';
import { Requests } from './core/requests.ts';
import { Subscriptions } from './core/subscriptions.ts';
import { VENDORS } from './domain/vendor.ts';
import { Api } from './graphql/api.ts';
import { inProcess, type Operations } from './graphql/in-process.ts';
import { Usage } from './limits/usage.ts';
import { RetryingStore } from './store/retrying-store.ts';
import { SqliteStore } from './store/sqlite-store.ts';
import { startTelemetry } from './telemetry/telemetry.ts';
import { connectUpstreams } from './upstream/upstream.ts';
import { ADAPTERS } from './vendors/registry.ts';

export interface ToolgraphOptions {
  /** Where the log's JSON lines go. Default: standard output. `process.stderr` is written to just as safely. */
  readonly logTo?: { write(line: string): void };
}

export interface Toolgraph extends Operations {
  /** Lets work in progress finish, then closes the connections to the vendors and to the store. */
  close(): Promise<void>;
}

export interface ServerOptions extends ToolgraphOptions {
  /** The headers that GraphiQL opens with. Anyone who can reach the server can read them. */
  readonly graphiqlHeaders?: Readonly<Record<string, string>>;
}

export interface RunningServer {
  /** The address of `/graphql`. */
  readonly url: string;
  readonly metricsUrl: string | undefined;
  /** Shuts down gracefully. */
  close(): Promise<void>;
}

/** The API with no socket. The settings are named as the environment variables are, and default to the environment. */
export async function createToolgraph(
  environment: Environment = process.env,
  options: ToolgraphOptions = {},
): Promise<Toolgraph> {
  const { api, drain, release } = await assemble(environment, options);
  let closing: Promise<void> | undefined;
  return { ...inProcess(api), close: () => (closing ??= drain().then(release)) };
}

/** The same API, over HTTP and WebSockets. */
export async function startServer(
  environment: Environment = process.env,
  options: ServerOptions = {},
): Promise<RunningServer> {
  const { serve } = await import('./server/server.ts');
  const { settings, telemetry, drain, release, ...parts } = await assemble(environment, options);
  const blank = Object.fromEntries(VENDORS.map((id) => [ADAPTERS[id].credentialHeader(settings.credentials), '']));
  const graphiqlHeaders = settings.graphiql ? (options.graphiqlHeaders ?? blank) : undefined;
  const server = await serve({ ...settings, graphiqlHeaders }, parts, telemetry).catch(async (error) => {
    await release();
    throw error;
  });
  const { url, metricsUrl } = server;
  telemetry.log.info({ url, metricsUrl }, 'listening');

  let closing: Promise<void> | undefined;
  return { url, metricsUrl, close: () => (closing ??= server.close(drain).then(release)) };
}

/** @internal All of the wiring. */
export async function assemble(environment: Environment, { logTo }: ToolgraphOptions) {
  const settings = readSettings(environment);
  const { timeoutMs, storePath, redisUrl, redisEvictionPolicy, readOnly } = settings;
  const usage = new Usage(settings.ratePerMinute);
  const telemetry = await startTelemetry(settings, usage, logTo);
  const upstreams = connectUpstreams(settings, usage);
  const backend = redisUrl
    ? await (await import('./store/redis-store.ts')).connectRedisStore(redisUrl, redisEvictionPolicy, telemetry.log)
    : new SqliteStore(storePath, telemetry.log);
  const store = new RetryingStore(backend, telemetry.log);
  const requests = new Requests(settings, { usage, upstreams, knownWorkflows: new KnownWorkflows() }, telemetry);
  const subscriptions = new Subscriptions(new Pollers(requests, usage, settings.watchIntervalMs));
  const api = new Api({ requests, subscriptions, store, timeoutMs, readOnly }, usage);

  /** Turns new work away, ends subscriptions, and gives the rest a vendor call's time and a little more. */
  async function drain(): Promise<void> {
    const idle = requests.close();
    subscriptions.close();
    await Promise.race([idle, sleep(timeoutMs + 3000, undefined, { ref: false })]);
  }

  async function release(): Promise<void> {
    await store.close();
    await Promise.all(Object.values(upstreams).map((upstream) => upstream.close()));
    await telemetry.close();
  }

  return { settings, telemetry, usage, requests, store, api, drain, release };
}
