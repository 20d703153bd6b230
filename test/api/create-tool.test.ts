import { describe, expect, test, vi } from 'vitest';
import { orkeiaRow } from '../../src/sandbox/rows.ts';
import { codesOf } from '../kit/client.ts';
import { create, postsTo, toolInput } from '../kit/create.ts';
import { startRecorder } from '../kit/loopback.ts';
import { holdReplies, orkeiaError, routesOf, untilCalls } from '../kit/vendor-calls.ts';
import { startWorld } from '../kit/world.ts';

const creating = (selection, dryRun = false) =>
  `mutation ($input: CreateToolInput!) { createTool(input: $input, dryRun: ${dryRun}) { ${selection} } }`;

describe('what is sent', () => {
  test("is the input in Orkeia's spelling, on a connection of its own", async () => {
    const { addCaller, orkeia } = await startWorld();
    const caller = addCaller();
    const fields = { name: ' Padded ', code: 'function run() {}', entryFunctionName: 'run' };
    await caller.query('{ tools { id } }');

    const mcp = { url: ' https://example.com/mcp ', transport: 'STREAMABLE_HTTP' };
    const { data } = await create(caller, { input: toolInput({ ...fields, mcp }) });

    const [read, post] = orkeia.calls;
    expect(routesOf(orkeia)).toEqual(['GET /tools', 'POST /tools']);
    expect(post.body).toEqual({
      tool: toolInput({ ...fields, mcp: { url: 'https://example.com/mcp', transport: 'streamable-http' } }),
    });
    expect(post.headers).toMatchObject({ authorization: caller.token, 'content-type': 'application/json' });
    expect(post.connection).not.toBe(read.connection);
    expect(data.createTool).toEqual({ tool: { id: caller.orkeia.tools.at(-1).id }, userErrors: [] });
  });

  test('leaves out optional fields that are null', async () => {
    const { addCaller, orkeia } = await startWorld();
    await create(addCaller(), { input: toolInput({ code: null, entryFunctionName: null, mcp: null }) });
    expect(orkeia.calls[0].body).toStrictEqual({ tool: toolInput() });
  });

  test('is nothing where the input has faults, which are all reported at once', async () => {
    const { addCaller, orkeia } = await startWorld();
    const blanks = { name: ' ', description: '\u200b', sectors: ['a', ''], publisher: '\n', environments: ['\t'] };
    const input = toolInput({ ...blanks, mcp: { url: 'ftp://example.com', transport: 'SSE' } });

    const { data } = await create(addCaller(), { input, idempotencyKey: 'abc' });

    expect(data.createTool.tool).toBeNull();
    expect(data.createTool.userErrors.map(({ field }) => field.join('.'))).toEqual([
      ...['name', 'description', 'sectors.1', 'publisher', 'environments.0', 'mcp.url'].map((name) => `input.${name}`),
      'idempotencyKey',
    ]);
    expect(orkeia.calls).toEqual([]);
  });
});

describe.for([false, true])('with dryRun %s, corrupted text is a user error', (dryRun) => {
  test('at each field and line that has the mask', async () => {
    const { addCaller, orkeia } = await startWorld();
    const text = 'a [secret]';
    const input = toolInput({
      ...{ name: text, description: text, entryFunctionName: text, publisher: text },
      code: "run();\r\nconst key = '[secret]';\nrun();\nsend('[secret]', '[secret]');",
      sectors: ['finance', text],
      environments: [text],
      mcp: { url: 'https://example.com/mcp?key=[secret]', transport: 'SSE' },
    });

    const { userErrors } = (await create(addCaller(), { input, dryRun })).data.createTool;

    expect(userErrors.map(({ field, message }) => `${field.join('.')} ${message.split(':')[0]}`)).toEqual([
      'input.name Line 1',
      'input.description Line 1',
      'input.code Line 2',
      'input.code Line 4',
      'input.entryFunctionName Line 1',
      'input.sectors.1 Line 1',
      'input.publisher Line 1',
      'input.environments.0 Line 1',
      'input.mcp.url Line 1',
    ]);
    expect(orkeia.calls).toEqual([]);
  });

  test.for([
    ['const [secret] = await client.getSecret({ name });', 0],
    ['return cache[secret];', 0],
    ["const [secret] = connect('[secret]');", 1],
    ['exec(`mysql -p[secret]`);', 1],
    ['  mysql -p[secret]', 1],
    ["fetch('https://example.com/bot[secret]');", 1],
    ['API_KEY=[secret]', 1],
  ])('at code that has a mask, but not at a variable named secret: %s', async ([code, errorCount]) => {
    const { data } = await create((await startWorld()).addCaller(), { input: toolInput({ code }), dryRun });
    expect(data.createTool.userErrors).toHaveLength(errorCount);
  });

  test('at a name that has U+FFFD', async () => {
    const { addCaller, orkeia } = await startWorld();
    const { data } = await create(addCaller(), { input: toolInput({ name: 'Facturaci\ufffdn' }), dryRun });
    expect(data.createTool.userErrors).toEqual([
      { field: ['input', 'name'], message: expect.stringContaining('UTF-8') },
    ]);
    expect(orkeia.calls).toEqual([]);
  });
});

describe('the outcome', () => {
  test.for([
    [{ cut: 'reset', afterWork: true }, 'OUTCOME_UNKNOWN'],
    [{ cut: 'stall', afterWork: true }, 'OUTCOME_UNKNOWN'],
    [{ status: 502, afterWork: true }, 'OUTCOME_UNKNOWN'],
    [{ status: 400 }, 'OUTCOME_UNKNOWN'],
    [{ body: { status: 'OK', data: {} } }, 'OUTCOME_UNKNOWN'],
    [orkeiaError(500, 'server/error'), 'OUTCOME_UNKNOWN'],
    [orkeiaError(400, 'ai/error'), 'OUTCOME_UNKNOWN'],
    [{ status: 401 }, 'UNAUTHENTICATED'],
    [{ status: 403 }, 'FORBIDDEN'],
    [{ status: 429, headers: { 'retry-after': '0' } }, 'RATE_LIMITED'],
    [orkeiaError(400, 'client/mandatory-field-missing'), 'UPSTREAM_REJECTED'],
    [orkeiaError(500, 'funds/not-sufficient-credits'), 'UPSTREAM_REJECTED'],
    [orkeiaError(200, 'security/potential-threat'), 'UPSTREAM_REJECTED'],
  ])('of %j is %s, after one POST', async ([fault, code]) => {
    const { addCaller, orkeia } = await startWorld({ UPSTREAM_TIMEOUT_MS: 1000 });
    orkeia.script(fault);
    const result = await create(addCaller());
    expect([codesOf(result), result.data]).toEqual([[code], { createTool: null }]);
    expect(result.errors[0].message.includes('before trying again: a duplicate')).toBe(code === 'OUTCOME_UNKNOWN');
    expect(postsTo(orkeia)).toHaveLength(1);
  });

  test('is a definite failure where no connection could be made', async () => {
    const { addCaller, orkeia } = await startWorld();
    await orkeia.stop();
    expect(codesOf(await create(addCaller()))).toEqual(['UPSTREAM_UNAVAILABLE']);
  });

  test('is a success on a 201 with a lower-case status', async () => {
    const { addCaller, orkeia } = await startWorld();
    orkeia.script({ status: 201, body: { status: 'ok', data: { id: 'new' } } });
    expect((await create(addCaller())).data.createTool.tool).toEqual({ id: 'new' });
  });

  test('of a redirect sends the other server nothing, for a create or a read', async () => {
    const { addCaller, orkeia } = await startWorld();
    const other = await startRecorder();
    orkeia.script({ status: 307, headers: { location: other.url } });
    expect(codesOf(await create(addCaller()))).toEqual(['OUTCOME_UNKNOWN']);
    expect(codesOf(await addCaller().query('{ tools { id } }'))).toEqual(['UPSTREAM_INVALID_RESPONSE']);
    expect(other.requests).toEqual([]);
  });

  test.for(['token', 'API key'])("does not depend on the caller's staying, with a %s", async (kind) => {
    const { addTeam, as, orkeia, logs } = await startWorld();
    const team = addTeam();
    const caller = as({ authorization: kind === 'token' ? team.token : `ApiKey ${team.apiKey}` });
    const release = holdReplies(orkeia);
    const leaving = new AbortController();
    const answer = create(caller, {}, { signal: leaving.signal });
    await untilCalls(orkeia, 1);

    leaving.abort();
    await expect(answer).rejects.toThrow();
    await caller.query('{ __typename }');
    release();

    await vi.waitUntil(() => logs.some(({ status }) => status === 499));
    expect(postsTo(orkeia)).toMatchObject([{ aborted: false }]);
  });
});

describe('the payload', () => {
  test('reads createdAt back, and has the fingerprint that the list gives', async () => {
    const caller = (await startWorld()).addCaller({ tools: [] });
    const { data } = await caller.query(creating('tool { id createdAt fingerprint }'), { input: toolInput() });
    expect(data.createTool.tool.createdAt).toBe(caller.orkeia.tools[0].createdAt);
    expect((await caller.query('{ tools { id createdAt fingerprint } }')).data.tools).toEqual([data.createTool.tool]);
  });

  test('keeps the id, with warnings, where the reads after it fail', async () => {
    const { addCaller, orkeia } = await startWorld();
    orkeia.script({ status: 403 }, { method: 'GET' });
    const result = await addCaller().query(creating('tool { id createdAt } findings { rule }'), { input: toolInput() });
    expect([result.errors, result.data.createTool.tool]).toEqual([undefined, { id: 'TOOL_900001', createdAt: null }]);
    expect(result.extensions.warnings).toHaveLength(2);
  });

  test('of a dry run has findings, and nothing is created', async () => {
    const { addCaller, orkeia } = await startWorld();
    const caller = addCaller({ tools: [orkeiaRow({ name: 'Room finder' })] });
    const { data } = await caller.query(creating('tool { id } findings { rule }', true), { input: toolInput() });
    expect(data.createTool).toEqual({ tool: null, findings: [{ rule: 'nothing-to-run' }, { rule: 'name-taken' }] });
    expect(postsTo(orkeia)).toEqual([]);
  });

  test("of a second create in one operation knows the first one's name, and neither takes its own", async () => {
    const caller = (await startWorld()).addCaller();
    const field = 'createTool(input: $input) { findings { rule } }';
    const { data } = await caller.query(`mutation ($input: CreateToolInput!) { a: ${field} b: ${field} }`, {
      input: toolInput({ code: 'run()' }),
    });
    expect(data).toEqual({ a: { findings: [] }, b: { findings: [{ rule: 'name-taken' }] } });
  });

  test("of a create is not lost with the size of another field's answer", async () => {
    const caller = (await startWorld()).addCaller();
    const copies = Array.from({ length: 150 }, (_, index) => `c${index}: code`).join(' ');
    const result = await caller.query(creating(`tool { id ${copies} }`), {
      input: toolInput({ code: 'x'.repeat(1_000_000) }),
    });
    expect(caller.orkeia.tools).toHaveLength(4);
    expect(result.errors).toMatchObject([{ message: expect.stringContaining('TOOL_900001') }]);
  });
});

test('each create that was sent has a line in the log, with its outcome and id', async () => {
  const { addCaller, orkeia, logs } = await startWorld();
  const caller = addCaller();
  await create(caller);
  await create(caller, { dryRun: true });
  for (const status of [502, 403]) {
    orkeia.script({ status }, { times: 1 });
    await create(caller);
  }
  await orkeia.stop();
  await create(caller);

  expect(logs.filter(({ msg }) => msg === 'create').map(({ outcome, toolId }) => [outcome, toolId])).toEqual([
    ['CREATED', 'TOOL_900001'],
    ['OUTCOME_UNKNOWN', undefined],
    ['FORBIDDEN', undefined],
  ]);
});

test('READ_ONLY refuses a create, and allows a dry run', async () => {
  const { addCaller, orkeia } = await startWorld({ READ_ONLY: 'true' });
  const caller = addCaller();
  expect([codesOf(await create(caller)), codesOf(await create(caller, { dryRun: true }))]).toEqual([['FORBIDDEN'], []]);
  expect(orkeia.calls).toEqual([]);
});

test.for([{ dryRun: true }, { idempotencyKey: '7c1e5a52-3f0b-4d6e-9a41-2b8f6c0d1e03' }, { rejectOn: ['name-taken'] }])(
  'the variables %j, which the mutation does not declare, create nothing',
  async (variables) => {
    const { addCaller, orkeia } = await startWorld();
    const mutation =
      'mutation ($input: CreateToolInput!, $dry: Boolean) { createTool(input: $input, dryRun: $dry) { tool { id } } }';
    const { errors } = await addCaller().query(mutation, { input: toolInput(), ...variables });
    expect(errors).toMatchObject([{ message: expect.stringContaining(`$${Object.keys(variables)}`) }]);
    expect(orkeia.calls).toEqual([]);
  },
);
