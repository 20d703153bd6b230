import type { Environment } from '../config.ts';
import { DEMO_CREDENTIALS, startSandbox } from '../sandbox/sandbox.ts';

export interface SampleVendors {
  /** To be laid over the user's own settings. */
  readonly settings: Environment;
  readonly headers: Readonly<Record<string, string>>;
  close(): Promise<void>;
}

/** Starts the imitation of both vendors, with its sample data. */
export async function startSampleVendors(): Promise<SampleVendors> {
  const sandbox = await startSandbox({ record: false });
  // Settings meant for the real vendors must not send the demo to them, to a proxy or to the user's store.
  const settings = {
    ORKEIA_URL: sandbox.orkeia.url,
    NEXOR_URL: sandbox.nexor.url,
    ORKEIA_CREDENTIAL_HEADER: undefined,
    REDIS_URL: undefined,
    STORE_PATH: ':memory:',
    no_proxy: '*',
  };
  return { settings, headers: DEMO_CREDENTIALS, close: sandbox.close };
}
