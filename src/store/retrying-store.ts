import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { createStoreFailure, type Store } from './store.ts';

/** With this many updates unsaved, new claims are rejected, so that no outcome has to be dropped. */
const MAX_UNSAVED = 1000;
const RETRY_DELAY_MS = 100;
const CLOSE_TIMEOUT_MS = 3000;

/** Computes a record's next value from its current one. It runs again after each write conflict. */
export type Update = (stored: string | undefined) => string | undefined;

interface UnsavedUpdate {
  readonly key: string;
  readonly update: Update;
  readonly knownValue?: string;
}

/**
 * Atomic updates on a `Store`. An outcome that the store rejects is retried until it is saved. Otherwise an outage in
 * the middle of a create would leave its key at OUTCOME_UNKNOWN for 24 hours, though the outcome was known.
 */
export class RetryingStore {
  readonly #store: Store;
  readonly #log: Logger;
  readonly #unsaved = new Set<UnsavedUpdate>();
  readonly #lastUpdateByKey = new Map<string, Promise<unknown>>();
  #retrying: Promise<void> | undefined;

  constructor(store: Store, log: Logger) {
    this.#store = store;
    this.#log = log;
  }

  async get(key: string): Promise<string | undefined> {
    const unsaved = [...this.#unsaved].filter((each) => each.key === key);
    const known = unsaved.find(({ knownValue }) => knownValue !== undefined);
    if (known) return known.knownValue;
    // A claim that is to be released must not be read as a create that is still running.
    for (const each of unsaved) await this.#save(each);
    return this.#store.get(key);
  }

  /** Applies `acquire`, and returns whether it changed the record. `release` undoes it after a failure. */
  async claim(key: string, acquire: Update, release: Update): Promise<boolean> {
    if (this.#unsaved.size >= MAX_UNSAVED) throw createStoreFailure(`${MAX_UNSAVED} outcomes are not yet saved.`);
    let mayHaveWritten = false;
    try {
      return await this.#update(key, (stored) => {
        mayHaveWritten = true;
        return acquire(stored);
      });
    } catch (error) {
      // A write that timed out may still have been applied.
      if (mayHaveWritten) this.#saveLater({ key, update: release });
      throw error;
    }
  }

  /** Applies `update` now or, after a failure, in the background. Until then, `get` returns `knownValue` if given. */
  async settle(key: string, update: Update, knownValue?: string): Promise<void> {
    await this.#update(key, update).catch(() => this.#saveLater({ key, update, knownValue }));
  }

  async close(): Promise<void> {
    const deadline = performance.now() + CLOSE_TIMEOUT_MS;
    while (this.#unsaved.size > 0 && performance.now() < deadline) await sleep(RETRY_DELAY_MS);
    for (const { key } of this.#unsaved) {
      this.#log.error({ key }, 'an outcome could not be stored; later creates will treat it as unknown');
    }
    this.#unsaved.clear();
    this.#store.close();
  }

  /**
   * Updates of one key run in sequence, since n concurrent ones would conflict n² times. A failure also fails those
   * queued behind it, so that their timeouts do not add up.
   */
  async #update(key: string, update: Update): Promise<boolean> {
    const previous = this.#lastUpdateByKey.get(key) ?? Promise.resolve();
    const result = previous.then(async () => {
      for (;;) {
        const stored = await this.#store.get(key);
        const value = update(stored);
        if (value === stored) return false;
        if (await this.#store.compareAndSet(key, stored, value)) return true;
      }
    });
    this.#lastUpdateByKey.set(key, result);
    try {
      return await result;
    } finally {
      if (this.#lastUpdateByKey.get(key) === result) this.#lastUpdateByKey.delete(key);
    }
  }

  #saveLater(unsaved: UnsavedUpdate): void {
    this.#unsaved.add(unsaved);
    this.#retrying ??= this.#retry();
  }

  async #retry(): Promise<void> {
    while (this.#unsaved.size > 0) {
      await sleep(RETRY_DELAY_MS, undefined, { ref: false });
      for (const unsaved of this.#unsaved) {
        try {
          await this.#save(unsaved);
        } catch {
          // One failure ends the round, to limit the load on the store. The next round starts with another update.
          if (this.#unsaved.delete(unsaved)) this.#unsaved.add(unsaved);
          break;
        }
      }
    }
    this.#retrying = undefined;
  }

  async #save(unsaved: UnsavedUpdate): Promise<void> {
    await this.#update(unsaved.key, unsaved.update);
    this.#unsaved.delete(unsaved);
  }
}
