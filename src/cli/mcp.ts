import { VENDORS } from '../domain/vendor.ts';
import { serveOnStdio } from '../mcp/stdio.ts';
import { describeBug } from '../telemetry/log.ts';
import { ADAPTERS } from '../vendors/registry.ts';
import { assertStdoutWritten } from './output.ts';
import { openSession } from './session.ts';

/** Serves MCP until standard input closes. Standard output carries the protocol, and nothing else. */
export async function mcp({ demo }: { demo: boolean }): Promise<number> {
  const { toolgraph, headers, vendors, close } = await openSession({ demo });
  // It starts even with no credential: an assistant shows a tool's error to its user, but seldom a server's.
  const missing = VENDORS.filter((vendor) => !vendors.includes(vendor)).map((vendor) => {
    const { name, holds } = ADAPTERS[vendor].variable;
    return [vendor, `${name} is not set. Set it to ${holds} in this MCP server's environment.`];
  });
  await serveOnStdio({
    execute: (operation, signal) => toolgraph.execute({ ...operation, headers, signal, maskSecrets: true }),
    missingCredentials: Object.fromEntries(missing),
    logBug: (error) => console.error(describeBug(error)),
  });
  await close();
  assertStdoutWritten();
  return 0;
}
