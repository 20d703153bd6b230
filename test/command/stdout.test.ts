import { expect, test, vi } from 'vitest';
import { MAX_FILE_BYTES, spawnOnFullDisk } from '../kit/full-disk.ts';
import { ran, startJobs } from '../kit/jobs.ts';

const CREATE = `mutation { created: createTool(input: {
  name: "New", description: "Does it.", enabled: true, publisher: "Us", sectors: [], environments: [], code: "run()"
}) { tool { name } } }`;

/** Appends stdout to a file with room for three bytes, so that the first write is short. */
function spawnWithShortWrite(jobs, commandLine) {
  jobs.write('output', ' '.repeat(MAX_FILE_BYTES - 3));
  return spawnOnFullDisk(
    { ...jobs, environment: { ...jobs.environment, PORT: 0, STORE_PATH: ':memory:' } },
    commandLine.split(' '),
    '>> output',
  );
}

test.for([
  'export',
  'search --json invoice',
  'audit',
  'query query.graphql',
  'query subscription.graphql',
  'check',
  'schema',
  'demo',
  '--help',
  'audit --help',
  '--version',
])('a short write to stdout makes "%s" exit with 2', async (commandLine) => {
  const jobs = await startJobs();
  jobs.write('query.graphql', '{ tools { id } }');
  jobs.write('subscription.graphql', 'subscription { toolChanges { changes { kind } } }');

  const result = await spawnWithShortWrite(jobs, commandLine).exited;

  expect(result).toMatchObject(ran(2, { stderr: /could not be written.*EFBIG/ }));
  expect(Buffer.byteLength(jobs.read('output'))).toBe(MAX_FILE_BYTES);
});

test('a short write of an MCP response exits with 2', async () => {
  const jobs = await startJobs();
  const { child, exited } = spawnWithShortWrite(jobs, 'mcp');
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };

  child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`);
  await vi.waitUntil(() => jobs.read('output').length === MAX_FILE_BYTES, { timeout: 20_000 });
  child.stdin.destroy();

  expect(await exited).toMatchObject(ran(2, { stderr: /could not be written.*EFBIG/ }));
});

test('a create whose result cannot be written reports the id on stderr, though the operation does not select it', async () => {
  const jobs = await startJobs({ tools: [] });
  jobs.write('create.graphql', CREATE);

  const result = await spawnWithShortWrite(jobs, 'query create.graphql').exited;

  expect(result).toMatchObject(ran(2, { stderr: /could not be written/ }));
  expect(result.stderr).toContain(`was created, with id ${jobs.team.orkeia.tools[0].id}`);
});

test('a create whose stdout is a closed pipe reports the id on stderr, and exits with 0', async () => {
  const { write, start, team } = await startJobs({ tools: [] });
  write('create.graphql', CREATE);
  const { child, exited } = start('query create.graphql');
  child.stdout.destroy();

  const { code, stderr } = await exited;

  expect([code, stderr]).toEqual([0, expect.stringContaining(`was created, with id ${team.orkeia.tools[0].id}`)]);
});

test('a rejected create whose result cannot be written reports the user error, and no id', async () => {
  const jobs = await startJobs();
  jobs.write('create.graphql', CREATE.replace('"New"', '" "'));
  const result = await spawnWithShortWrite(jobs, 'query create.graphql').exited;
  expect(result).toMatchObject(ran(2, { stderr: /must not be blank/ }));
  expect(result.stderr).not.toContain('was created');
});
