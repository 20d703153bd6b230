import { once } from 'node:events';
import { request } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { orkeiaRows } from '../../src/sandbox/rows.ts';
import { untilCalls } from '../kit/vendor-calls.ts';
import { startWorld } from '../kit/world.ts';

const query =
  'subscription { toolChanges(scope: { vendors: [ORKEIA] }) { changes { tool { ... on Tool { code } } } } }';

// One test for both protocols, because the wait is real.
test('subscribers that stop reading are dropped, and quiet ones get heartbeats', { timeout: 90_000 }, async () => {
  const { addCaller, orkeia, server, logs } = await startWorld({ WATCH_INTERVAL_MS: 200 });
  const [stalled, quiet] = [addCaller(), addCaller()];

  async function overSse({ credentials }) {
    const headers = { ...credentials, accept: 'text/event-stream' };
    const [response] = await once(
      request(`${server.url}?${new URLSearchParams({ query })}`, { headers }).end(),
      'response',
    );
    onTestFinished(() => void response.destroy());
    return response.on('error', () => {});
  }
  async function overWs({ credentials }) {
    const socket = new WebSocket(server.url.replace('http', 'ws'), 'graphql-transport-ws', { headers: credentials });
    onTestFinished(() => socket.terminate());
    await once(socket, 'open');
    socket.send(JSON.stringify({ type: 'connection_init' }));
    await once(socket, 'message');
    socket.send(JSON.stringify({ type: 'subscribe', id: '1', payload: { query } }));
    await once(socket, 'message');
    return socket;
  }

  let quietText = '';
  (await overSse(quiet)).on('data', (chunk) => {
    quietText += chunk;
  });
  const pinged = once(await overWs(quiet), 'ping');
  (await overSse(stalled)).pause();
  (await overWs(stalled)).pause();
  await untilCalls(orkeia, orkeia.calls.length + 2);
  stalled.orkeia.tools = orkeiaRows(20, () => ({ code: 'x'.repeat(1_000_000) }));
  await untilCalls(orkeia, orkeia.calls.length + 6);
  stalled.orkeia.tools = [];

  const ended = () => logs.flatMap(({ msg, transport }) => (msg === 'request' ? transport : []));
  await vi.waitUntil(() => ended().length === 2, { timeout: 80_000 });
  await pinged;
  expect(ended().sort()).toEqual(['http', 'ws']);
  expect(quietText).toMatch(/event: next\n.*\n\n:\n\n/);
});
