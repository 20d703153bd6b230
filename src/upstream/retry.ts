import { Failure } from '../domain/failure.ts';
import { LimitFailure } from '../limits/limits.ts';

const MAX_ATTEMPTS = 3;
const BACKOFF_MS = 50;
const CALLS_PER_RETRY = 5;
/** As in `08:49:37`, which all three HTTP date formats have. */
const TIME_OF_DAY = /\d\d:\d\d:\d\d/;
/** As in `GMT` or `-03:00`. The asctime format, `Sun Nov  6 08:49:37 1994`, has none and is UTC. */
const TIME_ZONE = /([a-z]|[+-]\d\d:?\d\d)$/i;

/**
 * Keeps retries from piling onto a vendor that is down: every five calls earn one retry, on top of a small reserve.
 * What a call earns is not saved beyond its end, so a long calm does not pay for a storm.
 */
export class RetryBudget {
  // In calls rather than retries, to stay in whole numbers.
  readonly #reserve: number;
  #balance: number;
  #running = 0;

  constructor(reserve: number) {
    this.#balance = this.#reserve = reserve * CALLS_PER_RETRY;
  }

  get allowsRetry(): boolean {
    return this.#balance >= CALLS_PER_RETRY;
  }

  callStarted(): void {
    this.#running++;
    this.#balance++;
  }

  retried(): void {
    this.#balance -= CALLS_PER_RETRY;
  }

  callEnded(): void {
    this.#running--;
    this.#balance = Math.min(this.#balance, this.#reserve + this.#running);
  }
}

/** How long to wait before a read's next attempt; or nothing, if another is not worth making. */
export function retryDelayMs(error: unknown, attempts: number): number | undefined {
  if (!(error instanceof Failure) || error instanceof LimitFailure || !error.retryable) return undefined;
  if (attempts >= MAX_ATTEMPTS) return undefined;
  const jitter = Math.random() * BACKOFF_MS * 2 ** (attempts - 1);
  return (error.details.retryAfterSeconds ?? 0) * 1000 + jitter;
}

/** Adds a vendor's `Retry-After`, which is either seconds or a date, to the failure that it came with. */
export function withRetryAfter(error: unknown, header: string | undefined): unknown {
  if (!header || !(error instanceof Failure) || !error.retryable) return error;
  const seconds = parseRetryAfter(header.trim());
  if (!Number.isFinite(seconds)) return error;
  return new Failure(error.code, error.message, {
    ...error.details,
    retryAfterSeconds: Math.max(0, Math.ceil(seconds)),
  });
}

/** Returns the delay in seconds, or NaN if `header` is invalid. */
function parseRetryAfter(header: string): number {
  if (/^\d+(\.\d+)?$/.test(header)) return Number(header);
  // `Date.parse` accepts almost any text that has a number, and reads a date without a time zone as local time.
  if (!TIME_OF_DAY.test(header)) return Number.NaN;
  return (Date.parse(TIME_ZONE.test(header) ? header : `${header}Z`) - Date.now()) / 1000;
}
