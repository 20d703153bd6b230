import { WaitQueue } from '../limits/wait-queue.ts';

export const MAX_PAUSE_MS = 5 * 60_000;
const DEFAULT_PAUSE_MS = 1000;
/** Without a positive `Retry-After`, the minimum pause doubles with each consecutive pause, up to `MAX_BACKOFF_MS`. */
const MIN_PAUSE_MS = 100;
const MAX_BACKOFF_MS = 5000;
/** The backoff restarts when this long has passed since the end of a pause. */
const BACKOFF_RESET_MS = 2000;
/** After this long without a 429, calls are no longer spaced out. */
const PACED_FOR_MS = 30_000;
/** Calls a second, to start from where the ration could not be measured. */
const GUESSED_RATE = 10;
/** The part of a rate that is used, so that jitter does not take calls over it. */
const MARGIN = 0.9;
/** Where the ration could not be measured, each call raises the rate by this factor. */
const SPEED_UP = 1.25;
/** Gaps that shrink by that factor add up to no more than this many of the first, however many there are. */
const MOST_SHRINKING_GAPS = SPEED_UP / (SPEED_UP - 1);

/**
 * Keeps one credential within its vendor's ration. A 429 pauses all of its calls. They then go one by one, at a little
 * under the rate that the vendor accepted, which creeps up again.
 */
export class Pacer {
  readonly #queue = new WaitQueue();
  #timer: NodeJS.Timeout | undefined;
  #pausedUntil = -Infinity;
  #askedUntil = -Infinity;
  #backoffMs = MIN_PAUSE_MS;
  #nextAt = 0;
  #rate = GUESSED_RATE;
  #leastRate = 0;
  #isMeasured = false;
  /** Calls are counted by the second, and afresh after each pause. */
  #second = { start: -Infinity, sent: 0, refused: 0, sentBefore: 0 };

  /** For how much longer the vendor has asked us to wait. This may be past the longest pause. */
  get askedMs(): number {
    return Math.max(0, this.#askedUntil - performance.now());
  }

  get isPaused(): boolean {
    return performance.now() < this.#pausedUntil;
  }

  /** Whether a call may go now, which is then counted. */
  tryStart(): boolean {
    const now = performance.now();
    if (this.#timer || now < this.#nextAt) return false;
    this.#count(now);
    return true;
  }

  /** How long a call of this priority would have to wait. */
  waitMs(priority: number): number {
    const now = performance.now();
    const gaps = Math.min(this.#queue.countUpTo(priority), this.#isMeasured ? Infinity : MOST_SHRINKING_GAPS);
    return Math.max(0, this.#nextAt - now) + gaps * this.#gapMs(now);
  }

  /**
   * Calls back when the call may go, or else when a pause begins or grows, so that it can think again.
   * Returns the function that stops waiting.
   */
  wait(onTurn: () => void, priority: number): () => void {
    const leave = this.#queue.add(onTurn, priority);
    if (!this.#timer) this.#scheduleNext();
    return () => {
      leave();
      if (this.#queue.countUpTo(Infinity) === 0) this.#stopTimer();
    };
  }

  refused(retryAfterSeconds: number | undefined): void {
    const now = performance.now();
    const askedMs = retryAfterSeconds === undefined ? DEFAULT_PAUSE_MS : retryAfterSeconds * 1000;
    const { sent, sentBefore } = this.#second;
    const refused = ++this.#second.refused;
    const accepted = Math.max(sent - refused, sentBefore);
    // A vendor that limits bursts takes few calls at once, yet many if they are spaced out. So a low rate is reached
    // only by halving, once for each pause.
    if (!this.isPaused) this.#leastRate = Math.min(1000 / this.#gapMs(now) / 2, MARGIN * GUESSED_RATE);
    // A lone 429 in a quiet moment says nothing of how many calls the vendor would take.
    this.#isMeasured = accepted > 0 && (refused > 1 || this.#timer !== undefined);
    this.#rate = this.#isMeasured ? Math.max(MARGIN * accepted, this.#leastRate) : Math.max(accepted, GUESSED_RATE);

    this.#askedUntil = Math.max(now + askedMs, this.isPaused ? this.#askedUntil : 0);
    if (now - this.#pausedUntil > BACKOFF_RESET_MS) this.#backoffMs = MIN_PAUSE_MS;
    else if (!this.isPaused) this.#backoffMs = Math.min(2 * this.#backoffMs, MAX_BACKOFF_MS);
    const until = now + Math.min(retryAfterSeconds ? askedMs : Math.max(askedMs, this.#backoffMs), MAX_PAUSE_MS);
    const grewBy = until - this.#pausedUntil;
    this.#pausedUntil = this.#nextAt = Math.max(until, this.#pausedUntil);
    if (grewBy < MIN_PAUSE_MS) return;
    this.#stopTimer();
    while (this.#queue.next());
  }

  #gapMs(now: number): number {
    const sinceMs = Math.max(0, now - this.#pausedUntil);
    return sinceMs > PACED_FOR_MS ? 0 : 1000 / (this.#rate + sinceMs / 10_000);
  }

  #count(now: number): void {
    const { start, sent } = this.#second;
    if (now - start > 1000 || start < this.#pausedUntil) {
      const follows = now - start < 2000 && start >= this.#pausedUntil;
      this.#second = { start: now, sent: 0, refused: 0, sentBefore: follows ? sent : 0 };
    }
    this.#second.sent++;
    const gapMs = this.#gapMs(now);
    // Timers fire late, so a gap counts from when the call was due.
    this.#nextAt = gapMs && Math.max(this.#nextAt, now - Math.min(10, gapMs * 10)) + gapMs;
    if (gapMs && !this.#isMeasured) this.#rate *= SPEED_UP;
  }

  #scheduleNext(): void {
    this.#timer = setTimeout(
      () => {
        this.#timer = undefined;
        while (this.#queue.countUpTo(Infinity) > 0 && this.tryStart()) this.#queue.next();
        if (this.#queue.countUpTo(Infinity) > 0) this.#scheduleNext();
      },
      Math.max(0, this.#nextAt - performance.now()),
    );
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
