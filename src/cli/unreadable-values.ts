import { listName } from '../clients/sources.ts';
import { WARNINGS_SHOWN } from '../domain/listing.ts';
import type { Vendor } from '../domain/vendor.ts';
import type { SourceFragment } from './generated/operations.ts';
import { counted } from './output.ts';

export interface ListId {
  readonly vendor: Vendor;
  readonly workflowId: string | null;
}

/** A value that was left out of a row which could otherwise be read. */
export interface UnreadableValue extends ListId {
  readonly rowId: string;
  readonly field: string;
}

/** Sorted, so that the vendor's order of rows has no effect. */
export function listUnreadableValues(sources: readonly SourceFragment[]): UnreadableValue[] {
  return sources
    .flatMap(({ vendor, workflowId, unreadableValues }) =>
      unreadableValues.map(({ rowId, field }) => ({ vendor, workflowId, rowId, field })),
    )
    .sort((a, b) => (getValueKey(a) < getValueKey(b) ? -1 : 1));
}

export function getValueKey({ vendor, workflowId, rowId, field }: UnreadableValue): string {
  return JSON.stringify([vendor, workflowId, rowId, field]);
}

/** One sentence for each of a list's first values, and one that counts the rest. */
export function describeUnreadableValues(values: readonly UnreadableValue[]): string[] {
  return [...Map.groupBy(values, listName)].flatMap(([list, listValues]) => {
    const sentences = listValues
      .slice(0, WARNINGS_SHOWN)
      .map(({ rowId, field }) => `${list}: row ${rowId} has an unreadable value in ${field}.`);
    const omittedCount = listValues.length - sentences.length;
    return omittedCount > 0 ? [...sentences, `${list}: ${counted(omittedCount, 'more unreadable value')}.`] : sentences;
  });
}
