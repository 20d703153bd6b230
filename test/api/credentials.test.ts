// biome-ignore-all lint/suspicious/noTemplateCurlyInString: some values under test are unexpanded variable references
import { describe, expect, test } from 'vitest';
import { times } from '../kit/async.ts';
import { codesOf } from '../kit/client.ts';
import { skipAhead } from '../kit/clock.ts';
import { create, postsTo } from '../kit/create.ts';
import { routesOf } from '../kit/vendor-calls.ts';
import { startWorld } from '../kit/world.ts';

const BOTH = '{ tools { id } nexorWorkflows { id } }';
const EXCHANGE = 'GET /authentication/generate-access-token';
const FORWARD = { NEXOR_FORWARD_AUTHORIZATION: true };
const RENAMED = { ORKEIA_CREDENTIAL_HEADER: 'X-Orkeia-Token' };
const BASIC = `Basic ${btoa('user:password')}`;
const DIGEST = 'Digest username="private", realm="a", response="private"';

const credentialsSeenBy = (vendor) =>
  vendor.calls.map(({ headers }) => ({ authorization: headers.authorization, 'x-api-key': headers['x-api-key'] }));
const auth = (authorization) => ({ authorization });
const key = (value) => ({ 'x-api-key': value });

describe('each vendor gets its own credential and never the other', () => {
  // Settings, what the caller sends, and what each vendor gets on its one call; null where it gets no call.
  test.for([
    [{}, auth('t0ken'), auth('t0ken'), null],
    [{}, auth('Bearer t0ken'), auth('Bearer t0ken'), null],
    [{}, auth('Bearer a.nxr_b.c'), auth('Bearer a.nxr_b.c'), null],
    [{}, auth('ApiKey sk_live_a'), auth('ApiKey sk_live_a'), null],
    [{}, auth('apikey   sk_live_a'), auth('ApiKey sk_live_a'), null],
    [{}, auth('nxr_live_a'), null, key('nxr_live_a')],
    [{}, auth('Bearer nxr_live_a'), null, key('nxr_live_a')],
    [{}, auth('ApiKey nxr_live_a'), null, key('nxr_live_a')],
    [{}, key('nxr_live_a'), null, key('nxr_live_a')],
    [{}, { ...auth('nxr_live_a'), ...key('nxr_live_b') }, null, key('nxr_live_b')],
    [{}, { ...auth('t0ken'), ...key('nxr_live_a') }, auth('t0ken'), key('nxr_live_a')],
    [{}, key('sk_live_a'), null, null],
    [{}, key('gateway-key'), null, null],
    [{}, { ...auth(' '), ...key('') }, null, null],
    [FORWARD, auth('Bearer t0ken'), auth('Bearer t0ken'), auth('Bearer t0ken')],
    [FORWARD, { ...auth('t0ken'), ...key('nxr_live_a') }, auth('t0ken'), { ...auth('t0ken'), ...key('nxr_live_a') }],
    [FORWARD, auth('ApiKey sk_live_a'), auth('ApiKey sk_live_a'), null],
    [FORWARD, { ...auth('Bearer sk_live_a'), ...key('nxr_live_a') }, auth('ApiKey sk_live_a'), key('nxr_live_a')],
    [FORWARD, auth('nxr_live_a'), null, { ...auth('nxr_live_a'), ...key('nxr_live_a') }],
    [RENAMED, { ...auth('company-jwt'), 'x-orkeia-token': 't0ken' }, auth('t0ken'), null],
    [{ ...RENAMED, ...FORWARD }, auth('company-jwt'), null, null],
    // A reverse proxy's own credential.
    [{}, { ...auth(BASIC), ...key('nxr_live_a') }, null, key('nxr_live_a')],
    [{}, auth(`${BASIC}, nxr_live_a`), null, key('nxr_live_a')],
    [{}, auth(`${BASIC}, ApiKey sk_live_a`), auth('ApiKey sk_live_a'), null],
    [{}, auth(`ApiKey sk_live_a,${BASIC}`), auth('ApiKey sk_live_a'), null],
    [RENAMED, { ...auth(BASIC), 'x-orkeia-token': 't0ken' }, auth('t0ken'), null],
    [FORWARD, auth(BASIC), auth(BASIC), auth(BASIC)],
    [FORWARD, auth(DIGEST), auth(DIGEST), auth(DIGEST)],
    // Literal quotes, and API keys without their scheme.
    [{}, { ...auth('"t0ken"'), ...key('"nxr_live_a"') }, auth('t0ken'), key('nxr_live_a')],
    [{}, auth("'Bearer t0ken'"), auth('Bearer t0ken'), null],
    [{}, auth('Bearer "t0ken=="'), auth('Bearer t0ken=='), null],
    [FORWARD, auth('"t0ken"'), auth('t0ken'), auth('t0ken')],
    ...['sk_live_a', '"sk_live_a"', 'Bearer sk_live_a', "ApiKey 'sk_live_a'"].map((value) => [
      {},
      auth(value),
      auth('ApiKey sk_live_a'),
      null,
    ]),
    // Tokens that only resemble a key or a variable reference.
    ...['a:sk_b', 'a$b', '$2b$10$a', 'a%2Fb%2F', 'token  t0ken', 'ApiKey a'].map((value) => [
      {},
      auth(value),
      auth(value),
      null,
    ]),
    [FORWARD, auth('Bearer ${TOKEN}'), null, null],
    [{}, { ...auth('sk_live_${SUFFIX}'), ...key('nxr_live_${SUFFIX}') }, null, null],
  ])('with %j, %j', async ([settings, sent, toOrkeia, toNexor]) => {
    const { as, orkeia, nexor } = await startWorld(settings);
    await as(sent).query(BOTH);
    expect(credentialsSeenBy(orkeia)).toEqual(toOrkeia ? [toOrkeia] : []);
    expect(credentialsSeenBy(nexor)).toEqual(toNexor ? [toNexor] : []);
  });
});

test('a missing credential fails only its own fields, and names the header to send', async () => {
  const { addTeam, as } = await startWorld();
  const team = addTeam();

  const withoutNexor = await as(auth(team.token)).query(BOTH);
  const withoutOrkeia = await as(key(team.key)).query(BOTH);

  expect(withoutNexor.data.tools).toHaveLength(3);
  expect(withoutNexor.errors).toMatchObject([{ extensions: { code: 'UNAUTHENTICATED', vendor: 'NEXOR' } }]);
  expect(withoutNexor.errors[0].message).toMatch(/x-api-key.*NEXOR_FORWARD_AUTHORIZATION/);
  expect(withoutOrkeia.data.nexorWorkflows).toHaveLength(1);
  expect(withoutOrkeia.errors[0].message).toContain('authorization header');
});

test('only the request id and trace context go upstream, and no header of a vendor comes back', async () => {
  const { addCaller, orkeia, nexor } = await startWorld();
  const traceparent = `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01`;
  const passedOn = { 'x-request-id': 'req-1', traceparent, tracestate: 'a=b' };
  const withheld = { cookie: 'private', 'x-forwarded-for': 'private', 'user-agent': 'private', baggage: 'private' };
  orkeia.script({ headers: { 'set-cookie': 'private', 'x-vendor': 'private', 'cache-control': 'max-age=60' } });

  const { headers } = await addCaller().post({ query: BOTH }, { headers: { ...passedOn, ...withheld } });

  expect([...orkeia.calls, ...nexor.calls]).toMatchObject([{ headers: passedOn }, { headers: passedOn }]);
  expect(JSON.stringify([orkeia.calls, nexor.calls, headers])).not.toContain('private');
  expect(headers).toMatchObject({ 'cache-control': 'no-store', 'x-request-id': 'req-1' });
});

test('a revoked credential shows at once, even for a query that has been repeated', async () => {
  const caller = (await startWorld()).addCaller();
  for (let repeat = 0; repeat < 4; repeat++) await caller.query(BOTH);
  caller.orkeia.revoke();
  caller.nexor.revoke();
  expect(codesOf(await caller.query(BOTH))).toEqual(['UNAUTHENTICATED', 'UNAUTHENTICATED']);
});

describe('an Orkeia API key', () => {
  async function signedIn() {
    const world = await startWorld();
    const team = world.addTeam();
    const caller = world.as(auth(`ApiKey ${team.apiKey}`));
    const read = () => caller.query('{ tools { id } }');
    expect((await read()).data.tools).toHaveLength(3);
    return { ...world, team, caller, read };
  }

  test('goes to the token route once, and the token goes to the others', async () => {
    const { orkeia, team, caller, read } = await signedIn();
    await read();
    await create(caller);
    expect(routesOf(orkeia)).toEqual([EXCHANGE, 'GET /tools', 'GET /tools', 'POST /tools']);
    expect(orkeia.calls.map(({ credential }) => credential)).toEqual([
      `ApiKey ${team.apiKey}`,
      ...Array(3).fill(expect.stringMatching(/^exchanged-/)),
    ]);
  });

  test('is exchanged once more when its token is refused, for many requests at once too', async () => {
    const { orkeia, team, read } = await signedIn();
    team.orkeia.expireExchangedTokens();
    orkeia.reset();
    expect((await read()).errors).toBeUndefined();
    expect(routesOf(orkeia)).toEqual(['GET /tools', EXCHANGE, 'GET /tools']);

    team.orkeia.expireExchangedTokens();
    expect((await times(20, read)).flatMap(codesOf)).toEqual([]);
  });

  test('is not exchanged again and again where every token is refused', async () => {
    const { orkeia, read } = await signedIn();
    orkeia.reset();
    orkeia.script({ status: 401 }, { path: '/tools' });
    expect(codesOf(await read())).toEqual(['UNAUTHENTICATED']);
    expect(routesOf(orkeia)).toEqual(['GET /tools', EXCHANGE, 'GET /tools']);
  });

  test('keeps its token for five minutes at most', async () => {
    const { orkeia, read } = await signedIn();
    skipAhead(301);
    await read();
    expect(routesOf(orkeia)).toEqual([EXCHANGE, 'GET /tools', EXCHANGE, 'GET /tools']);
  });

  test('never makes a refused create go out again', async () => {
    const { orkeia, team, caller } = await signedIn();
    team.orkeia.expireExchangedTokens();
    expect(codesOf(await create(caller))).toEqual(['UNAUTHENTICATED']);
    expect(postsTo(orkeia)).toHaveLength(1);
    expect((await create(caller)).errors).toBeUndefined();
  });
});

test('two callers whose headers differ only in where one ends are told apart', async () => {
  const { as, orkeia } = await startWorld();
  for (const [token, apiKey] of [
    ['t0ken', 'x nxr_a'],
    ['t0ke', 'nx nxr_a'],
  ]) {
    await as({ ...auth(token), ...key(apiKey) }).query(BOTH);
  }
  expect(orkeia.calls.map(({ credential }) => credential)).toEqual(['t0ken', 't0ke']);
});

test.for([
  [key('nrx_live_private'), 'start with "nxr_"'],
  [key('sk_live_private'), 'start with "nxr_"'],
  [auth('nxr_live_private'), "another vendor's key"],
  ...[
    ...['Basic', 'bAsIc', 'Negotiate', 'NTLM', 'AWS4-HMAC-SHA256', 'Bearer t0ken, Basic'].map(
      (scheme) => `${scheme} private`,
    ),
    'BASIC\tprivate',
    '"Basic private"',
    DIGEST,
    'Digest username="sk_private", realm="a"',
  ].map((value) => [auth(value), "a reverse proxy's own credential"]),
  ...[
    ...['${private}', '$private', '%private%', '${{ secrets.private }}', '${env:private}', '$env:private'],
    ...['$(cat private)', '{{private}}', '"${private}"', 'Bearer $private', 'ApiKey %private%'],
  ].map((value) => [auth(value), 'an unexpanded variable reference']),
  [key('${private}'), 'an unexpanded variable reference'],
  [auth('""'), 'empty quotes'],
])('%j is refused with a message that says what is wrong', async ([headers, hint]) => {
  const { as, orkeia, nexor } = await startWorld();
  const { errors } = await as(headers).query(headers.authorization ? '{ tools { id } }' : '{ nexorWorkflows { id } }');
  expect(errors).toMatchObject([{ message: expect.stringContaining(hint), extensions: { code: 'UNAUTHENTICATED' } }]);
  expect(JSON.stringify(errors)).not.toContain('private');
  expect([...orkeia.calls, ...nexor.calls]).toEqual([]);
});

test('every spelling of an API key is one credential to an idempotency key', async () => {
  const { as, addTeam, orkeia } = await startWorld();
  const { apiKey } = addTeam();
  const idempotencyKey = crypto.randomUUID();
  for (const value of [`ApiKey ${apiKey}`, apiKey, `"${apiKey}"`, `Bearer ${apiKey}`]) {
    expect((await create(as(auth(value)), { idempotencyKey })).data.createTool.tool).toEqual({ id: 'TOOL_900001' });
  }
  expect(postsTo(orkeia)).toHaveLength(1);
});
