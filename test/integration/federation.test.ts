import { expect, test } from 'vitest';
import { nexorRows, orkeiaRows, workflowRow } from '../../src/sandbox/rows.ts';
import { times } from '../kit/async.ts';
import { clientOf, codesOf } from '../kit/client.ts';
import { create, postsTo } from '../kit/create.ts';
import { connect, follow } from '../kit/streams.ts';
import { routesOf } from '../kit/vendor-calls.ts';
import { leakyTool, SECRET } from './kit/frontends.ts';
import { startSubgraphs } from './kit/gateways.ts';

const ADD_REVIEWS = 'mutation ($reviews: [ReviewInput!]!) { addReviews(reviews: $reviews) { message } }';
const JOIN = '{ reviews { nodes { tool { name } workflowTool { name } agent { id } } pageInfo { hasNextPage } } }';

// Each gateway takes seconds to start, so one test goes through all that it has to do.
test.for([
  ['hive', 'The Guild'],
  ['hive', 'Apollo'],
  ['apollo', 'The Guild'],
  ['apollo', 'Apollo'],
])('the %s gateway, composed by %s', async ([gateway, composer]) => {
  const { start, addTeam, orkeia, nexor } = await startSubgraphs(composer);
  const [tools, workflows] = [orkeiaRows(500), [0, 1].map(() => workflowRow({ tools: nexorRows(250) }))];
  const url = await start(gateway);
  const caller = clientOf(url, addTeam({ tools, workflows }).credentials);
  const { fingerprint } = (await caller.query(`{ tool(id: "${tools[0].id}") { fingerprint } }`)).data.tool;
  const reviews = [
    ...tools.map(({ id }) => ({ toolId: id, fingerprint })),
    ...workflows.flatMap((workflow) =>
      workflow.tools.map(({ id }) => ({ workflowId: workflow.id, workflowToolId: id })),
    ),
  ];
  for (const part of [reviews.slice(0, 500), reviews.slice(500)]) {
    expect(await caller.query(ADD_REVIEWS, { reviews: part })).toEqual({ data: { addReviews: [] } });
  }

  orkeia.reset();
  const joined = await caller.query(JOIN.replace(' agent { id }', ''));
  expect(joined.errors).toBeUndefined();
  expect(joined.data.reviews.nodes.map(({ tool, workflowTool }) => (tool ?? workflowTool).name)).toEqual(
    [...tools, ...workflows.flatMap((workflow) => workflow.tools)].map(({ name }) => name),
  );
  expect([routesOf(orkeia), nexor.calls.length], 'a join costs one call for each list').toEqual([['GET /tools'], 2]);

  await caller.query('{ tools { id } }', {}, { headers: { 'cache-control': 'max-age=30' } });
  orkeia.reset();
  await caller.query('{ tools { name } }', {}, { headers: { 'cache-control': 'max-age=30' } });
  expect(routesOf(orkeia), 'max-age is passed on').toEqual([]);

  const agents = await caller.query('{ reviews { nodes { agent { name } } } }');
  expect(agents.data.reviews.nodes.at(-1).agent.name).toBe(workflows[1].name);

  const required = await caller.query('{ tools { reviewed } vendors { approval { steps } } }');
  expect(required.data.tools.slice(0, 2), '@requires').toEqual([{ reviewed: true }, { reviewed: false }]);

  expect((await create(caller)).data.createTool.tool).toEqual({ id: 'TOOL_900001' });
  expect(postsTo(orkeia)).toHaveLength(1);

  orkeia.script({ delayMs: 100 });
  const teams = [1, 2].map((count) => addTeam({ tools: orkeiaRows(count) }));
  const own = await times(6, (index) => clientOf(url, teams[index % 2].credentials).query('{ tools { id } }'));
  expect(
    own.map(({ data }) => data.tools.length),
    'callers stay apart',
  ).toEqual([1, 2, 1, 2, 1, 2]);

  const leaky = clientOf(url, addTeam({ tools: [leakyTool()] }).credentials);
  const maskHeaders = [undefined, 'true', 'false', ''].map((value) => ({ 'x-toolgraph-mask-secrets': value }));
  const views = await Promise.all(maskHeaders.map((headers) => leaky.query('{ tools { code } }', {}, { headers })));
  expect(
    views.map(({ data }) => data.tools[0].code.includes(SECRET)),
    'the mask header is passed on',
  ).toEqual([true, false, true, false]);

  const unreadableRows = orkeiaRows(2).map((row, index) => (index === 0 ? row : { ...row, name: null }));
  const incomplete = await clientOf(url, addTeam({ tools: unreadableRows }).credentials).query('{ tools { id } }');
  expect(incomplete.extensions?.warnings, 'a skipped row is reported').toMatchObject([{ id: unreadableRows[1].id }]);

  nexor.script({ status: 403 });
  const partial = await caller.query(JOIN);
  expect(new Set(codesOf(partial))).toEqual(new Set(['FORBIDDEN']));
  expect(partial.data.reviews.nodes[0].tool.name).toBe(tools[0].name);
  expect(partial.data.reviews.nodes.at(-1).workflowTool).toBeNull();
  expect(codesOf(await clientOf(url).query('{ tools { id } }'))).toEqual(['UNAUTHENTICATED']);
});

test('toolChanges works through Hive Gateway, to its last error', async () => {
  const { start, addTeam } = await startSubgraphs('The Guild');
  const team = addTeam();
  const client = connect('sse', clientOf(await start('hive'), team.credentials));
  const stream = follow(
    client,
    'subscription { toolChanges { changes { kind tool { name ... on Tool { reviewed } } } } }',
  );
  expect(await stream.next()).toEqual({ data: { toolChanges: { changes: [] } } });

  team.orkeia.tools = [...team.orkeia.tools, ...orkeiaRows(1, () => ({ name: 'New' }))];
  expect((await stream.next()).data.toolChanges.changes).toEqual([
    { kind: 'ADDED', tool: { name: 'New', reviewed: false } },
  ]);

  team.orkeia.revoke();
  expect(codesOf(await stream.next())).toEqual(['UNAUTHENTICATED']);
});
