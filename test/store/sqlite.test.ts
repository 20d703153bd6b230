import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { times } from '../kit/async.ts';
import { clientOf, codesOf } from '../kit/client.ts';
import { scratchFolder, spawnCommand, startCommand } from '../kit/command.ts';
import { CREATE, create, getToolId, postsTo, toolInput } from '../kit/create.ts';
import { expectOnePostPerKeyAcrossKills } from '../kit/kill-creates.ts';
import { advanceWallClock } from '../kit/wall-clock.ts';
import { startVendors, startWorld } from '../kit/world.ts';

const withNewKey = () => ({ idempotencyKey: randomUUID() });
const STORE_ERROR = [{ message: expect.stringContaining('STORE_PATH'), extensions: { code: 'SERVICE_UNAVAILABLE' } }];

async function setUp(env = {}) {
  const vendors = await startVendors();
  const team = vendors.addTeam();
  const settings = { ...vendors.settings, ...env };
  async function startProcess(command = 'serve', credentials = team.credentials) {
    const server = await startCommand(command, settings);
    return { ...server, ...clientOf(server.url, credentials) };
  }
  return { ...vendors, team, settings, startProcess };
}

test('on default settings, a retry after a restart returns the first tool', async () => {
  const { startProcess, orkeia } = await setUp({ STORE_PATH: '', XDG_STATE_HOME: scratchFolder() });
  const [first, variables] = [await startProcess(), withNewKey()];
  await create(first, variables);
  first.child.kill('SIGTERM');
  await first.exited;

  expect(getToolId(await create(await startProcess(), variables))).toBe('TOOL_900001');
  expect(postsTo(orkeia)).toHaveLength(1);
});

test('a STORE_PATH that starts with ~ is the same file from any working directory', async () => {
  const { startProcess, orkeia } = await setUp({ STORE_PATH: '~/store.sqlite', HOME: scratchFolder() });
  const variables = withNewKey();
  for (const server of [await startProcess(), await startProcess()]) await create(server, variables);
  expect(postsTo(orkeia)).toHaveLength(1);
});

test('after its directory is deleted, a running server writes to a new file that other processes read', async () => {
  const directory = join(scratchFolder(), 'state');
  const { startProcess, orkeia } = await setUp({ STORE_PATH: join(directory, 'store.sqlite') });
  const [first, variables] = [await startProcess(), withNewKey()];
  await create(first, withNewKey());
  rmSync(directory, { recursive: true });

  await create(first, variables);
  await create(await startProcess(), variables);

  expect(postsTo(orkeia)).toHaveLength(2);
});

test('no key gives two POSTs when the process is killed at random points', { timeout: 180_000 }, () =>
  expectOnePostPerKeyAcrossKills(),
);

test('processes that race to create the file send one POST for a key, and one for a name', async () => {
  const { startProcess, orkeia } = await setUp();
  const [servers, variables] = [await times(2, () => startProcess()), withNewKey()];
  const named = { input: toolInput({ name: 'Other' }), rejectOn: ['name-taken'] };
  orkeia.script({ delayMs: 50 });

  const [keyedResults] = await Promise.all(
    [variables, named].map((each) => times(10, (index) => create(servers[index % 2], each))),
  );

  expect(new Set(keyedResults.map(getToolId))).toEqual(new Set([expect.stringMatching(/^TOOL_/)]));
  expect(
    postsTo(orkeia)
      .map(({ body }) => body.tool.name)
      .sort(),
  ).toEqual(['Other', 'Room finder']);
});

test('two runs of `toolgraph query` with one key send one POST', async () => {
  const { settings, team, orkeia } = await setUp({ STORE_PATH: '', XDG_STATE_HOME: scratchFolder() });
  const variables = JSON.stringify({ input: toolInput(), ...withNewKey() });
  async function runQuery() {
    const { child, exited } = spawnCommand(['query', '-', '--variables', variables], {
      ...settings,
      ORKEIA_TOKEN: team.token,
    });
    child.stdin.end(CREATE);
    return exited;
  }
  const expected = { code: 0, stdout: expect.stringContaining('TOOL_900001') };

  expect([await runQuery(), await runQuery()]).toMatchObject([expected, expected]);
  expect(postsTo(orkeia)).toHaveLength(1);
});

test.for([
  ['XDG_STATE_HOME', 'toolgraph'],
  ['HOME', '.local/state/toolgraph'],
])(
  'under %s, the first create makes private files in %s; reads and dry runs make none',
  async ([variable, subpath]) => {
    const root = scratchFolder();
    const { startProcess } = await setUp({ STORE_PATH: '', XDG_STATE_HOME: 'relative', [variable]: root });
    const server = await startProcess();
    await server.query('{ tools { id } }');
    await create(server, { dryRun: true, rejectOn: ['name-taken'], ...withNewKey() });
    expect(readdirSync(root)).toEqual([]);

    await create(server, withNewKey());

    const getMode = (name) => (statSync(join(root, subpath, name)).mode & 0o777).toString(8);
    expect(['.', 'store.sqlite', 'store.sqlite-wal', 'store.sqlite-shm'].map(getMode)).toEqual([
      '700',
      '600',
      '600',
      '600',
    ]);
  },
);

test('the demo honours keys and writes no file', async () => {
  const { startProcess, settings } = await setUp();
  const [demo, variables] = [await startProcess('demo', { authorization: 'demo' }), withNewKey()];
  expect([await create(demo, variables), await create(demo, variables)].map(getToolId)).toEqual([
    'TOOL_900001',
    'TOOL_900001',
  ]);
  expect(readdirSync(dirname(settings.STORE_PATH))).toEqual([]);
});

/** Creates that need the store fail before their POST. Reads, and a create that does not need it, succeed. */
async function expectStoreUnavailable(caller, orkeia) {
  const postCount = postsTo(orkeia).length;
  const input = toolInput({ name: 'Needs the store' });
  for (const variables of [withNewKey(), { rejectOn: ['name-taken'] }]) {
    expect((await create(caller, { input, ...variables })).errors).toMatchObject(STORE_ERROR);
  }
  expect(postsTo(orkeia)).toHaveLength(postCount);
  expect(codesOf(await caller.query('{ tools { id } }'))).toEqual([]);
  expect(getToolId(await create(caller))).toBeDefined();
}

test.for([
  ['is below a regular file', (file) => join(file, 'store.sqlite')],
  ['is a directory', dirname],
  ['is not a database', (file) => file],
])('where STORE_PATH %s, only creates that need the store fail', async ([, toStorePath]) => {
  const file = join(scratchFolder(), 'notes.txt');
  writeFileSync(file, 'Not a database. '.repeat(100));
  const { addCaller, orkeia } = await startWorld({ STORE_PATH: toStorePath(file) });
  await expectStoreUnavailable(addCaller(), orkeia);
  expect(statSync(file).size).toBe(1600);
});

test.runIf(process.platform === 'linux')('a full store serves retries, rejects new keys, and recovers', async () => {
  const { startProcess, settings, orkeia } = await setUp();
  const [server, variables] = [await startProcess(), withNewKey()];
  const limitFileSize = (bytes) => execFileSync('prlimit', [`--pid=${server.child.pid}`, `--fsize=${bytes}:`]);
  await create(server, variables);

  // The next commit is a short write.
  limitFileSize(statSync(`${settings.STORE_PATH}-wal`).size + 1000);
  await expectStoreUnavailable(server, orkeia);
  expect(getToolId(await create(server, variables))).toBe('TOOL_900001');

  limitFileSize('unlimited');
  expect(getToolId(await create(server, withNewKey()))).toBe('TOOL_900003');
});

async function startWithDatabase() {
  const STORE_PATH = join(scratchFolder(), 'store.sqlite');
  const { addCaller, orkeia } = await startWorld({ STORE_PATH });
  const [caller, variables] = [addCaller(), withNewKey()];
  await create(caller, variables);
  return { caller, orkeia, variables, openDatabase: () => new DatabaseSync(STORE_PATH) };
}

test('a create waits for a locked database without blocking the event loop, up to a timeout', async () => {
  const { caller, orkeia, openDatabase } = await startWithDatabase();
  using database = openDatabase();
  database.exec('BEGIN IMMEDIATE');
  expect((await create(caller, withNewKey())).errors).toMatchObject(STORE_ERROR);

  // The lock is held on the server's own thread, so a blocking wait could only time out.
  const waiting = create(caller, withNewKey());
  await caller.query('{ tools { id } }');
  expect(postsTo(orkeia)).toHaveLength(1);
  database.exec('ROLLBACK');
  expect(getToolId(await waiting)).toBe('TOOL_900002');
});

test('a record expires after 24 hours, and the next write deletes it', async () => {
  const { caller, variables, openDatabase } = await startWithDatabase();
  await create(caller, { input: toolInput({ name: 'Other' }), ...withNewKey() });
  advanceWallClock(24 * 60 - 1);
  expect(getToolId(await create(caller, variables))).toBe('TOOL_900001');

  advanceWallClock(2);
  expect(getToolId(await create(caller, variables))).toBe('TOOL_900003');
  using database = openDatabase();
  expect(database.prepare('SELECT key FROM records').all()).toHaveLength(2);
});
