import { isDeepStrictEqual } from 'node:util';
import type { Listing } from '../domain/listing.ts';
import { memoize } from '../domain/memoize.ts';
import type { AgentTool } from '../domain/tool.ts';
import { toExactJson } from './exact-json.ts';

export const CHANGE_KINDS = ['ADDED', 'UPDATED', 'REMOVED'] as const;

export interface ToolChange {
  readonly kind: (typeof CHANGE_KINDS)[number];
  /** For REMOVED, the tool as last seen. */
  readonly tool: AgentTool;
  /** For UPDATED, the tool as it was. */
  readonly before?: AgentTool;
  readonly changedFields: readonly string[];
}

export interface FieldChange {
  readonly field: string;
  readonly before: string | null;
  readonly after: string | null;
}

export interface ToolDiff {
  readonly changes: readonly ToolChange[];
  /** What to compare the next listing with: this one's rows, and any tool that may be behind an unreadable row. */
  readonly known: readonly AgentTool[];
}

/** What changed in one vendor list. Subscribers who hold the same two objects share one result. */
export function diffTools(known: readonly AgentTool[], next: Listing<AgentTool>): ToolDiff {
  return diffsTo(next)(known);
}

// Both keys are weak, so a result goes as soon as either list does.
const diffsTo = memoize((next: Listing<AgentTool>) => memoize((known: readonly AgentTool[]) => compare(known, next)));

function compare(known: readonly AgentTool[], next: Listing<AgentTool>): ToolDiff {
  const unseen = new Map(known.map((tool) => [tool.id, tool]));
  const changes: ToolChange[] = [];
  for (const tool of next.rows) {
    const before = unseen.get(tool.id);
    unseen.delete(tool.id);
    const changedFields = before ? fieldsThatDiffer(before, tool) : [];
    if (!before) changes.push({ kind: 'ADDED', tool, changedFields });
    else if (changedFields.length > 0) changes.push({ kind: 'UPDATED', tool, before, changedFields });
  }

  const skipped = new Set(next.skipped);
  const carried: AgentTool[] = [];
  for (const tool of unseen.values()) {
    // A skipped row without an id could be any of the missing tools.
    if (skipped.has(tool.id) || skipped.has(null)) carried.push(tool);
    else changes.push({ kind: 'REMOVED', tool, changedFields: [] });
  }

  if (carried.length === 0) return { changes, known: next.rows };
  // A fresh copy on each quiet poll would be the key to the next one, and the first would keep them all alive.
  return { changes, known: changes.length === 0 ? known : [...next.rows, ...carried] };
}

function fieldsThatDiffer(before: AgentTool, after: AgentTool): string[] {
  if (before === after) return [];
  const [old, current] = [before.kind.fieldsOf(before), after.kind.fieldsOf(after)];
  const hidden = Object.keys({ ...before.hidden, ...after.hidden });
  // An unreadable member has the name of its field.
  return [
    ...new Set([
      ...Object.keys(current).filter((field) => !isDeepStrictEqual(old[field], current[field])),
      ...hidden.filter((field) => toExactJson(before.hidden?.[field]) !== toExactJson(after.hidden?.[field])),
    ]),
  ];
}

/** Text as it stands and other values as JSON. A hidden field is named, and its values are not given. */
export function fieldChangesOf({ tool, before, changedFields }: ToolChange): FieldChange[] {
  const [old, current] = [before?.kind.fieldsOf(before), tool.kind.fieldsOf(tool)];
  const textOf = (value: unknown): string | null =>
    value === null || value === undefined ? null : typeof value === 'string' ? value : JSON.stringify(value);
  return changedFields.map((field) => ({ field, before: textOf(old?.[field]), after: textOf(current[field]) }));
}
