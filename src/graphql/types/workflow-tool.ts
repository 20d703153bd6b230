import { getHashFunctions } from '../../catalog/content-hash.ts';
import { maskInSlices } from '../../core/masking.ts';
import { filterWorkflowTools } from '../../vendors/nexor/filter.ts';
import { findWorkflowTool, workflowTools } from '../../vendors/nexor/look-ups.ts';
import type { HttpMethod, WorkflowTool } from '../../vendors/nexor/tool.ts';
import { builder, described } from '../builder.ts';
import { AgentToolType, hashArguments, MASKED_DESCRIPTION } from './agent-tool.ts';

const MethodType = builder.enumType('WorkflowToolMethod', {
  description: 'The HTTP method with which a Nexor tool is called.',
  values: described<HttpMethod>({
    GET: 'Reads.',
    POST: 'Creates or acts.',
    PUT: 'Replaces.',
    PATCH: 'Changes.',
    DELETE: 'Removes.',
  }),
});

export const WorkflowToolType = builder.objectRef<WorkflowTool>('WorkflowTool').implement({
  description: 'A custom tool of a Nexor agent.',
  interfaces: [AgentToolType],
  fields: (t) => ({
    workflowId: t.exposeID('workflowId', { description: 'The id of the agent that it belongs to, in lower case.' }),
    method: t.expose('method', {
      type: MethodType,
      nullable: true,
      description: 'Null where Nexor gives none, as it may for a tool backed by MCP, or one that is not known here.',
    }),
    url: t.exposeString('url', {
      nullable: true,
      description: 'As Nexor sends it. It may hold templates, so it need not parse as a URL.',
    }),
    isActive: t.exposeBoolean('enabled', { description: "Nexor's name for enabled." }),
    availableInStatuses: t.exposeStringList('availableInStatuses', {
      description:
        'The lead statuses in which it is offered, as Nexor sends them: null and the empty list both mean every status.',
      nullable: true,
    }),
    autoRunOnEntry: t.exposeBoolean('autoRunOnEntry', {
      description: 'Whether it runs by itself when a lead enters one of availableInStatuses, as Nexor documents it.',
    }),
    callOnce: t.exposeBoolean('callOnce', {
      description: 'Whether it is called at most once for each lead, as Nexor documents it.',
    }),
    sortOrder: t.exposeInt('sortOrder', { nullable: true, description: "Its place among the agent's tools." }),
    hiddenHash: t.string({
      nullable: true,
      description:
        'A hash of the fields that the API never shows, such as headers. Null where the tool has none. In a masked response it leaves out the value of each one that has a secret.',
      args: hashArguments,
      resolve: (tool, { version }) => getHashFunctions(version).hiddenHash.inSlices(tool),
    }),
  }),
});

builder.objectField(WorkflowToolType, 'masked', (t) =>
  t.field({ description: MASKED_DESCRIPTION, type: WorkflowToolType, resolve: (tool) => maskInSlices(tool) }),
);

builder.asEntity(WorkflowToolType, {
  key: builder.selection<{ id: string; workflowId: string }>('id workflowId'),
  resolveReference: ({ id, workflowId }, { loaders }) => findWorkflowTool(loaders, workflowId, id),
});

export const WorkflowToolFilterInput = builder.inputType('WorkflowToolFilter', {
  description:
    'The given fields must all match, and null is the same as leaving one out. As in toolCatalog, letter case, accents and surrounding spaces are ignored, and a blank value is BAD_USER_INPUT.',
  fields: (t) => ({
    enabled: t.boolean({ description: 'Only active, or only inactive, tools.' }),
    method: t.field({ type: MethodType, description: 'Tools called with this method.' }),
    status: t.string({ description: 'Tools offered in this status, including those offered in every status.' }),
  }),
});

builder.queryFields((t) => ({
  workflowTools: t.field({
    description:
      "One Nexor agent's tools, as NexorWorkflow.tools gives them. An unknown workflow is a NOT_FOUND error.",
    type: [WorkflowToolType],
    nullable: true,
    args: {
      workflowId: t.arg.id({ required: true, description: "The agent's UUID." }),
      filter: t.arg({ type: WorkflowToolFilterInput, description: 'Which tools to keep.' }),
    },
    resolve: async (_, { workflowId, filter }, { loaders }) =>
      filterWorkflowTools(await workflowTools(loaders, workflowId), filter),
  }),
  workflowTool: t.field({
    description: 'One Nexor tool. Null, with no error, where Nexor has no such workflow or tool.',
    type: WorkflowToolType,
    nullable: true,
    args: {
      workflowId: t.arg.id({ required: true, description: "The agent's UUID." }),
      id: t.arg.id({ required: true, description: "The tool's id." }),
    },
    resolve: (_, { workflowId, id }, { loaders }) => findWorkflowTool(loaders, workflowId, id),
  }),
}));
