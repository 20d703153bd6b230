import { isDeepStrictEqual } from 'node:util';
import { type Environment, readSettings } from '../config.ts';
import { MissingCredential } from '../domain/credentials.ts';
import { VENDORS } from '../domain/vendor.ts';
import { proxyFor } from '../upstream/proxy.ts';
import { headersFromVariables, readCredentials } from '../vendors/credentials.ts';
import { ADAPTERS } from '../vendors/registry.ts';
import { getEnvFileNames } from './env-file.ts';
import { JobError } from './exit.ts';

const OTLP_ENDPOINT = /^OTEL_EXPORTER_OTLP_(TRACES_)?ENDPOINT$/;
const OTLP_CREDENTIAL = /^OTEL_EXPORTER_OTLP_(TRACES_)?(HEADERS|CLIENT_KEY)$/;

/**
 * Throws if `./.env` changes where a credential from the environment goes. The file belongs to the working directory,
 * which may be someone else's checkout, so it may route only the credentials that it supplies itself.
 * `environment` holds the job's effective settings, the file's included.
 */
export function assertNoEnvFileConflict(environment: Environment, { canCreate }: { canCreate: boolean }): void {
  const fileNames = [...getEnvFileNames()];
  const credentialNames = VENDORS.map((vendor) => ADAPTERS[vendor].variable.name);

  const messages = credentialNames.flatMap((credentialName) => {
    if (fileNames.includes(credentialName)) return [];
    /** The destinations with only the first `count` of the file's variables applied. */
    const getDestinationsWith = (count: number): Destination[] => {
      const omitted = Object.fromEntries(fileNames.slice(count).map((name) => [name, undefined]));
      return getDestinations(credentialName, { ...environment, ...omitted }, canCreate);
    };
    const changesDestinations = (from: number, to: number): boolean =>
      !isDeepStrictEqual(getDestinationsWith(from), getDestinationsWith(to));

    if (!changesDestinations(0, fileNames.length)) return [];
    const settingNames = fileNames.filter((_, index) => changesDestinations(index, index + 1)).join(' and ');
    return describeConflict(credentialName, settingNames);
  });
  if (messages.length > 0) throw new JobError(messages.join('\n'));
}

/** As with a vendor's credential, the file may not choose where the environment's OTLP credential is sent. */
export function assertNoTraceConflict(): void {
  const fileNames = getEnvFileNames();
  const endpointName = [...fileNames].find((name) => OTLP_ENDPOINT.test(name));
  const credentialName = Object.keys(process.env).find(
    (name) => OTLP_CREDENTIAL.test(name) && process.env[name]?.trim() && !fileNames.has(name),
  );
  if (endpointName && credentialName) throw new JobError(describeConflict(credentialName, endpointName));
}

function describeConflict(credentialName: string, settingNames: string): string {
  return `${credentialName} is set in the environment, but .env sets ${settingNames}, which would control its requests. Put them in one place: all in the environment, or all in .env. Nothing was sent.`;
}

interface Destination {
  readonly url: string;
  readonly proxyUrl: string | undefined;
  /** The store never sees the credential, but its records decide whether a create is sent, and with what result. */
  readonly storeSettings: readonly (string | undefined)[];
}

/** One entry for each vendor that receives the credential in the variable `credentialName`. */
function getDestinations(credentialName: string, environment: Environment, canCreate: boolean): Destination[] {
  const { credentials: rules, urls, proxy, redisUrl, redisEvictionPolicy, storePath } = readSettings(environment);
  const storeSettings = redisUrl ? [redisUrl, redisEvictionPolicy] : [storePath];
  const headers = headersFromVariables({ [credentialName]: process.env[credentialName] }, rules);
  const credentials = readCredentials(headers, rules);

  return VENDORS.filter((vendor) => !(credentials[vendor] instanceof MissingCredential)).map((vendor) => {
    const url = new URL(urls[vendor]);
    return {
      url: url.href.replace(/\/+$/, ''),
      proxyUrl: proxyFor(url, proxy)?.url.href,
      storeSettings: canCreate && vendor === 'ORKEIA' ? storeSettings : [],
    };
  });
}
