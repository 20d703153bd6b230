import { chmodSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { spawnCommand } from '../kit/command.ts';
import { ran, startJobs } from '../kit/jobs.ts';

/** Writes a baseline, removes a tool, and returns a function that runs the command in `team/agents` below it. */
async function startInSubdirectory() {
  const jobs = await startJobs();
  await jobs.run('audit --update');
  jobs.team.orkeia.tools = jobs.team.orkeia.tools.slice(1);
  const subdirectory = join(jobs.cwd, 'team', 'agents');
  mkdirSync(subdirectory, { recursive: true });
  const runBelow = (...args) => spawnCommand(args, jobs.environment, { cwd: subdirectory }).exited;
  return { ...jobs, subdirectory, runBelow };
}

test('the baseline is found in a parent directory, and --update writes that file', async () => {
  const { cwd, subdirectory, run, runBelow } = await startInSubdirectory();
  mkdirSync(join(cwd, '.git'));

  expect(await runBelow('audit')).toMatchObject(ran(1, { stdout: /1 removed/, stderr: /\.\.\/\.\.\/toolgraph.lock/ }));
  expect(await runBelow('audit', '--update')).toMatchObject(ran(0));

  expect(readdirSync(subdirectory)).toEqual([]);
  expect(await run('audit')).toMatchObject(ran(0, { stdout: /no changes/ }));
});

test('outside a repository it is found too, but --update must name it, and --demo ignores it', async () => {
  const { runBelow, read } = await startInSubdirectory();
  const before = read();
  expect(await runBelow('audit')).toMatchObject(ran(1, { stdout: /1 removed/ }));
  expect(await runBelow('audit', '--update')).toMatchObject(ran(2, { stderr: /--baseline/ }));
  expect(await runBelow('audit', '--demo')).toMatchObject(ran(1, { stderr: '' }));
  expect(read()).toBe(before);
});

test.for([
  ['above the root of the repository', ({ write }) => write('team/.git', 'gitdir: elsewhere\n')],
  ['in a directory that all users share', ({ cwd }) => chmodSync(cwd, 0o1777)],
])('a file %s is not used, and the summary says that nothing was compared', async ([, prepare]) => {
  const jobs = await startInSubdirectory();
  prepare(jobs);
  expect(await jobs.runBelow('audit')).toMatchObject(ran(0, { stdout: /changes were not checked/ }));
});
