import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { nexorRows, orkeiaRows, workflowRow } from '../src/sandbox/rows.ts';
import { startSandbox } from '../src/sandbox/sandbox.ts';
import { scratchFolder } from './harness/scratch.ts';
import { median } from './harness/statistics.ts';

const MOST = { searchSeconds: 1, auditSeconds: 10, auditMiB: 512, growth: 12, keyRatio: 2 };
const MAIN = resolve(import.meta.dirname, '../dist/main.js');
const REPORT_USAGE = `data:text/javascript,import { writeSync } from 'node:fs';
  process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

const { values } = parseArgs({
  options: { node: { type: 'string', default: process.execPath }, rounds: { type: 'string', default: '5' } },
});
const sandbox = await startSandbox({ record: false });
const urls = { ORKEIA_URL: sandbox.orkeia.url, NEXOR_URL: sandbox.nexor.url };

interface Figures {
  seconds: number;
  cpuSeconds: number;
  peakMiB: number;
}

/** One whole process, from its start to its exit. A run with the wrong answer is not a measurement. */
async function run(args: string, expected: RegExp, env: object, cwd: string): Promise<Figures> {
  const start = performance.now();
  const child = spawn(values.node, ['--import', REPORT_USAGE, MAIN, ...args.split(' ')], {
    cwd,
    env: { ...urls, ...env },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const streams = child.stdio.slice(1).map((stream) => (stream && 'read' in stream ? text(stream) : ''));
  await once(child, 'close');
  const seconds = (performance.now() - start) / 1000;
  const [output = '', errors, usage = ''] = await Promise.all(streams);
  if (!expected.test(output)) throw new Error(`"${args}" did not print ${expected}: ${errors}${output.slice(-300)}`);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(usage);
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMiB: maxRSS / 1024 };
}

const rows: Record<string, Figures> = {};

/** The median time, and the highest memory. */
async function measure(name: string, job: () => Promise<Figures>): Promise<Figures> {
  const runs: Figures[] = [];
  for (let round = 0; round < Number(values.rounds); round++) runs.push(await job());
  rows[name] = {
    seconds: Number(median(runs.map(({ seconds }) => seconds)).toFixed(2)),
    cpuSeconds: Number(median(runs.map(({ cpuSeconds }) => cpuSeconds)).toFixed(2)),
    peakMiB: Math.round(Math.max(...runs.map(({ peakMiB }) => peakMiB))),
  };
  return rows[name];
}

/** A tenth of the tools are Orkeia's. One in a hundred has a secret of its own, and one in twenty is then edited. */
async function measureAudit(tools: number): Promise<Figures> {
  const url = (index: number): string => `https://me:hunter${index}x9Qp@api.example.com/`;
  const workflows = Array.from({ length: tools / 20 }, (_, at) =>
    workflowRow({ tools: nexorRows(18, (index) => (index === 0 && at % 5 === 0 ? { url: url(at) } : {})) }),
  );
  const orkeia = sandbox.orkeia.addAccount({ tools: orkeiaRows(tools / 10) });
  const nexor = sandbox.nexor.addAccount({ workflows });
  const [env, cwd] = [{ ORKEIA_TOKEN: orkeia.token, NEXOR_API_KEY: nexor.key }, scratchFolder()];
  const count = tools.toLocaleString('en');

  await measure(`export, ${count} tools`, () => run('export', new RegExp(`^(?:.*\\r\\n){${tools + 1}}$`), env, cwd));
  await measure(`audit --update, ${count} tools`, () =>
    run('audit --update', new RegExp(`Accepted ${count} `), env, cwd),
  );
  for (const workflow of workflows)
    workflow.tools = workflow.tools.with(1, { ...Object(workflow.tools[1]), description: 'New.' });
  return measure(`audit, ${count} tools`, () =>
    run('audit', new RegExp(`${count} tools.* ${tools / 20} changed`), env, cwd),
  );
}

/** The time of a first `audit --update` of 10,000 tools that each have a random key, over the time without the keys. */
async function measureKeyRatio(): Promise<number> {
  async function measureUpdate(label: string, createKey: () => string): Promise<Figures> {
    const createHeaders = () => ({ headers: { authorization: `Bearer ${createKey()}` } });
    const workflows = Array.from({ length: 450 }, () => workflowRow({ tools: nexorRows(20, createHeaders) }));
    const tools = orkeiaRows(1000, () => ({ code: `const apiKey = "${createKey()}";\nfunction run() {}` }));
    const env = {
      ORKEIA_TOKEN: sandbox.orkeia.addAccount({ tools }).token,
      NEXOR_API_KEY: sandbox.nexor.addAccount({ workflows }).key,
    };
    return measure(`audit --update, 10,000 tools with ${label}`, () =>
      run('audit --update', /Accepted 10,000 /, env, scratchFolder()),
    );
  }
  const withoutKeys = await measureUpdate('templates', () => '{{env.KEY}}');
  const withKeys = await measureUpdate('random keys', () => randomBytes(24).toString('base64url'));
  return withKeys.seconds / withoutKeys.seconds;
}

const search = await measure('search --demo invoice', () =>
  run('search --demo invoice', /invoice/, {}, scratchFolder()),
);
const [small, large] = [await measureAudit(1000), await measureAudit(10_000)];
const keyRatio = await measureKeyRatio();
await sandbox.close();

const growth = { time: large.seconds / small.seconds, memory: large.peakMiB / small.peakMiB };
const passed =
  search.seconds <= MOST.searchSeconds &&
  large.seconds <= MOST.auditSeconds &&
  large.peakMiB <= MOST.auditMiB &&
  keyRatio <= MOST.keyRatio &&
  Math.max(growth.time, growth.memory) <= MOST.growth;
console.table(rows);
console.log(
  `Ten times the tools take ${growth.time.toFixed(1)} times the time and ${growth.memory.toFixed(1)} times the memory.`,
);
console.log(`A random key in each tool takes ${keyRatio.toFixed(2)} times the time.`);
console.log(passed ? 'Passed.' : 'FAILED.');
process.exitCode = passed ? 0 : 1;
