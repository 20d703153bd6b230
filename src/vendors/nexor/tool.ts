import type { AgentTool, ToolKind } from '../../domain/tool.ts';

export const HTTP_METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;
export type HttpMethod = (typeof HTTP_METHODS)[number];

/** A custom tool of a Nexor agent. */
export interface WorkflowTool extends AgentTool {
  readonly workflowId: string;
  readonly method: HttpMethod | null;
  /** May hold templates such as `{{env.HOST}}`, so it need not parse as a URL. */
  readonly url: string | null;
  /** Null and the empty list both mean every status. */
  readonly availableInStatuses: readonly string[] | null;
  readonly autoRunOnEntry: boolean;
  readonly callOnce: boolean;
  readonly sortOrder: number | null;
}

/** The shape of these is not documented, and headers can hold secrets, so they are kept as they come and never shown. */
export const HIDDEN_MEMBERS = {
  headers: 'headers',
  query_parameters: 'queryParameters',
  parameters: 'parameters',
  timeout_ms: 'timeoutMs',
  llm_response_fields: 'llmResponseFields',
};

export const NEXOR_TOOL: ToolKind = {
  typeName: 'WorkflowTool',
  textFields: ['name', 'description', 'url', 'availableInStatuses'],
  endpointField: 'url',
  hiddenFields: Object.values(HIDDEN_MEMBERS),
  endpointOf: (tool: WorkflowTool) => tool.url,
  fieldsOf(tool: WorkflowTool) {
    const { id, name, description, enabled: isActive, method, url, availableInStatuses } = tool;
    const { autoRunOnEntry, callOnce, sortOrder } = tool;
    return { id, name, description, isActive, method, url, availableInStatuses, autoRunOnEntry, callOnce, sortOrder };
  },
};
