import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ran, startJobs } from '../kit/jobs.ts';
import { MIGRATION_ACCOUNT, SECRETS } from './fixtures/migration-account.ts';

const VERSION_1 = readFileSync(new URL('fixtures/migration-version-1.lock', import.meta.url), 'utf8');
const ANY_SECRET = new RegExp(Object.values(SECRETS).join('|'));

async function startWithVersion1() {
  const jobs = await startJobs(MIGRATION_ACCOUNT);
  jobs.write('toolgraph.lock', VERSION_1);
  return jobs;
}

test('version 1 gives no change where the mask, the rules or the hashes differ today', async () => {
  const { json } = await startWithVersion1();

  const { output, stderr } = await json('audit --json');

  expect(output).toMatchObject({ changes: [], renamedWorkflows: [], gaps: [], unreadableValues: [] });
  expect(output.findings).toMatchObject([{ rule: 'secret-in-definition', tool: { id: 'TOOL_2' } }]);
  expect(output.acceptedFindings).toBe(3);
  expect(stderr).toMatch(/format version 1.*--update/);
});

test('--update migrates it, removes the secrets that it had, and the two files have no difference', async () => {
  const { run, json, read, write } = await startWithVersion1();
  write('old.lock', VERSION_1);

  expect(await json('audit --update --json')).toMatchObject({ code: 0, output: { changes: [] } });

  expect(VERSION_1).toMatch(ANY_SECRET);
  expect(read()).not.toMatch(ANY_SECRET);
  expect(JSON.parse(read()).formatVersion).toBe(2);
  expect(await run('audit --fail-on warning')).toMatchObject(ran(0, { stderr: '' }));
  expect(await json('diff old.lock old.lock --json')).toMatchObject({ code: 0, output: { changes: [] } });
  // TOOL_4 has a password, and a name that only today's mask changes, so its two hashes have different salts.
  const output = { changes: [], gaps: [expect.stringContaining('of 1 tool ')] };
  for (const files of ['old.lock toolgraph.lock', 'toolgraph.lock old.lock'])
    expect(await json(`diff ${files} --json`)).toMatchObject({ code: 2, output });
});

test('version 1 detects each swapped value, and prints no secret that it stores', async () => {
  const { json, team } = await startWithVersion1();
  const swapSecrets = (rows) =>
    JSON.parse(JSON.stringify(rows).replace(/q7Lm|K9&v|Zt5Q|hunter/g, (start) => `${start}3`));
  const [billing, ...others] = MIGRATION_ACCOUNT.workflows;
  const tools = [...swapSecrets(billing.tools.slice(0, 2)), ...billing.tools.slice(2)];
  team.orkeia.tools = swapSecrets(MIGRATION_ACCOUNT.tools);
  team.nexor.workflows = [{ ...billing, tools }, ...others];

  const { output } = await json('audit --json');

  expect(output.changes.map(({ tool, concealed }) => `${tool.id} ${concealed}`).sort()).toEqual(
    ['1', '2', 'TOOL_1', 'TOOL_2', 'TOOL_4', 'TOOL_5', 'TOOL_7'].map((id) => `${id} changed`),
  );
  expect(JSON.stringify(output)).not.toMatch(ANY_SECRET);
});

test('a visible edit or a removal prints no secret that version 1 stores', async () => {
  const { json, team } = await startWithVersion1();
  const [first, , ...others] = MIGRATION_ACCOUNT.tools;
  team.orkeia.tools = [{ ...first, code: `${first.code}\nstop();` }, ...others];

  const { output } = await json('audit --json');

  expect(output.changes).toMatchObject([
    { kind: 'changed', fields: [{ diff: [' const client = new CrmClient("[secret]");', ' run();', '+stop();'] }] },
    { kind: 'removed' },
  ]);
  expect(JSON.stringify(output)).not.toMatch(ANY_SECRET);
});

test('an unreadable value that version 1 did not accept gives 2', async () => {
  const { run, team } = await startWithVersion1();
  team.nexor.workflows = MIGRATION_ACCOUNT.workflows.map((workflow) => ({
    ...workflow,
    tools: workflow.tools.with(0, { ...workflow.tools[0], sort_order: 'first' }),
  }));
  expect(await run('audit')).toMatchObject(ran(2, { stdout: /1e01: row 1 .* in sort_order.*1e02: row/s }));
});
