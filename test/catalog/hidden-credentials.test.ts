import { expect, test } from 'vitest';
import { findingsOf } from '../../src/catalog/findings.ts';
import { listMaskedFields, masked } from '../../src/catalog/mask.ts';
import { drawKey } from './fake-secrets.ts';
import { nexorTool } from './tools.ts';

test.each<[string, unknown]>([
  ['password', 'sunshine'],
  ['pin', 4821],
  ['mcp.cardPin', '0000'],
  ['passwords', ['sunshine']],
  ['auth', { username: 'ops', password: 'Sunflower' }],
  ['secrets', { crm: 'sunshine' }],
  ['headers', { Authorization: 'Bearer sunshine' }],
  ['headers', [{ key: 'Cookie', value: 'user=ops' }]],
  ['headers', [['X-Api-Key', 'abc']]],
  ['headers', 'Accept: */*\nX-Api-Key: sunshine'],
  ['queryParameters', { key: 'sunshine' }],
  ['parameters', { properties: { password: { type: 'string', default: 'sunshine' } } }],
  ['body_template', '{"count": {{count}}, "password": "sunshine"}'],
])('the weak credential in %s: %j is masked and guessable, and is no finding', (field, value) => {
  const tool = nexorTool({ hidden: { [field]: value, timeoutMs: 30 } });
  expect(masked(tool).hidden).toEqual({ [field]: '[secret]', timeoutMs: 30 });
  expect(listMaskedFields(tool)).toEqual([{ field, isHidden: true, isGuessable: true }]);
  expect(findingsOf(tool)).toEqual([]);
});

test.each<unknown>([
  { properties: { password: { type: 'string', description: 'Password: any', minLength: 8 }, pin: { maximum: 9999 } } },
  { required: ['password', 'email'], response_fields: ['token', 'status'] },
  { max_tokens: 500, inputTokens: 20, token_ttl: 60, auth_method: 'header', sort_key: 'name' },
  { Authorization: 'Bearer {{env.KEY}}', 'X-Token': 'Bearer $TOKEN', password: '', api_key: 'YOUR_API_KEY' },
  { auth: 'none', credentials: { type: 'basic', username: 'ops', password: '{{env.PASSWORD}}' } },
  { password: 'op://prod/crm/password' },
  [
    { key: 'Accept', value: 'text/plain' },
    { key: 'lead', description: 'The lead.' },
  ],
  'Authorization: Bearer {{env.KEY}}',
])('%j has no credential, and is not masked', (parameters) => {
  const tool = nexorTool({ hidden: { parameters } });
  expect(masked(tool)).toBe(tool);
});

test('a weak credential is masked in other hidden members, but not in shown text', () => {
  const description = 'Reports the hours of sunshine.';
  const tool = nexorTool({ description, hidden: { password: 'sunshine', note: 'ops/sunshine' } });
  expect(masked(tool)).toMatchObject({ description, hidden: { password: '[secret]', note: '[secret]' } });
});

test('a random value is guessable under the name of a password, but not of a key', () => {
  const hidden = {
    headers: { Authorization: `Bearer ${drawKey(1, 32)}` },
    password: drawKey(2, 32),
    pin: drawKey(3, 32),
  };
  expect(listMaskedFields(nexorTool({ hidden })).map(({ isGuessable }) => isGuessable)).toEqual([false, true, true]);
});

// Quadratic work on this member takes minutes, so the test's timeout is the assertion.
test('a name of 4 MiB is not scanned again for each of its values', () => {
  const body = { [`${'ts'.repeat(2 ** 21)}_token`]: Array(20_000).fill('sunshine') };
  expect(masked(nexorTool({ hidden: { body } })).hidden?.body).toBe('[secret]');
});
