import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

export interface Cores {
  /** For the server being measured. */
  server: number;
  /** For this process, which holds the vendors, and for the load generator that it starts. */
  load: number;
}

/** Picks two of the cores that this process may use, and moves it onto the load core. Call it once. */
export function claimCores(): Cores {
  if (process.platform !== 'linux') throw new Error('The benchmark needs Linux, for taskset and /proc.');
  const allowed = /Cpus_allowed_list:\s*(\S+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1] ?? '';
  const [server, ...others] = allowed.split(',').flatMap((range) => {
    const [first = 0, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  });
  const load = others[0];
  if (server === undefined || load === undefined) throw new Error('The benchmark needs two cores, and may use one.');
  execFileSync('taskset', ['--all-tasks', '--cpu-list', '--pid', String(load), String(process.pid)]);
  return { server, load };
}
