import { expect, test, vi } from 'vitest';
import { orkeiaRow } from '../../src/sandbox/rows.ts';
import { ran, startJobs } from '../kit/jobs.ts';

const PASSWORD = ['hunter', '2x9Qp'].join('');
const create = (more = '') => `mutation { createTool(${more} input: {
  name: "New", description: "Does it.", enabled: true, publisher: "Us", sectors: [], environments: [], code: "run()"
}) { tool { id } } }`;

async function setUp(data = undefined) {
  const jobs = await startJobs(data);
  function pipe(text, args = [], env = {}) {
    const running = jobs.start(['query', '-', ...args], env);
    running.child.stdin.end(text);
    return running;
  }
  return { ...jobs, pipe };
}

test('it takes a file or standard input, and variables inline or from a file, as Windows saves them too', async () => {
  const { team, write, json, pipe } = await setUp();
  const [{ id, name }] = team.orkeia.tools;
  const text = 'query A { __typename }\r\nquery B($id: ID!) { tool(id: $id) { name } }';
  write('one.graphql', Buffer.from(`\ufeff${text}`, 'utf16le'));
  write('one.json', `\ufeff${JSON.stringify({ id })}\r\n`);

  const fromFiles = await json('query one.graphql --variables one.json --operation-name B');
  const piped = await pipe(text, ['--variables', JSON.stringify({ id }), '--operation-name', 'B']).exited;

  expect(fromFiles).toEqual({ code: 0, stderr: '', output: { data: { tool: { name } } } });
  expect(JSON.parse(piped.stdout)).toEqual(fromFiles.output);
});

test('it is masked only if MASK_SECRETS says so', async () => {
  const { pipe } = await setUp({ tools: [orkeiaRow({ code: `const password = "${PASSWORD}";` })] });
  expect((await pipe('{ tools { code } }').exited).stdout).toContain(PASSWORD);
  expect((await pipe('{ tools { code } }', [], { MASK_SECRETS: 'true' }).exited).stdout).toContain('[secret]');
});

test('GraphQL errors give 1, and a file that cannot be used gives 2', async () => {
  const { pipe, run } = await setUp();
  expect(await pipe('{ toolCatalog { totalCount }\n nope }').exited).toMatchObject(
    ran(1, { stdout: /nope.*"line": 2/s }),
  );
  expect(await pipe('{').exited).toMatchObject(ran(1, { stdout: /Syntax Error/ }));
  expect(await run('query none.graphql')).toMatchObject(ran(2, { stderr: /none.graphql does not exist/ }));
  expect(await pipe('{ __typename }', ['--variables', '[1]']).exited).toMatchObject(ran(2, { stderr: /JSON object/ }));
  expect(await pipe('\r\n').exited).toMatchObject(ran(2, { stdout: '', stderr: /Standard input is empty/ }));
  expect(await pipe('query A { __typename } query B { __typename }').exited).toMatchObject(
    ran(1, { stderr: /--operation-name/ }),
  );
});

test('variables that keep their quotes, as cmd.exe passes them, are refused without being repeated', async () => {
  const { pipe } = await setUp();
  const { code, stderr } = await pipe('{ __typename }', ['--variables', `'{"code":"${PASSWORD}"}'`]).exited;
  expect([code, stderr]).toEqual([2, '--variables cannot be used: it is not valid JSON.\n']);
});

test('a catalog that lacks a list gives 2, though the operation did not ask', async () => {
  const { pipe, nexor } = await setUp();
  nexor.script({ status: 403 });
  const text = '{ all: toolCatalog { totalCount } }';

  const { code, stdout, stderr } = await pipe(text).exited;

  expect([code, JSON.parse(stdout), stderr]).toEqual([
    2,
    { data: { all: { totalCount: 3 } } },
    expect.stringMatching(/Nexor/),
  ]);
  expect(await pipe(text, [], { NEXOR_API_KEY: '' }).exited).toMatchObject(
    ran(0, { stderr: /NEXOR_API_KEY is not set/ }),
  );
});

/** Subscribes, adds a tool, and presses Ctrl-C once that has been printed. */
async function watchUntilAdded({ pipe, team }) {
  const { child, output, exited } = pipe('subscription { toolChanges { changes { kind } } }', [], {
    WATCH_INTERVAL_MS: 50,
  });
  await vi.waitUntil(() => output.stdout, { timeout: 20_000 });
  team.orkeia.tools = [...team.orkeia.tools, orkeiaRow()];
  await vi.waitUntil(() => output.stdout.includes('ADDED'), { timeout: 20_000 });
  child.kill('SIGINT');
  return exited;
}

test('a subscription prints a line for each event until Ctrl-C', async () => {
  const { code, stdout } = await watchUntilAdded(await setUp());
  const events = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line).data.toolChanges.changes);
  expect([code, events]).toEqual([0, [[], [{ kind: 'ADDED' }]]]);
});

test('a subscription says once which list it cannot watch, and gives 2', async () => {
  const jobs = await setUp();
  jobs.nexor.script({ status: 403 });

  const result = await watchUntilAdded(jobs);

  expect(result).toMatchObject(ran(2, { stderr: /^Nexor's list could not be read.*\n$/ }));
  expect(result.stdout).not.toMatch(/sources/i);
});

test('a create that is refused gives 1, though the operation did not ask why', async () => {
  const { pipe } = await setUp();
  const { code, stdout, stderr } = await pipe(create().replace('"New"', '" "')).exited;
  expect([code, JSON.parse(stdout)]).toEqual([1, { data: { createTool: { tool: null } } }]);
  expect(stderr).toMatch(/name must not be blank/);
  expect(await pipe(create()).exited).toMatchObject(ran(0, { stderr: '' }));
});

test('Ctrl-C during a create still prints the id', async () => {
  const { pipe, orkeia, team } = await setUp();
  orkeia.script({ delayMs: 1000 }, { method: 'POST' });
  const { child, exited } = pipe(create());
  await vi.waitUntil(() => orkeia.calls.some(({ method }) => method === 'POST'), { timeout: 20_000 });
  child.kill('SIGINT');
  expect(JSON.parse((await exited).stdout).data.createTool.tool.id).toBe(team.orkeia.tools.at(-1).id);
});

const CREATE_WITH_VARIABLES = create('dryRun: $dry,')
  .replace('mutation', 'mutation Create($dry: Boolean, $name: String = "New")')
  .replace('name: "New"', 'name: $name');

test.for([
  ['a single operation', '', []],
  ['an empty operation name', '', ['--operation-name', '']],
  [
    'another operation that declares it',
    'query Other($dryRun: Boolean!) { __typename @skip(if: $dryRun) }',
    ['--operation-name', 'Create'],
  ],
])('an undeclared variable exits with 2 before any request, with %s', async ([, otherOperation, args]) => {
  const { pipe, orkeia } = await setUp();
  const { exited } = pipe(CREATE_WITH_VARIABLES + otherOperation, ['--variables', '{"dryRun": true}', ...args]);
  expect(await exited).toMatchObject(ran(2, { stdout: '', stderr: /does not declare \$dryRun\b.*\$dry, \$name/ }));
  expect(orkeia.calls).toEqual([]);
});

test('a second --variables is rejected, as it would discard the first', async () => {
  const { pipe, orkeia } = await setUp();
  const { exited } = pipe(CREATE_WITH_VARIABLES, ['--variables', '{"dry": true}', '--variables', '{"name": "A"}']);
  expect(await exited).toMatchObject(ran(2, { stderr: /--variables.*only once/ }));
  expect(orkeia.calls).toEqual([]);
});

test('a second run with the same idempotency key returns the first tool, without Redis', async () => {
  const { pipe, orkeia } = await setUp();
  const operation = create('idempotencyKey: "7c1e5a52-3f0b-4d6e-9a41-2b8f6c0d1e03",');

  const firstResult = await pipe(operation).exited;

  expect(await pipe(operation).exited).toMatchObject(ran(0, { stdout: firstResult.stdout }));
  expect(orkeia.calls.filter(({ method }) => method === 'POST')).toHaveLength(1);
});
