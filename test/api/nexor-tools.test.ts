import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { nexorRow, numberedUuid, workflowRow, workflowRows } from '../../src/sandbox/rows.ts';
import { codesOf } from '../kit/client.ts';
import { holdReplies, routesOf, untilCalls } from '../kit/vendor-calls.ts';
import { startWorld } from '../kit/world.ts';

const UNKNOWN = numberedUuid('00000000', 0);
const LIST = 'query ($id: ID!, $filter: WorkflowToolFilter) { workflowTools(workflowId: $id, filter: $filter) { id } }';

async function oneWorkflow(tools = undefined) {
  const world = await startWorld();
  const workflow = workflowRow(tools && { tools });
  return { ...world, workflow, id: workflow.id, caller: world.addCaller({ workflows: [workflow] }) };
}

describe('workflowTools', () => {
  test('has every field of the vendor, in our spelling', async () => {
    const row = nexorRow({
      url: 'https://{{env.HOST}}/a b',
      method: 'PATCH',
      is_active: false,
      available_in_statuses: ['won'],
      auto_run_on_entry: true,
      sort_order: 7,
    });
    const { caller, id, workflow } = await oneWorkflow([row]);

    const { data } = await caller.query(`{ workflowTools(workflowId: "${id}") {
      id vendor name description enabled isActive method url endpoint availableInStatuses autoRunOnEntry callOnce
      sortOrder workflowId workflow { id name }
    } }`);

    expect(data.workflowTools).toEqual([
      {
        id: row.id,
        vendor: 'NEXOR',
        name: row.name,
        description: row.description,
        enabled: false,
        isActive: false,
        method: 'PATCH',
        url: row.url,
        endpoint: row.url,
        availableInStatuses: ['won'],
        autoRunOnEntry: true,
        callOnce: false,
        sortOrder: 7,
        workflowId: id,
        workflow: { id, name: workflow.name },
      },
    ]);
  });

  const tools = [
    nexorRow({ id: 'last', sort_order: null, method: 'GET', available_in_statuses: null }),
    nexorRow({ id: 'tie-b', sort_order: 2, method: 'POST', available_in_statuses: [] }),
    nexorRow({ id: 'tie-a', sort_order: 2, method: 'POST', available_in_statuses: ['won'], is_active: false }),
    nexorRow({ id: 'first', sort_order: -1, method: 'GET', available_in_statuses: ['lost'] }),
  ];

  test.for([
    [null, ['first', 'tie-b', 'tie-a', 'last']],
    [{ enabled: false }, ['tie-a']],
    [{ method: 'GET' }, ['first', 'last']],
    [{ status: 'won' }, ['tie-b', 'tie-a', 'last']],
    [{ status: 'won', enabled: true, method: 'POST' }, ['tie-b']],
  ])('the filter %j gives %j', async ([filter, ids]) => {
    const { caller, id } = await oneWorkflow(tools);
    expect((await caller.query(LIST, { id, filter })).data.workflowTools).toEqual(ids.map((id) => ({ id })));
  });

  test('both fields compare a status as the catalog compares text, and reject a blank one', async () => {
    const { caller, id } = await oneWorkflow(tools);
    const query = `query ($id: ID!, $filter: WorkflowToolFilter) {
      workflowTools(workflowId: $id, filter: $filter) { id }
      nexorWorkflow(id: $id) { tools(filter: $filter) { id } }
    }`;

    const { data } = await caller.query(query, { id, filter: { status: ' WÓN ' } });
    const blankResult = await caller.query(query, { id, filter: { status: '' } });

    const expected = [{ id: 'tie-b' }, { id: 'tie-a' }, { id: 'last' }];
    expect(data).toEqual({ workflowTools: expected, nexorWorkflow: { tools: expected } });
    expect(codesOf(blankResult)).toEqual(['BAD_USER_INPUT', 'BAD_USER_INPUT']);
  });

  test('costs one call however many fields ask, and however the id is typed', async () => {
    const { caller, id, nexor } = await oneWorkflow(tools);
    const { data } = await caller.query(`{
      workflowTools(workflowId: " ${id.toUpperCase()} ") { workflow { tools { id } } }
      workflowTool(workflowId: "${id}", id: "first") { workflowId }
      nexorWorkflow(id: "${id.toUpperCase()}") { id tools { id } }
    }`);
    expect([data.workflowTools.length, data.workflowTool.workflowId, data.nexorWorkflow.id]).toEqual([4, id, id]);
    expect(routesOf(nexor)).toEqual([`GET /workflows/${id}/tools`]);
  });

  test.for(['..', '../x', 'x?y=1', 'history', '', `${UNKNOWN}/../x`])('the workflow id %j calls nobody', async (id) => {
    const { caller, nexor } = await oneWorkflow();
    const result = await caller.query(
      `query ($id: ID!, $keys: [_Any!]!) {
        workflowTools(workflowId: $id) { id }
        workflowTool(workflowId: $id, id: "a") { id }
        nexorWorkflows(ids: [$id]) { id }
        toolCatalog(scope: { workflowIds: [$id] }) { totalCount }
        _entities(representations: $keys) { __typename }
      }`,
      { id, keys: [{ __typename: 'NexorWorkflow', id }] },
    );
    expect(codesOf(result)).toEqual(Array(5).fill('BAD_USER_INPUT'));
    expect(nexor.calls).toEqual([]);
  });

  test('an unknown workflow is NOT_FOUND for its list, and null for a look-up', async () => {
    const { caller, id } = await oneWorkflow();
    const { status, body } = await caller.post({
      query: `{
        whole: workflowTools(workflowId: "${id}") { id }
        workflowTools(workflowId: "${UNKNOWN}") { id }
        workflowTool(workflowId: "${UNKNOWN}", id: "a") { id }
        noSuchTool: workflowTool(workflowId: "${id}", id: "a") { id }
        nexorWorkflow(id: "${UNKNOWN}") { id }
      }`,
    });
    expect(status).toBe(200);
    expect(body.data).toMatchObject({ workflowTools: null, workflowTool: null, noSuchTool: null, nexorWorkflow: null });
    expect(body.data.whole).toHaveLength(3);
    expect(body.errors).toMatchObject([{ path: ['workflowTools'], extensions: { code: 'NOT_FOUND' } }]);
  });
});

describe('nexorWorkflows', () => {
  test('gives an entry for each id in order, and one that is missing leaves the others whole', async () => {
    const { addCaller, nexor } = await startWorld();
    const [a, b] = workflowRows(2);
    const result = await addCaller({ workflows: [a, b] }).query(
      'query ($ids: [ID!]) { nexorWorkflows(ids: $ids) { id tools { id } } }',
      { ids: [b.id, UNKNOWN, a.id, b.id] },
    );
    const whole = ({ id, tools }) => ({ id, tools: tools.map(({ id }) => ({ id })) });
    expect(result).toEqual({ data: { nexorWorkflows: [whole(b), null, whole(a), whole(b)] } });
    expect(nexor.calls).toHaveLength(3);
  });

  test('reads Orkeia and the workflows side by side, 64 at a time', async () => {
    const { addCaller, nexor, orkeia } = await startWorld();
    const releases = [holdReplies(nexor, { path: '/tools' }), holdReplies(orkeia)];
    const caller = addCaller({ workflows: workflowRows(100) });
    const answer = caller.query('{ tools { id } nexorWorkflows { tools { id } } }');

    await Promise.all([untilCalls(nexor, 2 + 64), untilCalls(orkeia, 1)]);
    await caller.query('{ __typename }');
    expect(nexor.calls).toHaveLength(2 + 64);
    for (const release of releases) release();
    expect((await answer).data.nexorWorkflows).toHaveLength(100);
  });

  test('joins the pages into the whole list, whatever its length', async () => {
    const caller = (await startWorld()).addCaller();
    const atPageEnds = [0, 49, 50, 51, 249, 250, 251, 448, 449, 450].map((count) => [count]);
    await fc.assert(
      fc.property(fc.nat(700), async (count) => {
        caller.nexor.workflows = workflowRows(count);
        const { data } = await caller.query('{ nexorWorkflows { id name } }');
        expect(data.nexorWorkflows).toEqual(caller.nexor.workflows.map(({ id, name }) => ({ id, name })));
      }),
      { seed: 1, numRuns: 35, examples: atPageEnds },
    );
  });

  /** Nexor, paging by offset, but telling of it in another way. */
  const pagedWith = (workflows, tell, cap) => (call) => {
    const query = new URL(call.path, 'http://nexor').searchParams;
    const start = Number(query.get('offset'));
    const end = start + Math.min(Number(query.get('limit') ?? cap), cap);
    const page = workflows.slice(start, end).map(({ id }) => ({ id }));
    return { body: { success: true, workflows: page, ...tell(end < workflows.length, workflows.length) } };
  };

  test.for([
    ['has_more', (more) => ({ has_more: more }), 20],
    ['pagination.total', (_, total) => ({ pagination: { total } }), 20],
    ['meta.totalCount', (_, total) => ({ meta: { totalCount: String(total) } }), 20],
    ['next_cursor', (more) => ({ next_cursor: more ? 'abc' : null }), 20],
    ['its limit alone', () => ({ limit: 20 }), 20],
    ['nothing but a page of the default size', () => ({}), 50],
  ])('a list that tells of more rows by %s is read to its end', async ([, tell, cap]) => {
    const { addCaller, nexor } = await startWorld();
    for (const count of [0, cap - 1, cap, cap + 1, 2 * cap, 120]) {
      const workflows = workflowRows(count);
      const lift = nexor.script(pagedWith(workflows, tell, cap));
      const { data } = await addCaller().query('{ nexorWorkflows { id } }');
      expect(data.nexorWorkflows).toEqual(workflows.map(({ id }) => ({ id })));
      lift();
    }
  });

  test('a deletion between two pages is an error, not a list without the workflow that moved up', async () => {
    const { addCaller, nexor } = await startWorld();
    const workflows = workflowRows(30);
    const tell = (more) => ({ has_more: more });
    nexor.script(pagedWith(workflows, tell, 20), { times: 1 });
    nexor.script(pagedWith(workflows.slice(1), tell, 20));
    expect(codesOf(await addCaller().query('{ nexorWorkflows { id } }'))).toEqual(['UPSTREAM_INVALID_RESPONSE']);
  });

  test.for([
    [{ name: {} }, 60],
    [{ id: 'unreadable' }, 59],
  ])('a page that ends in a row with %j is read past, with one warning', async ([fields, count]) => {
    const workflows = workflowRows(60);
    Object.assign(workflows[49], fields);
    const { data, extensions } = await (await startWorld()).addCaller({ workflows }).query('{ nexorWorkflows { id } }');
    expect([data.nexorWorkflows.length, extensions.warnings.length]).toEqual([count, 1]);
  });

  test.for([
    ['says has_more, and gives the same rows again', { success: true, workflows: [{ id: UNKNOWN }], has_more: true }],
    ['gives the same full page again', { success: true, workflows: workflowRows(50) }],
    ['ignores the offset', { success: true, workflows: [{ id: UNKNOWN }], total: 2 }],
    ['stops short of its total', { success: true, workflows: [], total: 2 }],
    ['has another envelope', { success: true, data: [] }],
  ])('a list that %s is an error that says to pass ids', async ([, body]) => {
    const { caller, nexor, id } = await oneWorkflow();
    nexor.script({ body }, { path: '/workflows' });

    const result = await caller.query(`{ nexorWorkflows { id } workflowTools(workflowId: "${id}") { id } }`);

    expect(codesOf(result)).toEqual(['UPSTREAM_INVALID_RESPONSE']);
    expect(result.errors[0].message).toContain('pass their ids');
    expect(result.data.workflowTools).toHaveLength(3);
  });
});
