import { expect, test } from 'vitest';
import { nexorRow, workflowRow } from '../../src/sandbox/rows.ts';
import { DEMO_CREDENTIALS } from '../../src/sandbox/sandbox.ts';
import { readWorkflowTools } from '../../src/vendors/nexor/rows.ts';
import { HEX } from '../catalog/fake-secrets.ts';
import { startWorld } from '../kit/world.ts';

const EXTRA = {
  headers: { 'X-Api-Key': HEX },
  query_parameters: [{ name: 'token', value: HEX }],
  parameters: JSON.stringify({ properties: { secret: { default: HEX } } }),
};

test("secrets in a Nexor row's hidden fields are reported, never shown, and leave the fingerprint alone", async () => {
  const row = nexorRow();
  const workflows = [row, { ...row, ...EXTRA }].map((tool) => workflowRow({ tools: [tool] }));
  const caller = (await startWorld()).addCaller({ workflows });
  const answer = await caller.query('{ nexorWorkflows { tools { fingerprint findings { field line message } } } }');
  const [plain, extended] = answer.data.nexorWorkflows.map(({ tools }) => tools[0]);
  expect(extended.fingerprint).toBe(plain.fingerprint);
  expect(extended.findings).toMatchObject(
    ['headers', 'queryParameters', 'parameters'].map((field) => ({ field, line: null })),
  );
  expect(JSON.stringify(answer)).not.toContain(HEX);
});

test('only the hidden fields that a row has are kept', () => {
  const tools = [nexorRow({ headers: null }), nexorRow({ headers: null, timeout_ms: 0, llm_response_fields: ['a'] })];
  const { rows } = readWorkflowTools('workflow', tools);
  expect(rows[0]).not.toHaveProperty('hidden');
  expect(rows[1].hidden).toStrictEqual({ timeoutMs: 0, llmResponseFields: ['a'] });
});

test("the demo's data shows each way to a secret, and a poisoned description", async () => {
  const { data } = await (await startWorld()).as(DEMO_CREDENTIALS).query(`{
    toolCatalog(filter: { rules: ["secret-in-definition", "tool-poisoning"] }) { nodes { name findings { field line } } }
  }`);
  const places = data.toolCatalog.nodes.map(({ name, findings }) => [name, findings.map(Object.values).join(' ')]);
  expect(Object.fromEntries(places)).toEqual({
    'Release notes fetcher': 'code,2',
    'Weather on site': 'code,2',
    'Spare part finder': 'description,2 description,3',
    check_credit: 'headers,',
    verify_phone: 'url,1',
  });
});
