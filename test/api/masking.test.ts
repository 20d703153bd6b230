import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { nexorRow, orkeiaRow, workflowRow } from '../../src/sandbox/rows.ts';
import { toolInput } from '../kit/create.ts';
import { connect, follow } from '../kit/streams.ts';
import { startInProcess, startWorld } from '../kit/world.ts';

const TOOL = `fragment All on AgentTool {
  id name description endpoint hosts findings { rule field line message }
  ... on Tool { code entryFunctionName sectors publisher environments mcp { url } }
  ... on WorkflowTool { url availableInStatuses workflow { name tools { description } } }
}`;
const EVERYTHING = `query ($id: ID!, $keys: [_Any!]!) {
  tools { ...All }
  nexorWorkflows { name tools { ...All } }
  toolHistory(toolId: $id) { action tool { ...All } }
  _entities(representations: $keys) { ...All }
  toolCatalog {
    edges { cursor node { ...All } } sources { warnings }
    facets { sectors { value } environments { value } hosts { value } }
  }
} ${TOOL}`;
const CHANGES = `subscription { toolChanges { changes { tool { ...All } diff { field before after } } } } ${TOOL}`;

const PLACES = [
  (value) => `const apiKey = "${value}";`,
  (value) => `Send the header\nAuthorization: Bearer ${value}\nwith each call.`,
  (value) => `https://api.example.com/v1?api_key=${value}`,
  (value) => `https://robot:${value}@api.example.com/v1`,
  (value) => `${['sk', 'live'].join('_')}_${value}`,
];
const asText = (field) => (text) => ({ [field]: text });
const asList = (field) => (text) => ({ [field]: ['plain', text] });
const ORKEIA_FIELDS = [
  ...['name', 'description', 'code', 'entryFunctionName', 'publisher'].map(asText),
  ...['sectors', 'environments'].map(asList),
  (url) => ({ mcp: { url, transport: 'sse' } }),
];
const NEXOR_FIELDS = [
  ...['name', 'description', 'url', 'headers', 'parameters'].map(asText),
  asList('available_in_statuses'),
];

/** Letters and digits in turn, as no placeholder has them. */
const value = fc
  .array(
    fc.tuple(fc.constantFrom(...'bcdfgHJKLMnpqRSTvw'), fc.constantFrom(...'23456789'), fc.constantFrom(...'ghjkMNPQ')),
    {
      minLength: 11,
      maxLength: 11,
    },
  )
  .map((triples) => `Zq7Rw4Kd${triples.flat().join('')}`);
const planted = fc.record({
  values: fc.uniqueArray(value, { minLength: 2, maxLength: 2 }),
  place: fc.constantFrom(...PLACES),
  inOrkeia: fc.constantFrom(...ORKEIA_FIELDS),
  inNexor: fc.constantFrom(...NEXOR_FIELDS),
});

test('under MASK_SECRETS, a secret in any field is in no answer', { timeout: 120_000 }, async () => {
  const world = await startWorld({ MASK_SECRETS: true, WATCH_INTERVAL_MS: 10 });

  async function play({ values, place, inOrkeia, inNexor }) {
    const [first, second] = values.map(place);
    const [tool, row] = [orkeiaRow(), nexorRow()];
    const workflow = workflowRow({ name: first, tools: [{ ...row, ...inNexor(first) }] });
    const caller = world.addCaller({ tools: [{ ...tool, ...inOrkeia(first) }], workflows: [workflow] });
    caller.orkeia.history = [{ id: 'h', toolId: tool.id, action: first }];
    const keys = [{ __typename: 'WorkflowTool', workflowId: workflow.id, id: row.id }];

    const everything = await caller.query(EVERYTHING, { id: tool.id, keys });
    const one = await caller.query(`{ tool(id: "${tool.id}") { ...All } } ${TOOL}`);
    const search = await caller.query(`{ toolCatalog(search: "${values[0]}", match: ALL_WORDS) { totalCount } }`);
    const stream = follow(connect('sse', caller), CHANGES);
    await stream.next();
    caller.orkeia.tools = [{ ...tool, ...inOrkeia(second) }];
    const swap = await stream.next();
    stream.stop();
    const created = await caller.query(
      `mutation ($input: CreateToolInput!) { createTool(input: $input) { tool { ...All } } } ${TOOL}`,
      {
        input: toolInput({ code: first }),
      },
    );

    const { edges } = everything.data.toolCatalog;
    const cursors = edges.map(({ cursor }) => Buffer.from(cursor, 'base64url').toString());
    expect(JSON.stringify([everything, one, swap, created, cursors])).not.toMatch(/Zq7Rw4Kd/i);
    expect(search.data.toolCatalog.totalCount).toBe(0);
    expect(swap.data.toolChanges.changes[0].diff[0].after).toContain('[secret]');
    for (const { node } of edges) expect(node.findings.map(({ rule }) => rule)).toContain('secret-in-definition');
  }

  await fc.assert(fc.property(planted, play), { seed: 12, numRuns: 60, endOnFailure: true });
});

test('one operation can be masked, and has the findings of the original', async () => {
  const { toolgraph, addTeam } = await startInProcess();
  const code = `// Signs in.\n${PLACES[0]('Zq7Rw4Kdb2gH5jL8Mn3Pv6Q')}\nrun();`;
  const { credentials: headers } = addTeam({ tools: [orkeiaRow({ code })] });
  const query = '{ tools { code findings { rule line } } }';

  const [masked] = (await toolgraph.execute({ query, headers, maskSecrets: true })).data.tools;
  const [plain] = (await toolgraph.execute({ query, headers })).data.tools;

  expect(plain).toMatchObject({ code, findings: [{ rule: 'secret-in-definition', line: 2 }] });
  expect(masked).toEqual({ ...plain, code: '// Signs in.\nconst apiKey = "[secret]";\nrun();' });
});
