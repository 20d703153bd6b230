import { describe, expect, test } from 'vitest';
import { nexorRow, orkeiaRow, workflowRow } from '../../src/sandbox/rows.ts';
import { token } from '../catalog/fake-secrets.ts';
import { ran, startJobs } from '../kit/jobs.ts';

const GITHUB_TOKEN = token('ghp_', 36);
const MCP = { url: 'https://mcp.example.com/', transport: 'sse' };

const nest = (value, depth) => Array.from({ length: depth }).reduce((inner) => ({ inner }), value);

/** Writes a baseline of one tool, edits the tool's row, and returns the audit and the diff of the two states. */
async function auditEdit(vendor, before, after) {
  const row = vendor === 'ORKEIA' ? orkeiaRow(before) : nexorRow(before);
  const workflow = workflowRow();
  const jobs = await startJobs();
  function setRow(tool) {
    jobs.team.orkeia.tools = vendor === 'ORKEIA' ? [tool] : [];
    jobs.team.nexor.workflows = [{ ...workflow, tools: vendor === 'NEXOR' ? [tool] : [] }];
  }
  setRow(row);
  expect(await jobs.run('audit --update')).toMatchObject(ran(0));
  setRow({ ...row, ...after });
  const [audit] = await Promise.all([jobs.json('audit --json'), jobs.run('audit --update --baseline edited.lock')]);
  return { ...jobs, audit, diff: await jobs.json('diff toolgraph.lock edited.lock --json') };
}

function matchChange(field) {
  const fields = [{ field, before: null, after: null, diff: [] }];
  return { code: 1, output: { changes: [{ kind: 'changed', fields, concealed: 'changed' }] } };
}

describe('a member that the API does not show', () => {
  test.for([
    ['NEXOR', 'body_template', { body_template: '{}' }, { body_template: `{"key": "${GITHUB_TOKEN}"}` }],
    ['ORKEIA', 'mcp.headers', { mcp: MCP }, { mcp: { ...MCP, headers: { authorization: GITHUB_TOKEN } } }],
    ['NEXOR', 'method', { method: 'HEAD' }, { method: GITHUB_TOKEN }],
    ['ORKEIA', 'sectors', { sectors: ['sales', { id: 1 }] }, { sectors: ['sales', { id: GITHUB_TOKEN }] }],
    ['NEXOR', 'updated_at', { updated_at: '2026-01-05T09:00:00Z' }, { updated_at: GITHUB_TOKEN }],
    ['ORKEIA', 'otherMembers', { environment: { HOST: 'a' } }, { environment: { HOST: GITHUB_TOKEN } }],
    ['ORKEIA', 'otherMembers', {}, { [GITHUB_TOKEN]: true }],
  ])(
    '%s’s %s is scanned for secrets, and an edit is a change that names it',
    async ([vendor, field, before, after]) => {
      const { audit, diff, read } = await auditEdit(vendor, before, after);

      expect(audit).toMatchObject(matchChange(field));
      expect(audit.output.findings).toMatchObject([{ rule: 'secret-in-definition', field }]);
      expect(diff).toMatchObject(matchChange(field));
      expect(JSON.stringify([audit, diff, read('edited.lock')])).not.toContain(GITHUB_TOKEN);
    },
  );

  test('the text report names it', async () => {
    const { run } = await auditEdit('NEXOR', { body_template: 'a' }, { body_template: 'b' });
    expect(await run('audit')).toMatchObject(ran(1, { stdout: /body_template changed/ }));
  });

  test.for([
    ['the last digit of a 19-digit number', 0, '1234567890123456789', '1234567890123456788'],
    ['such a number at a depth of 600', 600, '1234567890123456789', '1234567890123456788'],
    ['the last digit of a long fraction', 2, '0.12345678901234567891', '0.12345678901234567892'],
    ['a short number at a depth of 600', 600, '1', '2'],
  ])('%s counts', async ([, depth, ...numbers]) => {
    const [before, after] = numbers.map((number) => ({ query_parameters: nest({ id: JSON.rawJSON(number) }, depth) }));
    const { audit, diff } = await auditEdit('NEXOR', before, after);
    expect([audit, diff]).toMatchObject([matchChange('queryParameters'), matchChange('queryParameters')]);
  });

  test('timestamps and counters that the vendor updates are no change', async () => {
    const createMembers = (count) => ({
      updated_at: `2026-01-0${count}T09:00:00.123456+00:00`,
      lastCalledAt: count > 1 ? 1_773_045_000 : null,
      modified: `2026-01-0${count} 09:00:00 UTC`,
      last_run: `Mon, 0${count} Jan 2026 09:00:00 GMT`,
      syncedAt: { _seconds: count, _nanoseconds: 0 },
      call_count: count,
      version: count,
      stats: { total_runs: count, avg_latency_ms: count / 3 },
    });
    const { audit, diff, read } = await auditEdit('NEXOR', createMembers(1), createMembers(2));
    expect([audit.code, diff.code, read('edited.lock')]).toEqual([0, 0, read()]);
  });

  test('a setting that only looks like one is a change', async () => {
    const createMembers = (count) => ({
      expires_at: `2026-01-0${count}`,
      last_user_id: count,
      retry_count: count,
      version: `2026-01-0${count}`,
    });
    const { audit } = await auditEdit('NEXOR', createMembers(1), createMembers(2));
    expect(audit.output.changes[0].fields.map(({ field }) => field)).toEqual([
      'expires_at',
      'last_user_id',
      'retry_count',
      'version',
    ]);
  });

  test.for(['account_id', 'environment'])(
    '%s is a change over time, and no difference between accounts',
    async (field) => {
      const { audit, diff } = await auditEdit('ORKEIA', { [field]: 'staging' }, { [field]: 'production' });
      expect(audit).toMatchObject(matchChange(field));
      expect(diff.code).toBe(0);
    },
  );
});

test('a swapped secret is a change under MASK_SECRETS too', async () => {
  const tool = orkeiaRow({ code: `run("${GITHUB_TOKEN}")` });
  const { json, run, team } = await startJobs({ tools: [tool] });
  await run('audit --update', { MASK_SECRETS: true });
  team.orkeia.tools = [{ ...tool, code: tool.code.replace('q7', 'p8') }];
  expect(await json('audit --json', { MASK_SECRETS: true })).toMatchObject({
    code: 1,
    output: { changes: [{ fields: [], concealed: 'changed' }] },
  });
});
