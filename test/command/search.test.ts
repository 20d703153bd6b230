import { expect, test } from 'vitest';
import { nexorRow, orkeiaRow, workflowRow } from '../../src/sandbox/rows.ts';
import { ran, startJobs } from '../kit/jobs.ts';

const PASSWORD = ['hunter', '2x9Qp'].join('');
const inWorkflows = (names, row) => names.map((name) => workflowRow({ name, tools: [{ ...row, id: nexorRow().id }] }));

test('copies of a tool are one row that names their workflows, and a tool that only has its name is another', async () => {
  const row = nexorRow({ name: 'feed_zebra', description: 'Feeds it.' });
  const workflows = [...inWorkflows(['North', 'South'], row), ...inWorkflows(['West'], { ...row, timeout_ms: 5 })];
  const { run } = await startJobs({ workflows });

  const { code, stdout, stderr } = await run('search zebra');

  expect([code, stderr]).toEqual([0, '']);
  expect(stdout.trimEnd().split('\n').sort()).toEqual([
    'feed_zebra  Nexor: North, South  Feeds it.',
    'feed_zebra  Nexor: West          Feeds it.',
  ]);
});

test('it says when there are only near matches, and when there are none', async () => {
  const { run } = await startJobs({ tools: [orkeiaRow({ name: 'Feed zebra' })] });
  expect(await run('search feed zebra quokka')).toMatchObject(
    ran(0, { stdout: /^No tool has every word.*\nFeed zebra/ }),
  );
  expect(await run('search quokka')).toMatchObject(ran(0, { stdout: '', stderr: /No tool matches/ }));
  expect(await run(['search', ' '])).toMatchObject(ran(2, { stdout: '' }));
});

test('--json has no secret and no hash', async () => {
  const tools = [orkeiaRow({ name: 'Zebra', mcp: { url: `https://me:${PASSWORD}@example.com/` } })];
  const { output } = await (await startJobs({ tools })).json('search zebra --json');
  expect(output).toMatchObject({
    complete: true,
    totalCount: 1,
    tools: [{ endpoint: expect.stringContaining('[secret]'), copies: [{ id: tools[0].id, workflow: null }] }],
  });
  expect(JSON.stringify(output)).not.toMatch(/hunter|[\da-f]{32}/);
});

test('copies that fill several pages are all found with one read of each list', async () => {
  const rows = ['a', 'b', 'c'].map((name) => nexorRow({ name: `zebra_${name}`, description: 'Same.', url: null }));
  const workflows = Array.from({ length: 600 }, () => workflowRow({ tools: rows }));
  const { json, nexor, orkeia } = await startJobs({ workflows });

  const { output, stderr } = await json('search zebra --json --limit 2');

  expect(output.tools.map(({ copies }) => copies.length)).toEqual([600, 600]);
  expect(stderr).toContain('600 more tools');
  const paths = [...nexor.calls, ...orkeia.calls].map(({ path }) => path);
  expect(paths).toHaveLength(new Set(paths).size);
});

test('a failed list gives what was found, and 2; it never says that nothing matches', async () => {
  const { run, nexor } = await startJobs({ tools: [orkeiaRow({ name: 'Zebra' })] });
  nexor.script({ status: 403 });
  expect(await run('search zebra')).toMatchObject(ran(2, { stdout: /^Zebra/, stderr: /Nexor.*FORBIDDEN/ }));
  expect((await run('search quokka')).stderr).not.toContain('No tool');
});

test('one credential alone is fine; none, or one that cannot be used, is not', async () => {
  const { run, team, orkeia } = await startJobs({ workflows: inWorkflows(['North'], nexorRow({ name: 'zebra' })) });
  expect(await run('search zebra', { ORKEIA_TOKEN: '' })).toMatchObject(
    ran(0, { stdout: /North/, stderr: /ORKEIA_TOKEN/ }),
  );
  expect(await run('search zebra', { ORKEIA_TOKEN: '', NEXOR_API_KEY: '' })).toMatchObject(
    ran(2, { stderr: /--demo/ }),
  );
  expect(await run('search zebra', { ORKEIA_TOKEN: team.key })).toMatchObject(
    ran(2, { stderr: /ORKEIA_TOKEN must be/ }),
  );
  expect(await run('search zebra', { NEXOR_API_KEY: 'typo' })).toMatchObject(
    ran(2, { stderr: /NEXOR_API_KEY must be/ }),
  );
  expect(orkeia.calls).toEqual([]);
});

test('--demo ignores the real vendors and keys, and the log stays off standard output', async () => {
  const { json, orkeia, nexor } = await startJobs();
  const env = { NEXOR_API_KEY: 'typo', LOG_LEVEL: 'debug', REDIS_URL: 'redis://127.0.0.1:1' };
  const { code, output } = await json('--demo SEARCH invoice --json', env);
  expect([code, output.tools[0].name]).toEqual([0, expect.stringMatching(/invoice/i)]);
  expect([...orkeia.calls, ...nexor.calls]).toEqual([]);
});

test('finding nothing says which vendors and values were not searched', async () => {
  const { json } = await startJobs({ tools: [orkeiaRow({ description: { es: 'Reembolsa un pedido' } })] });
  expect(await json('search reembolsa --json', { NEXOR_API_KEY: '' })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('The search is incomplete'),
    output: { vendors: ['ORKEIA'], unreadableValues: [expect.stringContaining('description')], tools: [] },
  });
});
