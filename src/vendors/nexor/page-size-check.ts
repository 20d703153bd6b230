import { hash } from 'node:crypto';
import { isFailure } from '../../domain/failure.ts';
import type { Listing } from '../../domain/listing.ts';
import type { Workflow } from '../../domain/tool.ts';
import { invalidResponse } from '../failures.ts';
import { hasMoreRows } from '../pagination.ts';
import { createPageRoute, getRowCount, MAX_LIMIT, type ReadPage, type WorkflowPage } from './workflow-page.ts';

/** What extra requests have shown about one credential's workflow list, where the envelope has no pagination members. */
export interface PageSizeCheck {
  /** The row count of a first page after which the list continues. */
  readonly pageSize?: number;
  /** `hashIds` of a list after which no row follows. It says nothing about a list with other ids. */
  readonly completeHash?: string;
}

/**
 * A row appended after a full page does not change that page, so a check goes stale unnoticed if the last page is exactly
 * full. A last page with one of these row counts is therefore checked on every read. For any other, the TTL bounds it.
 */
const COMMON_PAGE_SIZES = [10, 15, 20, 25, 30, 40, 50, 100, 200];
export const CHECK_TTL_MS = 60_000;

export function isCommonPageSize(rowCount: number): boolean {
  return COMMON_PAGE_SIZES.includes(rowCount);
}

export function hashIds({ rows, skipped }: Listing<Workflow>): string {
  return hash('sha256', `${skipped.length} ${rows.map(({ id }) => id).join()}`, 'base64');
}

/**
 * Reads the page at offset 1, which has a row that the first page lacks if and only if the list continues. The request
 * does not depend on the page size, so it can run in parallel with the first. Returns undefined if `offset` is rejected.
 */
export async function readShiftedPage(readPage: ReadPage): Promise<WorkflowPage | undefined> {
  return (await readIfAccepted(readPage, `?limit=${MAX_LIMIT}&offset=1`)) ?? readIfAccepted(readPage, '?offset=1');
}

/** Returns what the page at offset 1 shows about a list whose first page does not mark its end. */
export async function checkFirstPage(
  readPage: ReadPage,
  first: WorkflowPage,
  shifted: WorkflowPage | undefined,
): Promise<PageSizeCheck> {
  const rowCount = getRowCount(first);
  if (shifted && (hasNewRows(first, shifted) || hasMoreRows(shifted, rowCount))) return { pageSize: rowCount };
  const supportsOffset = shifted && getRowCount(shifted) !== rowCount;
  if (supportsOffset) return isCommonPageSize(rowCount) ? {} : { completeHash: hashIds(first) };

  // Without `offset` the rest of a list cannot be read, but another parameter can still show that it exists.
  const queries = [...(shifted ? [] : [`?limit=${MAX_LIMIT}`]), ...(isCommonPageSize(rowCount) ? ['?page=2'] : [])];
  const pages = await Promise.all(queries.map((query) => readIfAccepted(readPage, query)));
  if (pages.some((page) => page && hasNewRows(first, page))) {
    throw invalidResponse('NEXOR', `a partial list (${rowCount} workflows) that does not support \`offset\``);
  }
  return { completeHash: hashIds(first) };
}

/** Returns undefined if Nexor rejects `query`. */
async function readIfAccepted(readPage: ReadPage, query: string): Promise<WorkflowPage | undefined> {
  try {
    return (await readPage(createPageRoute(query))).value;
  } catch (error) {
    if (isFailure(error) && [400, 404, 422].includes(error.details.upstreamStatus ?? 0)) return undefined;
    throw error;
  }
}

function hasNewRows(first: WorkflowPage, other: WorkflowPage): boolean {
  const ids = new Set(first.rows.map(({ id }) => id));
  return other.rows.some(({ id }) => !ids.has(id)) || other.skipped.length > first.skipped.length;
}
