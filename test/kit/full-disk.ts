import { fileURLToPath } from 'node:url';
import { spawnProgram } from './command.ts';

const MAIN = fileURLToPath(new URL('../../dist/main.js', import.meta.url));

/** The unit of `ulimit -f` in a POSIX shell. */
export const MAX_FILE_BYTES = 512;

/**
 * Runs the built command under RLIMIT_FSIZE. As on a disk that fills, a write across `MAX_FILE_BYTES` is short, and only
 * the next write fails. `redirection` is shell syntax, such as `>> output`.
 */
export function spawnOnFullDisk({ environment, cwd }, args, redirection = '') {
  const script = `ulimit -f 1 && exec "$@" ${redirection}`;
  return spawnProgram(['/bin/sh', '-c', script, 'sh', process.execPath, MAIN, ...args], environment, { cwd });
}
