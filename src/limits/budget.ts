import { BUDGETS, type BudgetName, type BudgetSize } from './budgets.ts';
import { tooBusy } from './limits.ts';
import type { Caller } from './usage.ts';

const NAMES = Object.keys(BUDGETS);

/** A fixed amount of something, shared between callers. Nobody waits for it: what does not fit is refused. */
export class Budget {
  readonly name: BudgetName;
  used = 0;

  readonly #size: BudgetSize;
  /** Where a credential's usage of this budget is counted. */
  readonly #index: number;
  #usedByUnproven = 0;

  constructor(name: BudgetName) {
    this.name = name;
    this.#size = BUDGETS[name];
    this.#index = NAMES.indexOf(name);
  }

  /** Throws where the amount does not fit. Without one, the lease starts empty. */
  lease(caller: Caller, amount = 0): Lease {
    const lease = new Lease(this, caller);
    lease.add(amount);
    return lease;
  }

  /** The most that any of a caller's credentials uses. Each counts on its own, so varying one resets no other. */
  usedBy(caller: Caller): number {
    let most = 0;
    for (const { used } of caller) most = Math.max(most, used[this.#index] ?? 0);
    return most;
  }

  fits(caller: Caller, isProven: boolean, amount: number): boolean {
    const { total, perCredential = Infinity, unproven = Infinity, reserve } = this.#size;
    const own = this.usedBy(caller) + amount;
    const room = reserve && own <= reserve.forCallersUpTo ? total + reserve.size : total;
    return (
      own <= perCredential && this.used + amount <= room && (isProven || this.#usedByUnproven + amount <= unproven)
    );
  }

  count(caller: Caller, isProven: boolean, amount: number): void {
    this.used += amount;
    if (!isProven) this.#usedByUnproven += amount;
    for (const { used } of caller) used[this.#index] = (used[this.#index] ?? 0) + amount;
  }
}

/** What one piece of work has of a budget. */
export class Lease {
  readonly #budget: Budget;
  readonly #caller: Caller;
  #isProven = false;
  #amount = 0;

  constructor(budget: Budget, caller: Caller) {
    this.#budget = budget;
    this.#caller = caller;
  }

  tryAdd(amount: number): boolean {
    if (amount === 0) return true;
    if (this.#amount === 0) this.#isProven = this.#caller.some(({ isProven }) => isProven);
    if (!this.#budget.fits(this.#caller, this.#isProven, amount)) return false;
    this.#budget.count(this.#caller, this.#isProven, amount);
    this.#amount += amount;
    return true;
  }

  add(amount: number): void {
    if (!this.tryAdd(amount)) throw tooBusy(this.#budget.name);
  }

  /** Sets the amount. If that does not fit, it throws and keeps the previous amount. */
  resize(amount: number): void {
    if (amount > this.#amount) this.add(amount - this.#amount);
    else this.release(this.#amount - amount);
  }

  /** Gives back an amount, or without one all that is left. */
  release(amount = this.#amount): void {
    this.#amount -= amount;
    this.#budget.count(this.#caller, this.#isProven, -amount);
  }
}
