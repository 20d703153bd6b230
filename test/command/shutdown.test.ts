import { expect, test, vi } from 'vitest';
import { clientOf, codesOf } from '../kit/client.ts';
import { startCommand } from '../kit/command.ts';
import { create, toolInput } from '../kit/create.ts';
import { connect, follow, TRANSPORTS } from '../kit/streams.ts';
import { holdReplies, untilCalls } from '../kit/vendor-calls.ts';
import { startVendors } from '../kit/world.ts';

async function setUp(env = {}) {
  const vendors = await startVendors();
  const command = await startCommand('serve', { ...vendors.settings, ...env });
  const caller = clientOf(command.url, vendors.addTeam().credentials);
  const untilNotReady = () =>
    vi.waitUntil(async () => (await fetch(new URL('/ready', command.url))).status === 503, { timeout: 10_000 });
  return { ...vendors, ...command, caller, untilNotReady };
}

test('on SIGTERM /ready fails, streams end with a retryable error, a create gets its id, and it exits with 0', async () => {
  const { caller, child, exited, orkeia, untilNotReady } = await setUp();
  await caller.query('{ __typename }');
  const subscription = 'subscription { toolChanges { changes { kind } } }';
  const streams = TRANSPORTS.map((transport) => follow(connect(transport, caller), subscription));
  for (const stream of streams) await stream.next();
  orkeia.reset();
  const release = holdReplies(orkeia);
  const creating = create(caller);
  await untilCalls(orkeia, 1);

  child.kill('SIGTERM');
  await untilNotReady();
  for (const stream of streams) {
    expect((await stream.next()).errors).toMatchObject([
      { extensions: { code: 'SERVICE_UNAVAILABLE', retryable: true } },
    ]);
  }
  expect(codesOf(await create(caller))).toEqual(['SERVICE_UNAVAILABLE']);
  release();

  expect((await creating).data.createTool.tool).toEqual({ id: 'TOOL_900001' });
  expect(await exited).toMatchObject({ code: 0, stdout: expect.stringContaining('"operation":"Create","status":200') });
});

test('it goes on serving for SHUTDOWN_DELAY_MS after /ready fails', async () => {
  const { caller, child, untilNotReady } = await setUp({ SHUTDOWN_DELAY_MS: 60_000 });
  child.kill('SIGTERM');
  await untilNotReady();
  expect((await caller.query('{ tools { id } }')).data.tools).toHaveLength(3);
});

test('a create that is out is finished, and the next of the same operation is not begun', async () => {
  const { caller, child, orkeia, untilNotReady } = await setUp();
  const release = holdReplies(orkeia);
  const field = 'createTool(input: $input) { tool { id } }';
  const creating = caller.query(`mutation ($input: CreateToolInput!) { a: ${field} b: ${field} }`, {
    input: toolInput(),
  });
  await untilCalls(orkeia, 1);

  child.kill('SIGTERM');
  await untilNotReady();
  await expect.poll(async () => codesOf(await caller.query('{ __typename }'))).toEqual(['SERVICE_UNAVAILABLE']);
  release();

  const result = await creating;
  expect([result.data, codesOf(result)]).toEqual([
    { a: { tool: { id: 'TOOL_900001' } }, b: null },
    ['SERVICE_UNAVAILABLE'],
  ]);
  expect(orkeia.calls).toHaveLength(1);
});
