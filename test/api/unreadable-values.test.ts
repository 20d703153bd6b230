import { expect, test } from 'vitest';
import { nexorRow, orkeiaRow, workflowRow } from '../../src/sandbox/rows.ts';
import { ran, startJobs } from '../kit/jobs.ts';
import { startWorld } from '../kit/world.ts';

test.for([
  ['filter: { sectors: ["legal"] }', { sectors: 'legal' }, false],
  ['filter: { sectors: ["legal"] }', { sectors: [{ name: 'legal' }] }, false],
  ['filter: { environments: ["qa"] }', { environments: 'qa' }, false],
  ['filter: { hosts: ["qa.example.com"] }', { mcp: 'https://qa.example.com' }, false],
  ['filter: { hosts: ["qa.example.com"] }', { mcp: { url: ['https://qa.example.com'] } }, false],
  ['filter: { hosts: ["qa.example.com"] }', { code: ['fetch("https://qa.example.com")'] }, false],
  ['filter: { rules: ["insecure-endpoint"] }', { mcp: { url: ['http://qa.example.com'] } }, false],
  ['filter: { minSeverity: CRITICAL }', { description: { es: 'Factura' } }, false],
  ['search: "factura"', { description: { es: 'Factura' } }, false],
  ['filter: { sectors: ["legal"] }', { environments: 'qa' }, true],
  ['search: "factura"', { createdAt: 'once' }, true],
  ['first: 1', { sectors: 'legal' }, true],
])('toolCatalog(%s) over a row with %j has complete: %s', async ([args, members, complete]) => {
  const caller = (await startWorld()).addCaller({ tools: [orkeiaRow(members)] });
  const { data } = await caller.query(`{ toolCatalog(${args}) { complete } }`);
  expect(data.toolCatalog).toEqual({ complete });
});

test('a source lists its unreadable values as data', async () => {
  const row = nexorRow({ url: ['https://qa.example.com'], sort_order: 'first' });
  const caller = (await startWorld()).addCaller({ workflows: [workflowRow({ tools: [row] })] });

  const { data } = await caller.query(`{
    toolCatalog(scope: { vendors: [NEXOR] }, filter: { hosts: ["qa.example.com"] }) {
      complete sources { unreadableValues { rowId field } }
    }
  }`);

  const unreadableValues = ['url', 'sort_order'].map((field) => ({ rowId: row.id, field }));
  expect(data.toolCatalog).toEqual({ complete: false, sources: [{ unreadableValues }] });
});

test('the search command gives 2 where a searched field is unreadable', async () => {
  const { run } = await startJobs({ tools: [orkeiaRow({ description: { es: 'Factura' } })] });
  expect(await run('search factura')).toMatchObject(ran(2, { stderr: /in description.*search is incomplete/s }));
});
