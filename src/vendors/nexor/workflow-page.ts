import { z } from 'zod';
import type { Listing } from '../../domain/listing.ts';
import type { Workflow } from '../../domain/tool.ts';
import { canonicalUuid } from '../../domain/uuid.ts';
import type { DecodedReply, Route } from '../../upstream/route.ts';
import { type Pagination, parsePagination } from '../pagination.ts';
import { type RowFormat, readRows } from '../rows.ts';
import * as wire from '../wire.ts';
import { unwrap } from './envelope.ts';

export interface WorkflowPage extends Listing<Workflow>, Pagination {}

export type ReadPage = (route: Route<WorkflowPage>) => Promise<DecodedReply<WorkflowPage>>;

/** The default and the maximum `limit` that Nexor documents for another of its lists. */
export const DEFAULT_LIMIT = 50;
export const MAX_LIMIT = 200;

// Nexor does not document this envelope. It is assumed to be like its others.
const envelopeSchema = z.looseObject({ workflows: wire.rows });
const row = z.object({ id: z.string().transform(canonicalUuid).pipe(z.string()), name: wire.text });
const format: RowFormat<z.output<typeof row>> = { vendor: 'NEXOR', noun: 'workflow', schema: row, essential: ['id'] };

export function createPageRoute(query = ''): Route<WorkflowPage> {
  return { name: 'GET /workflows', path: `/workflows${query}`, decode: decodePage, kind: 'index' };
}

function decodePage(status: number, body: Buffer): WorkflowPage {
  const envelope = unwrap(status, body, envelopeSchema);
  const listing = readRows(envelope.workflows, format, ({ id, name }) => ({ id, name: name ?? null }));
  return { ...listing, ...parsePagination(envelope) };
}

export function getRowCount({ rows, skipped }: Listing<Workflow>): number {
  return rows.length + skipped.length;
}
