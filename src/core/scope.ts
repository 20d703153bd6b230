import { MissingCredential } from '../domain/credentials.ts';
import { Failure } from '../domain/failure.ts';
import { WARNINGS_SHOWN } from '../domain/listing.ts';
import { VENDORS, type Vendor } from '../domain/vendor.ts';
import { ADAPTERS } from '../vendors/registry.ts';
import { isIndex, type Outcome, type Scope, type Source } from '../vendors/source.ts';

export interface ScopeInput {
  readonly vendors?: readonly Vendor[] | null;
  readonly workflowIds?: readonly string[] | null;
}

export interface LoadedList<Row = unknown> {
  readonly source: Source<Row>;
  readonly outcome: Outcome<Row>;
}

/** A value that was left out of a row which could otherwise be read. */
export interface UnreadableMember {
  readonly id: string;
  /** The member's name in the wire format. */
  readonly field: string;
}

/** How reading one list went. */
export interface SourceState {
  readonly vendor: Vendor;
  readonly workflowId: string | null;
  readonly skippedRows: number;
  readonly warnings: readonly string[];
  readonly unreadableValues: readonly UnreadableMember[];
  readonly error: Failure | null;
}

export function parseScope(input: ScopeInput | null | undefined): Scope {
  const vendors = VENDORS.filter((vendor) => input?.vendors?.includes(vendor) ?? true);
  const parts = vendors.map((vendor) => ADAPTERS[vendor].scope(input?.workflowIds ?? undefined));
  const scope = { lists: parts.flatMap(({ lists }) => lists), indexes: parts.flatMap(({ indexes }) => indexes) };
  if (scope.lists.length + scope.indexes.length > 0) return scope;
  throw new Failure('BAD_USER_INPUT', 'The scope names no list, so nothing could be found. Leave it out to read all.');
}

/** Whether operators should hear of a list's failure. Callers who use one vendor, and deleted workflows, are normal. */
export function isUnexpected(outcome: Outcome | null): outcome is Failure {
  return outcome instanceof Failure && !(outcome instanceof MissingCredential) && outcome.code !== 'NOT_FOUND';
}

/** A list of workflows holds no tools, so it shows as a source only when something is wrong with it. */
export function describeSources(lists: readonly LoadedList[]): SourceState[] {
  return lists.flatMap(({ source, outcome }) => {
    const state = describe(source, outcome);
    return isIndex(source) && !state.error && state.warnings.length === 0 ? [] : state;
  });
}

function describe({ vendor, workflowId }: Source, outcome: Outcome): SourceState {
  const source = { vendor, workflowId: workflowId ?? null };
  if (outcome instanceof Failure)
    return { ...source, skippedRows: 0, warnings: [], unreadableValues: [], error: outcome };

  const { warnings, skipped } = outcome.value;
  const shown = warnings.slice(0, WARNINGS_SHOWN).map(({ message, id }) => (id ? `${id}: ${message}` : message));
  if (warnings.length > WARNINGS_SHOWN) shown.push(`And ${warnings.length - WARNINGS_SHOWN} more.`);
  const unreadableValues = warnings.flatMap(({ id, unreadableField: field }) => (id && field ? { id, field } : []));
  return { ...source, skippedRows: skipped.length, warnings: shown, unreadableValues, error: null };
}
