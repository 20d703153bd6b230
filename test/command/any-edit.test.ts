import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toBaselineTool } from '../../src/cli/audit/baseline.ts';
import { readBaseline, writeBaseline } from '../../src/cli/audit/baseline-file.ts';
import { compareOverTime } from '../../src/cli/audit/compare.ts';
import { withHasher } from '../../src/cli/audit/hasher.ts';
import { readInventory } from '../../src/cli/inventory.ts';
import { VENDORS } from '../../src/domain/vendor.ts';
import { nexorRow, orkeiaRow, workflowRow } from '../../src/sandbox/rows.ts';
import { HEX, random } from '../catalog/fake-secrets.ts';
import { scratchFolder } from '../kit/command.ts';
import { startJobs } from '../kit/jobs.ts';
import { startInProcess } from '../kit/world.ts';
import { connectOverStdio } from '../mcp/kit.ts';

const plain = fc
  .array(fc.constantFrom('a', 'É', ' ', '\n', '\r\n', '\r', '"', '\\', '\u202e', '😀', '[secret]'), { minLength: 1 })
  .map((parts) => parts.join(''));
/** A password, a key that its name marks, and a literal that only the mask recognizes. */
const SECRET_FORMS = [
  (suffix) => `https://me:hunter${suffix}@example.com/`,
  (suffix) => `apiKey = "${HEX}${suffix}"`,
  (suffix) => `new CrmClient("${random(35)}${suffix}")`,
];
const ANY_SECRET = new RegExp(`(?:hunter|${HEX.slice(0, 12)}|${random(12)})\\w*`, 'gi');
const secret = fc
  .tuple(fc.constantFrom(...SECRET_FORMS), fc.constantFrom('2x9Qp', '7k3Zr', '5m8Tw'))
  .map(([createText, suffix]) => createText(suffix));
const text = fc.oneof({ arbitrary: plain, weight: 3 }, { arbitrary: secret, weight: 1 });
const texts = fc.array(text, { maxLength: 2 });
const hidden = fc.option(fc.dictionary(fc.constantFrom('a', 'b'), text, { noNullPrototype: true }));
const shared = { id: fc.uuid(), name: text, description: text };

/** Every field that a vendor sends, in its spelling, with no two values that mean the same. */
const FIELDS = {
  ORKEIA: {
    ...shared,
    enabled: fc.boolean(),
    code: fc.option(text),
    entryFunctionName: fc.option(text),
    sectors: texts,
    publisher: fc.option(text),
    environments: texts,
    mcp: fc.option(fc.record({ url: fc.option(text), transport: fc.constantFrom(null, 'sse', 'streamable-http') })),
    createdAt: fc.option(fc.nat().map((ms) => new Date(ms).toISOString())),
  },
  NEXOR: {
    ...shared,
    method: fc.constantFrom(null, 'GET', 'POST'),
    url: fc.option(text),
    is_active: fc.boolean(),
    available_in_statuses: fc.option(texts),
    auto_run_on_entry: fc.boolean(),
    call_once: fc.boolean(),
    sort_order: fc.option(fc.nat(9)),
    headers: hidden,
    query_parameters: hidden,
    parameters: hidden,
    timeout_ms: fc.option(fc.nat()),
    llm_response_fields: fc.option(texts),
  },
};
const HIDDEN = ['headers', 'query_parameters', 'parameters', 'timeout_ms', 'llm_response_fields'];
const EDITS = VENDORS.flatMap((vendor) => Object.keys(FIELDS[vendor]).map((field) => [vendor, field]));
const omitSecrets = (value) => JSON.stringify(value).replace(ANY_SECRET, '');
const toCamelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

const longNumber = fc.bigInt(10n ** 18n, 10n ** 18n + 9n).map((number) => JSON.rawJSON(String(number)));
const leaf = fc.oneof(text, fc.nat(), fc.boolean(), longNumber);
/** No optional field of either vendor can be read from an object with these members. */
const unreadable = fc.oneof(leaf, fc.array(leaf, { maxLength: 2 })).map((url) => ({ url: [url], transport: null }));
const unknownName = fc.constantFrom('body_template', 'authConfig', 'x-retries', 'constructor', 'isActive', 'a.b', '名');
const OPTIONAL_MEMBERS = {
  ORKEIA: ['description', 'code', 'entryFunctionName', 'sectors', 'publisher', 'environments', 'mcp', 'createdAt'],
  NEXOR: ['description', 'method', 'url', 'auto_run_on_entry', 'call_once', 'sort_order'],
};

/** Returns a function that writes a baseline with one row, edits the row, and gives the audit's changes. */
async function startAudits(vendor) {
  const { toolgraph, addTeam } = await startInProcess();
  const path = `${scratchFolder()}/toolgraph.lock`;
  const [team, other, workflow] = [addTeam(), orkeiaRow(), workflowRow()];
  async function readSnapshot(row) {
    team.orkeia.tools = vendor === 'ORKEIA' ? [other, row] : [other];
    team.nexor.workflows = [{ ...workflow, tools: vendor === 'NEXOR' ? [...workflow.tools, row] : workflow.tools }];
    const inventory = await readInventory({ toolgraph, headers: team.credentials, vendors: VENDORS });
    return { ...inventory, demo: false, tools: inventory.tools.map(toBaselineTool) };
  }

  return (row, edited) =>
    withHasher(async (hasher) => {
      fc.pre(JSON.stringify(row) !== JSON.stringify(edited));
      await writeBaseline(path, await readSnapshot(row), hasher);
      const { tools } = await readBaseline(path);
      const unchanged = await compareOverTime(tools, (await readSnapshot(row)).tools, hasher);
      expect(unchanged).toMatchObject({ changes: [], findings: [] });

      const comparison = await compareOverTime(tools, (await readSnapshot(edited)).tools, hasher);
      expect(readFileSync(path, 'utf8') + JSON.stringify(comparison)).not.toMatch(ANY_SECRET);
      return comparison.changes;
    });
}

test.for(EDITS)('after an update the audit is clean, and then names any edit to %s’s %s', async ([vendor, field]) => {
  const auditEdit = await startAudits(vendor);
  const property = fc.property(fc.record(FIELDS[vendor]), FIELDS[vendor][field], async (row, value) => {
    const edited = { ...row, [field]: value };
    const isSwap = !HIDDEN.includes(field) && omitSecrets(value) === omitSecrets(row[field]);
    const expected = isSwap ? { concealed: 'changed' } : { fields: [{ field: toCamelCase(field) }] };
    expect(await auditEdit(row, edited)).toMatchObject([{ tool: { vendor, id: edited.id }, ...expected }]);
  });
  await fc.assert(property, { seed: EDITS.findIndex((edit) => edit[0] === vendor && edit[1] === field), numRuns: 5 });
});

test.for(VENDORS)('the audit names any edit to an unknown or unreadable member of a row of %s', async (vendor) => {
  const auditEdit = await startAudits(vendor);
  const member = fc.oneof(unknownName, fc.constantFrom(...OPTIONAL_MEMBERS[vendor]));
  const createRow = vendor === 'ORKEIA' ? orkeiaRow : nexorRow;
  const property = fc.property(member, unreadable, unreadable, async (name, before, after) => {
    const row = createRow({ [name]: before });
    const isGrouped = ['constructor', 'a.b', '名'].includes(name) || (name === 'isActive' && vendor === 'NEXOR');
    const field = isGrouped ? 'otherMembers' : name === 'mcp' ? 'mcp.url' : name;
    expect(await auditEdit(row, { ...row, [name]: after })).toMatchObject([
      { fields: [{ field }], concealed: 'changed' },
    ]);
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
});

test('no planted secret reaches the baseline, an export or MCP', async () => {
  async function sampleRows(vendor) {
    const arbitrary = fc.tuple(fc.record(FIELDS[vendor]), fc.dictionary(unknownName, unreadable));
    const samples = await fc.sample(arbitrary, { seed: 4, numRuns: 20 });
    return samples.map(([row, unknown], index) => ({ ...row, ...unknown, id: `${vendor}_${index}` }));
  }
  const tools = await sampleRows('ORKEIA');
  const workflow = workflowRow({ name: SECRET_FORMS[2]('2x9Qp'), tools: await sampleRows('NEXOR') });
  const { run, read, environment } = await startJobs({ tools, workflows: [workflow] });
  const { call } = await connectOverStdio(environment);

  const commands = await Promise.all(['audit --update', 'export', 'export --json'].map((args) => run(args)));
  const results = await Promise.all([
    call('search_tools', { limit: 50 }),
    call('list_findings', { limit: 50 }),
    ...tools.map(({ id }) => call('get_tool', { id })),
    ...workflow.tools.map(({ id }) => call('get_tool', { id, workflowId: workflow.id })),
  ]);

  expect(JSON.stringify([tools, workflow]).match(ANY_SECRET).length).toBeGreaterThan(50);
  expect(commands.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(results.filter(({ error }) => error)).toEqual([]);
  expect(JSON.stringify([read(), commands, results]).match(ANY_SECRET)).toBeNull();
});

test('the built command names a secret swapped in any field that can hold one', async () => {
  const rowsWith = (url) => ({
    tools: [{ name: url }, { code: url }, { sectors: [url] }, { environments: [url] }, { mcp: { url } }],
    nexor: [{ url }, { available_in_statuses: [url] }, { headers: { a: url } }],
  });
  const [before, after] = ['2x9Qp', '7k3Zr'].map((end) => rowsWith(`https://me:hunter${end}@example.com/`));
  const [tools, workflow] = [before.tools.map(orkeiaRow), workflowRow({ tools: before.nexor.map(nexorRow) })];
  const { run, team } = await startJobs({ tools, workflows: [workflow] });
  await run('audit --update');
  team.orkeia.tools = tools.map((row, at) => ({ ...row, ...after.tools[at] }));
  team.nexor.workflows = [{ ...workflow, tools: workflow.tools.map((row, at) => ({ ...row, ...after.nexor[at] })) }];

  const { code, stdout } = await run('audit');

  expect([code, stdout.match(/A masked or hidden value changed/g).length]).toEqual([1, 8]);
});
