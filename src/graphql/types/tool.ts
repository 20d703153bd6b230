import { maskInSlices } from '../../core/masking.ts';
import { filterTools } from '../../vendors/orkeia/filter.ts';
import { allTools, findTool } from '../../vendors/orkeia/look-ups.ts';
import type { McpConfig, McpTransport, Tool } from '../../vendors/orkeia/tool.ts';
import { builder, described } from '../builder.ts';
import { AgentToolType, MASKED_DESCRIPTION } from './agent-tool.ts';

export const McpTransportType = builder.enumType('McpTransport', {
  description: 'How an MCP server is spoken to.',
  values: described<McpTransport>({ SSE: 'Server-sent events.', STREAMABLE_HTTP: 'Streamable HTTP.' }),
});

const McpConfigType = builder.objectRef<McpConfig>('McpConfig').implement({
  description: 'The Model Context Protocol server behind a tool.',
  fields: (t) => ({
    url: t.exposeString('url', { nullable: true, description: "The server's address." }),
    transport: t.expose('transport', {
      type: McpTransportType,
      nullable: true,
      description: 'Null where Orkeia gives none, or one that is not known here.',
    }),
  }),
});

export const ToolType = builder.objectRef<Tool>('Tool').implement({
  description: 'A tool registered in Orkeia.',
  interfaces: [AgentToolType],
  fields: (t) => ({
    code: t.exposeString('code', { nullable: true, description: 'The source code that Orkeia runs.' }),
    entryFunctionName: t.exposeString('entryFunctionName', {
      nullable: true,
      description: 'The function in code that is called.',
    }),
    sectors: t.exposeStringList('sectors', { description: 'The sectors that may use it.' }),
    publisher: t.exposeString('publisher', { nullable: true, description: 'Who published it.' }),
    environments: t.exposeStringList('environments', { description: 'The environments that it is available in.' }),
    mcp: t.expose('mcp', {
      type: McpConfigType,
      nullable: true,
      description: 'The MCP server behind it, if there is one.',
    }),
    createdAt: t.expose('createdAt', { type: 'DateTime', nullable: true, description: 'When it was created.' }),
  }),
});

builder.objectField(ToolType, 'masked', (t) =>
  t.field({ description: MASKED_DESCRIPTION, type: ToolType, resolve: (tool) => maskInSlices(tool) }),
);

builder.asEntity(ToolType, {
  key: builder.selection<{ id: string }>('id'),
  resolveReference: ({ id }, { loaders }) => findTool(loaders, id),
});

const ToolFilterInput = builder.inputType('ToolFilter', {
  description:
    'The given fields must all match, and null is the same as leaving one out. As in toolCatalog, letter case, accents and surrounding spaces are ignored, and a blank value is BAD_USER_INPUT.',
  fields: (t) => ({
    enabled: t.boolean({ description: 'Only enabled, or only disabled, tools.' }),
    sector: t.string({ description: 'Tools that this sector may use.' }),
    environment: t.string({ description: 'Tools available in this environment.' }),
    publisher: t.string({ description: 'Tools from this publisher.' }),
    transport: t.field({ type: McpTransportType, description: 'Tools whose MCP server uses this transport.' }),
  }),
});

builder.queryFields((t) => ({
  tools: t.field({
    description: "The account's Orkeia tools, in Orkeia's order.",
    type: [ToolType],
    nullable: true,
    args: { filter: t.arg({ type: ToolFilterInput, description: 'Which tools to keep.' }) },
    resolve: async (_, { filter }, { loaders }) => filterTools(await allTools(loaders), filter),
  }),
  tool: t.field({
    description: 'One Orkeia tool. Null, with no error, where Orkeia has no such tool.',
    type: ToolType,
    nullable: true,
    args: { id: t.arg.id({ required: true, description: "The tool's id." }) },
    resolve: (_, { id }, { loaders }) => findTool(loaders, id),
  }),
}));
