import { crc32 } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { CANCELLED } from '../domain/failure.ts';
import type { Vendor } from '../domain/vendor.ts';
import { CACHE_BYTES } from '../limits/budgets.ts';
import { SharedLease } from '../limits/shared-lease.ts';
import { ownCopy } from './reply-body.ts';
import type { Reply } from './reply-handler.ts';
import { assertParsableSize, getExcessBytes } from './response-size.ts';
import type { Decode, DecodedReply } from './route.ts';

/** What is known of one credential's route, whether or not its last reply was kept. */
export class RouteState {
  /** The number of the latest call whose outcome is known. An earlier call that ends later changes nothing. */
  latestCall = 0;
  /** When the call behind the kept reply was sent, and in which generation. */
  sentAt = -Infinity;
  generation = 0;
  checksum = 0;
  /** Whether the last reply was new, and no repeat of the one before. */
  hasChanged = false;
}

interface KeptReply {
  readonly status: number;
  readonly body: Buffer;
  readonly etag: string | undefined;
  readonly decoded: DecodedReply<unknown>;
}

export interface CachedRead {
  readonly vendor: Vendor;
  readonly state: RouteState;
  readonly generation: number;
  readonly decode: Decode<unknown>;
  /** Whether this caller would take a recent reply, and so is likely to come back for this one. */
  readonly acceptsRecent: boolean;
  onParseSaved(): void;
}

/** Makes the call. `last` is the reply that is likely to come again. */
type Send = (
  settle: (reply: Reply, sentAt: number) => DecodedReply<unknown>,
  last: KeptReply | undefined,
) => Promise<DecodedReply<unknown>>;

const NOT_MODIFIED = 304;
const ENTRY_OVERHEAD = 1024;

/**
 * The last reply for each credential and route. As a parse cache, it saves decoding a reply whose bytes equal the last
 * one's, and its ETag saves the vendor sending it. Neither can make an answer stale. For a caller who accepts a recent
 * reply, it also saves the call.
 */
export class ReplyCache {
  readonly #replies = new LRUCache<RouteState, KeptReply>({
    maxSize: CACHE_BYTES.replies,
    sizeCalculation: ({ decoded }) => decoded.size + ENTRY_OVERHEAD,
  });
  #calls = 0;

  recent(state: RouteState, generation: number, maxAgeMs: number): DecodedReply<unknown> | undefined {
    const isRecent = maxAgeMs > 0 && state.generation === generation && performance.now() - state.sentAt <= maxAgeMs;
    return isRecent ? this.#replies.get(state)?.decoded : undefined;
  }

  read(read: CachedRead, send: Send): Promise<DecodedReply<unknown>> {
    const { state, generation } = read;
    const call = ++this.#calls;
    const last = this.#replies.get(state);

    const result = send((reply, sentAt) => {
      const same = this.#sameAs(reply, last, state);
      if (same) read.onParseSaved();
      const fresh = same ?? decodeResponse(reply, read, call);
      if (call < state.latestCall) return fresh.decoded;
      state.latestCall = call;
      state.sentAt = sentAt;
      state.generation = generation;
      if (!same) this.#keep(fresh, read);
      else if (this.#replies.peek(state) !== same) this.#replies.set(state, same);
      if (same) state.hasChanged = false;
      return fresh.decoded;
    }, last);

    result.catch((error) => {
      // After a failure, an older success must not be served instead.
      if (error !== CANCELLED && call > state.latestCall) Object.assign(state, { latestCall: call, sentAt: -Infinity });
    });
    return result;
  }

  #sameAs({ status, body, etag }: Reply, last: KeptReply | undefined, state: RouteState): KeptReply | undefined {
    if (status === NOT_MODIFIED && last?.etag) return last;
    // A call that overlapped this one may have brought the same bytes.
    const latest = body.isAsExpected ? last : this.#replies.peek(state);
    const isSame =
      latest?.status === status && (body.isAsExpected || (latest !== last && latest.body.equals(body.bytes())));
    if (!isSame) return undefined;
    return latest.etag === etag ? latest : { ...latest, etag };
  }

  /**
   * Keeping replies that never come again costs more in garbage collection than decoding does. So after two changes in a
   * row only a checksum is noted, until that repeats. It decides what to keep, never what is equal.
   */
  #keep(reply: KeptReply, { state, acceptsRecent }: CachedRead): void {
    const checksum = crc32(reply.body);
    const wasChanging = state.hasChanged;
    state.hasChanged = checksum !== state.checksum;
    state.checksum = checksum;
    if (wasChanging && state.hasChanged && !acceptsRecent) this.#replies.delete(state);
    else this.#replies.set(state, { ...reply, body: ownCopy(reply.body) });
  }
}

function decodeResponse(reply: Reply, { vendor, decode }: CachedRead, version: number): KeptReply {
  const [{ status, etag }, body] = [reply, reply.body.bytes()];
  assertParsableSize(vendor, body);
  const value = decode(status, body);
  const excessBytes = getExcessBytes(vendor, value, body);
  const excess = excessBytes > 0 ? new SharedLease(excessBytes) : undefined;
  return { status, body, etag, decoded: { value, version, size: body.length + excessBytes, excess } };
}
