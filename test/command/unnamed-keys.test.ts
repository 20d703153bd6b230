import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { nexorRow, orkeiaRow, workflowRow } from '../../src/sandbox/rows.ts';
import { drawKey } from '../catalog/fake-secrets.ts';
import { scratchFolder } from '../kit/command.ts';
import { startJobs } from '../kit/jobs.ts';
import { startAssistant } from '../mcp/kit.ts';

test('a key that no name marks reaches no baseline, export or MCP result', async () => {
  const keys = [drawKey(1, 40), drawKey(2, 40)];
  const client = orkeiaRow({ code: `new CrmClient("${keys[0]}");\nconst apiKey = "${keys[1]}";` });
  const lookup = nexorRow({ url: `https://crm.example.com/v1/${keys[1]}/leads` });
  const workflow = workflowRow({ tools: [lookup] });
  const data = { tools: [client], workflows: [workflow] };
  const { run } = await startJobs(data);
  const { call } = await startAssistant(data, { transport: 'stdio' });
  const baselinePath = join(scratchFolder(), 'toolgraph.lock');

  await run(`audit --update --baseline ${baselinePath}`);
  const outputs = [
    readFileSync(baselinePath, 'utf8'),
    (await run('export --format json')).stdout,
    (await run('export --format csv')).stdout,
    JSON.stringify([
      await call('get_tool', { id: client.id }),
      await call('get_tool', { id: lookup.id, workflowId: workflow.id }),
    ]),
  ];

  for (const output of outputs) {
    expect(output).toContain('https://crm.example.com/v1/[secret]/leads');
    for (const key of keys) expect(output).not.toContain(key);
  }
});
