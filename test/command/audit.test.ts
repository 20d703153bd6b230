import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { nexorRow, orkeiaRow, workflowRow } from '../../src/sandbox/rows.ts';
import { ran, startJobs } from '../kit/jobs.ts';

const [PASSWORD, OTHER] = ['2x9Qp', '7k3Zr'].map((end) => `hunter${end}`);
const leaky = (password, head = '') => `${head}function run() {\n  const password = "${password}";\n}`;

async function approved(data = undefined) {
  const jobs = await startJobs(data);
  expect(await jobs.run('audit --update')).toMatchObject(ran(0));
  return jobs;
}

describe('without a baseline', () => {
  test('a warning passes unless --fail-on says otherwise, and a critical finding fails', async () => {
    const { run, team, cwd } = await startJobs({ tools: [orkeiaRow({ description: '' })] });
    expect(await run('audit')).toMatchObject(
      ran(0, {
        stdout: /no-description.*Passed/s,
        stderr: /^There is no .\/toolgraph.lock, so changes are not checked/,
      }),
    );
    expect(await run('audit --fail-on Warning')).toMatchObject(ran(1));
    team.orkeia.tools = [orkeiaRow({ code: leaky(PASSWORD) })];
    expect(await run('audit')).toMatchObject(ran(1, { stdout: /secret-in-definition in code, line 2/ }));
    expect(existsSync(join(cwd, 'toolgraph.lock'))).toBe(false);
  });
});

describe('with a baseline', () => {
  test('it shows what was added, removed and changed, and --update prints and accepts the same', async () => {
    const [edited, gone, fresh] = [orkeiaRow({ code: 'run\nb\nc' }), orkeiaRow(), orkeiaRow()];
    const { run, team } = await approved({ tools: [edited, gone] });
    team.orkeia.tools = [{ ...edited, code: 'run\nB\nc' }, fresh];

    const [audit, update] = [await run('audit'), await run('audit --update')];

    expect([audit.code, update.code]).toEqual([1, 0]);
    for (const { stdout } of [audit, update]) {
      expect(stdout).toContain('    code\n       run\n      -b\n      +B\n       c\n');
      expect(stdout).toMatch(new RegExp(`added +${fresh.name}`));
      expect(stdout).toMatch(new RegExp(`removed +${gone.name}`));
    }
    expect(await run('audit')).toMatchObject(ran(0, { stdout: /^Passed/ }));
  });

  test('an accepted finding stays so when its line moves, but not when its secret is swapped', async () => {
    const tool = orkeiaRow({ code: leaky(PASSWORD) });
    const { json, team, read } = await approved({ tools: [tool] });
    const auditWith = (code) => {
      team.orkeia.tools = [{ ...tool, code }];
      return json('audit --format json');
    };

    const [same, moved] = [await auditWith(tool.code), await auditWith(leaky(PASSWORD, '// Note.\n'))];
    const swapped = await auditWith(leaky(OTHER));

    expect(same).toMatchObject({ code: 0, output: { findings: [], acceptedFindings: 1 } });
    expect(moved).toMatchObject({ code: 1, output: { findings: [], changes: [{ concealed: 'unknown' }] } });
    expect(swapped).toMatchObject({
      code: 1,
      output: { findings: [{ line: 2 }], changes: [{ fields: [], concealed: 'changed' }] },
    });
    expect(JSON.stringify([same, moved, swapped])).not.toMatch(/hunter|[\da-f]{32}/);
    expect(read()).not.toContain('hunter');
  });

  test('a hidden edit is reported beside a visible one, and only where there was one', async () => {
    const [plain, keyed] = [{ accept: 'text/csv' }, { password: PASSWORD }];
    const cases = [
      [plain, { headers: { accept: 'text/html' } }, 'changed'],
      [plain, { headers: keyed }, 'changed'],
      [plain, {}, null],
      [undefined, { headers: plain }, 'changed'],
      [keyed, { headers: { password: OTHER } }, 'changed'],
      [keyed, { headers: plain }, 'changed'],
      [keyed, {}, null],
      [keyed, { name: 'tool_7_renamed' }, null],
    ];
    const workflow = workflowRow({ tools: cases.map(([headers], at) => nexorRow({ name: `tool_${at}`, headers })) });
    const { json, team, read } = await approved({ workflows: [workflow] });
    const tools = workflow.tools.map((tool, at) => ({ ...tool, description: 'Edited.', ...cases[at][1] }));
    team.nexor.workflows = [{ ...workflow, tools }];

    const { output } = await json('audit --format json');

    expect(output.changes.map(({ concealed }) => concealed)).toEqual(cases.map((each) => each[2]));
    expect(output.findings.map(({ tool }) => tool.name)).toEqual(['tool_1', 'tool_4']);
    expect(read().match(/"headers": "scrypt:/g)).toHaveLength(4);
  });

  test('a renamed workflow is one difference, and two tools of one name are told apart', async () => {
    const twins = [nexorRow({ name: 'twin' }), nexorRow({ name: 'twin' })];
    const workflow = workflowRow({ name: 'Old', tools: twins });
    const { json, team } = await approved({ workflows: [workflow] });
    team.nexor.workflows = [{ ...workflow, name: 'New', tools: [twins[1]] }];

    expect(await json('audit --format json')).toMatchObject({
      code: 1,
      output: {
        renamedWorkflows: [{ before: 'Old', after: 'New' }],
        changes: [{ kind: 'removed', tool: { id: twins[0].id } }],
      },
    });
  });

  test('the tools of a vendor that it does not cover are added', async () => {
    const { run } = await startJobs();
    await run('audit --update', { NEXOR_API_KEY: '' });
    expect(await run('audit', { NEXOR_API_KEY: '' })).toMatchObject(ran(0));
    expect(await run('audit')).toMatchObject(ran(1, { stdout: /3 added/, stderr: /does not cover Nexor/ }));
  });

  test('the sample data and real tools never share one', async () => {
    const { run, read } = await approved();
    const before = read();
    expect(await run('audit --demo --update')).toMatchObject(ran(2, { stderr: /real tools/ }));
    expect(read()).toBe(before);
    expect(await run('audit --demo --update --baseline demo.lock')).toMatchObject(ran(0));
    expect(await run('audit --demo --baseline demo.lock')).toMatchObject(ran(0));
    expect(await run('audit --baseline demo.lock')).toMatchObject(ran(2, { stderr: /sample data/ }));
    expect(await run('diff toolgraph.lock demo.lock')).toMatchObject(
      ran(2, { stderr: /^demo.lock is .* sample data/ }),
    );
  });
});

describe('an incomplete read', () => {
  test.for([
    [
      'a failed list',
      /workflow .* could not be read/,
      ({ nexor }) => void nexor.script({ status: 403 }, { path: '/tools' }),
    ],
    ['a failed list of workflows', /Nexor's list/, ({ nexor }) => void nexor.script({ status: 403 })],
    ['two refused credentials', /UNAUTHENTICATED/, () => ({ ORKEIA_TOKEN: 'wrong', NEXOR_API_KEY: 'nxr_wrong' })],
    ['no credential for a covered vendor', /NEXOR_API_KEY is not set. The baseline/, () => ({ NEXOR_API_KEY: '' })],
    [
      'a skipped row',
      /enabled is missing/,
      ({ team: { orkeia } }) => {
        orkeia.tools = orkeia.tools.with(0, { ...orkeia.tools[0], enabled: 7 });
      },
    ],
  ])('gives 2 for %s, reports no removal, and leaves the baseline alone', async ([, cause, spoil]) => {
    const jobs = await approved();
    const [before, env] = [jobs.read(), spoil(jobs)];

    const [audit, update] = [await jobs.run('audit --format markdown', env), await jobs.run('audit --update', env)];

    expect(audit).toMatchObject(ran(2, { stdout: cause, stderr: cause }));
    expect(audit.stdout).not.toMatch(/removed|no changes/);
    expect(update).toMatchObject(ran(2, { stdout: '', stderr: cause }));
    expect(jobs.read()).toBe(before);
  });

  test('gives 2 for an unreadable value, until --update accepts it', async () => {
    const { run } = await startJobs({ workflows: [workflowRow({ tools: [nexorRow({ method: 'HEAD' })] })] });
    const stdout = /unreadable value in method/;
    expect(await run('audit')).toMatchObject(ran(2, { stdout }));
    expect(await run('audit --update')).toMatchObject(ran(0, { stdout }));
    expect(await run('audit')).toMatchObject(ran(0));
  });
});
