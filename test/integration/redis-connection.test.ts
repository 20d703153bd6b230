import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { times } from '../kit/async.ts';
import { clientOf, codesOf } from '../kit/client.ts';
import { scratchFolder, startCommand } from '../kit/command.ts';
import { create, getToolId, postsTo } from '../kit/create.ts';
import { freePort } from '../kit/loopback.ts';
import { startVendors } from '../kit/world.ts';
import { startFrontAddress, startRedisWith } from './kit/redis.ts';

async function serveWith(REDIS_URL, env = {}) {
  const { settings, addTeam, orkeia } = await startVendors();
  const server = await startCommand('serve', { ...settings, REDIS_URL, ...env });
  const caller = clientOf(server.url, addTeam().credentials);
  const send = (idempotencyKey = randomUUID()) => create(caller, { idempotencyKey });
  return { ...server, orkeia, send, log: () => server.output.stdout };
}

test.for([
  ['read-only', (old, next) => old.command('replicaof', '127.0.0.1', String(next.port))],
  ['silent', (old) => old.child.kill('SIGSTOP')],
])('after a failover that leaves the connection %s, it reconnects unprompted', async ([, demote]) => {
  const [old, next] = await times(2, () => startRedisWith());
  const front = await startFrontAddress(old.port);
  const { send, log } = await serveWith(`redis://127.0.0.1:${front.port}`);
  await expect.poll(log).toContain('connected to Redis');

  demote(old, next);
  front.target = next.port;

  await expect.poll(() => log().match(/connected to Redis/g).length).toBeGreaterThan(1);
  expect(getToolId(await send())).toBe('TOOL_900001');
  expect(next.command('keys', '*idempotency*')).toMatch(/^toolgraph:\S+$/);
});

test('a Redis that is silent from the first byte is given up, and holds up no shutdown', async () => {
  const [silent, next] = await times(2, () => startRedisWith());
  silent.child.kill('SIGSTOP');
  const front = await startFrontAddress(silent.port);
  const [stays, stops] = await times(2, () => serveWith(`redis://127.0.0.1:${front.port}`));

  stops.child.kill('SIGTERM');
  expect((await stops.exited).code).toBe(0);
  front.target = next.port;
  await expect.poll(async () => getToolId(await stays.send())).toBe('TOOL_900001');
});

test.for([
  ['no password', ['--requirepass', 'private'], '', 'NOAUTH'],
  ['a wrong password', ['--requirepass', 'other'], ':private@', 'WRONGPASS'],
  ['a user who may not run scripts', '--user app on >private ~* +@all -eval'.split(' '), 'app:private@', 'NOPERM'],
  ['a server that does not know AUTH', ['--rename-command', 'AUTH', 'OTHER'], ':private@', 'unknown command'],
  ['a full server', ['--maxmemory', '1'], '', 'OOM'],
  ['a replica', ['--replicaof', '127.0.0.1', '1'], '', 'READONLY'],
])("with %s, the log has Redis's reason once, and never the password", async ([, options, user, reason]) => {
  const redis = await startRedisWith(...options);
  const { send, child, exited, log } = await serveWith(`redis://${user}${redis.host}`);
  await expect.poll(log).toContain(reason);

  expect(codesOf(await send())).toEqual(['SERVICE_UNAVAILABLE']);
  child.kill('SIGTERM');
  await exited;
  expect(log().split(reason)).toHaveLength(2);
  expect(log()).not.toMatch(/private|connected to Redis/);
});

async function startCluster(...slotRanges) {
  const nodes = await times(slotRanges.length, async (index) => {
    const busPort = String(await freePort());
    const node = await startRedisWith('--cluster-enabled', 'yes', '--cluster-port', busPort);
    node.command('cluster', 'addslotsrange', ...slotRanges[index].split('-'));
    return { ...node, busPort };
  });
  const [first, ...others] = nodes;
  for (const { port, busPort } of others) first.command('cluster', 'meet', '127.0.0.1', String(port), busPort);
  await expect.poll(() => first.command('cluster', 'info')).toContain('cluster_state:ok');
  return first;
}

test('a Cluster with several shards is named as unsupported at the start, and gets no key', async () => {
  const { send, log, orkeia } = await serveWith(`redis://${(await startCluster('0-8000', '8001-16383')).host}`);
  await expect.poll(log).toMatch(/Cluster with several shards is not supported/);
  expect((await times(10, () => send())).flatMap(codesOf)).toEqual(Array(10).fill('SERVICE_UNAVAILABLE'));
  expect(postsTo(orkeia)).toEqual([]);
});

test('a Cluster with one shard works', async () => {
  const { send } = await serveWith(`redis://${(await startCluster('0-16383')).host}`);
  await expect.poll(async () => getToolId(await send())).toBe('TOOL_900001');
});

test.for([
  ['localhost', 'localhost'],
  ['127.0.0.1', false],
])('rediss://%s sends the server name %s', async ([host, servername]) => {
  const cwd = scratchFolder();
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=redis
    -addext subjectAltName=DNS:localhost,IP:127.0.0.1`;
  execFileSync('openssl', request.split(/\s+/), { cwd, stdio: 'ignore' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(cwd, name)));
  const front = await startFrontAddress((await startRedisWith()).port, { key, cert });
  const { send, output } = await serveWith(`rediss://${host}:${front.port}`, {
    NODE_EXTRA_CA_CERTS: join(cwd, 'cert'),
  });

  await expect.poll(async () => getToolId(await send())).toBe('TOOL_900001');
  expect([front.sockets[0].servername, output.stderr]).toEqual([servername, '']);
});

test.for(['100%sure', '100%25sure'])('the password %s works, and so does a database number', async (typed) => {
  const redis = await startRedisWith('--requirepass', '100%sure');
  const { send } = await serveWith(`redis://:${typed}@${redis.host}/3`);
  await expect.poll(async () => getToolId(await send())).toBe('TOOL_900001');
  expect(redis.command('--no-auth-warning', '-a', '100%sure', '-n', '3', 'keys', '*idempotency*')).toMatch(
    /^toolgraph:\S+$/,
  );
});
