import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';

const MAIN = fileURLToPath(new URL('../../dist/main.js', import.meta.url));
/** Nothing listens here, so a command that is given no vendors still stays on this machine. */
const NOWHERE = 'http://127.0.0.1:1';

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'toolgraph-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs the built command. */
export function spawnCommand(args, env = {}, options = undefined) {
  return spawnProgram([process.execPath, MAIN, ...args], { ORKEIA_URL: NOWHERE, NEXOR_URL: NOWHERE, ...env }, options);
}

/**
 * Runs a program in an empty directory, and kills it with the test. Its environment is `env`, and a temporary
 * `XDG_STATE_HOME` that keeps the default store out of the real home directory.
 */
export function spawnProgram([program, ...args], env, { cwd = scratchFolder() } = {}) {
  const child = spawn(program, args, { cwd, env: { XDG_STATE_HOME: scratchFolder(), ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const exited = once(child, 'close').then(([code]) => ({ code, ...output }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
  });
  return { child, output, exited };
}

/** Starts `toolgraph serve` or `demo` on a free port, and waits for its address. */
export async function startCommand(command, env = {}, options = undefined) {
  const running = spawnCommand([command], { PORT: 0, ...env }, options);
  const url = await vi.waitUntil(() => /http:\/\/[\w.]+:\d+\/graphql/.exec(running.output.stdout)?.[0], {
    timeout: 20_000,
  });
  return { ...running, url };
}
