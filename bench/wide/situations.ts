import { setTimeout as sleep } from 'node:timers/promises';
import { Client, request } from 'undici';
import { orkeiaRow } from '../../src/sandbox/rows.ts';
import type { Sandbox } from '../../src/sandbox/sandbox.ts';
import { addCaller, type Caller, headersOf } from '../callers.ts';
import { SIZES } from '../cells.ts';
import { ask, succeeded } from '../harness/ask.ts';
import { runLoad } from '../harness/load.ts';
import type { ServerProcess } from '../harness/server-process.ts';
import { median } from '../harness/statistics.ts';
import { memoryMiB } from '../harness/usage.ts';
import { postFor } from '../operation.ts';

export interface WideRig {
  sandbox: Sandbox;
  start(env?: Record<string, string>): Promise<ServerProcess>;
}

export const rounded = (value: number): number => Number(value.toFixed(1));

async function medianOf(rounds: number, measure: () => Promise<number>): Promise<number> {
  const samples = [];
  for (let round = 0; round < rounds; round++) samples.push(await measure());
  return rounded(median(samples));
}

/** Ten times the data, with every reply new, so that nothing is reused. */
export async function growth({ sandbox, start }: WideRig): Promise<object> {
  const query = '{ tools { id name code } nexorWorkflows { name tools { id name url } } }';
  const table: Record<string, object> = {};
  for (const [tools, workflows] of [
    [1000, 50],
    [10_000, 500],
  ] as const) {
    await using server = await start();
    const idle = memoryMiB(server.pid).current;
    const caller = addCaller(sandbox, { ...SIZES.large, tools, workflows }, true);
    const time = (query: string) => medianOf(31, async () => succeeded(await ask(server.url, caller, { query })).ms);
    table[`${tools} tools, ${workflows} workflows`] = {
      'everything, ms': await time(query),
      'a search, ms': await time('{ toolCatalog(search: "invoice") { nodes { name } } }'),
      'peak MiB above idle': Math.round(memoryMiB(server.pid).peak - idle),
    };
  }
  return table;
}

/** Orkeia and 20 workflows, beside one call straight to a vendor, where each takes 50 ms to answer. */
export async function vendorLatency({ sandbox, start }: WideRig): Promise<object> {
  await using server = await start();
  const size = { ...SIZES.small, workflows: 20 };
  const caller = addCaller(sandbox, size, true);
  const params = JSON.parse(postFor(caller, size, 'toolgraph').body);
  for (const vendor of [sandbox.orkeia, sandbox.nexor]) vendor.script({ delayMs: 50 });

  const direct = await medianOf(41, async () => {
    const began = performance.now();
    await (await request(`${sandbox.orkeia.url}/tools`, { headers: headersOf(caller) })).body.dump();
    return performance.now() - began;
  });
  const through = await medianOf(101, async () => succeeded(await ask(server.url, caller, params)).ms);
  for (const vendor of [sandbox.orkeia, sandbox.nexor]) vendor.reset();
  return { 'one vendor call, ms': direct, 'the query, ms': through, times: Number((through / direct).toFixed(2)) };
}

/** A small caller's latency beside one who asks for 10,000 tools without pause, on four connections. */
export async function neighbours({ sandbox, start }: WideRig): Promise<object> {
  await using server = await start();
  async function load(caller: Caller, connections: number) {
    const posts = [
      { headers: headersOf(caller), body: JSON.stringify({ query: '{ tools { id name description } }' }) },
    ];
    const result = await runLoad({ url: server.url, posts, connections, seconds: 8, shortestAnswer: 1000 });
    if (result.failures > 0) throw new Error(`Requests failed: ${result.lastFailure}`);
    return result;
  }
  const small = addCaller(sandbox, SIZES.small);
  const table: Record<string, object> = {};
  for (const [name, connections, churn] of [
    ['alone', 0, false],
    ['unchanged', 4, false],
    ['always changing', 4, true],
  ] as const) {
    const large = addCaller(sandbox, { ...SIZES.large, tools: 10_000 }, churn);
    const [{ p50Ms, p99Ms }] = await Promise.all([load(small, 1), connections > 0 && load(large, connections)]);
    table[name] = { 'median ms': rounded(p50Ms), 'p99 ms': rounded(p99Ms) };
  }
  return table;
}

/** 1,000 subscribers of one credential, polled each second, and one edit. */
export async function fanOut({ sandbox, start }: WideRig): Promise<object> {
  await using server = await start({ WATCH_INTERVAL_MS: '1000' });
  const table: Record<string, object> = {};
  for (const tools of [20, 1000, 10_000]) {
    const caller = addCaller(sandbox, { ...SIZES.large, tools });
    const body = JSON.stringify({ query: 'subscription { toolChanges { changes { kind tool { name } } } }' });
    const headers = { ...headersOf(caller), accept: 'text/event-stream' };
    await using clients = new AsyncDisposableStack();
    const waits = await Promise.all(
      Array.from({ length: 1000 }, async () => {
        const client = clients.adopt(new Client(new URL(server.url).origin), (each) => each.destroy());
        const chunks = (await client.request({ path: '/graphql', method: 'POST', headers, body })).body[
          Symbol.asyncIterator
        ]();
        async function until(text: string): Promise<number> {
          for (let step = await chunks.next(); !step.done; step = await chunks.next()) {
            if (String(step.value).includes(text)) return performance.now();
          }
          throw new Error(`A stream ended before "${text}".`);
        }
        await until('"changes":[]');
        return until;
      }),
    );

    const calls = sandbox.orkeia.callCount();
    await sleep(5000);
    const callsPerInterval = (sandbox.orkeia.callCount() - calls) / 5;
    caller.orkeia.tools = [...caller.orkeia.tools, orkeiaRow({ name: 'Fresh' })];
    const editedAt = performance.now();
    const heard = await Promise.all(waits.map((until) => until('Fresh')));
    table[`${tools} tools`] = {
      'Orkeia calls per interval': callsPerInterval,
      'edit to last subscriber, ms': Math.round(Math.max(...heard) - editedAt),
      'first to last, ms': Math.round(Math.max(...heard) - Math.min(...heard)),
    };
  }
  return table;
}

export async function startUp({ start }: WideRig): Promise<object> {
  const ms = await medianOf(7, async () => {
    await using server = await start();
    return server.startupMs;
  });
  return { 'spawn to healthy, ms': ms };
}
