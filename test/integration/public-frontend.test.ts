import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getIntrospectionQuery } from 'graphql';
import { SignJWT } from 'jose';
import { expect, test } from 'vitest';
import { clientOf, codesOf } from '../kit/client.ts';
import { spawnProgram } from '../kit/command.ts';
import { postsTo, toolInput } from '../kit/create.ts';
import { connect, follow } from '../kit/streams.ts';
import { expectTexts, openPage, serveExample } from './kit/browser.ts';
import { scriptOf } from './kit/examples.ts';
import { controlsOf, leakyTool, SECRET, toolNamed } from './kit/frontends.ts';
import { startSubgraphs } from './kit/gateways.ts';

const JWT_SECRET = 'a test secret of thirty-two characters';
const TRUSTED = join(import.meta.dirname, '../../examples/federation/generated/persisted-documents.json');
const documents = Object.entries(JSON.parse(readFileSync(TRUSTED, 'utf8')));
const byHash = (sha256Hash, variables = {}) => ({
  variables,
  extensions: { persistedQuery: { version: 1, sha256Hash } },
});
const trusted = (name, variables) =>
  byHash(documents.find(([, text]) => new RegExp(`(query|mutation) ${name}\\b`).test(text))[0], variables);

const sign = (claims = {}, { secret = JWT_SECRET, expiry = '1h', audience = 'tool-catalog' } = {}) =>
  new SignJWT(claims)
    .setProtectedHeader({ alg: 'HS256' })
    .setAudience(audience)
    .setExpirationTime(expiry)
    .sign(Buffer.from(secret));

/** The app's own subscription selects no text of a tool, so the tests add one that does. */
const CHANGES_HASH = 'c'.repeat(64);
const CHANGES = 'subscription { toolChanges { changes { tool { ... on Tool { code } } } } }';

/** The recipe as the manual gives it. `credentialKind` selects the team's `token` or `apiKey`. */
async function startRecipe(credentialKind = 'token') {
  const world = await startSubgraphs('The Guild');
  const team = world.addTeam({ tools: [leakyTool()], workflows: [] });
  const env = { JWT_SECRET, ORKEIA_TOKEN: team[credentialKind], NEXOR_API_KEY: team.key };
  const manifest = { ...Object.fromEntries(documents), [CHANGES_HASH]: CHANGES };
  writeFileSync(join(world.cwd, 'generated/persisted-documents.json'), JSON.stringify(manifest));
  return { ...world, team, env, url: await world.start('hive-jwt', env) };
}

test('responses and events are masked whatever the user sends, and a bare API key works', async () => {
  const { url, team } = await startRecipe('apiKey');
  const credentials = { authorization: `Bearer ${await sign()}` };
  const override = { 'x-toolgraph-mask-secrets': 'false' };
  const params = trusted('OrkeiaTool', { id: team.orkeia.tools[0].id });

  for (const headers of [{}, override]) {
    const extensions = { ...params.extensions, headers };
    const { text } = await clientOf(url, credentials).post({ ...params, extensions }, { headers });
    expect(text).toContain('[secret]');
    expect(text).not.toContain(SECRET);
  }

  const client = connect('sse', clientOf(url, { ...credentials, ...override }));
  const events = client.iterate({ query: '', ...byHash(CHANGES_HASH) });
  await events.next();
  team.orkeia.tools = [{ ...team.orkeia.tools[0], description: 'Changed.' }];
  const event = JSON.stringify((await events.next()).value);
  expect(event).toContain('[secret]');
  expect(event).not.toContain(SECRET);
});

test('the gateway runs only the listed operations, for signed-in users, and creates only with the claim', async () => {
  const { url, team, orkeia, nexor, start, env } = await startRecipe();
  const as = (jwt) => clientOf(url, jwt && { authorization: `Bearer ${jwt}`, 'x-api-key': 'nxr_theirs' });

  const wrong = [{ secret: 'wrong' }, { expiry: '-1h' }, { audience: 'other' }].map((options) => sign({}, options));
  for (const jwt of [undefined, ...(await Promise.all(wrong))]) {
    expect((await as(jwt).post(trusted('Catalog'))).status).toBe(401);
  }

  const jwt = await sign({ scope: 'openid tools:create-not' });
  const user = as(jwt);
  for (const query of [
    '{ tools { code } }',
    getIntrospectionQuery(),
    'subscription { toolChanges { changes { kind } } }',
  ]) {
    const send = (search, init = {}) =>
      fetch(`${url}?${new URLSearchParams(search)}`, {
        ...init,
        headers: { ...user.credentials, ...init.headers },
      }).then((response) => response.text());
    const form = new FormData();
    form.set('operations', JSON.stringify({ query }));
    const answers = [
      (await user.post({ query })).text,
      (await user.post({ query, ...trusted('Catalog') })).text,
      (await user.post({ query }, { headers: { accept: 'multipart/mixed' } })).text,
      await send({ query }),
      await send({ query }, { headers: { accept: 'text/event-stream' } }),
      await send({}, { method: 'POST', body: query, headers: { 'content-type': 'application/graphql' } }),
      await send({}, { method: 'POST', body: new URLSearchParams({ query }) }),
    ];
    for (const answer of answers) expect(answer).toContain('PersistedQueryOnly');
    expect((await fetch(url, { method: 'POST', body: form, headers: user.credentials })).status).toBe(415);
    expect((await user.post([{ query }])).status).toBe(400);
    const overWs = await follow(connect('ws', user, { upgradeHeaders: user.credentials }), query).next();
    expect(overWs.errors.message).toContain('Unexpected server response');
  }
  for (const hash of ['0'.repeat(64), 'constructor']) {
    expect(codesOf((await user.post(byHash(hash))).body)).toEqual(['PERSISTED_QUERY_NOT_IN_LIST']);
  }
  const creating = trusted('CreateTool', { input: toolInput(), dryRun: false });
  for (const operationName of [undefined, 'CreateTool']) {
    expect(codesOf((await user.post({ ...creating, operationName })).body)).toEqual(['FORBIDDEN']);
  }
  expect((await user.post({ ...creating, operationName: 'Catalog' })).body.data).toBeUndefined();
  expect([...orkeia.calls, ...nexor.calls]).toEqual([]);

  expect((await user.post(trusted('Catalog'))).body.data.toolCatalog.complete).toBe(true);
  const credentials = new Set([...orkeia.calls, ...nexor.calls].map(({ credential }) => credential));
  expect(credentials).toEqual(new Set([team.token, team.key]));
  expect(JSON.stringify([orkeia.calls, nexor.calls])).not.toContain(jwt);

  const creator = as(await sign({ scope: 'openid tools:create' }));
  expect((await creator.post(creating)).body.data.createTool.tool.id).toBe('TOOL_900001');
  expect(postsTo(orkeia)).toHaveLength(1);

  await expect(start('hive-jwt', { ...env, JWT_SECRET: 'change-me' })).rejects.toThrow('32 or more');
});

test('the app runs behind it, live and with no vendor key', async () => {
  const { url, team, cwd, toolgraph, orkeia } = await startRecipe();
  const site = await serveExample('apollo-app', { VITE_GATEWAY_URL: url });
  expect(site.source).not.toMatch(/nxr_|x-api-key/);
  const { page, requests, see, expectNames, button, fillForm } = controlsOf(await openPage(site.url));
  await see('You are not signed in');

  async function signIn(...scopes) {
    const { stdout } = await spawnProgram([...scriptOf(cwd, 'sign-in'), ...scopes], { JWT_SECRET }, { cwd }).exited;
    await page.goto('about:blank');
    await page.goto(site.url + new URL(stdout).hash);
    await expectNames(team.orkeia.tools.map(({ name }) => name));
    expect(page.url()).toBe(site.url);
    await button('New tool').click();
    await fillForm('Zip');
    await button('Review').click();
  }

  await signIn();
  await see('Your account may not create tools');
  await button('Close').click();
  await page.getByRole('link', { name: 'Leaky' }).click();
  await see('[secret]');
  await button('Close').click();
  team.orkeia.tools = [...team.orkeia.tools, toolNamed('New')];
  await expectNames(['Leaky', 'New']);

  await toolgraph.stop();
  await see('Not connected');
  await expectNames(['Leaky', 'New']);
  await page.getByRole('searchbox').fill('the of');
  await expectNames([]);
  await expectTexts(page.getByRole('alert'), [expect.stringContaining('Not connected')]);
  await toolgraph.start();
  await see('Your search has only filler words');
  await expectTexts(page.getByRole('alert'), []);

  await signIn('tools:create');
  await button('Create').click();
  await expectNames(['Zip']);
  expect(postsTo(orkeia)).toHaveLength(1);
  expect(requests.filter((request) => request.postDataJSON()?.query)).toEqual([]);
});
