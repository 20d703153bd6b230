import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startSandbox } from '../../src/sandbox/sandbox.ts';
import { clientOf } from '../kit/client.ts';
import { startCommand } from '../kit/command.ts';
import { ran, startJobs } from '../kit/jobs.ts';
import { startRecorder } from '../kit/loopback.ts';
import { newAuthority } from '../kit/tls-world.ts';

const CREATE = `mutation { createTool(idempotencyKey: "7c1e5a52-3f0b-4d6e-9a41-2b8f6c0d1e03", input: {
  name: "New", description: "Does it.", enabled: true, publisher: "Us", sectors: [], environments: [], code: "run()"
}) { tool { id } } }`;
const UNUSED_URL = 'http://127.0.0.1:1';

/** The environment has both credentials and both URLs, unless a test overrides one with an empty value. */
async function startJobsWithEnvFile() {
  const jobs = await startJobs();
  jobs.write('create.graphql', CREATE);
  jobs.write('query.graphql', '{ tools { id } }');
  const writeEnvFile = (variables) =>
    jobs.write(
      '.env',
      Object.entries(variables)
        .map(([name, value]) => `${name}=${value}\n`)
        .join(''),
    );
  return { ...jobs, writeEnvFile };
}

function matchConflict(credentialName, settingName) {
  return ran(2, {
    stdout: '',
    stderr: new RegExp(`${credentialName} .*environment.*\\.env .*${settingName}.*one place`),
  });
}

test.for([
  ['ORKEIA_TOKEN', 'ORKEIA_URL', 'audit', {}],
  ['ORKEIA_TOKEN', 'ORKEIA_URL', 'check', {}],
  ['ORKEIA_TOKEN', 'ORKEIA_URL', 'query query.graphql', {}],
  ['NEXOR_API_KEY', 'NEXOR_URL', 'export', {}],
  ['ORKEIA_TOKEN', 'NEXOR_URL', 'export', { NEXOR_API_KEY: '', NEXOR_FORWARD_AUTHORIZATION: 'true' }],
  ['ORKEIA_TOKEN', 'HTTP_PROXY', 'search invoice', {}],
  ['NEXOR_API_KEY', 'http_proxy', 'search invoice', {}],
])(
  '%s from the environment is not sent to the %s of .env by "%s"',
  async ([credentialName, settingName, args, env]) => {
    const [{ writeEnvFile, run, orkeia, nexor }, recorder] = await Promise.all([
      startJobsWithEnvFile(),
      startRecorder(),
    ]);
    writeEnvFile({ [settingName]: recorder.url });

    expect(await run(args, { ...env, [settingName]: '' })).toMatchObject(matchConflict(credentialName, settingName));
    expect([...recorder.requests, ...orkeia.calls, ...nexor.calls]).toEqual([]);
  },
);

test.for([
  ['NEXOR_FORWARD_AUTHORIZATION', 'true', 'export', {}],
  ['NO_PROXY', '*', 'export', { HTTP_PROXY: UNUSED_URL }],
  ['REDIS_URL', 'redis://127.0.0.1:1', 'query create.graphql', {}],
  ['REDIS_EVICTION_POLICY', 'noeviction', 'query create.graphql', { REDIS_URL: 'redis://127.0.0.1:1' }],
  ['STORE_PATH', 'other.sqlite', 'query create.graphql', { STORE_PATH: '' }],
])('%s in .env conflicts with a token from the environment', async ([name, value, args, env]) => {
  const { writeEnvFile, run, orkeia, nexor, cwd } = await startJobsWithEnvFile();
  writeEnvFile({ [name]: value });

  expect(await run(args, env)).toMatchObject(matchConflict('ORKEIA_TOKEN', name));
  expect([...orkeia.calls, ...nexor.calls, existsSync(join(cwd, 'other.sqlite'))]).toEqual([false]);
});

test.for([
  ['a URL that the environment overrides', { ORKEIA_URL: UNUSED_URL }, {}],
  ['a default value', { NEXOR_FORWARD_AUTHORIZATION: 'false' }, {}],
  ['the URL of a vendor without a credential', { NEXOR_URL: UNUSED_URL }, { NEXOR_URL: '', NEXOR_API_KEY: '' }],
  ['forwarding, without a token', { NEXOR_FORWARD_AUTHORIZATION: 'true' }, { ORKEIA_TOKEN: '' }],
  ['the credential header', { ORKEIA_CREDENTIAL_HEADER: 'x-orkeia-token' }, {}],
  ['a proxy that NO_PROXY excludes', { HTTP_PROXY: UNUSED_URL }, { NO_PROXY: '127.0.0.1' }],
  [
    'a proxy name that the environment has in upper case',
    { no_proxy: 'example.com' },
    { HTTP_PROXY: UNUSED_URL, NO_PROXY: '*' },
  ],
  [
    'a store, which a read does not use',
    { REDIS_URL: 'redis://127.0.0.1:1', STORE_PATH: 'other.sqlite' },
    { STORE_PATH: '' },
  ],
  ["another program's variables", { DATABASE_URL: 'postgres://127.0.0.1/app', NODE_ENV: 'test' }, {}],
])('%s in .env is no conflict', async ([, variables, env]) => {
  const { writeEnvFile, json } = await startJobsWithEnvFile();
  writeEnvFile(variables);
  const { code, output, stderr } = await json('export --json', env);
  expect([code, output.length > 0, stderr]).toEqual([0, true, expect.not.stringContaining('.env')]);
});

test('credentials and their settings may all be in .env', async () => {
  const { writeEnvFile, run, environment, team } = await startJobsWithEnvFile();
  writeEnvFile({ ...environment, NEXOR_FORWARD_AUTHORIZATION: 'true' });
  const emptyEnvironment = Object.fromEntries(Object.keys(environment).map((name) => [name, '']));

  expect(await run('query create.graphql', emptyEnvironment)).toMatchObject(ran(0, { stderr: '' }));
  expect(team.orkeia.tools.at(-1).name).toBe('New');
});

test('--demo and serve use no credential from the environment, so .env may set the URLs', async () => {
  const { writeEnvFile, run, environment, settings, cwd, team } = await startJobsWithEnvFile();
  writeEnvFile({ ORKEIA_URL: settings.ORKEIA_URL, NEXOR_FORWARD_AUTHORIZATION: 'true' });

  expect(await run('search --demo invoice', { ORKEIA_URL: '' })).toMatchObject(ran(0, { stderr: '' }));
  const { url } = await startCommand('serve', { ...environment, ORKEIA_URL: '' }, { cwd });
  expect((await clientOf(url, team.credentials).query('{ tools { id } }')).data.tools).toHaveLength(3);
});

test('.env cannot disable certificate verification, and a warning names the ignored variable', async () => {
  const { writeEnvFile, run } = await startJobsWithEnvFile();
  const { orkeia, close } = await startSandbox({ tls: newAuthority().issue({}) });
  onTestFinished(close);
  const { token } = orkeia.addAccount({ tools: [] });
  writeEnvFile({ NODE_TLS_REJECT_UNAUTHORIZED: 0 });

  const result = await run('audit', { ORKEIA_URL: orkeia.url, ORKEIA_TOKEN: token });

  expect(orkeia.calls).toEqual([]);
  expect(result).toMatchObject(ran(2, { stderr: /NODE_TLS_REJECT_UNAUTHORIZED in \.env is ignored/ }));
});

test('a warning names a setting in the wrong letter case', async () => {
  const { writeEnvFile, run } = await startJobsWithEnvFile();
  writeEnvFile({ read_only: 'true' });
  expect(await run('query query.graphql')).toMatchObject(
    ran(0, { stderr: /read_only in \.env is ignored.*READ_ONLY/ }),
  );
});

test('the OTEL_ variables are read from .env', async () => {
  const [{ writeEnvFile, settings, cwd }, collector] = await Promise.all([startJobsWithEnvFile(), startRecorder()]);
  writeEnvFile({ OTEL_EXPORTER_OTLP_ENDPOINT: collector.url, OTEL_EXPORTER_OTLP_HEADERS: 'x-team=tools' });
  const { url, child, exited } = await startCommand('serve', settings, { cwd });

  await clientOf(url, {}).query('{ __typename }');
  child.kill('SIGTERM');
  await exited;

  expect(collector.requests[0]).toMatchObject({ path: '/v1/traces', headers: { 'x-team': 'tools' } });
});

test.for(['serve', 'demo'])(
  "%s does not send the environment's OTLP headers to the file's endpoint",
  async (command) => {
    const { run, writeEnvFile } = await startJobsWithEnvFile();
    writeEnvFile({ OTEL_EXPORTER_OTLP_ENDPOINT: UNUSED_URL });
    expect(await run(command, { OTEL_EXPORTER_OTLP_HEADERS: 'authorization=key' })).toMatchObject(
      matchConflict('OTEL_EXPORTER_OTLP_HEADERS', 'OTEL_EXPORTER_OTLP_ENDPOINT'),
    );
  },
);
