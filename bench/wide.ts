import { startSandbox } from '../src/sandbox/sandbox.ts';
import { claimCores } from './harness/cores.ts';
import { startServer } from './harness/server-process.ts';
import { toolgraphLaunch } from './harness/toolgraph.ts';
import { timeOperations } from './wide/operations.ts';
import { fanOut, growth, neighbours, startUp, vendorLatency, type WideRig } from './wide/situations.ts';

const PARTS = { operations: timeOperations, growth, vendorLatency, neighbours, fanOut, startUp };

const sandbox = await startSandbox({ record: false });
const core = claimCores().server;
const rig: WideRig = { sandbox, start: (env) => startServer(toolgraphLaunch({ env }), { sandbox, core }) };

const chosen = process.argv.slice(2);
for (const [name, measure] of Object.entries(PARTS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  console.log(name);
  console.table(await measure(rig));
}
await sandbox.close();
