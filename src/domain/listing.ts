import { Failure } from './failure.ts';
import { memoize } from './memoize.ts';
import { VENDOR_NAMES, type Vendor } from './vendor.ts';

/** Something that went wrong without failing the answer. Its message never repeats a vendor's value. */
export interface Warning {
  readonly vendor: Vendor;
  readonly message: string;
  readonly id?: string;
  /** Set where the row was kept, without the unreadable value of this member. */
  readonly unreadableField?: string;
}

/**
 * One vendor list, parsed. While a vendor keeps sending the same bytes, the very same object is handed out again,
 * so whatever is derived from a listing or its rows can be kept in a WeakMap.
 */
export interface Listing<Row> {
  /** No two have the same id. */
  readonly rows: readonly Row[];
  readonly warnings: readonly Warning[];
  /** An entry for each row that could not be read: its id, or null where that was unreadable too. */
  readonly skipped: readonly (string | null)[];
}

/** How many warnings an answer or a log line spells out. The rest are only counted. */
export const WARNINGS_SHOWN = 20;

/** The first warnings, as a response or a log line has them. */
export function formatWarnings(warnings: readonly Warning[]): Warning[] {
  return warnings.slice(0, WARNINGS_SHOWN).map(({ unreadableField: _field, ...warning }) => warning);
}

/** Finds a row by any spelling of its id. A row that was skipped is an error, not a missing row. */
export function findRow<Row extends { readonly id: string }>(
  listing: Listing<Row>,
  vendor: Vendor,
  ...spellings: string[]
): Row | null {
  const { positions, skipped } = indexOf(listing);
  for (const spelling of spellings) {
    const position = positions.get(spelling);
    if (position !== undefined) return listing.rows[position] ?? null;
  }
  if (!spellings.some((spelling) => skipped.has(spelling))) return null;
  const message = `${VENDOR_NAMES[vendor]} has a row with this id, but it cannot be read. The warnings name the field.`;
  throw new Failure('UPSTREAM_INVALID_RESPONSE', message, { vendor });
}

const indexOf = memoize(({ rows, skipped }: Listing<{ readonly id: string }>) => ({
  positions: new Map(rows.map((row, position) => [row.id, position])),
  skipped: new Set(skipped),
}));
