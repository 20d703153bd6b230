import { request } from 'undici';
import { describe, expect, test } from 'vitest';
import { nexorRow, orkeiaRow, workflowRow } from '../../src/sandbox/rows.ts';
import { times } from '../kit/async.ts';
import { metricOf } from '../kit/metrics.ts';
import { connect, follow } from '../kit/streams.ts';
import { startInProcess, startWorld } from '../kit/world.ts';
import { connectOverHttp } from '../mcp/kit.ts';

const HEADER = 'x-toolgraph-mask-secrets';
const UPPER_CASE_HEADER = HEADER.toUpperCase();
const SECRET = 'Zq7Rw4Kdb2gH5jL8Mn3Pv6Q';
const CODE = `const apiKey = "${SECRET}";`;
const QUERY = '{ tools { code } }';

function createRows() {
  const workflow = workflowRow({ name: CODE, tools: [nexorRow({ description: CODE })] });
  return { tools: [orkeiaRow({ id: 't0', code: CODE, description: CODE })], workflows: [workflow] };
}

async function startWithSecret(settings = {}) {
  const world = await startWorld(settings);
  return { ...world, caller: world.addCaller(createRows()) };
}

/** `masked` or `plain`. A response with both or neither is returned whole, so that it fails the assertion. */
function getView(response) {
  const text = typeof response === 'string' ? response : JSON.stringify(response);
  const hasMask = text.includes('[secret]');
  if (hasMask === text.includes(SECRET)) return text;
  return hasMask ? 'masked' : 'plain';
}

describe('the header turns masking on', () => {
  const post = (query, accept) => async (caller, headers) =>
    (await caller.post({ query }, { headers: { ...headers, accept } })).text;
  const DEFERRED = '{ tools { id } ... @defer { nexorWorkflows { name tools { description } } } }';
  const ENTITIES = '{ _entities(representations: [{ __typename: "Tool", id: "t0" }]) { ... on Tool { code } } }';

  async function get({ url, credentials }, headers) {
    const response = await request(url, { query: { query: QUERY }, headers: { ...credentials, ...headers } });
    return response.body.text();
  }

  test.for([
    ['POST', post(QUERY)],
    ['GET', get],
    ['server-sent events', post(DEFERRED, 'text/event-stream')],
    ['multipart', post(DEFERRED, 'multipart/mixed')],
    ['_entities', post(ENTITIES)],
    ['WebSocket', (caller, upgradeHeaders) => follow(connect('ws', caller, { upgradeHeaders }), QUERY).next()],
  ])('over %s, for that request only', async ([, send]) => {
    const { caller } = await startWithSecret();
    for (let round = 0; round < 6; round++) {
      expect(getView(await send(caller, {}))).toBe('plain');
      expect(getView(await send(caller, { [UPPER_CASE_HEADER]: 'true' }))).toBe('masked');
    }
  });

  test.for([
    ...['true', 'TRUE', '1', '', 'ture', '"false"', '$MASK', 'false, true', 'false,'].map((value) => [value, 'masked']),
    [['true', 'false'], 'masked'],
    [['false', 'true'], 'masked'],
    ...['false', 'False', '0', 'off', ['false', 'false']].map((value) => [value, 'plain']),
  ])('unless its value is false: %j gives the %s view', async ([value, expected]) => {
    const { caller } = await startWithSecret();
    expect(getView(await caller.query(QUERY, {}, { headers: { [HEADER]: value } }))).toBe(expected);
  });

  test('from a browser', async () => {
    const { server } = await startWorld();
    const headers = { origin: 'https://app.example.com', 'access-control-request-headers': HEADER };
    const response = await request(server.url, { method: 'OPTIONS', headers });
    expect(response.headers['access-control-allow-headers']).toContain(HEADER);
  });
});

describe('nothing turns masking off', () => {
  test.for([
    [{}, { [HEADER]: true }, 'masked'],
    [{}, { [HEADER]: '' }, 'masked'],
    [{}, { [HEADER]: { toString: 'false' } }, 'masked'],
    [{}, { headers: { [UPPER_CASE_HEADER]: 'true' } }, 'masked'],
    [{ [HEADER]: 'true' }, { [HEADER]: 'false' }, 'masked'],
    [{ [HEADER]: 'true' }, { headers: { [HEADER]: 'false' } }, 'masked'],
    [{ [HEADER]: 'false' }, { [HEADER]: 'true' }, 'masked'],
    [{}, { headers: { [HEADER]: 'true' }, [HEADER]: 'false' }, 'masked'],
    [{}, { [HEADER]: 'true', [UPPER_CASE_HEADER]: 'false' }, 'masked'],
    [{ [HEADER]: 'false' }, { [HEADER]: false, headers: { [HEADER]: null } }, 'plain'],
  ])('upgrade headers %j and connectionParams %j give the %s view', async ([upgradeHeaders, params, expected]) => {
    const { caller } = await startWithSecret();
    const client = connect('ws', caller, { upgradeHeaders, connectionParams: { ...caller.credentials, ...params } });
    expect(getView(await follow(client, QUERY).next())).toBe(expected);
  });

  test.for([
    [{}, { [UPPER_CASE_HEADER]: 'true' }, undefined, 'masked'],
    [{}, { [HEADER]: 'true', [UPPER_CASE_HEADER]: 'false' }, undefined, 'masked'],
    [{}, { [HEADER]: 'true', [UPPER_CASE_HEADER]: undefined }, false, 'masked'],
    [{}, { [HEADER]: 'false' }, true, 'masked'],
    [{ MASK_SECRETS: true }, { [HEADER]: 'false' }, false, 'masked'],
    [{}, { [HEADER]: undefined }, false, 'plain'],
  ])(
    'settings %j, headers %j and maskSecrets %s give the %s view',
    async ([settings, extra, maskSecrets, expected]) => {
      const { toolgraph, addTeam } = await startInProcess(settings);
      const headers = { ...addTeam(createRows()).credentials, ...extra };
      expect(getView(await toolgraph.execute({ query: QUERY, headers, maskSecrets }))).toBe(expected);
    },
  );

  test('MCP stays masked', async () => {
    const { server, caller } = await startWithSecret();
    const { call } = await connectOverHttp(server, { ...caller.credentials, [HEADER]: 'false' });
    expect(getView(await call('search_tools', { query: 'apiKey' }))).toBe('masked');
  });
});

describe('the two views are never mixed', () => {
  const VIEWS = [
    ['plain', {}],
    ['masked', { [HEADER]: 'true' }],
  ];

  test.for([
    ['response', () => undefined],
    ['list', (round) => ({ id: `missing-${round}` })],
  ])('by the %s cache, with either view first', async ([cache, getVariables]) => {
    const query = 'query ($id: ID = "t0") { tools { code } nexorWorkflows { name } tool(id: $id) { id } }';
    for (const views of [VIEWS, VIEWS.toReversed()]) {
      const { caller, server } = await startWithSecret({ METRICS_PORT: 0, CACHE_TTL_SECONDS: 60 });
      const getHitCount = async () => (await metricOf(server, 'cache_hits_total'))[cache] ?? 0;
      for (let round = 0; round < 8; round++) {
        for (const [expected, headers] of views) {
          const hitCount = await getHitCount();
          expect(getView(await caller.query(query, getVariables(round), { headers }))).toBe(expected);
          if (round === 7) expect(await getHitCount()).toBeGreaterThan(hitCount);
        }
      }
    }
  });

  test('by the search index, also after another tool in the list changes', async () => {
    const { caller } = await startWithSecret();
    const query = `{ toolCatalog(search: "${SECRET}", match: ALL_WORDS) { totalCount } }`;
    for (let round = 0; round < 6; round++) {
      if (round % 2) caller.orkeia.tools = [...caller.orkeia.tools, orkeiaRow()];
      const hasMatches = [];
      for (const [, headers] of VIEWS)
        hasMatches.push((await caller.query(query, {}, { headers })).data.toolCatalog.totalCount > 0);
      expect(hasMatches).toEqual([true, false]);
    }
  });

  test('by requests that share one vendor call', async () => {
    const { caller, orkeia } = await startWithSecret();
    orkeia.script({ delayMs: 100 });
    const responses = await times(20, (index) => caller.query(QUERY, {}, { headers: VIEWS[index % 2][1] }));
    expect(responses.map(getView)).toEqual(responses.map((_, index) => VIEWS[index % 2][0]));
  });

  test.for(['sse', 'ws'])('by subscribers over %s who share one poller', async (transport) => {
    const { caller, as } = await startWithSecret({ WATCH_INTERVAL_MS: 20 });
    const query = 'subscription { toolChanges { changes { tool { description } diff { before after } } } }';
    const streams = [...VIEWS, ...VIEWS].map(([, headers]) =>
      follow(connect(transport, as({ ...caller.credentials, ...headers })), query),
    );
    const getEvents = () => Promise.all(streams.map((stream) => stream.next()));
    await getEvents();
    for (let round = 0; round < 3; round++) {
      caller.orkeia.tools = [{ ...caller.orkeia.tools[0], code: `${CODE} // ${round}` }];
      expect((await getEvents()).map(getView)).toEqual(['plain', 'masked', 'plain', 'masked']);
    }
  });
});
