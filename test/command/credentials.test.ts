// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the values under test are unexpanded variable references
import { expect, test } from 'vitest';
import { spawnCommand } from '../kit/command.ts';
import { startVendors } from '../kit/world.ts';
import { connectOverStdio } from '../mcp/kit.ts';

test('ORKEIA_TOKEN works in literal quotes, in the command and in MCP', async () => {
  const { settings, addTeam } = await startVendors();
  const { token, apiKey, orkeia: account } = addTeam();

  for (const ORKEIA_TOKEN of [`"${token}"`, `'${apiKey}'`]) {
    const { code, stdout } = await spawnCommand(['export'], { ...settings, ORKEIA_TOKEN }).exited;
    expect([code, stdout]).toEqual([0, expect.stringContaining(account.tools[0].id)]);
  }
  const { call } = await connectOverStdio({ ...settings, PORT: '0', ORKEIA_TOKEN: `"${token}"` });
  expect(JSON.stringify(await call('search_tools'))).toContain(account.tools[0].id);
});

test.for([
  ['export', '${ORKEIA_TOKEN}'],
  ['check', '%ORKEIA_TOKEN%'],
  ['mcp', '${env:ORKEIA_TOKEN}'],
])('%s rejects the unexpanded reference %s, and sends nothing', async ([command, ORKEIA_TOKEN]) => {
  const { settings, orkeia } = await startVendors();
  const { child, exited } = spawnCommand([command], { ...settings, ORKEIA_TOKEN });
  child.stdin.end();
  const { code, stdout, stderr } = await exited;
  expect(stdout + stderr).toContain('ORKEIA_TOKEN must be');
  expect(code).not.toBe(0);
  expect(orkeia.calls).toEqual([]);
});
