import * as fc from 'fast-check';
import stableStringify from 'safe-stable-stringify';
import { expect, test } from 'vitest';
import { toExactJson } from '../../src/catalog/exact-json.ts';
import { nexorRow, orkeiaRow, workflowRow } from '../../src/sandbox/rows.ts';
import { parseExactJson } from '../../src/vendors/exact-numbers.ts';
import { random } from '../catalog/fake-secrets.ts';
import { codesOf } from '../kit/client.ts';
import { connect, follow } from '../kit/streams.ts';
import { startWorld } from '../kit/world.ts';

const HASHES = `{ toolCatalog { nodes {
  fingerprint contentHash version1: contentHash(version: 1) concealedFields { field hash isGuessable }
  ... on Tool { masked { fingerprint contentHash } }
  ... on WorkflowTool { hiddenHash hiddenVersion1: hiddenHash(version: 1) masked { contentHash hiddenHash } }
} } }`;
const NEXOR_ROW = { id: 't1', name: 'a', description: 'b', is_active: true };

async function readHashes(world, { tools = [], nexorTools = [] }) {
  const caller = world.addCaller({ tools, workflows: [workflowRow({ tools: nexorTools })] });
  return (await caller.query(HASHES)).data.toolCatalog.nodes;
}

test('no hash in a masked response depends on a masked value', async () => {
  const [tool, ...rows] = [orkeiaRow(), nexorRow(), nexorRow(), nexorRow()];
  const createAccount = (password, key) => ({
    tools: [{ ...tool, code: `const password = "${password}";`, mcp: { url: null, headers: { 'x-api-key': key } } }],
    nexorTools: [
      { ...rows[0], url: `https://hooks.example.com/in/${key}` },
      { ...rows[1], headers: { password } },
      { ...rows[2], method: { password }, body_template: JSON.stringify({ password }) },
    ],
  });
  const accounts = [createAccount('hunter2x9Qp', random(32)), createAccount('Winter7k3Zr!', `Xp4${random(40)}`)];
  const [maskedWorld, plainWorld] = [await startWorld({ MASK_SECRETS: true }), await startWorld()];

  const masked = await Promise.all(accounts.map((account) => readHashes(maskedWorld, account)));
  const plain = await Promise.all(accounts.map((account) => readHashes(plainWorld, account)));

  expect(masked[0]).toHaveLength(4);
  expect(masked[0]).toEqual(masked[1]);
  for (const [index, node] of plain[0].entries()) {
    expect(node.contentHash).not.toBe(plain[1][index].contentHash);
    expect(node.masked).toEqual(masked[0][index].masked);
  }
});

test.for([false, true])('a row with declared hidden members has the hashes of 0.2.0, masked: %s', async (isMasked) => {
  const row = { ...NEXOR_ROW, headers: { b: '2', a: [1.5, null, 'é'] }, timeout_ms: 5000, updated_at: '2026-01-05' };
  const [node] = await readHashes(await startWorld({ MASK_SECRETS: isMasked }), { nexorTools: [row] });
  expect(node).toMatchObject({
    contentHash: '95ccbd577bb11549637e14db484a6156',
    hiddenHash: '92b58bb1f70b257d2c1de569d7a9c7e0',
  });
});

test.for([
  ['an unknown member', { body_template: '{}' }],
  ['an unreadable value', { method: 'HEAD' }],
  ['a number that a double rounds', { timeout_ms: JSON.rawJSON('9007199254740993') }],
])('%s changes contentHash and hiddenHash, but not their version 1', async ([, members]) => {
  const world = await startWorld();
  const row = { ...NEXOR_ROW, timeout_ms: 9_007_199_254_740_992 };
  const [before] = await readHashes(world, { nexorTools: [row] });
  const [after] = await readHashes(world, { nexorTools: [{ ...row, ...members }] });

  expect(after.contentHash).not.toBe(before.contentHash);
  expect(after.hiddenHash).not.toBe(before.hiddenHash);
  const { fingerprint, contentHash: version1, hiddenHash: hiddenVersion1 } = before;
  expect(after).toMatchObject({ fingerprint, version1, hiddenVersion1 });
});

test('an unknown hash version is BAD_USER_INPUT', async () => {
  const caller = (await startWorld()).addCaller({ tools: [orkeiaRow()] });
  expect(codesOf(await caller.query('{ tools { contentHash(version: 3) } }'))).toEqual(['BAD_USER_INPUT']);
});

test('a member nested 100,000 deep is hashed to its last level', async () => {
  const world = await startWorld();
  const readHash = async (leaf) => {
    const member = `${'{"0":'.repeat(100_000)}${leaf}${'}'.repeat(100_000)}`;
    const body = `{"status":"OK","data":[{"id":"1","name":"a","enabled":true,"schema":${member}}]}`;
    world.orkeia.script({ body }, { times: 1 });
    return (await world.addCaller().query('{ tools { contentHash } }')).data.tools[0].contentHash;
  };
  expect(await readHash(1)).not.toBe(await readHash(2));
});

test('toolChanges names an unknown member that changed, and ignores a timestamp', async () => {
  const row = nexorRow({ body_template: 'a', updated_at: '2026-01-05T09:00:00Z' });
  const workflow = workflowRow({ tools: [row] });
  const caller = (await startWorld({ WATCH_INTERVAL_MS: 20 })).addCaller({ workflows: [workflow] });
  const stream = follow(connect('ws', caller), 'subscription { toolChanges { changes { diff { field after } } } }');
  await stream.next();

  workflow.tools = [{ ...row, body_template: 'b', updated_at: '2026-01-06T09:00:00Z' }];

  expect((await stream.next()).data.toolChanges.changes).toEqual([{ diff: [{ field: 'body_template', after: null }] }]);
});

test('exact JSON is the text that version 1 hashed, for any shallow value', () => {
  const property = fc.property(fc.json(), (text) => {
    expect(toExactJson(parseExactJson(text))).toBe(stableStringify(JSON.parse(text)));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('two integers of any length have the same exact JSON only if they are equal', () => {
  const property = fc.property(
    fc.bigInt(-(10n ** 30n), 10n ** 30n),
    fc.constantFrom('', ' ', '\n'),
    (number, space) => {
      const [first, second] = [number, number + 1n].map((each) =>
        toExactJson(parseExactJson(`{"a":[${space}${each}]}`)),
      );
      expect(first).not.toBe(second);
    },
  );
  fc.assert(property, { seed: 2, numRuns: 300 });
});
