import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect } from 'vitest';
import { clientOf, codesOf } from './client.ts';
import { startCommand } from './command.ts';
import { create, getToolId, postsTo, toolInput } from './create.ts';
import { startVendors } from './world.ts';

const SEED = Number(process.env.KILL_SEED ?? 20_270_108);
const ROUND_COUNT = Number(process.env.KILL_ROUNDS ?? 8);
const CREATES_PER_ROUND = 8;

/** The kill follows the round's nth call to Orkeia, so that it falls among the creates on a machine of any speed. */
const roundPlan = fc.record({
  killAfterCalls: fc.integer({ min: 1, max: CREATES_PER_ROUND }),
  killDelayMs: fc.integer({ min: 0, max: 10 }),
  creates: fc.array(
    fc.record({
      startDelayMs: fc.integer({ min: 0, max: 40 }),
      replyDelayMs: fc.integer({ min: 0, max: 20 }),
      checksName: fc.boolean(),
    }),
    { minLength: CREATES_PER_ROUND, maxLength: CREATES_PER_ROUND },
  ),
});

/** Each round starts a server, retries every earlier create, starts new ones, and sends SIGKILL at a seeded point. */
export async function expectOnePostPerKeyAcrossKills(storeSettings = {}) {
  const { settings, orkeia, addTeam } = await startVendors();
  const { credentials, orkeia: account } = addTeam();
  const requests = new Map();
  let onCall = () => {};
  orkeia.script(({ body }) => {
    onCall();
    return { delayMs: requests.get(body?.tool?.name)?.replyDelayMs };
  });
  async function restartAndRetry() {
    const server = await startCommand('serve', { ...settings, ...storeSettings, UPSTREAM_TIMEOUT_MS: 2000 });
    const client = clientOf(server.url, credentials);
    const send = ({ variables }) => create(client, variables);
    return { ...server, send, retries: Promise.allSettled(requests.values().map(send)) };
  }

  for (const { killAfterCalls, killDelayMs, creates } of await fc.sample(roundPlan, {
    seed: SEED,
    numRuns: ROUND_COUNT,
    unbiased: true,
  })) {
    const { child, exited, send, retries } = await restartAndRetry();
    let callCount = 0;
    onCall = () => ++callCount === killAfterCalls && setTimeout(() => child.kill('SIGKILL'), killDelayMs);
    const sent = creates.map(async ({ startDelayMs, replyDelayMs, checksName }) => {
      const [idempotencyKey, name] = [randomUUID(), `Tool ${requests.size}`];
      const variables = { idempotencyKey, input: toolInput({ name }), rejectOn: checksName ? ['name-taken'] : [] };
      requests.set(name, { variables, replyDelayMs });
      await sleep(startDelayMs);
      return send({ variables });
    });
    await Promise.allSettled(sent);
    child.kill('SIGKILL');
    await Promise.all([exited, retries]);
  }

  onCall = () => {};
  const results = (await (await restartAndRetry()).retries).map(({ value }) => value);
  const postedNames = postsTo(orkeia).map(({ body }) => body.tool.name);
  expect(
    postedNames.filter((name, index) => postedNames.indexOf(name) !== index),
    `KILL_SEED=${SEED}`,
  ).toEqual([]);
  // Both outcomes occur, so the kills did interrupt creates, and did not stop all of them.
  expect(results.flatMap(codesOf)).toContain('OUTCOME_UNKNOWN');
  expect(results.some(getToolId)).toBe(true);
  for (const [index, name] of [...requests.keys()].entries()) {
    const toolId = getToolId(results[index]);
    if (toolId) expect(account.tools.find(({ id }) => id === toolId).name).toBe(name);
  }
}
