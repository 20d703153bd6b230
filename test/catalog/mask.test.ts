import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findingsOf } from '../../src/catalog/findings.ts';
import { fingerprintOf } from '../../src/catalog/fingerprint.ts';
import { masked, maskText } from '../../src/catalog/mask.ts';
import { originalOf, textsIn } from '../../src/domain/tool.ts';
import { AWKWARD_TEXTS } from './awkward-texts.ts';
import { drawKey, HEX, PEM_FOOTER, PEM_HEADER, random, token } from './fake-secrets.ts';
import { nexorTool, orkeiaTool, SEEDED } from './tools.ts';

const linesOf = (text: string) => text.split(/\r\n?|\n/);

test('a tool with nothing to mask comes back itself', () => {
  for (const tool of [orkeiaTool(), nexorTool({ hidden: { headers: { 'X-Account-Id': HEX } } })]) {
    expect(masked(tool)).toBe(tool);
    expect(originalOf(tool)).toBe(tool);
  }
});

test('a copy is made once, and keeps the findings but not the fingerprint of its original', () => {
  const url = `https://a.example/mcp?api_key=${HEX}&v=2`;
  const tool = orkeiaTool({ mcp: { url, transport: 'SSE' } });
  const copy = masked(tool);
  expect(copy.mcp).toEqual({ url: 'https://a.example/mcp?api_key=[secret]&v=2', transport: 'SSE' });
  expect(tool.mcp?.url).toBe(url);
  expect(masked(tool)).toBe(copy);
  expect(masked(copy)).toBe(copy);
  expect(originalOf(copy)).toBe(tool);
  expect(findingsOf(copy)).toBe(findingsOf(tool));
  expect(fingerprintOf(copy)).not.toBe(fingerprintOf(tool));
});

test('every secret is masked, past the lines that findings report', () => {
  const code = Array.from({ length: 500 }, (_, n) => `token = "${drawKey(n, 32)}"\n`).join('');
  expect(masked(orkeiaTool({ code })).code).toBe('token = "[secret]"\n'.repeat(500));
});

test("a secret's value is masked where nothing marks it, even if it was found in a hidden field", () => {
  const tool = nexorTool({ url: `https://a.example/${HEX}/leads`, hidden: { headers: { 'X-Api-Key': HEX } } });
  expect(masked(tool).url).toBe('https://a.example/[secret]/leads');
  expect(maskText(`token=${HEX} (${HEX})`)).toBe('token=[secret] ([secret])');
});

test.each([
  ['a long token', token('sk-proj-', 5000), '[secret]'],
  ['a long password', `https://a.example?password=${random(900)}&a=b`, 'https://a.example?password=[secret]&a=b'],
  ['a key in two parts', `api_key: ${HEX}:${random(20)}`, 'api_key: [secret]'],
  ['a private key', `${PEM_HEADER}\r${random(64)}\nAb3=\r\n${PEM_FOOTER}`, '[secret]\r[secret]\n[secret]\r\n[secret]'],
  ['a private key with no footer', `${PEM_HEADER}\n${random(64)}\nAb3=\nBye.`, '[secret]\n[secret]\n[secret]\nBye.'],
  [
    'an encrypted key',
    `${PEM_HEADER}\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,${HEX}\n\n${random(64)}\n${PEM_FOOTER}`,
    '[secret]\n[secret]\n[secret]\n\n[secret]\n[secret]',
  ],
])('all of %s is masked', (_what, text, expected) => {
  expect(maskText(text)).toBe(expected);
});

// Quadratic work on this much text takes minutes, so the test's timeout is the assertion.
test('masking gets through 1 MiB of distinct secrets', () => {
  expect(new Set(linesOf(maskText(AWKWARD_TEXTS['distinct secrets'](2 ** 20))))).toEqual(
    new Set(['token=[secret]', '']),
  );
});

test('no planted secret survives in any text, and every other line stays as it was', async () => {
  const place = fc.constantFrom(
    (key) => `ghp_${key}`,
    (key) => `const apiKey = "${key}";`,
    (key) => `CONTRASEÑA=${key}`,
    (key) => `Authorization: Bearer ${key}`,
    (key) => `https://app:${key}@a.example/`,
    (key) => `https://a.example/api/mcp/s/${key}/mcp`,
    (key) => `${PEM_HEADER}\n${key}\r\n${key}\n${PEM_FOOTER}`,
  );
  const field = fc.constantFrom(...orkeiaTool().kind.textFields);
  const lineBreak = fc.constantFrom('\n', '\r\n', '\r');
  const plant = fc.record({ seed: fc.nat(), place, field, repeatedIn: field, lineBreak });

  const property = fc.property(fc.array(plant, { minLength: 1, maxLength: 30 }), (plants) => {
    const texts = Object.fromEntries(orkeiaTool().kind.textFields.map((name) => [name, 'Plain.']));
    const keys = plants.map(({ seed, place, field, repeatedIn, lineBreak }) => {
      const key = drawKey(seed, 40);
      texts[field] += `${lineBreak}${place(key)}${lineBreak}Plain.`;
      texts[repeatedIn] += `${lineBreak}${place(key).includes('ghp_') ? place(key) : key}${lineBreak}Plain.`;
      return key;
    });
    const { sectors, environments, 'mcp.url': url, ...rest } = texts;
    const lists = { sectors: ['Plain.', sectors], environments: [environments] };
    const tool = orkeiaTool({ ...rest, ...lists, mcp: { url, transport: null } });

    for (const name of tool.kind.textFields) {
      const [before, after] = [tool, masked(tool)].map((each) => textsIn(each, name).join('\n'));
      expect(keys.filter((key) => after.includes(key.slice(0, 8)) || after.includes(key.slice(-8)))).toEqual([]);
      const plainLines = (text) => linesOf(text).map((line) => line === 'Plain.');
      expect(plainLines(after)).toEqual(plainLines(before));
    }
  });
  await fc.assert(property, SEEDED);
});
