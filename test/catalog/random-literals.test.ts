import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findingsOf } from '../../src/catalog/findings.ts';
import { listMaskedFields, masked, maskText } from '../../src/catalog/mask.ts';
import { isGuessable } from '../../src/catalog/masking/guessability.ts';
import { drawKey, HEX, random, UUID } from './fake-secrets.ts';
import { nexorTool, orkeiaTool, SEEDED } from './tools.ts';

const KEY = drawKey(1, 40);
const maskCode = (code) => masked(orkeiaTool({ code })).code;
const drawBytes = (seed) => createHash('sha256').update(String(seed)).digest();
const KEY_FORMATS = Object.entries({
  alphanumerics: (seed) => drawKey(seed, 24),
  'prefixed alphanumerics': (seed) => `crm_live_${drawKey(seed, 32)}`,
  'upper-case alphanumerics': (seed) => drawKey(seed, 32).toUpperCase(),
  hex: (seed) => drawBytes(seed).toString('hex', 0, 16),
  base64: (seed) => drawBytes(seed).toString('base64'),
  base64url: (seed) => drawBytes(seed).toString('base64url'),
});
const drawKeys = (draw) => Array.from({ length: 2000 }, (_, seed) => draw(seed));

test.each(['new CrmClient("§")', 'https://a.example/v1/leads/§/notes?v=2', 'https://a.example?t=§', 'Use §.', 'a\\n§'])(
  'a random literal in %j is masked, and is no finding',
  (template) => {
    for (const key of [KEY, HEX, drawBytes(1).toString('base64url')]) {
      const tool = orkeiaTool({ code: template.replace('§', key), sectors: ['sales', key] });
      expect(masked(tool)).toMatchObject({ code: template.replace('§', '[secret]'), sectors: ['sales', '[secret]'] });
      expect(findingsOf(tool)).toEqual([]);
    }
  },
);

test("a UUID in a webhook's path, and a generated password, are masked", () => {
  expect(maskText(`https://a.example/webhook/${UUID}`)).toBe('https://a.example/webhook/[secret]');
  expect(maskText('open("x9$Kq!2mZ#v8Lp@4")')).toBe('open("[secret]")');
});

test.each([
  ...["new CrmClient(clientId, '§')", "twilio(accountSid, '§')", "algoliasearch(APP_ID, '§')"],
  "new CrmClient(env['CLIENT_ID'], '§')",
])('the key after the id argument of %j is masked', (template) => {
  for (const key of [KEY, HEX]) expect(maskCode(template.replace('§', key))).toBe(template.replace('§', '[secret]'));
});

test.each([
  ...['https://crm.example.com/v1/§/leads', 'https://crm.example.com/§', 'http://localhost/§', '{{base}}/§/leads'],
  ...['https://a.example/api/§', 'https://a.example/v2.1/§', 'https://a.example/v1beta/§', 'https://a.example/2031/§'],
])('the UUID in %j follows no resource name, and is masked', (template) => {
  expect(masked(nexorTool({ url: template.replace('§', UUID) })).url).toBe(template.replace('§', '[secret]'));
});

test.each([
  ...['Office365ToDynamics365SyncV2', 'convertUtf8ToUtf16Base64', 'getW2Form1099For2024', 'parseX12Edi850To855'],
  ...['getXMLHTTPRequestURL', 'Rechtsschutzversicherung', 'YYYYMMDDTHHMMSSZ', 'exportDte33Dte34Dte61'],
])('the identifier %s is masked neither in a name nor in code', (name) => {
  expect(masked(orkeiaTool({ name })).name).toBe(name);
  expect(maskCode(`${name}()`)).toBe(`${name}()`);
});

test("a borderline identifier is masked in code, unless it is the tool's own label", () => {
  const name = 'ec2ToS3Route53Backup';
  const tool = orkeiaTool({ entryFunctionName: name, code: `function ${name}() {}` });
  expect(masked(tool)).toBe(tool);
  expect(maskText(name)).toBe(name);
  expect(maskCode(name)).toBe('[secret]');
});

test.each([`productionAccountCredential${drawKey(1, 20)}`, `customer${HEX.toUpperCase()}`])(
  'the words in %s do not exempt its random part',
  (name) => {
    expect(masked(orkeiaTool({ name })).name).toBe('[secret]');
  },
);

test.each([
  `https://a.example/leads/${UUID}`,
  `get("sales-orders/${UUID}"); f("${UUID}"); set("accountId", "${KEY}")`,
  `f("cus_${random(14)}", "AC${HEX}")`,
  `accountId = "${KEY}"; get("/x?sheet_id=${HEX}")`,
  `https://${HEX}.a.example/v1`,
  'getOAuth2AccessTokenFromVault(customerInvoiceReminders2024, "application/x-www-form-urlencoded")',
])('%j is not masked', (text) => {
  expect(maskCode(text)).toBe(text);
});

test.each(KEY_FORMATS)('random keys of %s are masked whole, and are unguessable', (_format, draw) => {
  const keys = drawKeys(draw);
  expect(keys.filter((key) => maskCode(`f("${key}")`) !== 'f("[secret]")').length).toBeLessThanOrEqual(2);
  expect(keys.filter((key) => maskText(key) !== '[secret]').length).toBeLessThanOrEqual(6);
  expect(keys.filter(isGuessable).length).toBeLessThanOrEqual(1);
});

test.each([
  ...['Verano2031!x', 'CorrectHorseBatteryStaple2031', 'C0rr3ctH0rs3B4tt3rySt4pl3', `sk_live_${random(12)}`],
  ...['q7Rk2Vm9'.repeat(4), '1234567890abcdefghijklmnopqrstuv', btoa('operations:Verano2031!Madrid')],
])('%s is guessable', (value) => {
  expect(isGuessable(value)).toBe(true);
});

test('a hidden member that has or repeats a masked value is replaced whole, and listed', () => {
  const hidden = { headers: { a: [KEY] }, url: 'ana Zq81!x', timeoutMs: 30 };
  const tool = nexorTool({ url: `https://a.example/${KEY}`, description: 'password = "Zq81!x"', hidden });
  expect(masked(tool).hidden).toEqual({ headers: '[secret]', url: '[secret]', timeoutMs: 30 });
  expect(listMaskedFields(tool)).toEqual([
    { field: 'description', isHidden: false, isGuessable: true },
    { field: 'url', isHidden: false, isGuessable: false },
    { field: 'headers', isHidden: true, isGuessable: false },
    { field: 'url', isHidden: true, isGuessable: true },
  ]);
  expect(listMaskedFields(masked(tool))).toEqual([]);
});

test('hidden JSON may be nested 100,000 deep', () => {
  const body = JSON.parse(`${'['.repeat(100_000)}"${KEY}"${']'.repeat(100_000)}`);
  expect(masked(nexorTool({ hidden: { body } })).hidden?.body).toBe('[secret]');
});

test('masking is idempotent and preserves line numbers', () => {
  const fragments = [
    KEY,
    HEX,
    UUID,
    'Verano2031!',
    'password',
    'id',
    'Bearer ',
    '[secret]',
    'https://',
    ...'"=:/ \n.@,',
  ];
  const property = fc.property(fc.array(fc.constantFrom(...fragments), { maxLength: 30, size: 'max' }), (parts) => {
    const text = maskText(parts.join(''));
    expect(maskText(text)).toBe(text);
    expect(text.split('\n')).toHaveLength(parts.join('').split('\n').length);
  });
  fc.assert(property, { ...SEEDED, numRuns: 2000 });
});

test('a literal with the prefix `app-` is masked, since some vendors issue keys in that form', () => {
  expect(maskText(`new Chatbot('app-${random(24)}')`)).toBe("new Chatbot('[secret]')");
});
