import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { ration } from '../../src/sandbox/ration.ts';
import { workflowRows } from '../../src/sandbox/rows.ts';
import { times } from '../kit/async.ts';
import { codesOf } from '../kit/client.ts';
import { skipAhead } from '../kit/clock.ts';
import { create } from '../kit/create.ts';
import { connect, follow } from '../kit/streams.ts';
import { routesOf, untilCalls } from '../kit/vendor-calls.ts';
import { startInProcess, startWorld } from '../kit/world.ts';

const TOOLS = '{ tools { id } }';
const CATALOG = '{ toolCatalog(first: 0) { complete sources { error { code } } } }';
const tooMany = (seconds) => ({ status: 429, headers: seconds === undefined ? {} : { 'retry-after': seconds } });
const listsRead = ({ sources }) => sources.filter(({ error }) => !error).length;

test("a 429 pauses all of that credential's calls to that vendor, and nobody else's", async () => {
  const { addCaller, orkeia } = await startWorld();
  const caller = addCaller();
  orkeia.script(tooMany('3600'), { times: 1 });
  const one = await caller.query('{ tool(id: "a") { id } }');
  const later = [await caller.query(TOOLS), await create(caller)];

  expect([one, ...later].flatMap(codesOf)).toEqual(Array(3).fill('RATE_LIMITED'));
  expect(later[0].errors[0].extensions.retryAfterSeconds).toBeLessThanOrEqual(300);
  expect(routesOf(orkeia)).toEqual(['GET /tools/a']);
  expect(codesOf(await caller.query('{ nexorWorkflows { id } }'))).toEqual([]);
  expect(codesOf(await addCaller().query(TOOLS))).toEqual([]);
});

test("without Retry-After the pause is a second, which tool(id)'s fallback waits out", async () => {
  const { addCaller, orkeia } = await startWorld();
  const caller = addCaller();
  const arrivals = [];
  orkeia.script(() => (arrivals.push(performance.now()) === 1 ? tooMany() : undefined));
  const { id } = caller.orkeia.tools[0];
  expect((await caller.query(`{ tool(id: "${id}") { id } }`)).data.tool).toEqual({ id });
  expect(arrivals[1] - arrivals[0]).toBeGreaterThanOrEqual(990);
});

test('waiting out 429s spends neither tries nor the retry budget', async () => {
  const { addCaller, orkeia } = await startWorld({ UPSTREAM_TIMEOUT_MS: 25_000 });
  orkeia.script(tooMany('1'), { times: 9 });
  orkeia.script({ status: 500 }, { times: 2 });
  expect(codesOf(await addCaller().query(TOOLS))).toEqual([]);
  expect(orkeia.calls).toHaveLength(12);
});

test('calls that are waiting fail at once when the pause grows past their deadline', async () => {
  const { addCaller, nexor } = await startWorld({ UPSTREAM_TIMEOUT_MS: 60_000 });
  const caller = addCaller({ workflows: workflowRows(5) });
  nexor.script(tooMany('1'), { path: '/tools', times: 5 });
  nexor.script(tooMany('120'), { path: '/tools' });
  const { errors } = await caller.query('{ nexorWorkflows { tools { id } } }');
  expect(errors.map(({ extensions }) => extensions.code)).toEqual(Array(5).fill('RATE_LIMITED'));
});

test('a long Retry-After is forgotten once its pause is over', async () => {
  const { addCaller, orkeia } = await startWorld();
  const caller = addCaller();
  orkeia.script(tooMany('3600'), { times: 1 });
  await caller.query(TOOLS);
  skipAhead(400);
  orkeia.script(tooMany('0'), { times: 1 });
  expect(codesOf(await caller.query(TOOLS))).toEqual([]);
});

test('a lone 429 fails none of the many reads that queue behind it', async () => {
  const { addCaller, nexor } = await startWorld();
  const caller = addCaller({ workflows: workflowRows(150) });
  nexor.script(tooMany('2'), { times: 1 });
  const refused = caller.query('{ nexorWorkflows { id } }');
  await untilCalls(nexor, 1);
  await sleep(200);
  const fields = caller.nexor.workflows.map(({ id }, at) => `w${at}: workflowTools(workflowId: "${id}") { id }`);
  const answers = await times(10, (at) => caller.query(`{ ${fields.slice(15 * at, 15 * at + 15).join(' ')} }`));
  expect([await refused, ...answers].flatMap(codesOf)).toEqual([]);
});

// The deadlines are long, so that a busy machine cannot fail these. bench/ration.ts has the default ones.
test('a catalog far over the ration is complete on the first try, with few refusals', async () => {
  const { addCaller, nexor } = await startWorld({ UPSTREAM_TIMEOUT_MS: 25_000 });
  const limit = ration({ perSecond: 25, retryAfter: '1' });
  nexor.script(limit);
  const { data } = await addCaller({ workflows: workflowRows(70) }).query(CATALOG);
  expect(data.toolCatalog.complete).toBe(true);
  expect(limit.refusals()).toBeLessThanOrEqual(70);
});

test('a vendor that takes no bursts is not read as if it took one call a second', async () => {
  const { addCaller, nexor } = await startWorld({ UPSTREAM_TIMEOUT_MS: 12_000 });
  let nextAt = 0;
  nexor.script(
    () => {
      if (performance.now() < nextAt) return tooMany();
      nextAt = performance.now() + 50;
    },
    { path: '/tools' },
  );
  const { data } = await addCaller({ workflows: workflowRows(25) }).query(CATALOG);
  expect(data.toolCatalog.complete).toBe(true);
});

test('a ration of a few calls a second is found after a few pauses', async () => {
  const { addCaller, nexor } = await startWorld({ UPSTREAM_TIMEOUT_MS: 25_000 });
  const limit = ration({ perSecond: 3, retryAfter: '1' });
  nexor.script(limit);
  const { data } = await addCaller({ workflows: workflowRows(15) }).query(CATALOG);
  expect(data.toolCatalog.complete).toBe(true);
  // Thirteen are of the first burst.
  expect(limit.refusals()).toBeLessThanOrEqual(13 + 4);
});

test('a catalog too large for the deadline gets further with each try under max-age', async () => {
  const { addCaller, nexor } = await startWorld({ UPSTREAM_TIMEOUT_MS: 2500 });
  nexor.script(ration({ perSecond: 20, retryAfter: '1' }));
  const caller = addCaller({ workflows: workflowRows(100) });
  const progress = [];
  while (progress.at(-1) !== 101 && progress.length < 12) {
    const { data } = await caller.query(CATALOG, {}, { headers: { 'cache-control': 'max-age=30' } });
    progress.push(listsRead(data.toolCatalog));
  }
  expect(progress[0]).toBeLessThan(101);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(progress.at(-1)).toBe(101);
});

test('a patient operation waits out a ration that its deadline would not', async () => {
  const { toolgraph, addTeam, nexor } = await startInProcess({ UPSTREAM_TIMEOUT_MS: 1500 });
  nexor.script(ration({ perSecond: 20, retryAfter: '1' }));
  const { credentials: headers } = addTeam({ workflows: workflowRows(80) });
  const progress = [];
  const onProgress = (each) => progress.push(each);
  const { data } = await toolgraph.execute({ query: CATALOG, headers, patient: true, onProgress });
  expect([data.toolCatalog.complete, progress.at(-1)]).toEqual([true, { read: 82, total: 82 }]);
});

test('a patient operation gives up on a vendor that only ever says 429', async () => {
  const { toolgraph, addTeam, orkeia } = await startInProcess();
  orkeia.script(tooMany('0'));
  const result = await toolgraph.execute({ query: TOOLS, headers: addTeam().credentials, patient: true });
  expect([codesOf(result), orkeia.calls.length]).toEqual([['RATE_LIMITED'], 5]);
});

test('a rationed subscription comes to watch every workflow, and its polls give way to requests', async () => {
  const { addCaller, nexor } = await startWorld({ UPSTREAM_TIMEOUT_MS: 3000, WATCH_INTERVAL_MS: 500 });
  nexor.script(ration({ perSecond: 20, retryAfter: '1' }));
  const caller = addCaller({ workflows: workflowRows(120) });
  const { results } = follow(connect('ws', caller), 'subscription { toolChanges { sources { error { code } } } }');
  await vi.waitUntil(() => results.some(({ data }) => listsRead(data.toolChanges) === 121), { timeout: 25_000 });

  // The polls now want more than the ration all the time, and a whole round of them is queued.
  await sleep(1000);
  const answers = await times(3, (at) =>
    caller.query(`{ workflowTools(workflowId: "${caller.nexor.workflows[at].id}") { id } }`),
  );
  expect(answers.flatMap(codesOf)).toEqual([]);
});

test('polls after the first are spread over their interval', async () => {
  const { addCaller, nexor } = await startWorld({ WATCH_INTERVAL_MS: 4000 });
  const arrivals = [];
  await follow(
    connect('ws', addCaller({ workflows: workflowRows(20) })),
    'subscription { toolChanges { changes { kind } } }',
  ).next();
  nexor.reset();
  nexor.script(() => void arrivals.push(performance.now()));
  await untilCalls(nexor, 20);
  expect(arrivals[19] - arrivals[0]).toBeGreaterThan(1500);
});
