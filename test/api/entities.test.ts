import { expect, test } from 'vitest';
import { orkeiaRows, workflowRow } from '../../src/sandbox/rows.ts';
import { codesOf } from '../kit/client.ts';
import { routesOf } from '../kit/vendor-calls.ts';
import { startWorld } from '../kit/world.ts';

const ENTITIES = `query ($keys: [_Any!]!) {
  _entities(representations: $keys) { __typename ... on AgentTool { name } ... on NexorWorkflow { id } }
}`;
const toolKey = ({ id }) => ({ __typename: 'Tool', id });
const workflowKey = ({ id }) => ({ __typename: 'NexorWorkflow', id });
const firstToolKey = ({ id, tools }) => ({ __typename: 'WorkflowTool', workflowId: id, id: tools[0].id });

async function setUp() {
  const world = await startWorld();
  const data = { tools: orkeiaRows(2), workflows: [workflowRow(), workflowRow()] };
  const caller = world.addCaller(data);
  return { ...world, ...data, lookUp: (keys) => caller.query(ENTITIES, { keys }) };
}

test('entities come in the order asked, with null for a missing one, at one call for each list', async () => {
  const { lookUp, tools, workflows, orkeia, nexor } = await setUp();
  const [workflow] = workflows;
  nexor.script({ delayMs: 50 });

  const result = await lookUp([
    firstToolKey(workflow),
    toolKey(tools[1]),
    toolKey({ id: 'gone' }),
    workflowKey(workflow),
    toolKey(tools[1]),
  ]);

  const tool = { __typename: 'Tool', name: tools[1].name };
  const workflowTool = { __typename: 'WorkflowTool', name: workflow.tools[0].name };
  expect(result).toEqual({ data: { _entities: [workflowTool, tool, null, workflowKey(workflow), tool] } });
  expect([routesOf(orkeia), routesOf(nexor)]).toEqual([['GET /tools'], [`GET /workflows/${workflow.id}/tools`]]);
});

test("a workflow that fails costs only its own slot, with an error at that slot's path", async () => {
  const { lookUp, tools, workflows, nexor } = await setUp();
  nexor.script({ status: 500 }, { path: `${workflows[0].id}/tools` });

  const { data, errors } = await lookUp([toolKey(tools[0]), ...workflows.map(firstToolKey)]);

  expect(data._entities.map((entity) => entity?.__typename)).toEqual(['Tool', undefined, 'WorkflowTool']);
  expect(errors).toMatchObject([{ path: ['_entities', 1], extensions: { code: 'UPSTREAM_UNAVAILABLE' } }]);
});

test('a representation supplies only its key', async () => {
  const { lookUp, tools } = await setUp();
  const { data } = await lookUp([{ ...toolKey(tools[0]), name: 'Forged', vendor: 'NEXOR' }]);
  expect(data._entities).toEqual([{ __typename: 'Tool', name: tools[0].name }]);
});

test.for([{ __typename: 'Query' }, { __typename: 'Tool' }, { __typename: 'WorkflowTool', id: 'a' }, { id: 'a' }, 'a'])(
  'the representation %j fails its own slot',
  async (key) => {
    const { lookUp, tools } = await setUp();
    const result = await lookUp([key, toolKey(tools[0])]);
    expect(codesOf(result)).toEqual(['BAD_USER_INPUT']);
    expect(result.data._entities).toEqual([null, { __typename: 'Tool', name: tools[0].name }]);
  },
);
