import { vi } from 'vitest';
import { spawnProgram } from '../../kit/command.ts';
import { freePort } from '../../kit/loopback.ts';

/** Starts a server that honours PORT, and waits until it answers. */
export async function startHttpProgram(args, env, options) {
  const PORT = await freePort();
  const url = `http://127.0.0.1:${PORT}/graphql`;
  const { child, output } = spawnProgram(args, { ...env, PORT }, options);
  await vi.waitUntil(
    () => {
      if (child.exitCode !== null) throw new Error(output.stdout + output.stderr);
      return fetch(url).catch(() => false);
    },
    { timeout: 60_000, interval: 100 },
  );
  return url;
}

export async function startRedis(port, cwd) {
  const args = ['redis-server', '--bind', '127.0.0.1', '--port', String(port), '--appendonly', 'yes'];
  const redis = spawnProgram(args, { PATH: process.env.PATH }, { cwd });
  await vi.waitUntil(() => redis.output.stdout.includes('Ready to accept connections'), { timeout: 20_000 });
  return redis;
}
