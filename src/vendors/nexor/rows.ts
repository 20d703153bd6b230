import { z } from 'zod';
import type { Listing } from '../../domain/listing.ts';
import { createHiddenCollector } from '../hidden-members.ts';
import { type RowFormat, readRows } from '../rows.ts';
import * as wire from '../wire.ts';
import { HIDDEN_MEMBERS, HTTP_METHODS, NEXOR_TOOL, type WorkflowTool } from './tool.ts';

const row = z.object({
  id: wire.id,
  name: z.string(),
  description: wire.text,
  method: wire.oneOf(HTTP_METHODS).nullish(),
  url: wire.text,
  is_active: wire.boolean,
  available_in_statuses: wire.texts,
  auto_run_on_entry: wire.boolean.nullish(),
  call_once: wire.boolean.nullish(),
  sort_order: wire.integer.nullish(),
});
type Row = z.output<typeof row>;

const collectHidden = createHiddenCollector({
  shown: Object.keys(row.shape),
  hidden: HIDDEN_MEMBERS,
  renamedFields: ['isActive', 'availableInStatuses', 'autoRunOnEntry', 'callOnce', 'sortOrder'],
});

const format: RowFormat<Row> = {
  vendor: 'NEXOR',
  noun: 'tool',
  schema: z.compile(row),
  essential: ['id', 'name', 'is_active', 'available_in_statuses'],
};

export function readWorkflowTools(workflowId: string, values: readonly unknown[]): Listing<WorkflowTool> {
  const listing = readRows(
    values,
    format,
    (tool, members, unreadable): WorkflowTool => ({
      vendor: 'NEXOR',
      kind: NEXOR_TOOL,
      id: tool.id,
      workflowId,
      name: tool.name,
      description: tool.description ?? '',
      enabled: tool.is_active,
      method: tool.method ?? null,
      url: tool.url ?? null,
      availableInStatuses: tool.available_in_statuses ?? null,
      autoRunOnEntry: tool.auto_run_on_entry ?? false,
      callOnce: tool.call_once ?? false,
      sortOrder: tool.sort_order ?? null,
      ...collectHidden(members, unreadable),
    }),
  );
  return { ...listing, rows: listing.rows.toSorted((a, b) => rank(a) - rank(b)) };
}

function rank({ sortOrder }: WorkflowTool): number {
  return sortOrder ?? Number.MAX_SAFE_INTEGER;
}
