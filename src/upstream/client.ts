import type { Credential } from '../domain/credentials.ts';
import { CANCELLED, isFailure } from '../domain/failure.ts';
import { type Lifetime, LifetimeController } from '../domain/lifetime.ts';
import type { Lease } from '../limits/budget.ts';
import { CONCURRENCY, tooBusy } from '../limits/limits.ts';
import { Semaphore } from '../limits/semaphore.ts';
import type { CredentialUsage } from '../limits/usage.ts';
import type { RequestLog } from '../telemetry/request-log.ts';
import { type Call, isPoll, type Purpose, type Sender } from './attempt.ts';
import type { Reply } from './reply-handler.ts';
import { type DecodedReply, FRESH, type Freshness, type Route } from './route.ts';
import { SharedCall } from './single-flight.ts';
import type { RouteEntry, Upstream } from './upstream.ts';

/** All that a vendor's calls need to know of the request that they are made for. */
export interface ClientOptions {
  readonly freshness: Freshness;
  readonly purpose: Purpose;
  readonly log: RequestLog;
}

type Headers = Credential['headers'];

/** A create's reply is a few bytes, and turning it away for lack of memory would lose the id. */
const UNCOUNTED_WRITE_REPLY = 64 * 1024;

/** One request's calls to one vendor, with one credential. */
export class UpstreamClient {
  readonly upstream: Upstream;
  readonly credential: Credential;

  readonly #options: ClientOptions;
  readonly #lifetime: Lifetime;
  readonly #sender: Sender;
  readonly #waiting: Lease;
  #unanswered = 0;

  constructor(
    upstream: Upstream,
    credential: Credential,
    usage: CredentialUsage,
    options: ClientOptions,
    lifetime: Lifetime,
  ) {
    const { purpose, log } = options;
    const state = upstream.stateOf(usage);
    const semaphore = isPoll(purpose) ? state.polls : new Semaphore(CONCURRENCY.callsPerRequest);
    this.upstream = upstream;
    this.credential = credential;
    this.#options = options;
    this.#lifetime = lifetime;
    this.#sender = { usage, state, semaphore, purpose, log };
    this.#waiting = upstream.waitingRequests.lease([usage]);
  }

  /** `headers` sign the call in, for a credential that was exchanged for something else. */
  read<Value>(
    route: Route<Value>,
    headers = this.credential.headers,
    freshness = this.#options.freshness,
  ): Promise<DecodedReply<Value>> {
    // Sound because a path has one decoder.
    return this.#read(route, headers, freshness) as Promise<DecodedReply<Value>>;
  }

  /**
   * Reads a list that comes in pages. Pages of different ages can leave out a row that was there all along, so recent
   * ones, and older calls in flight, are taken only where they make up the list that was last read afresh.
   */
  async readPaged<Page, List extends DecodedReply<unknown>>(
    readAll: (readPage: (route: Route<Page>) => Promise<DecodedReply<Page>>) => Promise<List>,
    freshness = this.#options.freshness,
  ): Promise<List> {
    const { state } = this.#sender;
    let isAfresh = true;
    try {
      const list = await readAll((route) => {
        const entry = this.upstream.entryOf(state, route);
        const joinsOlderCall = this.#joinable(entry, freshness) && !this.#joinable(entry, FRESH);
        if (joinsOlderCall || this.#recent(entry, freshness)) isAfresh = false;
        return this.read(route, undefined, freshness);
      });
      if (isAfresh) state.pagedVersion = list.version;
      if (list.version === state.pagedVersion) return list;
    } catch (error) {
      if (isAfresh || !isFailure(error, 'UPSTREAM_INVALID_RESPONSE')) throw error;
    }
    return this.readPaged(readAll, FRESH);
  }

  /** Sends a POST at most once. It runs to its end whether or not the caller stays. */
  async write<Value>(route: Route<Value>, body: string, headers: Headers, sending: () => void): Promise<Value> {
    if (!this.#startWaiting()) throw this.#tooBusy();
    const memory = this.upstream.memory.lease([this.#sender.usage]);
    const deadline = this.upstream.deadlineFor(route);
    const settle = (reply: Reply): Value => route.decode(reply.status, reply.body.bytes());
    let size = 0;
    const reserve = (bytes: number): boolean => {
      size += bytes;
      return size < UNCOUNTED_WRITE_REPLY || memory.tryAdd(bytes);
    };
    try {
      const call = { route, headers, body, deadline, settle, reserve, sending };
      return await this.upstream.scheduler.send(call, this.#sender);
    } finally {
      memory.release();
      this.#stopWaiting();
      this.forgetReads();
    }
  }

  /** Makes sure that this credential's next reads neither join an earlier one nor come from the cache. */
  forgetReads(): void {
    this.#sender.state.generation++;
  }

  #recent({ cached }: RouteEntry, { maxAgeMs }: Freshness): DecodedReply<unknown> | undefined {
    return this.upstream.replies.recent(cached, this.#sender.state.generation, maxAgeMs);
  }

  #joinable({ inFlight }: RouteEntry, { shareWithinMs }: Freshness): RouteEntry['inFlight'] {
    const { state, purpose } = this.#sender;
    return inFlight?.isJoinable(state.generation, purpose, shareWithinMs) ? inFlight : undefined;
  }

  #read(route: Route<unknown>, headers: Headers, freshness: Freshness): Promise<DecodedReply<unknown>> {
    const { upstream } = this;
    const { log } = this.#options;
    const { state } = this.#sender;
    if (this.#lifetime.ended) return Promise.reject(CANCELLED);

    const entry = upstream.entryOf(state, route);
    const recent = this.#recent(entry, freshness);
    if (recent) {
      try {
        this.#reserveExcess(recent, this.#lifetime);
      } catch (error) {
        return Promise.reject(error);
      }
      log.callSaved(upstream.vendor, 'cache');
      return Promise.resolve(recent);
    }

    if (!this.#startWaiting()) return Promise.reject(this.#tooBusy());
    const shared = this.#joinable(entry, freshness);
    if (shared) log.callSaved(upstream.vendor, 'flight');
    let result = (shared ?? this.#startCall(entry, route, headers)).join(this.#lifetime);
    if (shared && freshness.shareWithinMs > FRESH.shareWithinMs) {
      // An older call may have used up part of its time, so its timing out says nothing of this request's.
      result = result.catch((error) =>
        isFailure(error, 'UPSTREAM_TIMEOUT') ? this.#read(route, headers, FRESH) : Promise.reject(error),
      );
    }
    result.then(this.#stopWaiting, this.#stopWaiting);
    return result;
  }

  #startCall(entry: RouteEntry, route: Route<unknown>, headers: Headers): SharedCall<DecodedReply<unknown>> {
    const { upstream } = this;
    const { usage, state, log } = this.#sender;
    const memory = upstream.memory.lease([usage]);
    const deadline = upstream.deadlineFor(route);
    const reserve = (bytes: number): boolean => memory.tryAdd(bytes);
    const callLifetime = new LifetimeController();
    const send = (decodeReply: Call<DecodedReply<unknown>>['settle'], last?: Call<unknown>['last']) => {
      // Reserved in the same tick as the parse, so that rows which do not fit are garbage before the next parse.
      const settle: typeof decodeReply = (reply, sentAt) =>
        this.#reserveExcess(decodeReply(reply, sentAt), callLifetime);
      return upstream.scheduler.send({ route, headers, deadline, last, settle, reserve }, this.#sender);
    };

    const { decode } = route;
    const { generation } = state;
    const acceptsRecent = this.#options.freshness.maxAgeMs > 0;
    const onParseSaved = (): void => log.cacheHit('parse');
    const result =
      route.kind === 'secret'
        ? send(({ status, body }) => ({ value: decode(status, body.bytes()), version: 0, size: 0 }))
        : upstream.replies.read(
            { vendor: upstream.vendor, state: entry.cached, generation, decode, acceptsRecent, onParseSaved },
            send,
          );

    // The reply's bytes count for as long as any request may be using its rows.
    const call = new SharedCall(generation, this.#sender.purpose, result, () => {
      deadline.abort(CANCELLED);
      memory.release();
      callLifetime.end();
    });
    const finish = (): void => {
      if (entry.inFlight === call) entry.inFlight = undefined;
    };
    entry.inFlight = call;
    result.then(finish, () => {
      finish();
      memory.release();
    });
    return call;
  }

  /** Counts the heap of dense rows against the memory budget until `lifetime` ends. Throws if it does not fit. */
  #reserveExcess(response: DecodedReply<unknown>, lifetime: Lifetime): DecodedReply<unknown> {
    const { excess } = response;
    if (excess) {
      excess.acquire(this.upstream.memory, [this.#sender.usage]);
      lifetime.onEnd(excess.release);
    }
    return response;
  }

  /** However many calls it waits for, a request counts once among those that wait. Polls have a budget of their own. */
  #startWaiting(): boolean {
    if (this.#unanswered === 0 && !isPoll(this.#sender.purpose) && !this.#waiting.tryAdd(1)) return false;
    this.#unanswered++;
    return true;
  }

  readonly #stopWaiting = (): void => {
    if (--this.#unanswered === 0) this.#waiting.release();
  };

  #tooBusy(): Error {
    return tooBusy('vendorRequests', { vendor: this.upstream.vendor });
  }
}
