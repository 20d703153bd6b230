import type { Vendor } from '../domain/vendor.ts';
import { invalidResponse } from './failures.ts';
import * as wire from './wire.ts';

/** What an envelope says about rows beyond its own. A property is undefined if the envelope has no such member. */
export interface Pagination {
  readonly total: number | undefined;
  /** APIs use `count` for either the page or the whole list, so it is only a lower bound of the total. */
  readonly minTotal: number | undefined;
  readonly hasMore: boolean | undefined;
  readonly limit: number | undefined;
}

type Member = readonly [name: string, value: unknown];

/** The objects that are searched, as in `meta.pagination`. The `total` of another, such as `credits`, counts no rows. */
const CONTAINER = /^(meta(data)?|info|pagination|paging|pageinfo|page|links|cursors?)$/;
const MAX_DEPTH = 3;

/**
 * Neither vendor documents pagination for these routes, so this recognizes the common member names: in any letter case,
 * at the top level of the envelope or in a nested object such as `pagination` or `meta`.
 */
export function parsePagination(envelope: unknown): Pagination {
  const members = listMembers(envelope, 0);
  const findValues = (names: RegExp): unknown[] =>
    members.filter(([name]) => names.test(name)).map(([, value]) => value);
  const findNumber = (names: RegExp): number | undefined =>
    findValues(names).flatMap((value) => wire.integer.safeParse(value).data ?? [])[0];

  const flags = findValues(/^(hasmore(items|rows|results|pages)?|hasnext(page)?|more|(is)?truncated)$/).map((flag) =>
    typeof flag === 'number' ? flag !== 0 : wire.boolean.safeParse(flag).data,
  );
  const links = findValues(/^(next(page)?(cursor|offset|url|link|token)?|continuationtoken)$/);
  const pageCount = findNumber(/^(totalpages|pagecount|pages|lastpage)$/);
  const hasLaterPage = pageCount === undefined ? undefined : pageCount > (findNumber(/^(current)?page$/) ?? 1);
  const signals = [...flags, ...links.map(Boolean), hasLaterPage];
  return {
    total: findNumber(/^total(count|items|rows|results|records|elements|entries|workflows|tools)?$/),
    minTotal: findNumber(/^count$/),
    hasMore: signals.includes(true) || signals.find((signal) => signal === false),
    limit: findNumber(/^(limit|pagesize|perpage)$/),
  };
}

/** Returns the members of `value` and then those of its nested objects, with normalized names. */
function listMembers(value: unknown, depth: number): Member[] {
  if (typeof value !== 'object' || value === null || Array.isArray(value) || depth > MAX_DEPTH) return [];
  const members = Object.entries(value).map(
    ([name, child]): Member => [name.replace(/[_-]/g, '').toLowerCase(), child],
  );
  const containers = members.filter(([name]) => CONTAINER.test(name));
  return members.concat(containers.flatMap(([, child]) => listMembers(child, depth + 1)));
}

/** Whether rows follow the first `receivedCount` of the list; undefined if the envelope does not say. */
export function hasMoreRows({ total, minTotal, hasMore }: Pagination, receivedCount: number): boolean | undefined {
  if (hasMore || receivedCount < Math.max(total ?? 0, minTotal ?? 0)) return true;
  return total === undefined ? hasMore : false;
}

/** For a route with no known way to request another page. Throws if `envelope` indicates more than `rowCount` rows. */
export function assertSinglePage(vendor: Vendor, envelope: unknown, rowCount: number): void {
  const pagination = parsePagination(envelope);
  if (hasMoreRows(pagination, rowCount) ?? (rowCount > 0 && rowCount === pagination.limit)) {
    throw invalidResponse(vendor, `a partial list (${rowCount} rows) on a route that has no documented pagination`);
  }
}
