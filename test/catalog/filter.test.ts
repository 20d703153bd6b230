import { expect, test } from 'vitest';
import { filterWorkflowTools } from '../../src/vendors/nexor/filter.ts';
import { filterTools } from '../../src/vendors/orkeia/filter.ts';
import { nexorTool, orkeiaTool } from './tools.ts';

const sales = orkeiaTool({ sectors: ['sales'], environments: ['prod'], publisher: 'Acme' });
const remote = orkeiaTool({ enabled: false, sectors: ['ops', 'sales'], mcp: { url: null, transport: 'SSE' } });

test('no filter gives the very same list', () => {
  const [tools, workflowTools] = [[sales], [nexorTool()]];
  expect(filterTools(tools)).toBe(tools);
  expect(filterWorkflowTools(workflowTools, null)).toBe(workflowTools);
});

test.each([
  [{ enabled: false }, [remote]],
  [{ sector: 'sales' }, [sales, remote]],
  [{ sector: 'Sales' }, [sales, remote]],
  [{ environment: 'prod' }, [sales]],
  [{ publisher: 'Acme' }, [sales]],
  [{ transport: 'SSE' }, [remote]],
  [{ sector: 'ops', enabled: true }, []],
  [{ enabled: null, publisher: null }, [sales, remote]],
] as const)('Orkeia tools by %j', (filter, expected) => {
  expect(filterTools([sales, remote], filter)).toEqual(expected);
});

const always = nexorTool({ availableInStatuses: null });
const alsoAlways = nexorTool({ availableInStatuses: [], method: 'POST' });
const whenNew = nexorTool({ availableInStatuses: ['new'], enabled: false });

test.each([
  [{ status: 'new' }, [always, alsoAlways, whenNew]],
  [{ status: 'won' }, [always, alsoAlways]],
  [{ method: 'POST' }, [alsoAlways]],
  [{ enabled: false, status: null }, [whenNew]],
] as const)('Nexor tools by %j', (filter, expected) => {
  expect(filterWorkflowTools([always, alsoAlways, whenNew], filter)).toEqual(expected);
});
