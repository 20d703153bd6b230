import { z } from 'zod';
import type { Listing } from '../../domain/listing.ts';
import { createHiddenCollector } from '../hidden-members.ts';
import { type RowFormat, readRows } from '../rows.ts';
import * as wire from '../wire.ts';
import { MCP_TRANSPORTS, type McpTransport, ORKEIA_TOOL, type Tool, type ToolDraft } from './tool.ts';

const row = z.object({
  id: wire.id,
  name: z.string(),
  description: wire.text,
  enabled: wire.boolean,
  code: wire.text,
  entryFunctionName: wire.text,
  sectors: wire.texts,
  publisher: wire.text,
  environments: wire.texts,
  mcp: z.object({ url: wire.text, transport: wire.oneOf(MCP_TRANSPORTS).nullish() }).nullish(),
  createdAt: wire.instant.nullish(),
});

const { mcp: _mcp, ...scalarMembers } = row.shape;
const collectHidden = createHiddenCollector({ shown: [...Object.keys(scalarMembers), 'mcp.url', 'mcp.transport'] });

const format: RowFormat<z.output<typeof row>> = {
  vendor: 'ORKEIA',
  noun: 'tool',
  schema: z.compile(row),
  essential: ['id', 'name', 'enabled'],
};

export function readTools(values: readonly unknown[]): Listing<Tool> {
  return readRows(values, format, (tool, members, unreadable) => ({
    vendor: 'ORKEIA',
    kind: ORKEIA_TOOL,
    id: tool.id,
    name: tool.name,
    description: tool.description ?? '',
    enabled: tool.enabled,
    code: tool.code ?? null,
    entryFunctionName: tool.entryFunctionName ?? null,
    sectors: tool.sectors ?? [],
    publisher: tool.publisher ?? null,
    environments: tool.environments ?? [],
    mcp: tool.mcp ? { url: tool.mcp.url ?? null, transport: tool.mcp.transport ?? null } : null,
    createdAt: tool.createdAt ? wire.inUtc(tool.createdAt) : null,
    ...collectHidden(members, unreadable),
  }));
}

const TRANSPORT_SPELLINGS: Record<McpTransport, string> = { SSE: 'sse', STREAMABLE_HTTP: 'streamable-http' };

/** The body of a create. What the caller left out is left out here, never sent as null. */
export function writeTool(draft: ToolDraft): string {
  const { vendor: _vendor, kind: _kind, mcp, ...fields } = draft;
  const tool = {
    ...fields,
    mcp: mcp && { url: mcp.url, transport: mcp.transport && TRANSPORT_SPELLINGS[mcp.transport] },
  };
  return JSON.stringify({ tool }, (_key, value) => value ?? undefined);
}
