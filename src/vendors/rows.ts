import { z } from 'zod';
import type { Listing, Warning } from '../domain/listing.ts';
import { VENDOR_NAMES, type Vendor } from '../domain/vendor.ts';
import { invalidResponse } from './failures.ts';
import * as wire from './wire.ts';

export type Members = Readonly<Record<string, unknown>>;

export interface RowFormat<Wire> {
  readonly vendor: Vendor;
  readonly noun: string;
  readonly schema: z.ZodType<Wire>;
  /** Fields where null is not allowed or would mislead. A row is skipped when one of them cannot be read. */
  readonly essential: readonly string[];
}

/** Past this many, a list is rubbish, and checking the rest would only stall other callers. */
const MAX_SKIPPED = 10_000;
const withId = z.object({ id: wire.id });

/**
 * Checks rows one by one, so that one bad row costs only itself and one bad value only its field. `toRow` also gets
 * the row as it was sent, and apart from it the unreadable values, by their paths.
 */
export function readRows<Wire, Row extends { readonly id: string }>(
  values: readonly unknown[],
  format: RowFormat<Wire>,
  toRow: (wire: Wire, members: Members, unreadable: Members | undefined) => Row,
): Listing<Row> {
  const { vendor, noun, schema, essential } = format;
  const rows: Row[] = [];
  const warnings: Warning[] = [];
  const skipped: (string | null)[] = [];
  const ids = new Set<string>();

  function warn(value: unknown, fault: string, unreadableField?: string): string | null {
    const id = withId.safeParse(value).data?.id;
    const message = `A ${noun} from ${VENDOR_NAMES[vendor]} ${fault}.`;
    warnings.push({ vendor, message, ...(id && { id }), ...(unreadableField && { unreadableField }) });
    return id ?? null;
  }

  function repair(value: unknown, { issues }: z.ZodError): Row | undefined {
    const fatal = issues.find(({ path }) => path.length === 0 || essential.includes(String(path[0])));
    if (fatal) {
      const fault =
        fatal.path.length === 0 ? 'it is not an object' : `its ${fieldName(fatal.path)} is missing or unreadable`;
      skipped.push(warn(value, `was skipped: ${fault}`));
      return undefined;
    }
    for (const field of new Set(issues.map(({ path }) => fieldName(path)))) {
      warn(value, `has an unreadable value in ${field}, which was left out`, field);
    }
    const unreadable: Record<string, unknown> = {};
    // Last first, so that removing a list's item does not move those still to go.
    for (const { path } of issues.toReversed()) {
      const [field, index, removed] = [fieldName(path), path.at(-1), remove(value, path)];
      unreadable[field] =
        typeof index === 'number' ? Object.assign(unreadable[field] ?? {}, { [index]: removed }) : removed;
    }
    return toRow(schema.parse(value), Object(value), unreadable);
  }

  for (const value of values) {
    const parsed = schema.safeParse(value);
    const row = parsed.success ? toRow(parsed.data, Object(value), undefined) : repair(value, parsed.error);
    if (row !== undefined) {
      if (ids.has(row.id)) skipped.push(warn(value, 'was skipped: an earlier row has the same id'));
      else rows.push(row);
      ids.add(row.id);
    }
    if (skipped.length > MAX_SKIPPED)
      throw invalidResponse(vendor, `a list with over ${MAX_SKIPPED} unreadable ${noun}s`);
  }
  if (rows.length === 0 && values.length > 0) throw invalidResponse(vendor, `a list in which no ${noun} can be read`);
  return { rows, warnings, skipped };
}

function fieldName(path: readonly PropertyKey[]): string {
  return path.filter((key) => typeof key === 'string').join('.');
}

/** Removes the value at a path, and returns it. */
function remove(parent: unknown, [key, ...rest]: readonly PropertyKey[]): unknown {
  if (typeof parent !== 'object' || parent === null || key === undefined) return undefined;
  const value = Reflect.get(parent, key);
  if (rest.length > 0) return remove(value, rest);
  if (Array.isArray(parent)) parent.splice(Number(key), 1);
  else Reflect.deleteProperty(parent, key);
  return value;
}
