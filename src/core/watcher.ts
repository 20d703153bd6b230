import { diffTools, type ToolChange } from '../catalog/diff.ts';
import { Failure } from '../domain/failure.ts';
import type { Listing } from '../domain/listing.ts';
import type { AgentTool, Workflow } from '../domain/tool.ts';
import { LIMITS, LimitFailure, tooLarge } from '../limits/limits.ts';
import type { Outcome, Scope, Source, WorkflowIndex } from '../vendors/source.ts';
import type { Following } from './pollers.ts';
import { describeSources, type SourceState } from './scope.ts';

export interface ToolEvent {
  readonly changes: readonly ToolChange[];
  readonly sources: readonly SourceState[];
  /** What the pollers read, by source key, so that an event's nested fields need no calls of their own. */
  readonly outcomes: ReadonlyMap<string, Outcome>;
}

interface WatchedList {
  readonly following: Following<AgentTool>;
  /** The tools as this subscriber last heard of them; nothing while the list has never been read. */
  known: readonly AgentTool[] | undefined;
}

interface WatchedIndex {
  readonly index: WorkflowIndex;
  readonly following: Following<Workflow>;
  /** Last time's lists, whose first polls run beside the index's. The index then decides which are watched. */
  readonly ahead: Following<unknown>[];
  wasRead: boolean;
}

const EMPTY: Listing<AgentTool> = { rows: [], warnings: [], skipped: [] };

/**
 * What one subscriber has been told, and from that what it is still to be told. Events are worked out when they are
 * asked for, so a slow subscriber gets fewer and larger ones, and nothing queues up for it.
 */
export class Watcher {
  readonly #scope: Scope;
  readonly #follow: <Row>(source: Source<Row>) => Following<Row>;
  readonly #indexes: WatchedIndex[] = [];
  readonly #lists = new Map<string, WatchedList>();
  #reportedStates: string | undefined;

  constructor(scope: Scope, follow: <Row>(source: Source<Row>) => Following<Row>) {
    this.#scope = scope;
    this.#follow = follow;
  }

  /** Where this throws, `stop` still ends what it began. */
  start(lastListsOf: (index: WorkflowIndex) => Source[]): void {
    const { lists, indexes } = this.#scope;
    checkCount(lists);
    for (const source of lists) this.#watch(source, undefined);
    for (const index of indexes) {
      const ahead: Following<unknown>[] = [];
      this.#indexes.push({ index, following: this.#follow(index), ahead, wasRead: false });
      for (const source of lastListsOf(index)) ahead.push(this.#follow(source));
    }
  }

  /** The next event, if one is due. The first waits for every list, and has no changes. */
  nextEvent(): ToolEvent | undefined {
    const isFirst = this.#reportedStates === undefined;
    const changes = this.#indexes.flatMap((index) => this.#trackWorkflows(index));
    for (const { following, ahead } of this.#indexes) if (following.latest()) stopAll(ahead.splice(0));
    const followed = this.#followed();
    const lists = followed.flatMap(({ source, latest }) => {
      const outcome = latest();
      return outcome ? { source, outcome } : [];
    });
    if (isFirst && lists.length < followed.length) return undefined;

    for (const list of this.#lists.values()) {
      const listing = getNextListing(list);
      if (listing) changes.push(advance(list, listing));
    }
    const sources = describeSources(lists);
    const states = JSON.stringify(sources.map(({ error, ...state }) => [state, error?.code]));
    const event = { changes: changes.flat(), sources };
    if (event.changes.length === 0 && states === this.#reportedStates) return undefined;
    this.#reportedStates = states;
    return { ...event, outcomes: new Map(lists.map(({ source, outcome }) => [source.key, outcome])) };
  }

  stop(): void {
    stopAll([...this.#followed(), ...this.#indexes.flatMap(({ ahead }) => ahead)]);
  }

  #followed(): Following<unknown>[] {
    return [...this.#lists.values(), ...this.#indexes].map(({ following }) => following);
  }

  #watch(source: Source<AgentTool>, known: WatchedList['known']): void {
    if (!this.#lists.has(source.key)) this.#lists.set(source.key, { following: this.#follow(source), known });
  }

  /** Follows new workflows and drops deleted ones. Returns the removals that this makes. */
  #trackWorkflows(watched: WatchedIndex): (readonly ToolChange[])[] {
    const outcome = watched.following.latest();
    if (!outcome || outcome instanceof Failure) return [];
    const { rows, skipped } = outcome.value;
    checkCount(rows);

    // The tools of a workflow that we see appear are additions. Those of one that was there all along are not.
    const isNew = watched.wasRead && this.#reportedStates !== undefined;
    for (const { id } of rows) this.#watch(watched.index.toolsOf(id), isNew ? EMPTY.rows : undefined);
    watched.wasRead = true;
    // An unreadable row could be any workflow, so none counts as deleted while there is one.
    if (skipped.length > 0) return [];

    const ids = new Set(rows.map(({ id }) => id));
    return [...this.#lists].flatMap(([key, list]) => {
      const { vendor, workflowId } = list.following.source;
      if (vendor !== watched.index.vendor || workflowId === undefined || ids.has(workflowId)) return [];
      list.following.stop();
      this.#lists.delete(key);
      return [advance(list, EMPTY)];
    });
  }
}

/** A workflow that its vendor says is gone has no tools. Any other failure says nothing about them. */
function getNextListing({ following, known }: WatchedList): Listing<AgentTool> | undefined {
  const outcome = following.latest();
  if (!(outcome instanceof Failure)) return following.retainList();
  if (outcome.code === 'NOT_FOUND') return following.retainList() ?? EMPTY;
  // The older list in `known` may be what fills the budget, so a slow subscriber still advances to the last one read.
  return outcome instanceof LimitFailure && known ? following.retainList() : undefined;
}

function advance(list: WatchedList, listing: Listing<AgentTool>): readonly ToolChange[] {
  if (list.known === listing.rows) return [];
  const { changes, known } = diffTools(list.known ?? listing.rows, listing);
  list.known = known;
  return changes;
}

function stopAll(followings: readonly Following<unknown>[]): void {
  for (const following of followings) following.stop();
}

function checkCount(workflows: readonly unknown[]): void {
  if (workflows.length > LIMITS.upstreamCalls) throw tooLarge('upstreamCalls');
}
