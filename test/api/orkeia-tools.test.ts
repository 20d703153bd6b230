import { describe, expect, test } from 'vitest';
import { orkeiaRow, orkeiaRows } from '../../src/sandbox/rows.ts';
import { codesOf } from '../kit/client.ts';
import { orkeiaError, routesOf } from '../kit/vendor-calls.ts';
import { startWorld } from '../kit/world.ts';

const ONE = 'query ($id: ID!) { tool(id: $id) { id name } }';

describe('tools', () => {
  test('has every field of the vendor, in our spelling', async () => {
    const row = orkeiaRow({
      mcp: { url: 'https://mcp.example.com/a', transport: 'streamable-http' },
      createdAt: '2026-03-09T08:30:00Z',
    });
    const caller = (await startWorld()).addCaller({ tools: [row] });

    const result = await caller.query(`{ tools {
      id vendor name description enabled code entryFunctionName sectors publisher environments
      endpoint mcp { url transport } createdAt
    } }`);

    const mcp = { url: 'https://mcp.example.com/a', transport: 'STREAMABLE_HTTP' };
    const tool = { ...row, vendor: 'ORKEIA', endpoint: mcp.url, mcp, createdAt: '2026-03-09T08:30:00.000Z' };
    expect(result).toEqual({ data: { tools: [tool] } });
  });

  const plain = { enabled: true, sectors: ['a'], environments: ['prod'], publisher: 'P', mcp: null };
  const tools = [
    orkeiaRow({ ...plain, id: 'plain' }),
    orkeiaRow({ ...plain, id: 'off', enabled: false, sectors: ['a', 'b'] }),
    orkeiaRow({ ...plain, id: 'staged', environments: ['staging'], publisher: 'Q', sectors: ['b'] }),
    orkeiaRow({ ...plain, id: 'mcp', mcp: { url: 'https://example.com', transport: 'sse' } }),
  ];

  test.for([
    [{ enabled: false }, ['off']],
    [{ sector: 'b' }, ['off', 'staged']],
    [{ environment: 'staging' }, ['staged']],
    [{ publisher: 'Q' }, ['staged']],
    [{ transport: 'SSE' }, ['mcp']],
    [{ sector: 'b', enabled: true }, ['staged']],
    [{ sector: null, enabled: null }, ['plain', 'off', 'staged', 'mcp']],
    [{ sector: 'c' }, []],
  ])('the filter %j keeps %j', async ([filter, ids]) => {
    const caller = (await startWorld()).addCaller({ tools });
    const { data } = await caller.query('query ($filter: ToolFilter) { tools(filter: $filter) { id } }', { filter });
    expect(data.tools.map(({ id }) => id)).toEqual(ids);
  });

  test.for(['Facturación', 'FACTURACION', ' facturacio\u0301n\u00a0'])(
    'the filter value %j matches the same tools as in the catalog',
    async (value) => {
      const stored = 'facturación ';
      const match = orkeiaRow({ sectors: [stored], environments: [stored], publisher: stored });
      const caller = (await startWorld()).addCaller({ tools: [...tools, match] });

      const { data } = await caller.query(
        `query ($value: String!) {
          bySector: tools(filter: { sector: $value }) { id }
          byEnvironment: tools(filter: { environment: $value }) { id }
          byPublisher: tools(filter: { publisher: $value }) { id }
          toolCatalog(filter: { sectors: [$value] }) { nodes { id } }
        }`,
        { value },
      );

      const nodes = [{ id: match.id }];
      expect(data).toEqual({ bySector: nodes, byEnvironment: nodes, byPublisher: nodes, toolCatalog: { nodes } });
    },
  );

  test.for(['sector', 'environment', 'publisher'])('a blank %s is rejected, even for an empty list', async (field) => {
    const caller = (await startWorld()).addCaller({ tools: [] });
    const result = await caller.query(`{ tools(filter: { ${field}: " " }) { id } }`);
    expect(codesOf(result)).toEqual(['BAD_USER_INPUT']);
    expect(result.errors[0].message).toContain(`filter.${field}`);
  });

  test('two filters on one list change neither each other nor the next request', async () => {
    const { addCaller, orkeia } = await startWorld({ CACHE_TTL_SECONDS: 60 });
    const caller = addCaller({ tools });

    const { data } = await caller.query(
      '{ off: tools(filter: { enabled: false }) { id } on: tools(filter: { enabled: true }) { id } }',
    );
    const later = await caller.query('{ tools { id } }');

    expect([data.off.length, data.on.length]).toEqual([1, 3]);
    expect(later.data.tools).toEqual(tools.map(({ id }) => ({ id })));
    expect(routesOf(orkeia)).toEqual(['GET /tools']);
  });

  test.for([
    'tools { id } a: tool(id: "off") { id }',
    'a: tool(id: "off") { id } tools { id }',
    'a: tool(id: "off") { id } b: tool(id: "mcp") { id } c: tool(id: "gone") { id }',
    'a: tool(id: "off") { id } toolCatalog(scope: { vendors: [ORKEIA] }) { totalCount }',
    'a: tool(id: "off") { id } _entities(representations: [{ __typename: "Tool", id: "mcp" }]) { __typename }',
  ])('{ %s } costs one call', async (selection) => {
    const { addCaller, orkeia } = await startWorld();
    const result = await addCaller({ tools }).query(`{ ${selection} }`);
    expect([result.errors, result.data.a]).toEqual([undefined, { id: 'off' }]);
    expect(routesOf(orkeia)).toEqual(['GET /tools']);
  });
});

describe('tool(id)', () => {
  test('reads one tool from its own route, with or without spaces around the id', async () => {
    const { addCaller, orkeia } = await startWorld();
    const tools = orkeiaRows(3);
    const { id, name } = tools[1];

    expect(await addCaller({ tools }).query(ONE, { id: ` ${id} ` })).toEqual({ data: { tool: { id, name } } });
    expect(routesOf(orkeia)).toEqual([`GET /tools/${id}`]);
  });

  test('is null, with no error, once the list proves that there is no such tool', async () => {
    const { addCaller, orkeia } = await startWorld();
    expect(await addCaller().query(ONE, { id: 'gone' })).toEqual({ data: { tool: null } });
    expect(routesOf(orkeia)).toEqual(['GET /tools/gone', 'GET /tools']);
  });

  test.for([
    ['a 404', { status: 404, body: 'Not Found' }],
    ['a 500', orkeiaError(500, 'server/error')],
    ['null', { body: { status: 'OK', data: null } }],
    ['another tool', { body: { status: 'OK', data: orkeiaRow() } }],
    ['silence', { cut: 'stall' }],
  ])('lets the list decide where that route answers with %s', async ([, fault]) => {
    const { addCaller, orkeia } = await startWorld({ UPSTREAM_TIMEOUT_MS: 2000 });
    orkeia.script(fault, { path: '/tools/mine' });
    const result = await addCaller({ tools: [orkeiaRow({ id: 'mine', name: 'Mine' })] }).query(ONE, { id: 'mine' });
    expect(result).toEqual({ data: { tool: { id: 'mine', name: 'Mine' } } });
  });

  test('is an error, not a missing tool, in an outage', async () => {
    const { addCaller, orkeia } = await startWorld();
    await orkeia.stop();
    expect(codesOf(await addCaller().query(ONE, { id: 'any' }))).toEqual(['UPSTREAM_UNAVAILABLE']);
  });

  test.for(['..', '../x', 'x?y=1', 'x#y', '%2e%2e', 'history', 'año/1'])(
    'looks the id %j up in the list, as an argument or an entity key',
    async (id) => {
      const { addCaller, orkeia } = await startWorld();
      const caller = addCaller({ tools: [orkeiaRow({ id })] });
      const entity = 'query ($key: _Any!) { _entities(representations: [$key]) { ... on Tool { id } } }';

      expect((await caller.query(ONE, { id })).data.tool.id).toBe(id);
      expect((await caller.query(entity, { key: { __typename: 'Tool', id } })).data._entities).toEqual([{ id }]);
      expect(routesOf(orkeia)).toEqual(['GET /tools', 'GET /tools']);
    },
  );

  test('an empty id names no tool and no other route', async () => {
    const { addCaller, orkeia } = await startWorld();
    expect(await addCaller().query(ONE, { id: '' })).toEqual({ data: { tool: null } });
    expect(routesOf(orkeia)).toEqual(['GET /tools']);
  });
});
