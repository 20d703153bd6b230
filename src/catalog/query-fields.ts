import type { ToolKind } from '../domain/tool.ts';
import type { CatalogQuery } from './browse.ts';
import type { Condition } from './filter.ts';
import { isPlacementField } from './placement.ts';

/** Whether a query's matches can depend on a member of a row. Where that member is unreadable, a match may be missing. */
export function dependsOnField({ search, conditions }: CatalogQuery, kind: ToolKind, field: string): boolean {
  const isEndpoint = `${kind.endpointField}.`.startsWith(`${field}.`);

  const isFiltered: Record<Condition['field'], boolean> = {
    vendors: false,
    enabled: false,
    sectors: field === 'sectors',
    environments: field === 'environments',
    hosts: isEndpoint || field === 'code',
    rules: !isPlacementField(field),
    minSeverity: !isPlacementField(field),
  };
  const isSearched = isEndpoint || ['description', 'sectors', 'publisher'].includes(field);
  return (search !== '' && isSearched) || conditions.some((condition) => isFiltered[condition.field]);
}
