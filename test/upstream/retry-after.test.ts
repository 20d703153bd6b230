import { expect, onTestFinished, test, vi } from 'vitest';
import { codesOf } from '../kit/client.ts';
import { startWorld } from '../kit/world.ts';

const TOOLS = '{ tools { id } }';
const rateLimited = (header) => ({ status: 429, headers: { 'retry-after': header } });

test.for(['0', '-5', 'Sun, 06 Nov 1994 08:49:37 GMT'])('Retry-After: %s on every 429 backs off', async (header) => {
  const { addCaller, orkeia } = await startWorld({ UPSTREAM_TIMEOUT_MS: 2500 });
  orkeia.script(rateLimited(header));
  await addCaller().query(TOOLS);
  // At 0, 0.1, 0.3, 0.7 and 1.5 seconds.
  expect(orkeia.calls.length).toBeLessThanOrEqual(5);
});

test.for(['soon', 'until 2099', '1e9'])('the invalid Retry-After %j is ignored', async (header) => {
  const { addCaller, orkeia } = await startWorld();
  orkeia.script(rateLimited(header), { times: 1 });
  expect(codesOf(await addCaller().query(TOOLS))).toEqual([]);
});

function formatHttpDates(date) {
  const [shortWeekday, day, month, year, time] = date.toUTCString().split(/,? /);
  const weekday = date.toLocaleDateString('en-US', { weekday: 'long', timeZone: 'UTC' });
  return {
    'IMF-fixdate': date.toUTCString(),
    'RFC 850': `${weekday}, ${day}-${month}-${year.slice(2)} ${time} GMT`,
    asctime: `${shortWeekday} ${month} ${day.replace(/^0/, ' ')} ${time} ${year}`,
  };
}

test.for(['IMF-fixdate', 'RFC 850', 'asctime'])('a Retry-After date in %s format is UTC', async (format) => {
  vi.stubEnv('TZ', 'America/Santiago');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(new Date().getTimezoneOffset()).not.toBe(0);
  const { addCaller, orkeia } = await startWorld();
  orkeia.script(() => rateLimited(formatHttpDates(new Date(Date.now() + 120_000))[format]));

  const { errors } = await addCaller().query(TOOLS);

  expect(errors[0].extensions.retryAfterSeconds).toBeCloseTo(120, -2);
});
