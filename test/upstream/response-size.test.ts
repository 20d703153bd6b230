import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { estimateHeapBytes } from '../../src/limits/heap-size.ts';
import { nexorRows, orkeiaRows } from '../../src/sandbox/rows.ts';
import { assertParsableSize, getExcessBytes } from '../../src/upstream/response-size.ts';
import { readWorkflowTools } from '../../src/vendors/nexor/rows.ts';
import { readTools } from '../../src/vendors/orkeia/rows.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const COUNT = 100_000;
const joinItems = (createItem) => Array.from({ length: COUNT }, (_, index) => createItem(index.toString(36))).join();
const UNIQUE_SHAPES = `[${joinItems((key) => `{"k${key}":0}`)}]`;
const toRawNumber = (_key, value, { source }) => (typeof value === 'number' ? JSON.rawJSON(source) : value);

function getHeapUsed() {
  collectGarbage();
  return process.memoryUsage().heapUsed;
}

test.for([
  ['empty objects', `[${joinItems(() => '{}')}]`],
  ['objects with unique keys', UNIQUE_SHAPES],
  ['one object with many keys', `{${joinItems((key) => `"k${key}":0`)}}`],
  ['index keys', `[${joinItems(() => '{"30":0}')}]`],
  ['short strings', `[${joinItems((key) => `"${key}"`)}]`],
  ['nested arrays', `${'['.repeat(COUNT)}${']'.repeat(COUNT)}`],
  ['nested objects', `${'{"kind":'.repeat(COUNT)}0${'}'.repeat(COUNT)}`],
  ['raw numbers', `[${joinItems(() => '1234567890123456789')}]`, toRawNumber],
])('the estimate for %s covers the heap that is retained', ([, text, reviver]) => {
  // A flat copy, so that flattening the text does not count.
  const json = Buffer.from(text).toString();
  const heapUsedBefore = getHeapUsed();
  const value = JSON.parse(json, reviver);
  const retainedBytes = getHeapUsed() - heapUsedBefore;
  expect(retainedBytes).toBeGreaterThan(json.length);
  expect(estimateHeapBytes(value)).toBeGreaterThan(0.8 * retainedBytes);
});

const withParameters = (index) => ({
  headers: { accept: 'application/json' },
  parameters: { type: 'object', properties: { [`field_${index % 40}`]: { type: 'string', description: 'An id.' } } },
});

test.for([
  ['Orkeia', orkeiaRows(1000), readTools],
  ['Nexor', nexorRows(1000, withParameters), (rows) => readWorkflowTools('workflow', rows)],
])('an ordinary list from %s counts as the size of its body, also after a dense one', ([, rows, read]) => {
  estimateHeapBytes(JSON.parse(UNIQUE_SHAPES));
  expect(getExcessBytes('NEXOR', read(rows), Buffer.from(JSON.stringify(rows)))).toBe(0);
});

test('structural characters in strings do not count towards the limit for parsed JSON', () => {
  const body = Buffer.from(JSON.stringify([`"${'{},'.repeat(2 ** 21)}\\`]));
  expect(() => assertParsableSize('ORKEIA', body)).not.toThrow();
});
