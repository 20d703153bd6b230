import { once } from 'node:events';
import { request } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { aliases } from '../../bench/large-queries.ts';
import { orkeiaRows } from '../../src/sandbox/rows.ts';
import { times } from '../kit/async.ts';
import { codesOf } from '../kit/client.ts';
import { connect, follow, TRANSPORTS } from '../kit/streams.ts';
import { startWorld } from '../kit/world.ts';

const CHANGES = 'subscription { toolChanges { changes { kind } } }';
const padded = (query, length, mark = 0) => `${query} # ${mark}`.padEnd(length, '.');
const LARGE_QUERY = padded('{ tools { id } }', 40_000);
const largeTools = (count) => orkeiaRows(count, () => ({ code: 'x'.repeat(1_000_000) }));
const copiesOfCode = (count) => aliases(count, 'code');

/** Sends a request's head, and as much of its body as is given. */
function send({ url, credentials }, length, body) {
  const headers = { ...credentials, 'content-type': 'application/json', 'content-length': length };
  const outgoing = request(url, { method: 'POST', headers, agent: false }).on('error', () => {});
  onTestFinished(() => void outgoing.destroy());
  outgoing.write(body);
  return outgoing;
}

test.for(TRANSPORTS)(
  "one credential's large subscriptions over %s are refused before they crowd others out",
  async (transport) => {
    const { addCaller } = await startWorld();
    const client = connect(transport, addCaller());
    const firsts = await times(60, (index) => follow(client, padded(CHANGES, 40_000, index)).next());
    expect(new Set(firsts.flatMap(codesOf))).toEqual(new Set(['RATE_LIMITED']));
    expect(codesOf(await addCaller().query(LARGE_QUERY))).toEqual([]);
  },
);

test('subscriptions with the same large query are counted once', async () => {
  const client = connect('ws', (await startWorld()).addCaller());
  const firsts = await times(200, () => follow(client, padded(CHANGES, 40_000)).next());
  expect(firsts.flatMap(codesOf)).toEqual([]);
});

test("one credential's unfinished uploads are refused before they crowd others out", async () => {
  const { addCaller } = await startWorld();
  const slow = addCaller();
  const statuses = [];
  for (let count = 0; count < 20; count++) {
    send(slow, 2 ** 21, ' '.repeat(2 ** 21 - 1)).on('response', ({ statusCode }) => statuses.push(statusCode));
  }
  await vi.waitUntil(() => statuses.includes(503), { timeout: 20_000 });
  expect(codesOf(await addCaller().query(LARGE_QUERY))).toEqual([]);
});

test('answers that a WebSocket peer leaves unread count against the working memory', async () => {
  const { addCaller, logs } = await startWorld();
  const sockets = [];
  const client = connect('ws', addCaller({ tools: largeTools(1) }), {
    on: { connected: (opened) => sockets.push(opened) },
  });
  const ended = () => logs.filter(({ msg }) => msg === 'request');
  follow(client, CHANGES);
  const socket = await vi.waitUntil(() => sockets[0], { timeout: 20_000 });
  socket.pause();
  onTestFinished(() => socket.terminate());

  for (let count = 1; count <= 5; count++) {
    follow(client, `{ tools { ${copiesOfCode(60)} } }`);
    await vi.waitUntil(() => ended().length >= count, { timeout: 20_000 });
  }

  expect(ended().map(({ errors }) => errors)).toEqual([
    undefined,
    undefined,
    undefined,
    ['RATE_LIMITED'],
    ['RATE_LIMITED'],
  ]);
});

test('a stream whose event does not fit ends, rather than go on without it', async () => {
  const { addCaller } = await startWorld({ WATCH_INTERVAL_MS: 50 });
  const caller = addCaller({ tools: [] });
  const query = `subscription { toolChanges { changes { tool { ... on Tool { ${copiesOfCode(100)} } } } } }`;
  const stream = follow(connect('ws', caller), query);
  await stream.next();
  const body = JSON.stringify({ query: `{ tools { ${copiesOfCode(110)} } }` });
  await once(send(addCaller({ tools: largeTools(1) }), body.length, body), 'response');

  caller.orkeia.tools = largeTools(1);

  expect(codesOf(await stream.next())).toEqual(['RATE_LIMITED']);
  await stream.ended;
});
