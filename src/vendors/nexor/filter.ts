import { createTextMatcher, matchesValue } from '../filter.ts';
import type { HttpMethod, WorkflowTool } from './tool.ts';

export interface WorkflowToolFilter {
  readonly enabled?: boolean | null;
  readonly method?: HttpMethod | null;
  readonly status?: string | null;
}

export function filterWorkflowTools(
  tools: readonly WorkflowTool[],
  filter?: WorkflowToolFilter | null,
): readonly WorkflowTool[] {
  if (!filter) return tools;
  const matchesStatus = createTextMatcher('status', filter.status);
  return tools.filter(
    ({ enabled, method, availableInStatuses: statuses }) =>
      matchesValue(filter.enabled, enabled) &&
      matchesValue(filter.method, method) &&
      // A tool that names no status is offered in all of them.
      (!statuses?.length || matchesStatus(statuses)),
  );
}
