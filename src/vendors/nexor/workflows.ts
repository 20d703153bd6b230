import { LRUCache } from 'lru-cache';
import type { Listing } from '../../domain/listing.ts';
import { memoize } from '../../domain/memoize.ts';
import type { Workflow } from '../../domain/tool.ts';
import { canonicalUuid } from '../../domain/uuid.ts';
import type { UpstreamClient } from '../../upstream/client.ts';
import type { DecodedReply } from '../../upstream/route.ts';
import type { Upstream } from '../../upstream/upstream.ts';
import { invalidResponse } from '../failures.ts';
import { hasMoreRows } from '../pagination.ts';
import {
  CHECK_TTL_MS,
  checkFirstPage,
  hashIds,
  isCommonPageSize,
  type PageSizeCheck,
  readShiftedPage,
} from './page-size-check.ts';
import {
  createPageRoute,
  DEFAULT_LIMIT,
  getRowCount,
  MAX_LIMIT,
  type ReadPage,
  type WorkflowPage,
} from './workflow-page.ts';

interface WorkflowList extends DecodedReply<Listing<Workflow>> {
  /** What the next read may rely on. It is undefined if the envelope marks the end of the list itself. */
  readonly check?: PageSizeCheck;
}

class PaginationState {
  /** By credential id. */
  readonly checks = new LRUCache<string, PageSizeCheck>({ max: 20_000, ttl: CHECK_TTL_MS });
  /** Whether the latest first page of any credential had no pagination members. It only decides what is prefetched. */
  needsCheck = false;
}

const MAX_PAGES = 50;

const getPaginationState = memoize((_upstream: Upstream) => new PaginationState());

/** Reads all workflows. Inconsistent pages are an error, never a shorter list. */
export async function readWorkflows(client: UpstreamClient): Promise<DecodedReply<Listing<Workflow>>> {
  const state = getPaginationState(client.upstream);
  const previous = state.checks.get(client.credential.id) ?? {};
  const list = await client.readPaged((readPage: ReadPage) => readAllPages(readPage, state, previous));

  // Stored only now, as `readPaged` discards a result that mixes cached and fresh pages.
  const { check } = list;
  if (check && (check.pageSize !== previous.pageSize || check.completeHash !== previous.completeHash)) {
    state.checks.set(client.credential.id, check);
  }
  return list;
}

async function readAllPages(
  readPage: ReadPage,
  state: PaginationState,
  previous: PageSizeCheck,
): Promise<WorkflowList> {
  const firstResponse = readPage(createPageRoute());
  const shouldPrefetch = state.needsCheck && !previous.pageSize && !previous.completeHash;
  const prefetched = shouldPrefetch ? readShiftedPage(readPage) : undefined;
  // The first page may make it unnecessary, and then nothing awaits it.
  prefetched?.catch(() => {});
  const first = await firstResponse;

  const { limit } = first.value;
  const rowCount = getRowCount(first.value);
  const hasMore = hasMoreRows(first.value, rowCount);
  state.needsCheck = hasMore === undefined && limit === undefined;
  // A server may echo a `limit` that is above its real page size.
  const isShortPage = rowCount < (limit ?? 0) && !isCommonPageSize(rowCount);
  if (hasMore === false || (!hasMore && isShortPage)) return first;
  if (hasMore || (rowCount > 0 && [limit, previous.pageSize, DEFAULT_LIMIT, MAX_LIMIT].includes(rowCount))) {
    return readLaterPages(readPage, first, previous);
  }

  const completeHash = hashIds(first.value);
  if (rowCount === 0 || completeHash === previous.completeHash) return { ...first, check: { completeHash } };
  const check = await checkFirstPage(readPage, first.value, await (prefetched ?? readShiftedPage(readPage)));
  return check.pageSize ? readLaterPages(readPage, first, previous) : { ...first, check };
}

async function readLaterPages(
  readPage: ReadPage,
  first: DecodedReply<WorkflowPage>,
  previous: PageSizeCheck,
): Promise<WorkflowList> {
  const pages = [first];
  const { total } = first.value;
  const pageSize = getRowCount(first.value);
  const ids = new Set(first.value.rows.map(({ id }) => id));
  for (let last = first.value, receivedCount = pageSize; ;) {
    const overlapRow = getOverlapRow(last);
    const offset = overlapRow ? receivedCount - 1 : receivedCount;
    const page = await readPage(createPageRoute(`?limit=${MAX_LIMIT}&offset=${offset}`));
    const added = overlapRow ? removeFirstRow(page.value) : page.value;
    const isInconsistent =
      (page.value.total ?? total) !== total ||
      (overlapRow && page.value.rows[0]?.id !== overlapRow.id) ||
      added.rows.some(({ id }) => ids.has(id)) ||
      (added.rows.length === 0 && hasMoreRows({ ...last, total }, receivedCount));
    if (isInconsistent) throw invalidResponse('NEXOR', `inconsistent pages of workflows at offset ${offset}`);
    if (pages.length > MAX_PAGES) throw invalidResponse('NEXOR', `over ${MAX_PAGES} pages of workflows`);

    const addedCount = getRowCount(added);
    for (const { id } of added.rows) ids.add(id);
    receivedCount += addedCount;
    if (addedCount > 0) pages.push({ ...page, value: added });
    const hasMore = hasMoreRows({ ...page.value, total }, receivedCount);
    if (hasMore === false) return joinPages(pages);
    if (hasMore === undefined) {
      // A server may cap `limit` at any size, so only a page shorter than the previous one is known to be the last.
      const list = joinPages(pages);
      const completeHash = hashIds(list.value);
      if (addedCount === 0) {
        return { ...list, check: isCommonPageSize(getRowCount(last)) ? { pageSize } : { pageSize, completeHash } };
      }
      if (completeHash === previous.completeHash) return { ...list, check: { pageSize, completeHash } };
      if (getRowCount(page.value) < getRowCount(last)) return { ...list, check: { pageSize } };
    }
    last = page.value;
  }
}

/**
 * A deletion between two requests moves a row up into the page that was already read, and the total need not show it.
 * So the next page starts with this one's last row, where that is known and a page has room for more.
 */
function getOverlapRow({ rows, skipped }: WorkflowPage): Workflow | undefined {
  return rows.length > 1 && skipped.length === 0 ? rows.at(-1) : undefined;
}

function removeFirstRow(page: WorkflowPage): WorkflowPage {
  const [first, ...rows] = page.rows;
  return { ...page, rows, warnings: page.warnings.filter(({ id = '' }) => canonicalUuid(id) !== first?.id) };
}

function joinPages(pages: readonly DecodedReply<WorkflowPage>[]): DecodedReply<Listing<Workflow>> {
  return {
    value: {
      rows: pages.flatMap(({ value }) => value.rows),
      warnings: pages.flatMap(({ value }) => value.warnings),
      skipped: pages.flatMap(({ value }) => value.skipped),
    },
    version: pages.map(({ version }) => version).join(),
    size: pages.reduce((sum, { size }) => sum + size, 0),
  };
}
