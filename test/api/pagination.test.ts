import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { nexorRows, orkeiaRows, workflowRow, workflowRows } from '../../src/sandbox/rows.ts';
import { codesOf } from '../kit/client.ts';
import { skipAhead } from '../kit/clock.ts';
import { holdReplies, routesOf, untilCalls } from '../kit/vendor-calls.ts';
import { startWorld } from '../kit/world.ts';

const WORKFLOWS = '{ nexorWorkflows { id } }';
const toIds = (rows) => rows.map(({ id }) => ({ id }));

async function setUp(workflowCount, pagination) {
  const world = await startWorld();
  const caller = world.addCaller({ workflows: workflowRows(workflowCount) });
  caller.nexor.pagination = pagination;
  return { ...world, caller };
}

async function expectAllWorkflows(caller, options = undefined) {
  const result = await caller.query(WORKFLOWS, {}, options);
  expect(result).toEqual({ data: { nexorWorkflows: toIds(caller.nexor.workflows) } });
}

describe('a workflow list without pagination members', () => {
  test('is read to its end, at any page size', async () => {
    const { addCaller } = await startWorld();
    const sizes = [fc.integer({ min: 4, max: 60 }), fc.nat(60), fc.nat(130)];
    await fc.assert(
      fc.property(...sizes, async (defaultLimit, extraLimit, workflowCount) => {
        const caller = addCaller({ workflows: workflowRows(workflowCount) });
        caller.nexor.pagination = { defaultLimit, maxLimit: defaultLimit + extraLimit };
        await expectAllWorkflows(caller);
        await expectAllWorkflows(caller);
      }),
      {
        seed: 1,
        numRuns: 40,
        examples: [0, 1, 19, 20, 21, 39, 40, 45]
          .map((count) => [20, 0, count])
          .concat([
            [1, 0, 3],
            [50, 23, 130],
          ]),
      },
    );
  });

  test.for([
    ['one page', 7, { defaultLimit: 20, maxLimit: 20 }, 1],
    ['two pages', 120, { defaultLimit: 50, maxLimit: 200 }, 2],
    ['no pagination', 21, 'none', 1],
  ])('with %s is checked once for a credential', async ([, workflowCount, pagination, requestCount]) => {
    const { caller, nexor } = await setUp(workflowCount, pagination);
    await expectAllWorkflows(caller);
    expect(nexor.calls).toHaveLength(requestCount + 1);
    nexor.reset();
    await expectAllWorkflows(caller);
    expect(nexor.calls).toHaveLength(requestCount);
  });

  test.for([1, 2, 20, 51, 300])('of %i rows is complete where limit and offset are ignored', async (count) => {
    await expectAllWorkflows((await setUp(count, 'none')).caller);
  });

  test('is complete where limit and offset are rejected', async () => {
    const { caller, nexor } = await setUp(7, 'none');
    nexor.script({ status: 400 }, { path: /offset/ });
    await expectAllWorkflows(caller);
  });

  test.for([
    ['the check fails', () => ({ status: 500 }), 'UPSTREAM_UNAVAILABLE'],
    ['only limit works', (rows) => ({ body: { success: true, workflows: toIds(rows) } }), 'UPSTREAM_INVALID_RESPONSE'],
  ])('is an error where %s', async ([, getFault, code]) => {
    const { caller, nexor } = await setUp(30, { defaultLimit: 20, maxLimit: 20 });
    nexor.script(getFault(caller.nexor.workflows), { path: /offset/ });
    expect(codesOf(await caller.query(WORKFLOWS))).toEqual([code]);
  });

  test.for([
    ['offset is rejected and limit works', (query) => !query.has('offset') && [0, Number(query.get('limit') ?? 20)]],
    ['only page works', (query) => (query.get('page') === '2' ? [20, 40] : [0, 20])],
  ])('is an error where %s', async ([, getRange]) => {
    const { caller, nexor } = await setUp(45, 'none');
    nexor.script(({ path }) => {
      const range = getRange(new URLSearchParams(path.split('?')[1]));
      return range
        ? { body: { success: true, workflows: toIds(caller.nexor.workflows.slice(...range)) } }
        : { status: 400 };
    });
    expect(codesOf(await caller.query(WORKFLOWS))).toEqual(['UPSTREAM_INVALID_RESPONSE']);
  });

  test('is read to its end where the envelope echoes a limit above the page size', async () => {
    const { caller, nexor } = await setUp(45, 'none');
    nexor.script(({ path }) => {
      const query = new URLSearchParams(path.split('?')[1]);
      const offset = Number(query.get('offset'));
      const workflows = toIds(caller.nexor.workflows.slice(offset, offset + 20));
      return { body: { success: true, workflows, limit: Number(query.get('limit') ?? 50) } };
    });
    await expectAllWorkflows(caller);
  });

  test('stays complete while the account grows past a page and shrinks again', async () => {
    const { caller } = await setUp(0, { defaultLimit: 20, maxLimit: 20 });
    const workflows = workflowRows(45);
    for (const count of [3, 19, 20, 21, 39, 40, 45, 20, 5, 20, 22]) {
      caller.nexor.workflows = workflows.slice(0, count);
      await expectAllWorkflows(caller);
    }
  });

  test('stays complete when the vendor lowers its page size', async () => {
    const { caller } = await setUp(30, { defaultLimit: 50, maxLimit: 50 });
    await expectAllWorkflows(caller);
    caller.nexor.pagination = { defaultLimit: 13, maxLimit: 13 };
    await expectAllWorkflows(caller);
  });

  test('with a full page of an unusual size is checked again when the page changes, or after a minute', async () => {
    const { caller } = await setUp(7, { defaultLimit: 7, maxLimit: 7 });
    await expectAllWorkflows(caller);
    caller.nexor.workflows = [...caller.nexor.workflows, workflowRow()];
    skipAhead(61);
    await expectAllWorkflows(caller);

    const other = (await setUp(7, { defaultLimit: 7, maxLimit: 7 })).caller;
    await expectAllWorkflows(other);
    other.nexor.workflows = [workflowRow(), ...other.nexor.workflows];
    await expectAllWorkflows(other);
  });

  test('costs no request under max-age', async () => {
    const { caller, nexor } = await setUp(20, { defaultLimit: 20, maxLimit: 20 });
    const options = { headers: { 'cache-control': 'max-age=30' } };
    await expectAllWorkflows(caller, options);
    nexor.reset();
    await expectAllWorkflows(caller, options);
    expect(nexor.calls).toEqual([]);
  });

  test("is checked in parallel with a new credential's first page", async () => {
    const { caller, addCaller, nexor } = await setUp(3, 'none');
    await expectAllWorkflows(caller);
    nexor.reset();
    const newCaller = addCaller();
    newCaller.nexor.pagination = 'none';
    const release = holdReplies(nexor);

    const result = expectAllWorkflows(newCaller);
    await untilCalls(nexor, 2);
    release();

    await result;
    expect(routesOf(nexor).toSorted()).toEqual(['GET /workflows', 'GET /workflows?limit=200&offset=1']);
  });
});

describe.for([
  [
    'Nexor tools',
    'nexor',
    `{ workflowTools(workflowId: "${workflowRow().id}") { id } }`,
    { success: true, tools: nexorRows(2) },
  ],
  ['Orkeia tools', 'orkeia', '{ tools { id } }', { status: 'OK', data: orkeiaRows(2) }],
  [
    'Orkeia history',
    'orkeia',
    '{ toolHistory { id } }',
    { status: 'OK', data: ['a', 'b'].map((id) => ({ id, toolId: id, action: 'created' })) },
  ],
])('a list of %s with two rows', ([, vendor, query, body]) => {
  async function getErrorCodes(members) {
    const world = await startWorld();
    world[vendor].script({ body: { ...body, ...members } });
    return codesOf(await world.addCaller().query(query));
  }

  test.for([
    { pagination: { has_more: true } },
    { pagination: { has_more: 1 } },
    { total: 3 },
    { total_tools: 3 },
    { credits: { total: 0 }, pagination: { total_entries: 3 } },
    { count: '3' },
    { nextCursor: 'abc' },
    { meta: { pagination: { page: 1, pageCount: 2 } } },
    { limit: 2 },
  ])('and %j is an error', async (members) => {
    expect(await getErrorCodes(members)).toEqual(['UPSTREAM_INVALID_RESPONSE']);
  });

  test.for([
    { pagination: { has_more: false, limit: 2 } },
    { total: 2, limit: 2 },
    { credits: { total: 500 }, rate_limit: { limit: 2 } },
    { count: 2, limit: 50, next: null },
  ])('and %j is complete', async (members) => {
    expect(await getErrorCodes(members)).toEqual([]);
  });
});
