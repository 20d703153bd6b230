import { expect, onTestFinished, test } from 'vitest';
import { nexorRow, workflowRows } from '../../src/sandbox/rows.ts';
import { clientOf, codesOf } from '../kit/client.ts';
import { startCommand } from '../kit/command.ts';
import { connect, follow } from '../kit/streams.ts';
import { startInProcess, startVendors, startWorld } from '../kit/world.ts';

const MIB = 2 ** 20;
const TOOLS = 'query ($id: ID!) { workflowTools(workflowId: $id) { id } }';
const createEmptyObjects = (byteCount) => `[${'{},'.repeat(byteCount / 3)}{}]`;

/** Nexor's response with one tool, whose `parameters` are the given JSON text. */
function createResponse(parameters) {
  const body = JSON.stringify({ success: true, tools: [nexorRow({ parameters: 0 })] });
  return { body: body.replace('"parameters":0', `"parameters":${parameters}`) };
}

async function startWithHeapLimit(heapMib, parameters) {
  const { settings, addTeam, nexor } = await startVendors();
  const env = { ...settings, UPSTREAM_TIMEOUT_MS: 120_000, NODE_OPTIONS: `--max-old-space-size=${heapMib}` };
  const { url } = await startCommand('serve', env);
  const workflows = workflowRows(20);
  nexor.script(() => createResponse(parameters), { path: '/tools' });
  return { workflows, client: clientOf(url, addTeam({ workflows }).credentials) };
}

test('the response cache bounds the heap that dense JSON retains', { timeout: 120_000 }, async () => {
  const { client, workflows } = await startWithHeapLimit(192, createEmptyObjects(MIB));
  for (const { id } of workflows.slice(0, 12)) expect(codesOf(await client.query(TOOLS, { id }))).toEqual([]);
});

test('the per-tool cache bounds the heap that dense JSON retains', { timeout: 120_000 }, async () => {
  const { client, workflows } = await startWithHeapLimit(192, createEmptyObjects(MIB));
  const query = 'query ($id: ID!) { workflowTools(workflowId: $id) { contentHash } }';
  for (const { id } of workflows.slice(0, 12)) expect(codesOf(await client.query(query, { id }))).toEqual([]);
});

test('dense lists that do not fit are rejected for a request in flight', { timeout: 120_000 }, async () => {
  const { client } = await startWithHeapLimit(512, createEmptyObjects(2 * MIB));
  const codes = codesOf(await client.query('{ nexorWorkflows { tools { id } } }'));
  expect(new Set(codes)).toEqual(new Set(['RATE_LIMITED']));
  expect(codes.length).toBeLessThan(20);
});

test('a response that would exhaust the heap is not parsed', { timeout: 120_000 }, async () => {
  const { client, workflows } = await startWithHeapLimit(192, createEmptyObjects(16 * MIB));
  expect(codesOf(await client.query(TOOLS, { id: workflows[0].id }))).toEqual(['UPSTREAM_INVALID_RESPONSE']);
});

test('polled lists count at the heap that they retain', { timeout: 120_000 }, async () => {
  const { addCaller, nexor } = await startWorld({ UPSTREAM_TIMEOUT_MS: 120_000 });
  nexor.script(createResponse(createEmptyObjects(MIB)), { path: '/tools' });
  const client = connect('ws', addCaller({ workflows: workflowRows(4) }));
  const { data } = await follow(client, 'subscription { toolChanges { sources { error { code } } } }').next();
  expect(data.toolChanges.sources.flatMap(({ error }) => error?.code ?? [])).toEqual(['RATE_LIMITED']);
});

test('the older lists that slow subscribers retain count until they catch up', { timeout: 120_000 }, async () => {
  const { toolgraph, addTeam } = await startInProcess({ WATCH_INTERVAL_MS: 50 });
  const [workflow] = workflowRows(1);
  const { credentials: headers } = addTeam({ workflows: [workflow] });
  const scope = `{ vendors: [NEXOR], workflowIds: ["${workflow.id}"] }`;
  const query = `subscription { toolChanges(scope: ${scope}) { sources { error { code } } } }`;
  const parameters = JSON.parse(createEmptyObjects(MIB));
  function subscribe() {
    const abortController = new AbortController();
    onTestFinished(() => abortController.abort());
    return toolgraph.subscribe({ query, headers, signal: abortController.signal })[Symbol.asyncIterator]();
  }
  const activeSubscription = subscribe();
  await activeSubscription.next();

  const codes = [];
  const slowSubscriptions = [];
  while (codes.length < 6 && !codes.at(-1)) {
    workflow.tools = [nexorRow({ parameters })];
    const { value } = await activeSubscription.next();
    codes.push(value.data.toolChanges.sources[0].error?.code);
    // This subscriber reads one event, and then retains that version of the list.
    slowSubscriptions.push(subscribe());
    await slowSubscriptions.at(-1).next();
  }

  expect(codes.at(-1)).toBe('RATE_LIMITED');
  await Promise.all(slowSubscriptions.map((subscription) => subscription.next()));
  expect((await activeSubscription.next()).value.data.toolChanges.sources).toEqual([{ error: null }]);
});
