import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '@redis/client';
import type { Logger } from 'pino';
import { createStoreFailure } from './store.ts';

const COMMAND_TIMEOUT_MS = 1000;
const CONNECT_TIMEOUT_MS = 5000;
const CHECK_INTERVAL_MS = 2000;
const RECONNECT_DELAY_MS = 250;

const CLUSTER = 'A Redis Cluster with several shards is not supported. Point REDIS_URL at a single primary.';

const MISSING_PERMISSION =
  "The Redis user in REDIS_URL lacks a permission. Grant it the ACL in the manual's section on Redis (docs/creating-tools.md), which includes +info, +time, +select, +zadd, +zrangebyscore and +zrem.";

/** A Redis that is reachable but unsuitable. The message has no secret, so callers see it too. */
export class RedisSetupError extends Error {}

export type RedisClient = ReturnType<typeof clientFor>;
type Command<Reply> = (client: RedisClient) => Promise<Reply>;

/**
 * Keeps one connection to a Redis that takes writes. The client by itself reconnects only when its socket closes, but
 * a failover often leaves the socket open, and either read-only or silent. So each connection gets a new client.
 */
export class RedisConnection {
  /** Resolves once the first connection has been made or has failed. */
  readonly tried: Promise<void>;

  readonly #url: string;
  readonly #check: Command<unknown>;
  readonly #log: Logger;
  #client: RedisClient | undefined;
  /** Aborting it ends the current connection, with the cause as its reason. */
  #connection = new AbortController();
  #lastReport: string | undefined;
  #lastReason = getPublicReason(undefined);
  #isClosed = false;

  /** `check` must fail whenever a write would. */
  constructor(url: string, check: Command<unknown>, log: Logger) {
    this.#url = url;
    this.#check = check;
    this.#log = log;
    this.tried = new Promise((resolve) => void this.#keepConnected(resolve));
  }

  /** Throws SERVICE_UNAVAILABLE if the command fails. Redis's own reason is for the log, not for callers. */
  async run<Reply>(command: Command<Reply>): Promise<Reply> {
    const [client, connection] = [this.#client, this.#connection];
    if (!client) throw createStoreFailure(this.#lastReason);
    try {
      return await within(COMMAND_TIMEOUT_MS, connection, command(client));
    } catch (error) {
      if (causeOf(error).includes('READONLY')) connection.abort(error);
      if (!connection.signal.aborted) this.#report(error);
      throw createStoreFailure(getPublicReason(error));
    }
  }

  close(): void {
    this.#isClosed = true;
    this.#connection.abort();
  }

  async #keepConnected(tried: () => void): Promise<void> {
    while (!this.#isClosed) {
      const connection = new AbortController();
      this.#connection = connection;
      await this.#connectAndCheck(connection, tried).catch((error) => connection.abort(error));
      this.#client = undefined;
      this.#report(connection.signal.reason);
      tried();
      await sleep(RECONNECT_DELAY_MS, undefined, { ref: false });
    }
  }

  /** Runs until the connection ends, and then throws. */
  async #connectAndCheck(connection: AbortController, connected: () => void): Promise<never> {
    const { signal } = connection;
    const client = clientFor(this.#url, signal).on('error', (error) => connection.abort(error));
    signal.addEventListener('abort', () => client.isOpen && client.destroy());
    await within(CONNECT_TIMEOUT_MS, connection, client.connect());
    if (await within(COMMAND_TIMEOUT_MS, connection, isSharded(client))) throw new RedisSetupError(CLUSTER);
    this.#client = client;
    for (;;) {
      await this.run(this.#check).then(
        () => this.#report(undefined),
        () => {},
      );
      signal.throwIfAborted();
      connected();
      await sleep(CHECK_INTERVAL_MS, undefined, { signal });
    }
  }

  /** Logs each change of state once, however many attempts meet it. */
  #report(error: unknown): void {
    const cause = error === undefined ? undefined : causeOf(error);
    this.#lastReason = getPublicReason(error);
    const report = cause ?? 'connected';
    if (this.#isClosed || report === this.#lastReport) return;
    this.#lastReport = report;
    if (cause === undefined) this.#log.info('connected to Redis');
    else this.#log.warn({ cause }, `Creates with an idempotency key or name-taken fail. ${this.#lastReason}`);
  }
}

function clientFor(url: string, signal: AbortSignal) {
  const { protocol, hostname } = new URL(url);
  const socket = { reconnectStrategy: false, signal } as const;
  // Node sends a server name (SNI) only when it is given one, and TLS forbids an IP address there.
  const servername = isIP(hostname) || hostname.startsWith('[') ? undefined : hostname;
  // RESP3 adds nothing that is used here, and some proxies in front of Redis do not speak it.
  return createClient({ url, RESP: 2, socket: protocol === 'rediss:' ? { ...socket, tls: true, servername } : socket });
}

/** A cluster with one shard, or with one address in front of all, works as a single Redis does. */
async function isSharded(client: RedisClient): Promise<boolean> {
  // Any Redis that is no cluster answers this with an error.
  const slots = await client.clusterSlots().catch(() => []);
  return new Set(slots.map(({ master }) => `${master.host}:${master.port}`)).size > 1;
}

/** The client's own timeout ends once a command is written, which is no help against a server that has gone silent. */
function within<Reply>(ms: number, connection: AbortController, reply: Promise<Reply>): Promise<Reply> {
  const timer = setTimeout(() => connection.abort(new Error(`no answer within ${ms} ms`)), ms);
  return reply.finally(() => clearTimeout(timer));
}

function getPublicReason(error: unknown): string {
  if (error instanceof RedisSetupError) return error.message;
  // Inside a script, Redis 7.0 and later versions each word a denied command differently.
  const isDenied = /NOPERM|ACL failure|can't run this command/.test(causeOf(error));
  return isDenied ? MISSING_PERMISSION : 'The Redis in REDIS_URL is unreachable, read-only or full.';
}

function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return 'unknown';
  // Redis quotes the arguments of a command that it does not know, and those of AUTH are the password.
  const message = error.message.replace(/(,? with args| script: ).*/s, '');
  return message || ('code' in error ? String(error.code) : error.name);
}
