import type { SharedLease } from '../limits/shared-lease.ts';

export type Decode<Value> = (status: number, body: Buffer) => Value;

export interface Route<Value> {
  /** The method and the path's pattern, such as `GET /tools/{id}`: what logs and spans may say of a call. */
  readonly name: string;
  readonly path: string;
  /** Returns the reply's meaning, or throws the failure that it stands for. One path always has the same decoder. */
  readonly decode: Decode<Value>;
  /**
   * Other reads wait for an `index` or a `secret`, so those go first, and a secret's reply is never kept.
   * A `shortcut` has something to fall back on, so it gets one try and part of the time.
   */
  readonly kind?: 'index' | 'secret' | 'shortcut';
}

export interface DecodedReply<Value> {
  readonly value: Value;
  /** Two replies of one route have the same version only if the vendor sent the same bytes. */
  readonly version: number | string;
  /** What the response counts as in every budget: the bytes of its body, plus the amount of `excess`. */
  readonly size: number;
  /** For dense JSON, the heap that `value` retains beyond what the body's size accounts for. */
  readonly excess?: SharedLease;
}

/** How old a reply may be. Ages count from when the call was sent. */
export interface Freshness {
  /** For a reply that has already come. */
  readonly maxAgeMs: number;
  /** For a call that is still in flight. */
  readonly shareWithinMs: number;
}

/** A read that began longer ago than this may have missed an edit that the next caller already knows of. */
export const FRESH: Freshness = { maxAgeMs: 0, shareWithinMs: 100 };
