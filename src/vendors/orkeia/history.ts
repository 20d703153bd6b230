import { z } from 'zod';
import { Failure } from '../../domain/failure.ts';
import { type RowFormat, readRows } from '../rows.ts';
import { type Lists, listingOf, type Source } from '../source.ts';
import * as wire from '../wire.ts';
import { unwrapList } from './envelope.ts';
import { fitsInPath, sourceOf } from './sources.ts';

export interface HistoryEntry {
  readonly id: string;
  readonly toolId: string;
  readonly action: string;
  /** ISO 8601 in UTC, with milliseconds. */
  readonly at: string | null;
}

const row = z.object({ id: wire.id, toolId: wire.id, action: z.string(), timestamp: wire.instant.nullish() });
const format: RowFormat<z.output<typeof row>> = {
  vendor: 'ORKEIA',
  noun: 'history record',
  schema: z.compile(row),
  essential: ['id', 'toolId', 'action'],
};

/** The whole account's record, or one tool's. */
export function orkeiaHistory(toolId?: string): Source<HistoryEntry> {
  return sourceOf({
    name: toolId ? 'GET /tools/{id}/history' : 'GET /tools/history',
    path: toolId ? `/tools/${toolId}/history` : '/tools/history',
    decode(status, body) {
      const toEntry = ({ timestamp, ...entry }: z.output<typeof row>) => ({
        ...entry,
        at: timestamp ? wire.inUtc(timestamp) : null,
      });
      const listing = readRows(unwrapList(status, body), format, toEntry);
      // Orkeia does not say in which order it sends them.
      return { ...listing, rows: listing.rows.toSorted((a, b) => timeOf(b) - timeOf(a)) };
    },
  });
}

/** Newest first. An entry with no date comes last, and `since` keeps it, as it cannot be shown to be older. */
export async function readHistory(lists: Lists, given?: string | null, since?: string | null): Promise<HistoryEntry[]> {
  const toolId = given?.trim();
  if (toolId === '')
    throw new Failure('BAD_USER_INPUT', '`toolId` is blank. Leave it out for the history of all tools.');
  const { rows } = await listingOf(lists, orkeiaHistory(toolId && fitsInPath(toolId) ? toolId : undefined));
  return rows.filter((entry) => (!toolId || entry.toolId === toolId) && (!since || !entry.at || entry.at >= since));
}

function timeOf({ at }: HistoryEntry): number {
  return at ? Date.parse(at) : Number.MIN_SAFE_INTEGER / 2;
}
