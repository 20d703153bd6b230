import { masked } from '../../catalog/mask.ts';
import { type Creation, createTool } from '../../core/create.ts';
import { adviseOn, readBack } from '../../core/created-tool.ts';
import type { UserError } from '../../core/tool-input.ts';
import { builder } from '../builder.ts';
import { selects } from '../selections.ts';
import { FindingType } from './finding.ts';
import { McpTransportType, ToolType } from './tool.ts';

const McpConfigInput = builder.inputType('McpConfigInput', {
  description: 'The Model Context Protocol server behind a new tool.',
  fields: (t) => ({
    url: t.string({ required: true, description: 'An http or https address.' }),
    transport: t.field({ type: McpTransportType, required: true, description: 'How the server is spoken to.' }),
  }),
});

const CreateToolInput = builder.inputType('CreateToolInput', {
  description: 'A new Orkeia tool. It may have code, an MCP server or both.',
  fields: (t) => ({
    name: t.string({ required: true, description: 'The name by which agents call it. Not blank.' }),
    description: t.string({ required: true, description: 'What it does; agents choose tools by this. Not blank.' }),
    code: t.string({ description: 'The source code for Orkeia to run.' }),
    entryFunctionName: t.string({ description: 'The function in code to call.' }),
    sectors: t.stringList({ required: true, description: 'The sectors that may use it. None blank.' }),
    publisher: t.string({ required: true, description: 'Who publishes it. Not blank.' }),
    enabled: t.boolean({ required: true, description: 'Whether agents may call it.' }),
    environments: t.stringList({ required: true, description: 'The environments to offer it in. None blank.' }),
    mcp: t.field({ type: McpConfigInput, description: 'The MCP server behind it.' }),
  }),
});

const UserErrorType = builder.objectRef<UserError>('CreateToolError').implement({
  description: 'A fault in the input that its author can mend.',
  fields: (t) => ({
    field: t.exposeStringList('field', {
      description: 'The path from the argument down, such as ["input", "mcp", "url"].',
    }),
    message: t.exposeString('message', { description: 'What is wrong, fit to show beside the field.' }),
  }),
});

const PayloadType = builder.objectRef<Creation>('CreateToolPayload').implement({
  description: 'What came of createTool.',
  fields: (t) => ({
    tool: t.field({
      description:
        'What was submitted, under the id that Orkeia gave it. Null after a dry run or user errors. Only createdAt is read back from Orkeia. If that read fails, createdAt is null, with a warning.',
      type: ToolType,
      nullable: true,
      async resolve({ tool }, _, { loaders }, info) {
        const whole = tool && selects(info, ['createdAt', 'fingerprint']) ? await readBack(tool, loaders) : tool;
        return whole && loaders.request.masksSecrets ? masked(whole) : whole;
      },
    }),
    userErrors: t.expose('userErrors', {
      description: 'Every fault of the input at once. Where there is one, nothing was sent.',
      type: [UserErrorType],
    }),
    findings: t.field({
      description:
        'Advice on the submitted tool. It blocks the create only through rejectOn. If the list of tools cannot be read, name-taken is not checked, and a warning says so.',
      type: [FindingType],
      resolve: (creation, _, context) => adviseOn(creation, context),
    }),
  }),
});

builder.mutationField('createTool', (t) =>
  t.field({
    description: 'Creates a tool in Orkeia. Orkeia documents no way to delete one, so a create is sent at most once.',
    type: PayloadType,
    nullable: true,
    args: {
      input: t.arg({ type: CreateToolInput, required: true, description: 'The tool.' }),
      idempotencyKey: t.arg.id({
        description:
          'A UUID of your own. For 24 hours, a retry with it returns the first outcome and creates nothing, unless the first try definitely failed.',
      }),
      rejectOn: t.arg.stringList({
        description:
          'Ids of rules, such as name-taken. A finding under one of them is a user error, and where one cannot be checked the create fails. Either way nothing is sent.',
      }),
      dryRun: t.arg.boolean({ defaultValue: false, description: 'Only validate, and report findings.' }),
    },
    resolve: (_, request, context) => createTool(request, context),
  }),
);
