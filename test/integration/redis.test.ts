import { hash, randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { times } from '../kit/async.ts';
import { clientOf, codesOf } from '../kit/client.ts';
import { scratchFolder, startCommand } from '../kit/command.ts';
import { create, getToolId, postsTo, toolInput } from '../kit/create.ts';
import { freePort } from '../kit/loopback.ts';
import { holdReplies, orkeiaError, untilCalls } from '../kit/vendor-calls.ts';
import { startVendors } from '../kit/world.ts';
import RELEASED from './fixtures/redis-records-0.2.0.json' with { type: 'json' };
import { startRedis } from './kit/programs.ts';
import { redisCli } from './kit/redis.ts';

/** Two real processes on one Redis. */
async function setUp(env = {}) {
  const [vendors, port, folder] = [await startVendors(), await freePort(), scratchFolder()];
  const redis = await startRedis(port, folder);
  const team = vendors.addTeam();
  const settings = { ...vendors.settings, REDIS_URL: `redis://127.0.0.1:${port}`, UPSTREAM_TIMEOUT_MS: 3000, ...env };
  const [a, b] = await times(2, async () => {
    const replica = await startCommand('serve', settings);
    return { ...replica, ...clientOf(replica.url, team.credentials) };
  });
  const command = redisCli(port);
  const restartRedis = () => startRedis(port, folder);
  return { ...vendors, team, a, b, redis, command, restartRedis, idempotencyKey: randomUUID() };
}

test('calls with one key that race on two replicas make one tool, which both then list', async () => {
  const { a, b, orkeia, idempotencyKey } = await setUp({ CACHE_TTL_SECONDS: 60 });
  const countOn = async (replica) => (await replica.query('{ tools { id } }')).data.tools.length;
  expect([await countOn(a), await countOn(b)]).toEqual([3, 3]);
  orkeia.script({ delayMs: 100 }, { method: 'POST' });

  const results = await times(40, (index) => create(index % 2 ? a : b, { idempotencyKey }));

  expect(results.map(getToolId)).toEqual(Array(40).fill('TOOL_900001'));
  expect(postsTo(orkeia)).toHaveLength(1);
  expect([await countOn(a), await countOn(b)]).toEqual([4, 4]);
});

test('after a replica is killed mid-create, a retry on the other is OUTCOME_UNKNOWN and sends nothing', async () => {
  const { a, b, orkeia, idempotencyKey } = await setUp();
  holdReplies(orkeia, { times: 1 });
  const lost = create(a, { idempotencyKey });
  await untilCalls(orkeia, 1);

  a.child.kill('SIGKILL');
  await expect(lost).rejects.toThrow();

  expect(codesOf(await create(b, { idempotencyKey }))).toEqual(['OUTCOME_UNKNOWN']);
  expect(postsTo(orkeia)).toHaveLength(1);
});

test('a definite failure on one replica frees the key for the other', async () => {
  const { a, b, orkeia, idempotencyKey } = await setUp();
  orkeia.script(orkeiaError(400, 'client/error'), { times: 1 });
  expect(codesOf(await create(a, { idempotencyKey }))).toEqual(['UPSTREAM_REJECTED']);
  expect(getToolId(await create(b, { idempotencyKey }))).toBe('TOOL_900001');
});

test.for([
  ['stopped', ({ redis }) => redis.child.kill('SIGTERM') && redis.exited, ({ restartRedis }) => restartRedis()],
  ['frozen', ({ redis }) => redis.child.kill('SIGSTOP'), ({ redis }) => redis.child.kill('SIGCONT')],
  [
    'full',
    ({ command }) => command('config', 'set', 'maxmemory', '1'),
    ({ command }) => command('config', 'set', 'maxmemory', '0'),
  ],
])('while Redis is %s, keyed creates are refused and reads go on; then both recover', async ([, spoil, mend]) => {
  const world = await setUp();
  const { a, b, orkeia, idempotencyKey } = world;
  const earlier = { idempotencyKey: randomUUID() };
  await create(a, earlier);

  await spoil(world);
  expect(codesOf(await create(a, { idempotencyKey }))).toEqual(['SERVICE_UNAVAILABLE']);
  expect((await a.query('{ tools { id } }')).data.tools).toHaveLength(4);
  expect((await fetch(new URL('/ready', a.url))).status).toBe(200);
  expect(postsTo(orkeia)).toHaveLength(1);

  await mend(world);
  await expect.poll(async () => getToolId(await create(a, { idempotencyKey }))).toBe('TOOL_900002');
  await expect.poll(async () => getToolId(await create(b, earlier))).toBe('TOOL_900001');
  expect(postsTo(orkeia)).toHaveLength(2);
});

test('no record holds a credential or text of the tool', async () => {
  const { a, team, command, idempotencyKey } = await setUp();
  await create(a, { idempotencyKey, input: toolInput({ name: 'private', code: 'private' }) });
  const keys = command('keys', 'toolgraph:v1:*:*').split('\n');

  expect(keys).toHaveLength(2);
  expect(keys + command('mget', ...keys)).not.toMatch(new RegExp(`private|${team.token}|${team.key}`, 'i'));
});

test('concurrent creates of one name with name-taken on two replicas make one tool', async () => {
  const { a, b, orkeia } = await setUp();
  const releaseLists = holdReplies(orkeia, { method: 'GET' });
  const results = times(2, (index) => create(index ? a : b, { rejectOn: ['name-taken'] }));
  await untilCalls(orkeia, 2);
  releaseLists();

  expect((await results).flatMap(({ data }) => data.createTool.userErrors)).toMatchObject([
    { field: ['input', 'name'] },
  ]);
  expect(postsTo(orkeia)).toHaveLength(1);
});

test('the records that 0.2.0 wrote are honoured', async () => {
  const { a, orkeia, command } = await setUp();
  const { token, input, records } = RELEASED;
  const { success, unknown, pending } = records;
  const send = ({ idempotencyKey }, fields = {}) =>
    create(clientOf(a.url, { authorization: token }), { idempotencyKey, input: { ...input, ...fields } });
  orkeia.addAccount({ token });
  for (const { key, value, ttlMs } of Object.values(records)) command('set', key, value, 'px', String(ttlMs));

  expect(getToolId(await send(success))).toBe('TOOL_900001');
  expect([await send(unknown), await send(pending)].flatMap(codesOf)).toEqual(['OUTCOME_UNKNOWN', 'OUTCOME_UNKNOWN']);
  expect((await send(success, { enabled: false })).data.createTool).toMatchObject({
    tool: null,
    userErrors: [{ field: ['idempotencyKey'] }],
  });

  // The same claim before its deadline: a retry waits for the 0.2.0 replica's outcome.
  const claim = JSON.parse(pending.value);
  command('set', pending.key, JSON.stringify({ ...claim, pendingUntil: Date.now() + 600_000 }));
  command('config', 'resetstat');
  const waiting = send(pending);
  await expect.poll(() => command('info', 'commandstats')).toMatch(/cmdstat_get:calls=([2-9]|\d\d)/);
  command('set', pending.key, JSON.stringify({ ...claim, pendingUntil: 0, toolId: 'TOOL_7' }));
  expect(getToolId(await waiting)).toBe('TOOL_7');
  expect(orkeia.calls).toEqual([]);
});

test('a record in format 1 is understood', async () => {
  const { a, orkeia, command, idempotencyKey } = await setUp();
  // Spelled out, so that a change to the hash or to what goes into it fails here.
  const sha256 = (text) => hash('sha256', text, 'base64url');
  const draft = `{"vendor":"ORKEIA","name":"Room finder","description":"Finds a free meeting room.","code":null,"entryFunctionName":null,"sectors":["operations"],"publisher":"Facilities","enabled":true,"environments":["prod"],"mcp":null}`;
  const request = sha256(`["${idempotencyKey}",["${sha256('ORKEIA\ndemo\n')}",${draft}]]`);
  const record = { request, attempt: randomUUID(), pendingUntil: 0, toolId: 'TOOL_7' };
  command('set', `toolgraph:v1:idempotency:${idempotencyKey}`, JSON.stringify(record));

  expect(getToolId(await create(clientOf(a.url, { authorization: 'demo' }), { idempotencyKey }))).toBe('TOOL_7');
  expect(orkeia.calls).toEqual([]);
});

test('a record that 0.1.0 wrote is answered from, and the same create writes the same record', async () => {
  const { a, orkeia, command } = await setUp();
  const idempotencyKey = '6f1c1f0e-8a54-4b0c-9d57-0d3c5a1b2e47';
  const key = `toolgraph:v1:idempotency:${idempotencyKey}`;
  const record =
    '{"request":"16-9Igx3cdIYjQeg_ajvrz9hwB0Fc0d7P3-yx4gVvxo","attempt":"125efab3-0e16-43e0-8bdf-c802695d5bd4","pendingUntil":0,"toolId":"TOOL_900001"}';
  const input = toolInput({
    code: 'def run():\n  return "é"',
    mcp: { url: 'https://example.com/mcp', transport: 'SSE' },
  });
  orkeia.addAccount({ token: 'released', tools: [] });
  const send = () => create(clientOf(a.url, { authorization: 'released' }), { idempotencyKey, input });

  command('set', key, record);
  expect(getToolId(await send())).toBe('TOOL_900001');
  expect(orkeia.calls).toEqual([]);

  command('del', key);
  await send();
  const withoutAttempt = (text) => text.replace(/"attempt":"[\da-f-]{36}"/, '');
  expect(withoutAttempt(command('get', key))).toBe(withoutAttempt(record));
});

test("a retry with an API key gets the tool from another replica while Orkeia's token route is down", async () => {
  const { a, b, team, orkeia, idempotencyKey } = await setUp();
  const send = ({ url }) => create(clientOf(url, { authorization: `ApiKey ${team.apiKey}` }), { idempotencyKey });
  await send(a);
  orkeia.script({ status: 503 }, { path: '/generate-access-token' });

  expect(getToolId(await send(b))).toBe('TOOL_900001');
  expect(postsTo(orkeia)).toHaveLength(1);
});

/** Stops Redis while a keyed create is at Orkeia, and lets that create end. */
async function createAcrossOutage({ a, orkeia, redis, idempotencyKey }, fault = {}) {
  const stopped = untilCalls(orkeia, 1).then(() => redis.child.kill('SIGTERM') && redis.exited);
  orkeia.script({ ...fault, until: stopped }, { times: 1 });
  return create(a, { idempotencyKey });
}

test('a success while Redis is away is known to its replica at once, and to the other once Redis is back', async () => {
  const world = await setUp();
  const { a, b, orkeia, restartRedis, idempotencyKey } = world;
  expect(getToolId(await createAcrossOutage(world))).toBe('TOOL_900001');

  expect(getToolId(await create(a, { idempotencyKey }))).toBe('TOOL_900001');
  const other = await create(a, { idempotencyKey, input: toolInput({ name: 'Other' }) });
  expect(other.data.createTool.userErrors).toMatchObject([{ field: ['idempotencyKey'] }]);

  await restartRedis();
  await expect.poll(async () => getToolId(await create(b, { idempotencyKey }))).toBe('TOOL_900001');
  expect(postsTo(orkeia)).toHaveLength(1);
});

test('a definite failure while Redis is away frees the key once Redis is back', async () => {
  const world = await setUp();
  const { a, b, restartRedis, idempotencyKey } = world;
  expect(codesOf(await createAcrossOutage(world, orkeiaError(400, 'client/error')))).toEqual(['UPSTREAM_REJECTED']);
  expect(codesOf(await create(a, { idempotencyKey }))).toEqual(['SERVICE_UNAVAILABLE']);

  await restartRedis();
  await expect.poll(async () => getToolId(await create(b, { idempotencyKey }))).toBe('TOOL_900001');
});

test('a replica that is stopping waits for Redis to take an outcome', async () => {
  const { a, b, orkeia, command, idempotencyKey } = await setUp();
  const full = untilCalls(orkeia, 1).then(() => command('config', 'set', 'maxmemory', '1'));
  orkeia.script({ until: full }, { times: 1 });
  await create(a, { idempotencyKey });

  a.child.kill('SIGTERM');
  await expect.poll(() => fetch(a.url).catch(() => 'closed')).toBe('closed');
  command('config', 'set', 'maxmemory', '0');

  expect((await a.exited).code).toBe(0);
  expect(getToolId(await create(b, { idempotencyKey }))).toBe('TOOL_900001');
});

test('a replica stops even if Redis stays away, and logs the key whose outcome is lost', async () => {
  const world = await setUp();
  await createAcrossOutage(world);
  world.a.child.kill('SIGTERM');
  expect(await world.a.exited).toMatchObject({ code: 0, stdout: expect.stringContaining(world.idempotencyKey) });
});
