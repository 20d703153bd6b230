import type { Budget, Lease } from './budget.ts';
import type { Caller } from './usage.ts';

/** A reference-counted lease, for memory that several requests use: it counts once, while any of them holds it. */
export class SharedLease {
  readonly #amount: number;
  #lease: Lease | undefined;
  #referenceCount = 0;

  constructor(amount: number) {
    this.#amount = amount;
  }

  /** Throws if the amount does not fit. Each call that returns needs one call of `release`. */
  acquire(budget: Budget, caller: Caller): void {
    if (this.#referenceCount === 0) this.#lease = budget.lease(caller, this.#amount);
    this.#referenceCount++;
  }

  readonly release = (): void => {
    if (--this.#referenceCount === 0) this.#lease?.release();
  };
}
