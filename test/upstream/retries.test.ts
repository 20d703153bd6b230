import { expect, test } from 'vitest';
import { times } from '../kit/async.ts';
import { codesOf } from '../kit/client.ts';
import { startWorld } from '../kit/world.ts';

const TOOLS = '{ tools { id } }';

test.for([{ cut: 'close' }, { cut: 'reset' }, { cut: 'close', halfBody: true }, { status: 503 }])(
  'a read that meets %j on a kept-alive socket is retried on a new one',
  async (fault) => {
    const { addCaller, orkeia } = await startWorld();
    const caller = addCaller();
    await caller.query(TOOLS);
    orkeia.script(fault, { times: 1 });

    expect((await caller.query(TOOLS)).data.tools).toHaveLength(3);
    expect(orkeia.calls.map(({ connection }) => connection)).toEqual([1, 1, 2]);
  },
);

test.for([
  [{ status: 500 }, 3],
  [{ status: 400 }, 1],
  [{ status: 401 }, 1],
  [{ body: 'rubbish' }, 1],
])('a read that always gets %j is tried %i times', async ([fault, calls]) => {
  const { addCaller, orkeia } = await startWorld();
  orkeia.script(fault);
  await addCaller().query(TOOLS);
  expect(orkeia.calls).toHaveLength(calls);
});

test('Retry-After is waited out where the deadline allows', async () => {
  const { addCaller, orkeia } = await startWorld();
  const arrivals = [];
  orkeia.script(() => (arrivals.push(Date.now()) === 1 ? { status: 429, headers: { 'retry-after': '1' } } : undefined));
  expect((await addCaller().query(TOOLS)).data.tools).toHaveLength(3);
  expect(arrivals[1] - arrivals[0]).toBeGreaterThanOrEqual(990);
});

test.for([() => '120', () => new Date(Date.now() + 120_000).toUTCString()])(
  'a Retry-After past the deadline is passed on without waiting',
  async (header) => {
    const { addCaller, orkeia } = await startWorld({ UPSTREAM_TIMEOUT_MS: 60_000 });
    orkeia.script({ status: 429, headers: { 'retry-after': header() } });
    const { errors } = await addCaller().query(TOOLS);
    expect(errors).toMatchObject([
      { extensions: { code: 'RATE_LIMITED', retryAfterSeconds: expect.closeTo(120, -1) } },
    ]);
    expect(orkeia.calls).toHaveLength(1);
  },
);

test('in an outage retries stay within their budget, the other vendor is whole, and recovery is at once', async () => {
  const { addCaller, orkeia } = await startWorld();
  const callers = Array.from({ length: 200 }, () => addCaller());
  const lift = orkeia.script({ status: 503 });

  const results = await times(200, (index) => callers[index].query('{ tools { id } nexorWorkflows { id } }'));
  lift();

  expect(results.flatMap(codesOf)).toEqual(Array(200).fill('UPSTREAM_UNAVAILABLE'));
  expect(results.flatMap(({ data }) => data.nexorWorkflows)).toHaveLength(200);
  expect(orkeia.calls.length).toBeGreaterThan(200);
  expect(orkeia.calls.length).toBeLessThanOrEqual(200 * 1.2 + 10);
  expect((await callers[0].query(TOOLS)).errors).toBeUndefined();
});

test("one credential's hundreds of failures leave another its retries", async () => {
  const { addCaller, orkeia } = await startWorld();
  const [bad, good] = [addCaller(), addCaller()];
  orkeia.script({ status: 500 }, { credential: bad.token });
  for (let count = 0; count < 200; count++) await bad.query(TOOLS);

  orkeia.script({ cut: 'reset' }, { credential: good.token, times: 2 });
  expect((await good.query(TOOLS)).data.tools).toHaveLength(3);
});
