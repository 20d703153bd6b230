import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { create, getToolId, postsTo, toolInput } from '../kit/create.ts';
import { expectOnePostPerKeyAcrossKills } from '../kit/kill-creates.ts';
import { startWorld } from '../kit/world.ts';
import { startRedisWith } from './kit/redis.ts';

const EXPIRY_INDEX = 'toolgraph:v1:expiry';
const WITHOUT_CONFIG = ['--rename-command', 'CONFIG', ''];
const toStoreError = (text) => [
  { message: expect.stringContaining(text), extensions: { code: 'SERVICE_UNAVAILABLE' } },
];

async function connectWorld(REDIS_URL, settings = {}) {
  const { addCaller, orkeia, logs } = await startWorld({ REDIS_URL, ...settings });
  const [caller, idempotencyKey] = [addCaller(), randomUUID()];
  const waitUntilConnected = () => expect.poll(() => logs.map(({ msg }) => msg)).toContain('connected to Redis');
  return { caller, orkeia, logs, waitUntilConnected, createKeyed: () => create(caller, { idempotencyKey }) };
}

/** Moves every scheduled deletion `hours` earlier. */
function ageRecords(command, hours) {
  for (const member of command('zrange', EXPIRY_INDEX, '0', '-1').split('\n')) {
    command('zincrby', EXPIRY_INDEX, String(-hours * 3_600_000), member);
  }
}

test('no key gives two POSTs when the process is killed at random points', { timeout: 180_000 }, async () => {
  await expectOnePostPerKeyAcrossKills({ REDIS_URL: `redis://${(await startRedisWith()).host}` });
});

test.for(['volatile-lru', 'volatile-random'])(
  'under %s, a record survives while another application fills Redis',
  async (policy) => {
    const { host, command } = await startRedisWith(
      '--maxmemory',
      '4mb',
      '--maxmemory-policy',
      policy,
      ...WITHOUT_CONFIG,
    );
    const { createKeyed, waitUntilConnected, orkeia } = await connectWorld(`redis://${host}`);
    await waitUntilConnected();
    await createKeyed();

    // The other application's key leaves no room, so Redis evicts every key that has a TTL.
    command('set', 'other:cached', 'value', 'ex', '600');
    command('setrange', 'other:large', '5000000', 'x');
    await expect.poll(() => command('exists', 'other:cached')).toBe('0');
    await expect.poll(() => command('info', 'keyspace')).toContain('expires=0');
    command('del', 'other:large');

    expect(getToolId(await createKeyed())).toBe('TOOL_900001');
    expect(postsTo(orkeia)).toHaveLength(1);
  },
);

test.for(['allkeys-lru', 'allkeys-lfu', 'allkeys-random'])(
  'under %s, only creates that need the store fail, and name the setting',
  async (policy) => {
    const { host } = await startRedisWith('--maxmemory', '4mb', '--maxmemory-policy', policy, ...WITHOUT_CONFIG);
    // What Redis reports overrides what is declared.
    const { createKeyed, caller, orkeia } = await connectWorld(`redis://${host}`, {
      REDIS_EVICTION_POLICY: 'noeviction',
    });

    await expect
      .poll(async () => (await createKeyed()).errors)
      .toMatchObject(toStoreError(`maxmemory-policy is ${policy}`));
    expect(postsTo(orkeia)).toEqual([]);
    expect(getToolId(await create(caller))).toBe('TOOL_900001');
  },
);

test('a change of policy applies to the next create', async () => {
  const { host, command } = await startRedisWith();
  const { createKeyed, waitUntilConnected } = await connectWorld(`redis://${host}`);
  await waitUntilConnected();
  command('config', 'set', 'maxmemory-policy', 'allkeys-lru');
  expect((await createKeyed()).errors).toMatchObject(toStoreError('maxmemory-policy'));
});

test('a server without INFO needs REDIS_EVICTION_POLICY', async () => {
  const url = `redis://${(await startRedisWith('--rename-command', 'INFO', '')).host}`;
  const undeclared = await connectWorld(url);
  await expect
    .poll(async () => (await undeclared.createKeyed()).errors)
    .toMatchObject(toStoreError('REDIS_EVICTION_POLICY'));

  const declared = await connectWorld(url, { REDIS_EVICTION_POLICY: 'volatile-lru' });
  await expect.poll(async () => getToolId(await declared.createKeyed())).toBe('TOOL_900001');
});

test("every feature works under exactly the manual's ACL, in database 3", async () => {
  const manual = readFileSync(new URL('../../docs/creating-tools.md', import.meta.url), 'utf8');
  const [, user, ...rules] = /^ACL (SETUSER .+)$/m.exec(manual)[1].split(' ');
  const redis = await startRedisWith();
  const command = (...args) => redis.command('-n', '3', ...args);
  expect(command('acl', 'setuser', user, ...rules)).toBe('OK');
  const password = rules.find((rule) => rule.startsWith('>')).slice(1);
  const { createKeyed, waitUntilConnected, caller, orkeia, logs } = await connectWorld(
    `redis://${user}:${password}@${redis.host}/3`,
  );
  await waitUntilConnected();

  orkeia.script({ status: 403 }, { times: 1 });
  expect([await createKeyed(), await createKeyed(), await createKeyed()].map(getToolId)).toEqual([
    undefined,
    'TOOL_900001',
    'TOOL_900001',
  ]);
  ageRecords(command, 0.2);

  const checked = { input: toolInput({ name: 'Other' }), rejectOn: ['name-taken'] };
  orkeia.script({ status: 504 }, { method: 'POST', times: 1 });
  await create(caller, checked);
  expect((await create(caller, checked)).data.createTool.userErrors).toHaveLength(1);

  // The first records are now older than 24 hours, and the other name's record is not.
  ageRecords(command, 23.9);
  await expect.poll(() => command('keys', 'toolgraph:v1:*:*')).toMatch(/^toolgraph:v1:name:\S+$/);
  ageRecords(command, 0.2);
  await expect.poll(() => command('dbsize')).toBe('0');
  expect(logs.filter(({ cause, msg }) => cause && /Redis/.test(msg))).toEqual([]);
});

test.for(['', '/3'])(
  "under 0.2.0's ACL, at redis://host%s, the error and the log list the permissions to add",
  async (path) => {
    const { host } = await startRedisWith(...'--user app on >private ~toolgraph:* +get +set +del +eval'.split(' '));
    const { createKeyed, caller, logs } = await connectWorld(`redis://app:private@${host}${path}`);

    await expect.poll(async () => (await createKeyed()).errors).toMatchObject(toStoreError('+info, +time, +select'));
    expect(logs).toContainEqual(expect.objectContaining({ msg: expect.stringContaining('+info, +time, +select') }));
    expect(getToolId(await create(caller))).toBe('TOOL_900001');
  },
);
