import { onTestFinished, vi } from 'vitest';

/** Adds `minutes` to `Date.now()`, by which records and claims expire, until the test ends. */
export function advanceWallClock(minutes) {
  const targetTime = Date.now() + minutes * 60_000;
  const offset = targetTime - performance.now();
  const spy = vi.spyOn(Date, 'now').mockImplementation(() => Math.round(performance.now() + offset));
  onTestFinished(() => spy.mockRestore());
}
