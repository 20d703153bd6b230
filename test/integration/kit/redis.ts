import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { createServer as createTlsServer } from 'node:tls';
import { onTestFinished, vi } from 'vitest';
import { spawnProgram } from '../../kit/command.ts';
import { freePort } from '../../kit/loopback.ts';

export function redisCli(port) {
  return (...args) => execFileSync('redis-cli', ['-p', String(port), ...args], { encoding: 'utf8' }).trim();
}

/** A Redis that keeps nothing, on a free port, with these options. */
export async function startRedisWith(...options) {
  const port = await freePort();
  const args = ['redis-server', '--bind', '127.0.0.1', '--port', String(port), ...options];
  const redis = spawnProgram(args, { PATH: process.env.PATH });
  await vi.waitUntil(() => redis.output.stdout.includes('Ready to accept connections'), { timeout: 20_000 });
  return { ...redis, port, host: `127.0.0.1:${port}`, command: redisCli(port) };
}

/** One address in front of Redis. New connections go to `target`, and open ones stay where they are. */
export async function startFrontAddress(target, tls = undefined) {
  const front = { target, port: 0, sockets: [] };
  const server = (tls ? createTlsServer : createServer)(tls ?? {}, (client) => {
    const redis = connect(front.target, '127.0.0.1');
    front.sockets.push(client);
    client.on('error', () => {}).on('close', () => redis.destroy());
    redis.on('error', () => client.destroy());
    client.pipe(redis).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of front.sockets) socket.destroy();
  });
  front.port = server.address().port;
  return front;
}
