import { Failure } from '../domain/failure.ts';

export const RECORD_TTL_MS = 24 * 60 * 60 * 1000;

/**
 * Text records, shared between processes, that expire 24 hours after their last write. `undefined` stands for no
 * record. A store that is down or full throws SERVICE_UNAVAILABLE.
 */
export interface Store {
  get(key: string): Promise<string | undefined>;
  /** Atomically replaces `expected` with `value`. Returns false, and writes nothing, if `key` has another value. */
  compareAndSet(key: string, expected: string | undefined, value: string | undefined): Promise<boolean>;
  close(): void;
}

/** `reason` is a sentence for the caller that names the setting to check. It never has a path or an address. */
export function createStoreFailure(reason: string): Failure {
  const message = `The store for idempotency keys and name-taken is unavailable, so this request sent no create to Orkeia. ${reason} Retry with the same key.`;
  return new Failure('SERVICE_UNAVAILABLE', message);
}
