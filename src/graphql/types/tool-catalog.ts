import { type CatalogPage, parseCatalogQuery } from '../../catalog/browse.ts';
import type { FacetName } from '../../catalog/facets.ts';
import { checkFilterFits } from '../../catalog/filter.ts';
import type { Match } from '../../catalog/order.ts';
import type { SearchMatch } from '../../catalog/search/search.ts';
import { type Catalog, readCatalog } from '../../core/read-catalog.ts';
import { parseScope } from '../../core/scope.ts';
import { ADAPTERS } from '../../vendors/registry.ts';
import { builder, described } from '../builder.ts';
import { AgentToolType, VendorType } from './agent-tool.ts';
import { SeverityType } from './finding.ts';
import { ScopeInput, SourceType } from './tool-source.ts';

const MatchType = builder.enumType('ToolSearchMatch', {
  description: 'Which tools a search returns.',
  values: described<SearchMatch>({
    BEST: 'Those with every word, followed by those that score close to the best.',
    ALL_WORDS: 'Only those with every word that is not a filler word.',
  }),
});

const FilterInput = builder.inputType('ToolCatalogFilter', {
  description:
    'The given fields must all match. A list matches a tool that has any of its values, and an empty list is no filter. Letter case and surrounding spaces are ignored, and a value that no tool could have is BAD_USER_INPUT.',
  fields: (t) => ({
    vendors: t.field({
      type: [VendorType],
      description:
        'Tools of these vendors. Unlike with a scope, the other vendor is still read, and counted in the vendors facet.',
    }),
    enabled: t.boolean({ description: 'Only enabled, or only disabled, tools.' }),
    sectors: t.stringList({ description: 'Tools for these sectors. No Nexor tool has any.' }),
    environments: t.stringList({ description: 'Tools in these environments. No Nexor tool has any.' }),
    hosts: t.stringList({
      description:
        'Tools with these among their hosts. Each is a host, a whole address, or *.example.com for every subdomain.',
    }),
    rules: t.stringList({ description: 'Tools with a finding under these rules.' }),
    minSeverity: t.field({ type: SeverityType, description: 'Tools with a finding at least this severe.' }),
  }),
});

const FacetCountType = builder.objectRef<{ value: string; count: number }>('ToolFacetCount').implement({
  description: 'One value of a facet.',
  fields: (t) => ({
    value: t.exposeString('value', { description: 'The value, as the filter with the name of this facet takes it.' }),
    count: t.exposeInt('count', { description: 'The totalCount with this value chosen.' }),
  }),
});

const FacetsType = builder.objectRef<CatalogPage>('ToolFacets').implement({
  description:
    'Counts over all matches, largest first. Each facet ignores its own filter, so that several values can be chosen.',
  fields: (t) => {
    const facet = (name: FacetName, description: string) =>
      t.field({ type: [FacetCountType], description, resolve: (page) => page.facet(name) });
    return {
      vendors: facet('vendors', 'By vendor.'),
      sectors: facet('sectors', 'By sector.'),
      environments: facet('environments', 'By environment.'),
      hosts: facet('hosts', 'By host. The count for *.example.com takes in every subdomain.'),
      rules: facet('rules', 'By the rules of their findings.'),
    };
  },
});

const EdgeType = builder.objectRef<Match & { cursor: string }>('ToolCatalogEdge').implement({
  description: 'A tool, and its place in the catalog.',
  fields: (t) => ({
    cursor: t.exposeString('cursor', { description: 'Pass it as after for the tools that follow.' }),
    node: t.expose('tool', { type: AgentToolType, description: 'The tool.' }),
    matchesAllWords: t.exposeBoolean('matchesAllWords', {
      description: 'False where the tool lacks a word of the search, and is only a near match. True without a search.',
    }),
  }),
});

const PageInfoType = builder.objectRef<CatalogPage>('PageInfo').implement({
  description: 'Where a page stands in its list.',
  shareable: true,
  fields: (t) => {
    const cursorAt = (page: CatalogPage, index: number): string | null =>
      page.matches.length > 0 ? page.cursorAt(index) : null;
    return {
      hasNextPage: t.exposeBoolean('hasNextPage', { description: 'Whether more follow this page.' }),
      hasPreviousPage: t.exposeBoolean('hasPreviousPage', { description: 'Whether any come before this page.' }),
      startCursor: t.string({
        description: 'The first cursor of this page.',
        nullable: true,
        resolve: (page) => cursorAt(page, 0),
      }),
      endCursor: t.string({
        description: 'The last cursor of this page.',
        nullable: true,
        resolve: (page) => cursorAt(page, page.matches.length - 1),
      }),
    };
  },
});

const ConnectionType = builder.objectRef<Catalog>('ToolCatalogConnection').implement({
  description: 'One page of the catalog.',
  fields: (t) => ({
    nodes: t.field({
      description: "This page's tools.",
      type: [AgentToolType],
      resolve: ({ page }) => page.matches.map(({ tool }) => tool),
    }),
    edges: t.field({
      description: "This page's tools, each with its cursor.",
      type: [EdgeType],
      resolve: ({ page }) => page.matches.map((match, index) => ({ ...match, cursor: page.cursorAt(index) })),
    }),
    pageInfo: t.expose('page', {
      description: 'The cursors of this page, and whether there are other pages.',
      type: PageInfoType,
    }),
    totalCount: t.int({ description: 'How many tools match, over all pages.', resolve: ({ page }) => page.totalCount }),
    facets: t.expose('page', { description: 'Counts to narrow the matches by.', type: FacetsType }),
    sources: t.expose('sources', { description: 'Every list in scope, and how reading it went.', type: [SourceType] }),
    complete: t.boolean({
      description:
        'False where a source failed, a row was skipped, a value that the search or filter needs was unreadable, or a tool had too many words to search in full. Where every source failed, toolCatalog is null with an error instead.',
      resolve: ({ isComplete }) => isComplete,
    }),
  }),
});

builder.queryField('toolCatalog', (t) =>
  t.field({
    description: "Both vendors' tools in one list: by relevance when searching, otherwise by name.",
    type: ConnectionType,
    nullable: true,
    args: {
      scope: t.arg({ type: ScopeInput, description: 'Which lists to read. Default: all.' }),
      search: t.arg.string({
        description:
          'Keywords or a sentence, in English or Spanish, to look for in the name, description, endpoint, sectors and publisher. A blank search is no search.',
      }),
      match: t.arg({ type: MatchType, defaultValue: 'BEST', description: 'Whether a search returns near matches.' }),
      filter: t.arg({ type: FilterInput, description: 'Which tools to keep.' }),
      first: t.arg.int({ defaultValue: 50, description: 'The page size, from 0 to 1,000.' }),
      after: t.arg.string({ description: 'The cursor after which the page starts.' }),
    },
    resolve: (_, args, { loaders }) => {
      const scope = parseScope(args.scope);
      const query = parseCatalogQuery(args);
      const kinds = new Map([...scope.lists, ...scope.indexes].map(({ vendor }) => [vendor, ADAPTERS[vendor].kind]));
      checkFilterFits(args.filter ?? {}, kinds);
      return readCatalog(scope, query, loaders);
    },
  }),
);
