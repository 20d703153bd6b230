import { createTextMatcher, matchesValue } from '../filter.ts';
import type { McpTransport, Tool } from './tool.ts';

export interface ToolFilter {
  readonly enabled?: boolean | null;
  readonly sector?: string | null;
  readonly environment?: string | null;
  readonly publisher?: string | null;
  readonly transport?: McpTransport | null;
}

export function filterTools(tools: readonly Tool[], filter?: ToolFilter | null): readonly Tool[] {
  if (!filter) return tools;
  const matchesPublisher = createTextMatcher('publisher', filter.publisher);
  const matchesSector = createTextMatcher('sector', filter.sector);
  const matchesEnvironment = createTextMatcher('environment', filter.environment);
  return tools.filter(
    (tool) =>
      matchesValue(filter.enabled, tool.enabled) &&
      matchesPublisher([tool.publisher ?? '']) &&
      matchesValue(filter.transport, tool.mcp?.transport) &&
      matchesSector(tool.sectors) &&
      matchesEnvironment(tool.environments),
  );
}
