import { createToolgraph, type Toolgraph } from '../app.ts';
import { type Environment, readSettings, SettingsError } from '../config.ts';
import { MissingCredential } from '../domain/credentials.ts';
import { VENDORS, type Vendor } from '../domain/vendor.ts';
import { headersFromVariables, readCredentials } from '../vendors/credentials.ts';
import { ADAPTERS } from '../vendors/registry.ts';
import { assertNoEnvFileConflict } from './env-conflicts.ts';

const VARIABLES = VENDORS.map((vendor) => ADAPTERS[vendor].variable.name);
export const SET_A_CREDENTIAL = `Set at least one of ${VARIABLES.join(' and ')}, in the environment or in .env`;

/** The API in this process, and the user's credentials for it. */
export interface Session {
  readonly toolgraph: Toolgraph;
  readonly headers: Readonly<Record<string, string>>;
  /** The vendors that the headers hold a credential for. There may be none. */
  readonly vendors: readonly Vendor[];
  close(): Promise<void>;
}

export interface SessionOptions {
  readonly demo: boolean;
  /** Whether the job may create tools, and so needs the user's idempotency store. */
  readonly canCreate?: boolean;
  /** Settings that the job needs, whatever the user's are. */
  readonly settings?: Environment;
}

/**
 * Opens the API over the real vendors, or over the sample data. The log goes to standard error.
 * It throws a SettingsError for a setting or a credential that is set but cannot be used, and a JobError where
 * `./.env` would route a credential from the environment.
 */
export async function openSession({ demo, canCreate = false, settings }: SessionOptions): Promise<Session> {
  const sample = demo ? await (await import('./sample-vendors.ts')).startSampleVendors() : undefined;
  try {
    const environment = {
      ...process.env,
      LOG_LEVEL: process.env.LOG_LEVEL?.trim() || 'silent',
      METRICS_PORT: undefined,
      OTEL_SDK_DISABLED: true,
      REDIS_URL: canCreate ? process.env.REDIS_URL : undefined,
      ...settings,
      ...sample?.settings,
    };
    const rules = readSettings(environment).credentials;
    if (!demo) assertNoEnvFileConflict(environment, { canCreate });
    const headers = sample?.headers ?? headersFromVariables(process.env, rules);
    const credentials = readCredentials(headers, rules);
    const vendors = VENDORS.filter((vendor) => !(credentials[vendor] instanceof MissingCredential));
    // Someone who set a vendor's variable expects its tools, so going on without them would give a wrong result.
    const unusable = VENDORS.filter((vendor) => isCredentialSet(vendor) && !vendors.includes(vendor));
    if (unusable.length > 0) throw new SettingsError(unusable.map(describeUnusable).join('\n'));

    const toolgraph = await createToolgraph(environment, { logTo: process.stderr });
    return { toolgraph, headers, vendors, close: () => toolgraph.close().finally(sample?.close) };
  } catch (error) {
    await sample?.close();
    throw error;
  }
}

export function isCredentialSet(vendor: Vendor): boolean {
  return Boolean(process.env[ADAPTERS[vendor].variable.name]?.trim());
}

export function describeUnusable(vendor: Vendor): string {
  const { name, holds } = ADAPTERS[vendor].variable;
  return `${name} must be ${holds}. Nothing was sent.`;
}
