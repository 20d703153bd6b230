import { scryptSync } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { nexorRow, orkeiaRow, orkeiaRows, workflowRow, workflowRows } from '../../src/sandbox/rows.ts';
import { HEX } from '../catalog/fake-secrets.ts';
import { ran, startJobs } from '../kit/jobs.ts';
import { ACCOUNT } from './fixtures/account.ts';

const VERSION_1 = readFileSync(new URL('fixtures/version-1.lock', import.meta.url), 'utf8');

test.for([
  ['as it was written', (text) => text],
  ['after a Windows checkout', (text) => text.replaceAll('\n', '\r\n')],
  ['after PowerShell saved it', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('a baseline of version 1 still passes %s', async ([, save]) => {
  const { write, run } = await startJobs(ACCOUNT);
  write('toolgraph.lock', save(VERSION_1));
  expect(await run('audit --fail-on warning')).toMatchObject(ran(0));
});

test('a baseline of version 1 and its migration are the same', async () => {
  const { write, run } = await startJobs(ACCOUNT);
  write('old.lock', VERSION_1);
  await run('audit --update');
  expect(await run('diff old.lock toolgraph.lock')).toMatchObject(ran(0, { stdout: /^The same/ }));
});

test('it is the same to the byte in any order, has code line by line, and leaves no other file', async () => {
  const unreadable = orkeiaRows(30, () => ({ name: 'Same', code: 'run\nsecond', createdAt: 'once' }));
  const { run, read, team, cwd } = await startJobs({ tools: unreadable, workflows: workflowRows(3) });
  await run('audit --update');
  team.orkeia.tools = team.orkeia.tools.toReversed();
  team.nexor.workflows = team.nexor.workflows.map((each) => ({ ...each, tools: each.tools.toReversed() })).reverse();

  await run('audit --update --baseline second.lock');

  expect(read('second.lock')).toBe(read());
  expect(read()).toMatch(/^ +"run",\n +"second"$/m);
  expect(readdirSync(cwd).sort()).toEqual(['second.lock', 'toolgraph.lock']);
});

test('a hash is stored through scrypt where it covers a guessable secret, and only there', async () => {
  const rows = [
    nexorRow({ name: 'password', headers: { password: ['hunter', '2x9Qp'].join('') }, timeout_ms: 1 }),
    nexorRow({ name: 'random_key', headers: { authorization: `Bearer ${HEX}` } }),
  ];
  const { run, read, write, json } = await startJobs({ ...ACCOUNT, workflows: [workflowRow({ tools: rows })] });
  write('hashes.graphql', '{ toolCatalog { nodes { vendor name contentHash fingerprint concealedFields { hash } } } }');
  const [shown, hidden, random] = (await json('query hashes.graphql')).output.data.toolCatalog.nodes;
  const stretch = ({ vendor, name }, hash) => `scrypt:${scryptSync(hash, `${vendor}\n${name}`, 16).toString('hex')}`;

  await run('audit --update');

  const [headers, timeoutMs] = hidden.concealedFields.map(({ hash }) => hash);
  expect(JSON.parse(read()).tools).toMatchObject([
    {
      contentHash: stretch(hidden, hidden.contentHash),
      memberHashes: { headers: stretch(hidden, headers), timeoutMs },
    },
    { contentHash: random.contentHash, memberHashes: { headers: random.concealedFields[0].hash } },
    { contentHash: stretch(shown, shown.contentHash), fingerprint: stretch(shown, shown.fingerprint) },
  ]);
  expect(read()).not.toMatch(
    new RegExp(`hunter|${HEX}|${hidden.contentHash}|${shown.contentHash}|${shown.fingerprint}`),
  );
});

test('it stores an unreadable value as data, and no sentence', async () => {
  const workflow = workflowRow({ tools: [nexorRow({ id: '7', method: 'HEAD' })] });
  const { run, read } = await startJobs({ workflows: [workflow] });
  await run('audit --update');
  expect(JSON.parse(read()).unreadableValues).toEqual([
    { vendor: 'NEXOR', workflowId: workflow.id, rowId: '7', field: 'method' },
  ]);
});

test.for([
  ['cut short', VERSION_1.slice(0, 300), /damaged/],
  ['empty', '', /it is empty/],
  ['in conflict', VERSION_1.replace('  "tools"', '<<<<<<< HEAD\n  "tools"'), /merge conflict/],
  ['without a hash', VERSION_1.replace('"contentHash"', '"hash"'), /tools\[0\]/],
  ['short of a vendor', VERSION_1.replace('"NEXOR",', ''), /vendors lacks/],
  ['another kind of file', '{}', /not a baseline/],
  ['newer', VERSION_1.replace('"formatVersion": 1', '"formatVersion": 3'), /version 3.*Upgrade/],
])('one that is %s gives 2, and --update does not replace it', async ([, text, stderr]) => {
  const { write, run, read, orkeia } = await startJobs();
  write('toolgraph.lock', text);
  expect(await run('audit --update')).toMatchObject(ran(2, { stdout: '', stderr }));
  expect(await run('diff toolgraph.lock toolgraph.lock')).toMatchObject(ran(2, { stderr }));
  expect([read(), orkeia.calls]).toEqual([text, []]);
});

test('a --baseline that does not exist, or cannot be written, gives 2', async () => {
  const { run } = await startJobs();
  expect(await run('audit --baseline none.lock')).toMatchObject(ran(2, { stderr: /none.lock does not exist/ }));
  expect(await run('audit --update --baseline no/such.lock')).toMatchObject(
    ran(2, { stdout: '', stderr: /not be written/ }),
  );
});

test('--baseline does not take the next option for its name', async () => {
  const { run, cwd } = await startJobs();
  expect(await run('audit --update --baseline --demo')).toMatchObject(ran(2, { stderr: /must name a file/ }));
  expect(readdirSync(cwd)).toEqual([]);
});

describe('diff', () => {
  /** Baselines of two accounts, in which no id, date, order or environment is the same. */
  async function twoAccounts(edit = (tools) => tools, env = {}) {
    const tools = [...ACCOUNT.tools, orkeiaRow({ name: 'Twin' }), orkeiaRow({ name: 'Twin' })];
    const jobs = await startJobs({ ...ACCOUNT, tools });
    await jobs.run('audit --update --baseline a.lock');
    const copies = tools.toReversed().map((tool) => {
      const { id, createdAt } = orkeiaRow();
      return { ...tool, id, createdAt, environments: ['staging'] };
    });
    const [{ name, tools: rows }] = ACCOUNT.workflows;
    jobs.team.orkeia.tools = edit(copies);
    jobs.team.nexor.workflows = [
      workflowRow({ name: `${name.toLowerCase()} `, tools: [{ ...rows[0], id: '2', sort_order: 9 }] }),
    ];
    await jobs.run('audit --update --baseline b.lock', env);
    return jobs;
  }

  test('copies are the same, with secrets and with one name for two tools', async () => {
    const { run } = await twoAccounts();
    expect(await run('diff a.lock b.lock')).toMatchObject(ran(0, { stdout: /^The same. Compared 4 tools/ }));
  });

  test('an edit, and another secret, are differences', async () => {
    const { json } = await twoAccounts(([first, second, leaky]) => [
      { ...first, enabled: false },
      second,
      { ...leaky, code: leaky.code.replace('2x9', '7k3') },
    ]);
    const changes = [{ concealed: 'changed' }, { tool: { name: 'Twin' }, fields: [{ diff: ['-true', '+false'] }] }];
    expect(await json('diff a.lock b.lock --format json')).toMatchObject({ code: 1, output: { changes } });
  });

  test('it lists the values that could not be read, and compares them too', async () => {
    const { run } = await startJobs({ workflows: [workflowRow({ tools: [nexorRow({ method: 'HEAD' })] })] });
    await run('audit --update');
    expect(await run('diff toolgraph.lock toolgraph.lock')).toMatchObject(
      ran(0, { stdout: /unreadable value in method.*The same\./s }),
    );
  });

  test('a vendor that only one covers gives 2', async () => {
    const { run } = await twoAccounts(undefined, { NEXOR_API_KEY: '' });
    expect(await run('diff a.lock b.lock')).toMatchObject(ran(2, { stderr: /b.lock does not cover Nexor/ }));
  });
});
