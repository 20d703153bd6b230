import DataLoader from 'dataloader';
import { Failure } from '../domain/failure.ts';
import type { Warning } from '../domain/listing.ts';
import type { Vendor } from '../domain/vendor.ts';
import { LIMITS, tooLarge } from '../limits/limits.ts';
import type { Lists, Outcome, Source, WorkflowIndex } from '../vendors/source.ts';
import type { RequestContext } from './request-context.ts';

export type LoadList = (source: Source) => Promise<Outcome>;

/** Answers from lists that were just read, by their keys, and loads any other. */
export function withPreloaded(outcomes: ReadonlyMap<string, Outcome>, load: LoadList): LoadList {
  return (source) => {
    const outcome = outcomes.get(source.key);
    return outcome ? Promise.resolve(outcome) : load(source);
  };
}

export interface Progress {
  readonly read: number;
  /** It grows as the operation learns of more lists. */
  readonly total: number;
}

export function withProgress(onProgress: (progress: Progress) => void, load: LoadList): LoadList {
  let [read, total] = [0, 0];
  return (source) => {
    const outcome = load(source);
    onProgress({ read, total: ++total });
    return outcome.finally(() => onProgress({ read: ++read, total }));
  };
}

/** The lists of one operation, or of one subscription event, and what went wrong with them short of failing. */
export class Loaders implements Lists {
  readonly request: RequestContext;
  readonly createdIds: string[] = [];

  /** Each outcome stays a promise of its own, so that a slow list does not hold up the others of its batch. */
  readonly #loader: DataLoader<Source, { readonly outcome: Promise<Outcome> }, string>;
  /** The lists that the answer rests on, by key. One that was only read ahead is not among them. */
  readonly #used = new Map<string, { readonly source: Source; warnings?: readonly Warning[] }>();
  readonly #otherWarnings: Warning[] = [];
  #catalogSources = 0;

  constructor(request: RequestContext, load: LoadList) {
    this.request = request;
    this.#loader = new DataLoader(
      async (sources) => {
        const tooMany = this.#used.size > LIMITS.upstreamCalls && Promise.resolve(tooLarge('upstreamCalls'));
        return sources.map((source) => {
          const outcome = tooMany || load(source);
          // Nobody may ever wait for a list that was read ahead.
          outcome.catch(() => {});
          return { outcome };
        });
      },
      { cacheKeyFn: ({ key }) => key },
    );
  }

  async load<Row>(source: Source<Row>): Promise<Outcome<Row>> {
    const use = this.#used.getOrInsert(source.key, { source });
    const outcome = await (await this.#loader.load(source)).outcome;
    if (!(outcome instanceof Failure)) use.warnings = outcome.value.warnings;
    // Sound because a key names one list.
    return outcome as Outcome<Row>;
  }

  /** Each catalog goes through all of its lists, even those that another alias has read. Throws past the limit. */
  countCatalogSources(count: number): void {
    this.#catalogSources += count;
    if (this.#catalogSources > LIMITS.catalogSources) throw tooLarge('catalogSources');
  }

  has({ key }: Source): boolean {
    return this.#used.has(key);
  }

  /** For an operation that needs every workflow's tools: starts on those of last time, without waiting for the index. */
  readAhead(index: WorkflowIndex): void {
    void this.#loader.loadMany([index, ...this.request.lastListsOf(index)]);
  }

  /** Makes the rest of the operation read a vendor's lists again, as it must to see a new tool. */
  forget(vendor: Vendor): void {
    for (const [key, { source }] of this.#used) {
      if (source.vendor !== vendor) continue;
      this.#loader.clear(source);
      this.#used.delete(key);
    }
  }

  warn(warning: Warning): void {
    this.#otherWarnings.push(warning);
    this.request.log.warn([warning]);
  }

  /** In the order of the lists' keys, so that it does not depend on which vendor answered first. */
  get warnings(): Warning[] {
    const troubled = [...this.#used.values()].filter(({ warnings }) => warnings?.length);
    troubled.sort((a, b) => (a.source.key < b.source.key ? -1 : 1));
    return [...this.#otherWarnings, ...troubled.flatMap(({ warnings = [] }) => warnings)];
  }
}
