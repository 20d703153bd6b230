import { Credential, type Credentials } from '../domain/credentials.ts';
import { BUG, Failure, isFailure } from '../domain/failure.ts';
import { LifetimeController } from '../domain/lifetime.ts';
import type { Listing } from '../domain/listing.ts';
import type { Budget, Lease } from '../limits/budget.ts';
import { tooBusy } from '../limits/limits.ts';
import type { Usage } from '../limits/usage.ts';
import { isRationed } from '../upstream/attempt.ts';
import { MAX_PAUSE_MS } from '../upstream/pacer.ts';
import type { DecodedReply } from '../upstream/route.ts';
import type { Outcome, Source } from '../vendors/source.ts';
import type { RequestContext } from './request-context.ts';
import { onlyFor, type Requests } from './requests.ts';
import { isUnexpected } from './scope.ts';

export interface Following<Row> {
  readonly source: Source<Row>;
  /** The last poll's outcome; nothing until the first has ended. */
  latest(): Outcome<Row> | undefined;
  /** Returns the last list that was read. It counts against the budget until this is called again, or `stop`. */
  retainList(): Listing<Row> | undefined;
  stop(): void;
}

type PolledList = DecodedReply<Listing<unknown>>;

interface Poller {
  readonly source: Source;
  /** Only the one that its list needs. */
  readonly credentials: Credentials;
  /** Each with the list that its subscriber read last, and retains to compare the next one with. */
  readonly listeners: Map<() => void, PolledList | undefined>;
  /** For the poller itself, and for the list that it keeps. */
  readonly memory: readonly [own: Lease, list: Lease];
  polls: number;
  latest?: Outcome;
  /** The latest list that was read without a failure. */
  list?: PolledList;
  /** Cancels whichever is under way: the poll, or the wait for the next one. */
  cancel(): void;
}

/** Roughly what a poller takes while its call is queued, and what each subscriber to it adds. */
const BYTES_PER = { poller: 4096, listener: 256 };
/** Its multiples, less their whole part, are evenly spread however many are taken. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
const NO_CACHE = { 'cache-control': 'no-cache' };

/** One poller for each credential and list. It never overlaps itself, and stops with its last listener. */
export class Pollers {
  readonly #requests: Requests;
  readonly #memory: Budget;
  readonly #intervalMs: number;
  readonly #pollers = new Map<string, Poller>();
  #spread = 0;

  constructor(requests: Requests, usage: Usage, intervalMs: number) {
    this.#requests = requests;
    this.#memory = usage.addBudget('pollers');
    this.#intervalMs = intervalMs;
  }

  /** Calls back after each poll whose outcome may differ from the one before. Throws where there is no room. */
  follow<Row>(source: Source<Row>, { credentials, caller }: RequestContext, changed: () => void): Following<Row> {
    const memory = this.#memory.lease(caller, BYTES_PER.listener);
    const credential = credentials[source.vendor];
    if (!(credential instanceof Credential)) {
      return { source, latest: () => credential, retainList: () => undefined, stop: () => memory.release() };
    }

    const key = `${credential.id} ${source.key}`;
    const poller = this.#pollers.get(key) ?? this.#start(key, source, onlyFor(source.vendor, credentials));
    if (!poller) {
      memory.release();
      throw tooBusy('pollers');
    }
    // A function of its own, since one subscriber may follow a list twice.
    const listener = (): void => changed();
    poller.listeners.set(listener, undefined);
    return {
      source,
      // Both casts are sound because a key names one list.
      latest: () => poller.latest as Outcome<Row> | undefined,
      retainList: () => {
        if (poller.listeners.has(listener)) poller.listeners.set(listener, poller.list);
        return poller.list?.value as Listing<Row> | undefined;
      },
      stop: () => {
        memory.release();
        if (!poller.listeners.delete(listener) || poller.listeners.size > 0) return;
        this.#pollers.delete(key);
        for (const lease of poller.memory) lease.release();
        poller.cancel();
      },
    };
  }

  #start(key: string, source: Source, credentials: Credentials): Poller | undefined {
    const owner = this.#requests.callerOf(credentials);
    const memory = [this.#memory.lease(owner), this.#memory.lease(owner)] as const;
    if (!memory[0].tryAdd(BYTES_PER.poller)) return undefined;
    const poller: Poller = { source, credentials, listeners: new Map(), memory, polls: 0, cancel() {} };
    this.#pollers.set(key, poller);
    void this.#poll(poller);
    return poller;
  }

  async #poll(poller: Poller): Promise<void> {
    const startedAt = performance.now();
    const lifetime = new LifetimeController();
    poller.cancel = () => lifetime.end();
    const outcome = await this.#requests.run(
      {
        transport: 'poll',
        purpose: poller.polls++ === 0 ? 'first poll' : 'poll',
        headers: NO_CACHE,
        credentials: poller.credentials,
        lifetime,
        receive() {},
      },
      { answer: (context) => read(poller, context), refuse: (_, error) => (error instanceof Failure ? error : BUG) },
    );
    if (poller.listeners.size === 0) return;

    const isNews = poller.latest === undefined || versionOf(poller.latest) !== versionOf(outcome);
    poller.latest = outcome;
    if (isNews) for (const listener of poller.listeners.keys()) listener();

    const timer = setTimeout(() => this.#poll(poller), this.#waitMs(poller, outcome, performance.now() - startedAt));
    poller.cancel = () => clearTimeout(timer);
  }

  #waitMs(poller: Poller, outcome: Outcome, tookMs: number): number {
    const askedSeconds = outcome instanceof Failure ? (outcome.details.retryAfterSeconds ?? 0) : 0;
    const askedMs = Math.min(askedSeconds * 1000, MAX_PAUSE_MS);
    // A list that a ration kept from its first poll joins the queue again at once, and now waits for its turn.
    if (poller.polls === 1 && isRationed(outcome)) return 0;
    // The first polls come all together, so the second ones are spread over the interval, and the rest follow those.
    const share = poller.polls === 1 ? 1 - ((this.#spread++ * GOLDEN_RATIO) % 1) : 1;
    return Math.max(this.#intervalMs * share - (poller.polls === 1 ? 0 : tookMs), askedMs);
  }
}

async function read(poller: Poller, context: RequestContext): Promise<Outcome> {
  const outcome = await context.load(poller.source);
  if (isUnexpected(outcome)) context.log.fail(outcome);
  if (isFailure(outcome, 'NOT_FOUND')) poller.list = undefined;
  // Subscribers keep the last list through a failure, so it stays counted.
  if (outcome instanceof Failure || context.lifetime.ended) return outcome;
  poller.memory[1].resize(outcome.size + getOutdatedBytes(poller));
  poller.list = outcome;
  return outcome;
}

/** Returns the size of the older lists that slow subscribers still retain. */
function getOutdatedBytes({ listeners, list: latestList }: Poller): number {
  const sizes = new Map<PolledList['version'], number>();
  for (const list of listeners.values()) {
    if (list && list.version !== latestList?.version) sizes.set(list.version, list.size);
  }
  return sizes.values().reduce((sum, size) => sum + size, 0);
}

function versionOf(outcome: Outcome): number | string {
  return outcome instanceof Failure ? outcome.code : outcome.version;
}
