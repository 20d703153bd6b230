import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { orkeiaRow } from '../../src/sandbox/rows.ts';
import { spawnOnFullDisk } from '../kit/full-disk.ts';
import { ran, startJobs } from '../kit/jobs.ts';

test('a short write of the baseline exits with 2, keeps the old file and leaves no temporary file', async () => {
  const jobs = await startJobs();
  await jobs.run('audit --update');
  const expected = jobs.read();
  jobs.team.orkeia.tools = [...jobs.team.orkeia.tools, orkeiaRow()];

  const result = await spawnOnFullDisk(jobs, ['audit', '--update']).exited;

  expect(result).toMatchObject(ran(2, { stderr: /toolgraph\.lock.*EFBIG/ }));
  expect(jobs.read()).toBe(expected);
  expect(readdirSync(jobs.cwd)).toEqual(['toolgraph.lock']);
});

test("an update writes through a symbolic link, and keeps the target's mode whatever the umask", async () => {
  const { run, read, cwd, team } = await startJobs();
  const [targetPath, linkPath] = [join(cwd, 'target.lock'), join(cwd, 'toolgraph.lock')];
  await run('audit --update --baseline target.lock');
  chmodSync(targetPath, 0o660);
  symlinkSync('target.lock', linkPath);
  team.orkeia.tools = [orkeiaRow({ name: 'Added later' })];

  expect(await run('audit --update')).toMatchObject(ran(0));

  expect(read('target.lock')).toContain('Added later');
  expect([lstatSync(linkPath).isSymbolicLink(), statSync(targetPath).mode & 0o777]).toEqual([true, 0o660]);
});
