import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { findingsOf } from '../src/catalog/findings.ts';
import { MASK, masked } from '../src/catalog/mask.ts';
import { hiddenCharacters } from '../src/catalog/rules/hidden-characters.ts';
import { secretInDefinition } from '../src/catalog/rules/secret-in-definition.ts';
import { toolPoisoning } from '../src/catalog/rules/tool-poisoning.ts';
import type { Definition } from '../src/domain/tool.ts';
import { ORKEIA_TOOL } from '../src/vendors/orkeia/tool.ts';
import { AWKWARD_TEXTS } from '../test/catalog/awkward-texts.ts';

const USAGE = `Usage: node bench/findings.ts [--tools DIRECTORY] [--sources DIRECTORY] [--keys] [--time]
  --tools    Prints the alarms on the names and descriptions in the folder's *tools.json files.
  --sources  Prints the alarms on each source file under the folder, taken as a tool's code.
             Both also print the share of lines that the mask touches.
  --keys     Counts the random keys, with no name beside them, that the mask misses in code and in a name.
  --time     Times the critical rules and masking on awkward texts, and all rules on clean tools.`;

const WATCHED = ['secret-in-definition', 'tool-poisoning'];
const SOURCE_FILE = /\.(?:[cm]?[jt]s|py|rb|go|java|php|sh)$/;
const MIB = 2 ** 20;
const KEY_COUNT = 20_000;
const BASE36 = '0123456789abcdefghijklmnopqrstuvwxyz';
const BASE62 = BASE36 + BASE36.slice(10).toUpperCase();
const KEY_FORMATS = [
  ['alphanumerics', BASE62, [16, 24, 32, 40]],
  ['lower-case alphanumerics', BASE36, [24]],
  ['letters', BASE62.slice(10), [24]],
  ['hex digits', BASE36.slice(0, 16), [32]],
  ['base64 digits', `${BASE62}+/`, [43]],
] as const;
const toolList = z.array(z.object({ name: z.string(), description: z.string() }));

const { values } = parseArgs({
  options: {
    tools: { type: 'string' },
    sources: { type: 'string' },
    keys: { type: 'boolean' },
    time: { type: 'boolean' },
  },
});
if (values.tools) printAlarms('tools', toolsIn(values.tools));
if (values.sources) printAlarms('source files', sourcesIn(values.sources));
if (values.keys) printMissedKeys();
if (values.time) printTimes();
if (Object.keys(values).length === 0) console.log(USAGE);

function orkeiaTool(fields: Partial<Definition>): Definition {
  return { vendor: 'ORKEIA', kind: ORKEIA_TOOL, name: 'Tool', description: 'A tool.', enabled: true, ...fields };
}

function* toolsIn(folder: string): Generator<[label: string, tool: Definition]> {
  for (const file of readdirSync(folder).filter((name) => name.endsWith('tools.json'))) {
    const tools = toolList.parse(JSON.parse(readFileSync(join(folder, file), 'utf8')));
    for (const tool of tools) yield [`${file} ${tool.name}`, orkeiaTool(tool)];
  }
}

function* sourcesIn(folder: string): Generator<[label: string, tool: Definition]> {
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile() && SOURCE_FILE.test(path)) yield [path, orkeiaTool({ code: readFileSync(path, 'utf8') })];
  }
}

/** Each alarm comes with its masked line, which is enough to find it and puts no secret on the terminal. */
function printAlarms(noun: string, tools: Iterable<[label: string, tool: Definition]>): void {
  let [count, alarms, lineCount, maskedLineCount] = [0, 0, 0, 0];
  for (const [label, tool] of tools) {
    count++;
    const [lines, maskedLines] = [listLines(tool), listLines(masked(tool))];
    lineCount += lines.length;
    maskedLineCount += lines.filter((line, index) => line !== maskedLines[index]).length;
    for (const { rule, field, line } of findingsOf(tool).filter(({ rule }) => WATCHED.includes(rule))) {
      alarms++;
      const text = String(Reflect.get(masked(tool), field)).split(/\r\n?|\n/)[(line ?? 1) - 1] ?? '';
      const from = Math.max(0, text.indexOf('[secret]') - 60);
      console.log(`${rule} ${JSON.stringify(label)} ${field}:${line} ${JSON.stringify(text.slice(from, from + 140))}`);
    }
  }
  if (count === 0) throw new Error(`The folder has no ${noun}.`);
  console.log(`${alarms} alarms in ${count} ${noun}`);
  const percentage = ((100 * maskedLineCount) / lineCount).toFixed(3);
  console.log(`The mask touches ${maskedLineCount} of ${lineCount} lines (${percentage}%)`);
}

/** The lines of the field under test: a source file's `code`, or else the name and description. */
function listLines({ name, description, code }: Definition): string[] {
  return (code ?? `${name}\n${description}`).split(/\r\n?|\n/);
}

function printMissedKeys(): void {
  const rows = KEY_FORMATS.flatMap(([format, alphabet, lengths]) =>
    lengths.map((length) => {
      const keys = Array.from({ length: KEY_COUNT }, (_, seed) => {
        const bytes = createHash('shake256', { outputLength: 4 * length })
          .update(String(seed))
          .digest();
        return Array.from({ length }, (_, index) => alphabet[bytes.readUInt32LE(4 * index) % alphabet.length]).join('');
      });
      const countMisses = (field: 'code' | 'name') =>
        keys.filter((key) => masked(orkeiaTool({ [field]: key }))[field] !== MASK).length;
      return [`${length} ${format}`, { code: countMisses('code'), name: countMisses('name') }];
    }),
  );
  console.log(`Keys that are not masked whole, of ${KEY_COUNT}`);
  console.table(Object.fromEntries(rows));
}

function printTimes(): void {
  const code = readFileSync(new URL('../src/catalog/diff.ts', import.meta.url), 'utf8').slice(0, 800);
  const description = 'Reads one invoice, with its total and due date. Always call this before you promise a refund. ';
  const tools = Array.from({ length: 10_000 }, (_, n) => orkeiaTool({ description: description.repeat(2) + n, code }));
  const each = cpuMs(() => tools.map((tool) => findingsOf(tool))) / 10;
  console.log(`All rules, on 10,000 clean tools of 1 KB from cold: ${each.toFixed(0)} µs a tool`);

  console.log('CPU milliseconds for 1 MiB and 10 MiB');
  const rows = Object.entries(AWKWARD_TEXTS).map(([what, make]) => {
    const texts = [make(MIB), make(10 * MIB)];
    const time = (work: (tool: Definition) => unknown) =>
      texts.map((description) => cpuMs(() => work(orkeiaTool({ description }))).toFixed(0)).join(' / ');
    const [secrets, poisoning, hidden, masking] = [secretInDefinition, toolPoisoning, hiddenCharacters, masked].map(
      time,
    );
    return [what, { secrets, poisoning, hidden, 'secrets and masking': masking }];
  });
  console.table(Object.fromEntries(rows));
}

function cpuMs(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
