import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { type RedisClient, RedisConnection, RedisSetupError } from './redis-connection.ts';
import { RECORD_TTL_MS, type Store } from './store.ts';

/** The number is the records' format version. A release that changes the format must still read this one. */
const PREFIX = 'toolgraph:v1:';
/**
 * A `volatile-*` policy evicts any key that has a TTL, so records have none. This sorted set schedules their deletion
 * instead. A member is `<digest of the value> <key>`, so it never deletes a later value, and its score is the time of
 * the write. Each command touches one key, as a clustered Redis requires.
 */
const EXPIRY_INDEX = `${PREFIX}expiry`;
const MAX_DELETES_PER_CHECK = 500;
const START_TIMEOUT_MS = 1000;

const COMPARE_AND_SET = `local stored = redis.call('GET', KEYS[1])
if (stored and redis.sha1hex(stored) or '') ~= ARGV[1] then return 0 end
if ARGV[2] then redis.call('SET', KEYS[1], ARGV[2]) else redis.call('DEL', KEYS[1]) end
return 1`;
// This needs all that a write needs, but XX keeps it from storing anything.
const CHECK_WRITE = `redis.call('SET', KEYS[1], '', 'XX')
redis.call('ZADD', KEYS[1], 'XX', 0, '')`;

/**
 * Records in Redis or Valkey. The server starts, and reads succeed, whether or not Redis is there. `declaredPolicy`
 * is used as the `maxmemory-policy` of a server whose INFO does not report it.
 */
export async function connectRedisStore(url: string, declaredPolicy: string | undefined, log: Logger): Promise<Store> {
  async function checkHealth(client: RedisClient): Promise<void> {
    await deleteExpiredRecords(client);
    await checkEvictionPolicy(client, declaredPolicy);
    await client.eval(CHECK_WRITE, { keys: [`${PREFIX}check`] });
  }
  const redis = new RedisConnection(url, checkHealth, log);
  await Promise.race([redis.tried, sleep(START_TIMEOUT_MS, undefined, { ref: false })]);

  return {
    get: async (key) => (await redis.run((client) => client.get(PREFIX + key))) ?? undefined,
    compareAndSet: (key, expected, value) =>
      redis.run(async (client) => {
        if (value !== undefined) {
          // The policy can change at any time, and a claim relies on a missing record never having existed.
          const [now] = await Promise.all([getServerTime(client), checkEvictionPolicy(client, declaredPolicy)]);
          // Scheduled first, so that a crash leaves no record that never expires.
          await client.zAdd(EXPIRY_INDEX, { score: now, value: `${getDigest(value)} ${key}` });
        }
        return setIfDigestMatches(client, key, getDigest(expected), value);
      }),
    close: () => redis.close(),
  };
}

/** Reads INFO, since managed services disable CONFIG. */
async function checkEvictionPolicy(client: RedisClient, declaredPolicy: string | undefined): Promise<void> {
  const info = await client.info('memory').catch((error) => {
    if (declaredPolicy || /unknown command/i.test(error.message)) return '';
    throw error;
  });
  const policy = /^maxmemory_policy:([\w-]+)/m.exec(String(info))?.[1] ?? declaredPolicy;
  if (policy === undefined) {
    throw new RedisSetupError("Redis's INFO does not report maxmemory-policy. Declare it in REDIS_EVICTION_POLICY.");
  }
  if (policy !== 'noeviction' && !policy.startsWith('volatile-')) {
    throw new RedisSetupError(
      `Redis's maxmemory-policy is ${policy}, which can evict a record. Set it to noeviction or a volatile-* policy.`,
    );
  }
}

async function deleteExpiredRecords(client: RedisClient): Promise<void> {
  const writtenBefore = (await getServerTime(client)) - RECORD_TTL_MS;
  const LIMIT = { offset: 0, count: MAX_DELETES_PER_CHECK };
  const members = await client.zRangeByScore(EXPIRY_INDEX, '-inf', writtenBefore, { LIMIT });
  if (members.length === 0) return;
  await Promise.all(
    members.map((member) => {
      const [digest = '', key = ''] = member.split(' ');
      return setIfDigestMatches(client, key, digest, undefined);
    }),
  );
  await client.zRem(EXPIRY_INDEX, members);
}

async function setIfDigestMatches(
  client: RedisClient,
  key: string,
  digest: string,
  value: string | undefined,
): Promise<boolean> {
  const values = value === undefined ? [digest] : [digest, value];
  return (await client.eval(COMPARE_AND_SET, { keys: [PREFIX + key], arguments: values })) === 1;
}

/** In milliseconds. By Redis's clock, so that a replica whose own clock is wrong deletes no record early. */
async function getServerTime(client: RedisClient): Promise<number> {
  const [seconds] = await client.time();
  return Number(seconds) * 1000;
}

/** SHA-1 is the only hash that Redis's Lua has. */
function getDigest(value: string | undefined): string {
  return value === undefined ? '' : hash('sha1', value);
}
