import { randomUUID } from 'node:crypto';
import { describe, expect, test, vi } from 'vitest';
import { orkeiaRow, orkeiaRows } from '../../src/sandbox/rows.ts';
import { token } from '../catalog/fake-secrets.ts';
import { clientOf, codesOf } from '../kit/client.ts';
import { startCommand } from '../kit/command.ts';
import { create, getToolId, postsTo, toolInput } from '../kit/create.ts';
import { holdReplies } from '../kit/vendor-calls.ts';
import { advanceWallClock } from '../kit/wall-clock.ts';
import { startVendors, startWorld } from '../kit/world.ts';

const CHECKED = { rejectOn: ['name-taken'] };
const UNCONFIRMED = [
  { field: ['input', 'name'], message: expect.stringMatching(/^(?!.*another name).*Check the list/) },
];
const TAKEN = [{ field: ['input', 'name'], message: expect.stringContaining('Another Orkeia tool has this name') }];

async function createChecked(caller, name = toolInput().name) {
  const variables = { ...CHECKED, input: toolInput({ name }), idempotencyKey: randomUUID() };
  return (await create(caller, variables)).data.createTool;
}

async function setUp(toolCount, settings = {}) {
  const world = await startWorld(settings);
  const caller = world.addCaller({ tools: orkeiaRows(toolCount) });
  return { ...world, caller, sameAccount: world.as({ authorization: `ApiKey ${caller.apiKey}` }) };
}

describe.for([
  ['with name-taken', CHECKED, 3],
  ['without rejectOn', {}, 3],
  ['with name-taken in an empty account', CHECKED, 0],
  ['without rejectOn in an empty account', {}, 0],
])('after a create %s', ([, variables, toolCount]) => {
  test('has an unknown outcome, the name is rejected for ten minutes, in that account only', async () => {
    const { caller, sameAccount, addCaller, orkeia } = await setUp(toolCount);
    orkeia.script({ status: 504 }, { method: 'POST', times: 1 });
    expect(codesOf(await create(caller, variables))).toEqual(['OUTCOME_UNKNOWN']);

    advanceWallClock(9);
    for (const each of [caller, sameAccount]) expect((await createChecked(each)).userErrors).toEqual(UNCONFIRMED);
    expect((await create(caller, { ...CHECKED, dryRun: true })).data.createTool.userErrors).toEqual(UNCONFIRMED);
    expect(postsTo(orkeia)).toHaveLength(1);
    expect((await createChecked(addCaller())).userErrors).toEqual([]);

    advanceWallClock(2);
    expect((await createChecked(caller)).userErrors).toEqual([]);
  });

  test('succeeds and the list lags, the name is taken, in that account only', async () => {
    const { caller, sameAccount, addCaller, orkeia } = await setUp(toolCount);
    const staleList = { body: { status: 'OK', data: caller.orkeia.tools } };
    await create(caller, variables);

    const stopLagging = orkeia.script(staleList, { method: 'GET', path: '/tools' });
    for (const each of [caller, sameAccount]) expect((await createChecked(each)).userErrors).toEqual(TAKEN);
    stopLagging();
    for (const tools of [[], orkeiaRows(3)]) expect((await createChecked(addCaller({ tools }))).userErrors).toEqual([]);
  });
});

test('once the tool of an unknown outcome is listed, neither the error nor the finding advises another name', async () => {
  const { caller, orkeia } = await setUp(3);
  orkeia.script({ status: 504, afterWork: true }, { method: 'POST' });
  await create(caller, CHECKED);
  const { data } = await caller.query(
    'mutation ($input: CreateToolInput!) { createTool(input: $input, rejectOn: ["name-taken"]) { userErrors { field message } findings { message } } }',
    { input: toolInput({ code: 'run()' }) },
  );
  expect(data.createTool).toEqual({ userErrors: UNCONFIRMED, findings: [{ message: UNCONFIRMED[0].message }] });
});

test('a definite failure releases the name', async () => {
  const { caller, orkeia } = await setUp(3);
  orkeia.script({ status: 403 }, { method: 'POST', times: 1 });
  await create(caller, CHECKED);
  expect((await createChecked(caller)).userErrors).toEqual([]);
});

test("a create does not wait for an unrelated account's create of the same name", async () => {
  const { caller, addCaller, orkeia } = await setUp(3, { UPSTREAM_TIMEOUT_MS: 600_000 });
  const release = holdReplies(orkeia, { method: 'POST', times: 1 });
  const pending = create(caller, CHECKED);
  await vi.waitUntil(() => postsTo(orkeia).length > 0, { timeout: 20_000 });

  expect((await createChecked(addCaller())).userErrors).toEqual([]);
  release();
  expect(getToolId(await pending)).toBeDefined();
});

test('the claim of a process that is killed during its POST becomes an unknown outcome', async () => {
  const { settings, addTeam, orkeia } = await startVendors();
  const { credentials } = addTeam();
  const startProcess = () => startCommand('serve', { ...settings, UPSTREAM_TIMEOUT_MS: 3000 });
  const { url, child } = await startProcess();
  orkeia.script(() => child.kill('SIGKILL') && { cut: 'stall' }, { method: 'POST', times: 1 });
  await expect(create(clientOf(url, credentials), CHECKED)).rejects.toThrow();

  expect((await createChecked(clientOf((await startProcess()).url, credentials))).userErrors).toEqual(UNCONFIRMED);
  expect(postsTo(orkeia)).toHaveLength(1);
});

describe('under masking, a right and a wrong guess at a secret in a name both give name-taken', () => {
  const [apiToken, password] = [token('ghp_', 36), ['hunter', '2x9Qp'].join('')];
  const toGuesses = (secret) => [secret, `${secret.slice(0, -1)}Z`].map((guess) => `Sync ${guess}`);

  test.for([
    ['in the name', apiToken, 'run()'],
    ["only in the tool's code", password, `const password = "${password}";`],
  ])('where the secret is detected %s', async ([, secret, code]) => {
    const { addCaller } = await startWorld({ MASK_SECRETS: true });
    const caller = addCaller({ tools: [orkeiaRow({ name: `Sync ${secret}`, code })] });
    for (const name of toGuesses(secret)) {
      const { data } = await caller.query(
        'mutation ($input: CreateToolInput!) { createTool(input: $input, dryRun: true) { findings { rule } } }',
        { input: toolInput({ name }) },
      );
      expect(data.createTool.findings).toContainEqual({ rule: 'name-taken' });
      expect((await createChecked(caller, name)).userErrors).toEqual(TAKEN);
    }
    expect((await createChecked(caller, 'Other name')).userErrors).toEqual([]);
  });

  test.for([
    [true, UNCONFIRMED],
    [false, []],
  ])('where only a claim has the name, and MASK_SECRETS is %s', async ([MASK_SECRETS, wrongGuessErrors]) => {
    const { caller, orkeia } = await setUp(3, { MASK_SECRETS });
    const [rightGuess, wrongGuess] = toGuesses(apiToken);
    orkeia.script({ status: 504 }, { method: 'POST', times: 1 });
    await createChecked(caller, rightGuess);

    expect((await createChecked(caller, rightGuess)).userErrors).toEqual(UNCONFIRMED);
    expect((await createChecked(caller, wrongGuess)).userErrors).toEqual(wrongGuessErrors);
  });
});

test("a dry run's findings report an unknown outcome of its name, without rejectOn", async () => {
  const { caller, orkeia } = await setUp(3);
  orkeia.script({ status: 504 }, { method: 'POST', times: 1 });
  await create(caller);

  const mutation =
    'mutation ($input: CreateToolInput!) { createTool(input: $input, dryRun: true) { findings { rule message } } }';
  const { data } = await caller.query(mutation, { input: toolInput() });

  expect(data.createTool.findings).toContainEqual({ rule: 'name-taken', message: UNCONFIRMED[0].message });
});

test('the finished creates of many other accounts do not block a name', { timeout: 120_000 }, async () => {
  const { addCaller } = await startWorld({ STORE_PATH: ':memory:', UPSTREAM_TIMEOUT_MS: 3000 });
  for (let index = 0; index < 258; index++) expect((await createChecked(addCaller())).userErrors).toEqual([]);
});
