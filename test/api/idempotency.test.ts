import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { times } from '../kit/async.ts';
import { codesOf } from '../kit/client.ts';
import { create, postsTo, toolInput } from '../kit/create.ts';
import { orkeiaError } from '../kit/vendor-calls.ts';
import { startWorld } from '../kit/world.ts';

async function setUp() {
  const world = await startWorld();
  const caller = world.addCaller();
  const idempotencyKey = randomUUID();
  const send = (variables = {}, from = caller) => create(from, { idempotencyKey, ...variables });
  return { ...world, caller, idempotencyKey, send };
}

test('a retry returns the first tool, however the key is typed and the fields are ordered', async () => {
  const { send, orkeia, idempotencyKey } = await setUp();
  const first = await send();
  const input = { ...Object.fromEntries(Object.entries(toolInput()).reverse()), code: null };
  expect(first.data.createTool.tool).toEqual({ id: 'TOOL_900001' });
  expect(await send({ input, idempotencyKey: ` ${idempotencyKey.toUpperCase()}` })).toEqual(first);
  expect(postsTo(orkeia)).toHaveLength(1);
});

test('calls that overlap wait for the first', async () => {
  const { send, orkeia } = await setUp();
  orkeia.script({ delayMs: 100 });
  const results = await times(20, () => send());
  expect(results.map(({ data }) => data.createTool.tool.id)).toEqual(Array(20).fill('TOOL_900001'));
  expect(postsTo(orkeia)).toHaveLength(1);
});

test('an unknown outcome stays unknown, and is not sent again', async () => {
  const { send, orkeia } = await setUp();
  orkeia.script({ cut: 'reset', afterWork: true }, { times: 1 });
  expect([await send(), await send()].flatMap(codesOf)).toEqual(['OUTCOME_UNKNOWN', 'OUTCOME_UNKNOWN']);
  expect(postsTo(orkeia)).toHaveLength(1);
});

test('other input, or another credential, is a user error that sends and reveals nothing', async () => {
  const { send, orkeia, addCaller } = await setUp();
  await send();
  for (const { data } of [await send({ input: toolInput({ enabled: false }) }), await send({}, addCaller())]) {
    expect(data.createTool).toMatchObject({ tool: null, userErrors: [{ field: ['idempotencyKey'] }] });
  }
  expect(postsTo(orkeia)).toHaveLength(1);
});

test('a dry run, user errors and a definite failure leave the key free', async () => {
  const { send, orkeia, caller } = await setUp();
  await send({ dryRun: true, input: toolInput({ name: 'Dry' }) });
  await send({ input: toolInput({ name: '' }) });
  orkeia.script(orkeiaError(400, 'subscription/threshold'), { times: 1 });
  expect(codesOf(await send({ input: toolInput({ name: 'Refused' }) }))).toEqual(['UPSTREAM_REJECTED']);

  expect((await send()).data.createTool.tool).toEqual({ id: 'TOOL_900001' });
  expect(caller.orkeia.tools).toHaveLength(4);
});
