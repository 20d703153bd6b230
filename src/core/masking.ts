import type { ToolChange } from '../catalog/diff.ts';
import { masked, maskText } from '../catalog/mask.ts';
import { perTool } from '../catalog/per-tool.ts';
import { inSlices, sliceIsOver, type Work } from '../catalog/slices.ts';
import { Failure } from '../domain/failure.ts';
import type { Listing } from '../domain/listing.ts';
import { memoize } from '../domain/memoize.ts';
import type { AgentTool } from '../domain/tool.ts';
import { Loaders, type LoadList } from './loaders.ts';
import type { RequestContext } from './request-context.ts';
import type { ToolEvent } from './watcher.ts';

// Rows reach an operation in lists and in a subscription's changes. Masked there, no field, filter, facet or search
// ever has a secret to reveal.

const maskedTool = perTool((tool) => masked(tool));

/** The loaders of `request`, whose lists are masked if the request is. */
export function createLoaders(request: RequestContext, load: LoadList): Loaders {
  return new Loaders(request, request.masksSecrets ? withSecretsMasked(load) : load);
}

function withSecretsMasked(load: LoadList): LoadList {
  return (source) =>
    load(source).then(async (outcome) =>
      outcome instanceof Failure ? outcome : { ...outcome, value: await maskedListing(outcome.value) },
    );
}

/** For a resolver, which may be called for thousands of tools in one turn. */
export function maskInSlices<Tool extends AgentTool>(tool: Tool): Tool | Promise<Tool> {
  function* mask(): Work<Tool> {
    if (sliceIsOver()) yield;
    return masked(tool);
  }
  return inSlices(mask());
}

/** Changes are found on the originals, so one secret swapped for another is still a change. */
export async function maskedEvent(event: ToolEvent): Promise<ToolEvent> {
  const maskChange = ({ tool, before, ...change }: ToolChange): ToolChange => ({
    ...change,
    tool: maskedTool(tool),
    before: before && maskedTool(before),
  });
  return { ...event, changes: await inSlices(mapEach(event.changes, maskChange)) };
}

const maskedListing = memoize(async (listing: Listing<unknown>) => ({
  ...listing,
  rows: await inSlices(mapEach(listing.rows, maskRow)),
}));

/** A row that is no tool, such as a workflow, has every text masked but its ids. */
function maskRow(row: unknown): unknown {
  if (isTool(row)) return maskedTool(row);
  const isText = (field: string, value: unknown): value is string =>
    typeof value === 'string' && !/^id$|Id$/.test(field);
  const entries = Object.entries(Object(row));
  return Object.fromEntries(entries.map(([field, value]) => [field, isText(field, value) ? maskText(value) : value]));
}

function isTool(row: unknown): row is AgentTool {
  return row instanceof Object && 'kind' in row;
}

function* mapEach<Item, Result>(items: readonly Item[], map: (item: Item) => Result): Work<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    if (sliceIsOver()) yield;
    results.push(map(item));
  }
  return results;
}
