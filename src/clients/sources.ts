import { VENDOR_NAMES, type Vendor } from '../domain/vendor.ts';

/** A `ToolSource`, as an operation selects it. */
export interface SourceReport {
  readonly vendor: Vendor;
  readonly workflowId: string | null;
  readonly skippedRows: number;
  readonly warnings: readonly string[];
  readonly error: { readonly code: string; readonly message: string } | null;
}

/** Why a search is incomplete though every list was read. */
export const NOT_SEARCHED_IN_FULL =
  'A tool could not be searched in full: it has an unreadable value, or too many words.';

/** A sentence for each cause of missing tools. Lists that failed alike share one, as an outage fails hundreds. */
export function describeGaps(sources: readonly SourceReport[]): string[] {
  const failed = new Map<string, { first: SourceReport; count: number }>();
  const skipped: string[] = [];
  for (const source of sources) {
    const { error, skippedRows, warnings } = source;
    if (error) {
      const cause = `${error.message} (${error.code})`;
      const alike = failed.get(cause);
      failed.set(cause, { first: alike?.first ?? source, count: (alike?.count ?? 0) + 1 });
    } else if (skippedRows > 0) {
      const rows = skippedRows === 1 ? 'a row' : `${skippedRows} rows`;
      skipped.push(`${listName(source)} has ${rows} that could not be read. ${warnings.join(' ')}`);
    }
  }
  const failures = [...failed].map(([cause, { first, count }]) => {
    return `${listName(first)}${count > 1 ? ` and ${count - 1} more` : ''} could not be read: ${cause}`;
  });
  return [...failures, ...skipped];
}

export function listName({ vendor, workflowId }: Pick<SourceReport, 'vendor' | 'workflowId'>): string {
  return workflowId ? `${VENDOR_NAMES[vendor]}'s workflow ${workflowId}` : `${VENDOR_NAMES[vendor]}'s list`;
}
