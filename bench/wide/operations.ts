import { hash, randomUUID } from 'node:crypto';
import { getIntrospectionQuery } from 'graphql';
import { z } from 'zod';
import { addCaller, type Caller } from '../callers.ts';
import { SIZES } from '../cells.ts';
import { ask, CREATE, succeeded, toolInput } from '../harness/ask.ts';
import { median } from '../harness/statistics.ts';
import { repeat } from '../large-queries.ts';
import { rounded, type WideRig } from './situations.ts';

const LIST = '{ tools { id name description sectors } }';
const ENTITIES = 'query ($keys: [_Any!]!) { _entities(representations: $keys) { ... on Tool { name enabled } } }';
const SEARCH = 'query ($search: String) { toolCatalog(search: $search) { totalCount nodes { name } } }';
const FACETS = ['vendors', 'sectors', 'environments', 'hosts', 'rules'].map((name) => `${name} { value count }`);
const WORDS = ['invoice', 'cancel ship', 'warrenty', 'revenue operations', 'crm', 'export payslip payroll', 'use'];
const persisted = { persistedQuery: { version: 1, sha256Hash: hash('sha256', LIST) } };

interface Operation {
  query?: string;
  variables?: object;
  extensions?: object;
  headers?: object;
}

function operationsFor(caller: Caller): Record<string, (round: number) => Operation> {
  const ids = z
    .array(z.object({ id: z.string() }))
    .parse(caller.orkeia.tools)
    .map(({ id }) => id);
  const key = (index: number) => ({ __typename: 'Tool', id: ids[index % ids.length] });
  return {
    'the reads alone': () => ({ query: '{ toolCatalog(first: 0) { complete } }' }),
    'catalog search': (round) => ({ query: SEARCH, variables: { search: WORDS[round % WORDS.length] } }),
    'catalog page, all facets': () => ({
      query: `{ toolCatalog(filter: { enabled: true }) { nodes { name } facets { ${FACETS.join(' ')} } } }`,
    }),
    'tools, four fields': () => ({ query: LIST, extensions: persisted }),
    'the same, persisted': () => ({ extensions: persisted }),
    'the same, compressed': () => ({ query: LIST, headers: { 'accept-encoding': 'br, gzip' } }),
    'the same, with @include': () => ({ query: LIST.replace('sectors', 'sectors @include(if: true)') }),
    'tools, filtered': () => ({ query: '{ tools(filter: { sector: "legal", transport: SSE }) { id name } }' }),
    'findings of every tool': () => ({ query: '{ tools { id findings { rule } } }' }),
    'tool(id)': (round) => ({ query: 'query ($id: ID!) { tool(id: $id) { name code } }', variables: key(round) }),
    '_entities, 1 key': (round) => ({ query: ENTITIES, variables: { keys: [key(round)] } }),
    '_entities, 1,000 keys': () => ({
      query: ENTITIES,
      variables: { keys: repeat(1000, key) },
    }),
    'a query never seen before': (round) => ({
      query: `{ a${round}: tool(id: "${ids[0]}") { name code mcp { url } } }`,
    }),
    introspection: () => ({ query: getIntrospectionQuery() }),
    createTool: () => ({ query: CREATE, variables: { key: randomUUID(), input: toolInput('New') } }),
  };
}

/** Median milliseconds, one request at a time, on unchanged data. No two are the same, so that none is replayed. */
export async function timeOperations({ sandbox, start }: WideRig): Promise<object> {
  await using server = await start();
  const table: Record<string, Record<string, number>> = {};
  for (const [tools, workflows, rounds] of [
    [20, 1, 400],
    [1000, 5, 100],
    [10_000, 5, 40],
  ] as const) {
    const caller = addCaller(sandbox, { ...SIZES.large, tools, workflows });
    for (const [name, operationAt] of Object.entries(operationsFor(caller))) {
      const times = [];
      for (let round = 0; round < rounds; round++) {
        const { headers, variables, ...params } = operationAt(round);
        const unique = { ...params, variables: { ...variables, unused: randomUUID() } };
        times.push(succeeded(await ask(server.url, caller, unique, headers)).ms);
      }
      table[name] = { ...table[name], [`${tools} tools`]: rounded(median(times.slice(rounds / 2))) };
    }
  }
  return table;
}
