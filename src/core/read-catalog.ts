import { browse, type CatalogPage, type CatalogQuery } from '../catalog/browse.ts';
import { dependsOnField } from '../catalog/query-fields.ts';
import { MissingCredential } from '../domain/credentials.ts';
import { Failure } from '../domain/failure.ts';
import { ADAPTERS } from '../vendors/registry.ts';
import type { Scope, Source, WorkflowIndex } from '../vendors/source.ts';
import type { Loaders } from './loaders.ts';
import { describeSources, isUnexpected, type LoadedList, type SourceState } from './scope.ts';

export interface Catalog {
  readonly page: CatalogPage;
  readonly sources: readonly SourceState[];
  /** Whether every tool in scope was compared with the query. */
  readonly isComplete: boolean;
}

/** One page over every list in scope that could be read. It fails only where all of them did. */
export async function readCatalog(scope: Scope, query: CatalogQuery, loaders: Loaders): Promise<Catalog> {
  async function load<Row>(source: Source<Row>): Promise<LoadedList<Row>> {
    return { source, outcome: await loaders.load(source) };
  }

  async function loadWorkflows(source: WorkflowIndex) {
    loaders.readAhead(source);
    const index = await load(source);
    loaders.countCatalogSources(rowsOf(index).length);
    return { index, lists: await Promise.all(rowsOf(index).map(({ id }) => load(source.toolsOf(id)))) };
  }

  loaders.countCatalogSources(scope.lists.length);
  const [named, indexed] = await Promise.all([
    Promise.all(scope.lists.map(load)),
    Promise.all(scope.indexes.map(loadWorkflows)),
  ]);
  const loaded = [...named, ...indexed.flatMap(({ index, lists }) => [index, ...lists])];
  const sources = describeSources(loaded);
  const failures = sources.flatMap(({ error }) => error ?? []);
  for (const failure of failures) if (isUnexpected(failure)) loaders.request.log.fail(failure);
  // A caller who uses one vendor knows that the other's credential is missing, so any other failure says more. An
  // account with no workflows has no source, though it was read, and is simply empty.
  const telling = failures.find((failure) => !(failure instanceof MissingCredential));
  if (failures.length === (telling ? sources : loaded).length) throw telling ?? failures[0];

  const lists = [...named, ...indexed.flatMap(({ lists }) => lists)];
  const page = await browse(lists.map(rowsOf), query);
  return { page, sources, isComplete: page.searchedInFull && sources.every((source) => isReadInFull(source, query)) };
}

function isReadInFull({ vendor, error, skippedRows, unreadableValues }: SourceState, query: CatalogQuery): boolean {
  const { kind } = ADAPTERS[vendor];
  return !error && skippedRows === 0 && !unreadableValues.some(({ field }) => dependsOnField(query, kind, field));
}

const NO_ROWS: readonly never[] = [];

function rowsOf<Row>({ outcome }: LoadedList<Row>): readonly Row[] {
  return outcome instanceof Failure ? NO_ROWS : outcome.value.rows;
}
