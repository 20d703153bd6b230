import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { type LoadList, withPreloaded } from '../core/loaders.ts';
import type { RequestContext } from '../core/request-context.ts';
import { Failure } from '../domain/failure.ts';
import { CACHE_BYTES } from '../limits/budgets.ts';
import type { OperationSummary } from '../telemetry/request-log.ts';
import { ownCopy } from '../upstream/reply-body.ts';
import type { Outcome, Source } from '../vendors/source.ts';
import type { Answer, HttpRequest, WholeAnswer } from './http-messages.ts';

interface Dependency {
  readonly source: Source;
  /** Nothing for a list that failed, or that the answer did not wait for. */
  version?: number | string;
}

interface Entry {
  readonly operation: OperationSummary;
  readonly dependencies: readonly Dependency[];
  /** Kept only once the request, and every reply behind it, has been seen to repeat. */
  readonly answer: WholeAnswer | undefined;
}

/** Answers a request from the lists that `load` gives. It calls `onCleanQuery` where the answer may be reused. */
type Execute = (load: LoadList, onCleanQuery?: (operation: OperationSummary) => void) => Promise<Answer>;

/**
 * A query's answer depends on nothing but the request and the vendors' replies. So for a request that these credentials
 * have made before, its dependencies are read again, and if every reply has the same bytes, so has the answer.
 * This saves no vendor call. On any difference, the query runs on the lists that were just read.
 */
export class ResponseCache {
  readonly #entries = new LRUCache<string, Entry>({
    maxSize: CACHE_BYTES.responses,
    sizeCalculation: ({ answer, dependencies }) => (answer?.body.length ?? 0) + 512 * (dependencies.length + 2),
  });

  /** Recent keys' checksums. Recording a request that never comes again, as a search box sends them, would only cost. */
  readonly #seen = new Uint32Array(2 ** 16);

  async answer(request: HttpRequest, context: RequestContext, execute: Execute): Promise<Answer> {
    const key = keyOf(request, context);
    const entry = this.#entries.get(key);
    if (!entry) return this.#wasSeen(key) ? this.#record(key, context.load, execute, false) : execute(context.load);

    const { operation, dependencies, answer } = entry;
    context.log.operation(operation);
    const outcomes = await Promise.all(dependencies.map(({ source }) => context.load(source)));
    const isUnchanged = outcomes.every((outcome, at) => hasVersion(outcome, dependencies[at]));
    if (answer && isUnchanged) {
      context.log.cacheHit('response');
      return answer;
    }
    this.#entries.delete(key);
    const revalidated = new Map(outcomes.map((outcome, at) => [dependencies[at]?.source.key ?? '', outcome]));
    return this.#record(key, withPreloaded(revalidated, context.load), execute, isUnchanged);
  }

  #wasSeen(key: string): boolean {
    const checksum = Number.parseInt(key.slice(0, 8), 16);
    const at = checksum % this.#seen.length;
    const wasSeen = this.#seen[at] === checksum;
    this.#seen[at] = checksum;
    return wasSeen;
  }

  async #record(key: string, load: LoadList, execute: Execute, keepsAnswer: boolean): Promise<Answer> {
    const dependencies: Dependency[] = [];
    let operation: OperationSummary | undefined;
    const answer = await execute(
      (source) => {
        const dependency: Dependency = { source };
        dependencies.push(dependency);
        return load(source).then((outcome) => {
          if (!(outcome instanceof Failure)) dependency.version = outcome.version;
          return outcome;
        });
      },
      (cleanQuery) => {
        operation = cleanQuery;
      },
    );
    if (operation && 'body' in answer && dependencies.every(({ version }) => version !== undefined)) {
      const kept = keepsAnswer ? { ...answer, body: ownCopy(answer.body) } : undefined;
      this.#entries.set(key, { operation, dependencies, answer: kept });
    }
    return answer;
  }
}

/** Everything that Yoga is told of a request, who is asking, and whether the response is masked. */
function keyOf(
  { method, search, accepted, contentType, body }: HttpRequest,
  { caller, masksSecrets }: RequestContext,
): string {
  let who = '';
  for (const { id } of caller) who += id;
  return hash(
    'sha256',
    `${who}\n${masksSecrets}\n${method}\n${search}\n${accepted.whole} ${accepted.parts}\n${contentType}\n${body}`,
    'hex',
  );
}

function hasVersion(outcome: Outcome, dependency: Dependency | undefined): boolean {
  return !(outcome instanceof Failure) && outcome.version === dependency?.version;
}
