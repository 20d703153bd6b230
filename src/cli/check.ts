import { assemble } from '../app.ts';
import { SettingsError } from '../config.ts';
import type { RequestContext } from '../core/request-context.ts';
import { MissingCredential } from '../domain/credentials.ts';
import { keepFailure } from '../domain/failure.ts';
import { LifetimeController } from '../domain/lifetime.ts';
import { VENDOR_NAMES, VENDORS, type Vendor } from '../domain/vendor.ts';
import { headersFromVariables } from '../vendors/credentials.ts';
import { ADAPTERS } from '../vendors/registry.ts';
import type { Verdict } from '../vendors/verdicts.ts';
import { assertNoEnvFileConflict } from './env-conflicts.ts';
import { print } from './output.ts';
import { describeUnusable, isCredentialSet, SET_A_CREDENTIAL } from './session.ts';

/** Tries the user's own credentials against the vendors, with reads only. It prints no secret. */
export async function check(): Promise<number> {
  const quiet = { LOG_LEVEL: 'silent', CACHE_TTL_SECONDS: 0, REDIS_URL: '', METRICS_PORT: '', OTEL_SDK_DISABLED: true };
  const environment = { ...process.env, ...quiet };
  const { settings, requests, release } = await assemble(environment, {});
  try {
    assertNoEnvFileConflict(environment, { canCreate: false });
    if (!VENDORS.some(isCredentialSet)) throw new SettingsError(`${SET_A_CREDENTIAL}.`);
    const headers = headersFromVariables(process.env, settings.credentials);
    const reports = await requests.run(
      { transport: 'process', purpose: 'job', headers, lifetime: new LifetimeController(), receive() {} },
      {
        answer: (context) =>
          Promise.all(VENDORS.map(async (vendor) => ({ vendor, verdicts: await probe(vendor, context) }))),
        refuse: (_, error) => Promise.reject(error),
      },
    );
    const lines = reports.flatMap(({ vendor, verdicts }) => [
      `${VENDOR_NAMES[vendor]} at ${settings.urls[vendor]}`,
      ...verdicts.map(({ state, text }) => `  ${state.padEnd(9)}  ${text}`),
    ]);
    await print(`${lines.join('\n')}\n`);
    return reports.some(({ verdicts }) => verdicts.some(({ state }) => state === 'FAILED')) ? 1 : 0;
  } finally {
    await release();
  }
}

async function probe(vendor: Vendor, context: RequestContext): Promise<Verdict[]> {
  const adapter = ADAPTERS[vendor];
  if (!isCredentialSet(vendor)) return [{ state: 'not tried', text: `${adapter.variable.name} is not set.` }];
  if (context.credentials[vendor] instanceof MissingCredential)
    return [{ state: 'FAILED', text: describeUnusable(vendor) }];
  const verdicts: Verdict[] = [];
  try {
    for await (const verdict of adapter.probe(context.clientOf(vendor))) verdicts.push(verdict);
  } catch (error) {
    const { code, message } = keepFailure(error);
    verdicts.push({ state: 'FAILED', text: `${code}: ${message}` });
  }
  return verdicts;
}
