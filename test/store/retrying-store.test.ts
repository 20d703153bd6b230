import { pino } from 'pino';
import { expect, test } from 'vitest';
import { RetryingStore } from '../../src/store/retrying-store.ts';
import { SqliteStore } from '../../src/store/sqlite-store.ts';

test('with 1,000 outcomes unsaved, claims are rejected and no outcome is dropped', async () => {
  const log = pino({ level: 'silent' });
  const backend = new SqliteStore(':memory:', log);
  let compareAndSet = () => Promise.reject(new Error('full'));
  const store = new RetryingStore(
    { get: (key) => backend.get(key), compareAndSet: (...args) => compareAndSet(...args) },
    log,
  );
  const claimNext = () =>
    store.claim(
      'next',
      () => 'claim',
      () => undefined,
    );
  const keys = Array.from({ length: 1000 }, (_, index) => `key ${index}`);
  for (const key of keys) await store.settle(key, () => `outcome of ${key}`);

  await expect(claimNext()).rejects.toMatchObject({ code: 'SERVICE_UNAVAILABLE' });

  compareAndSet = (...args) => backend.compareAndSet(...args);
  await expect
    .poll(() => Promise.all(keys.map((key) => backend.get(key))), { timeout: 20_000 })
    .toEqual(keys.map((key) => `outcome of ${key}`));
  expect(await claimNext()).toBe(true);
});
