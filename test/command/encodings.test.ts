import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { spawnProgram } from '../kit/command.ts';
import { ran, startJobs } from '../kit/jobs.ts';

const MAIN = fileURLToPath(new URL('../../dist/main.js', import.meta.url));
const NAME = 'Facturación';
const VARIABLES = JSON.stringify({ name: NAME });
const OPERATION = `mutation ($name: String = "${NAME}") { createTool(input: {
  name: $name, description: "Bills.", enabled: true, publisher: "Us", sectors: [], environments: [], code: "run()"
}) { tool { name } } }`;

const toWindows1252 = (text) => Buffer.from(text, 'latin1');
const toUtf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

async function startJobsWithFiles() {
  const jobs = await startJobs();
  jobs.write('create.graphql', OPERATION);
  jobs.write('variables.json', VARIABLES);
  return { ...jobs, runCreate: () => jobs.run('query create.graphql --variables variables.json') };
}

test.for([
  ['variables.json', 'Windows-1252', toWindows1252(VARIABLES)],
  ['create.graphql', 'Windows-1252', toWindows1252(OPERATION)],
  ['.env', 'Windows-1252', toWindows1252(`OTEL_SERVICE_NAME=${NAME}`)],
  ['variables.json', 'UTF-16 with a lone surrogate', toUtf16('{"name": "\ud800"}')],
])('%s in %s exits with 2, naming the file and UTF-8', async ([fileName, , bytes]) => {
  const { write, runCreate, orkeia } = await startJobsWithFiles();
  write(fileName, bytes);
  expect(await runCreate()).toMatchObject(ran(2, { stderr: new RegExp(`${fileName} .*UTF-8`) }));
  expect(orkeia.calls).toEqual([]);
});

test('standard input in Windows-1252 exits with 2', async () => {
  const { start, orkeia } = await startJobs();
  const { child, exited } = start('query -');
  child.stdin.end(toWindows1252(OPERATION));
  expect(await exited).toMatchObject(ran(2, { stderr: /standard input .*UTF-8/ }));
  expect(orkeia.calls).toEqual([]);
});

test('an argument in Windows-1252 exits with 2, and is not repeated', async () => {
  const { write, environment, cwd, orkeia } = await startJobsWithFiles();
  write('variables.json', toWindows1252(VARIABLES));
  // Node encodes a child's arguments as UTF-8, so a shell passes the bytes.
  const script = 'exec "$@" query create.graphql --variables "$(cat variables.json)"';

  const result = await spawnProgram(['/bin/sh', '-c', script, 'sh', process.execPath, MAIN], environment, { cwd })
    .exited;

  expect(result).toMatchObject(ran(2, { stderr: /Argument 4 .*UTF-8/ }));
  expect([result.stderr.includes('Factura'), orkeia.calls]).toEqual([false, []]);
});

test.for([
  ['UTF-8', (text) => `\ufeff${text}`],
  ['UTF-16LE', toUtf16],
  ['UTF-16BE', (text) => toUtf16(text).swap16()],
])('%s with a byte order mark is decoded', async ([, encode]) => {
  const { write, runCreate, team } = await startJobsWithFiles();
  write('variables.json', encode(VARIABLES));
  expect(await runCreate()).toMatchObject(ran(0));
  expect(team.orkeia.tools.at(-1).name).toBe(NAME);
});
