import type { Sandbox } from '../../src/sandbox/sandbox.ts';
import type { Cores } from './cores.ts';
import { type Load, runLoad } from './load.ts';
import type { ServerProcess } from './server-process.ts';
import { coreBusySeconds, cpuSeconds } from './usage.ts';

/** The vendors and the cores that every server of a run shares. */
export interface Rig {
  sandbox: Sandbox;
  cores: Cores;
}

export type Sample = Awaited<ReturnType<typeof takeSample>>;

export function upstreamCalls({ orkeia, nexor }: Sandbox): number {
  return orkeia.callCount() + nexor.callCount();
}

/** Loads a server once and says what that cost. A single failed request spoils the sample. */
export async function takeSample(server: ServerProcess, load: Omit<Load, 'url'>, { sandbox, cores }: Rig) {
  const read = () => ({
    cpu: cpuSeconds(server.pid),
    busy: coreBusySeconds(cores.load),
    calls: upstreamCalls(sandbox),
  });
  const before = read();
  const { requests, seconds, p99Ms, failures, lastFailure } = await runLoad({ ...load, url: server.url });
  const after = read();
  if (failures > 0) throw new Error(`${failures} of ${requests} requests failed: ${lastFailure || 'socket errors'}`);

  return {
    perSecond: requests / seconds,
    cpuMicros: ((after.cpu - before.cpu) / requests) * 1e6,
    p99Ms,
    callsPerRequest: (after.calls - before.calls) / requests,
    /** The share of its core that the server used. Well below 1, something else set the pace. */
    serverBusy: (after.cpu - before.cpu) / seconds,
    loadBusy: (after.busy - before.busy) / seconds,
  };
}
