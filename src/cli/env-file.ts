import { statSync } from 'node:fs';
import { parse } from 'dotenv';
import { SETTING_NAMES } from '../config.ts';
import { VENDORS } from '../domain/vendor.ts';
import { ADAPTERS } from '../vendors/registry.ts';
import { note } from './output.ts';
import { readText } from './text-file.ts';

const PROXY_NAMES = SETTING_NAMES.filter((name) => name.endsWith('_PROXY'));
const OWN_NAMES = new Set([
  ...SETTING_NAMES,
  ...PROXY_NAMES.map((name) => name.toLowerCase()),
  ...VENDORS.map((vendor) => ADAPTERS[vendor].variable.name),
]);
const OTEL_PREFIXES = [
  'EXPORTER_OTLP_',
  'TRACES_',
  'SDK_DISABLED',
  'SERVICE_NAME',
  'RESOURCE_ATTRIBUTES',
  'BSP_',
  'ATTRIBUTE_',
  'SPAN_ATTRIBUTE_',
  'PROPAGATORS',
].map((prefix) => `OTEL_${prefix}`);
/** These affect toolgraph but are not its settings, so ignoring one in the file deserves a warning. */
const ENVIRONMENT_ONLY_NAMES = new Set(['NODE_TLS_REJECT_UNAUTHORIZED', 'NODE_EXTRA_CA_CERTS', 'XDG_STATE_HOME']);

const loadedNames = new Set<string>();

/**
 * Copies toolgraph's own variables from `./.env` to `process.env`, where the environment leaves them unset or empty.
 * The file may be untrusted, so no other variable is copied: one such as NODE_TLS_REJECT_UNAUTHORIZED reconfigures Node.
 */
export async function loadEnvFile(): Promise<void> {
  // A directory of this name is usually a Python environment.
  if (!statSync('.env', { throwIfNoEntry: false })?.isFile()) return;
  const entries = Object.entries(parse(await readText('.env', 'settings file')));

  for (const [name, value] of entries.filter(([name, value]) => value.trim() && !isSetInEnvironment(name))) {
    if (isOwnVariable(name)) {
      process.env[name] = value;
      loadedNames.add(name);
    } else if (ENVIRONMENT_ONLY_NAMES.has(name)) {
      note(`${name} in .env is ignored: it is read only from the environment.`);
    } else if (isOwnVariable(name.toUpperCase())) {
      note(`${name} in .env is ignored: the setting is named ${name.toUpperCase()}.`);
    }
  }
}

/** The names of the variables whose values in `process.env` came from `./.env`. */
export function getEnvFileNames(): ReadonlySet<string> {
  return loadedNames;
}

function isOwnVariable(name: string): boolean {
  return OWN_NAMES.has(name) || OTEL_PREFIXES.some((prefix) => name.startsWith(prefix));
}

/** Both spellings of a proxy variable are one setting. Otherwise the file's `no_proxy` would override `NO_PROXY`. */
function isSetInEnvironment(name: string): boolean {
  const spellings = PROXY_NAMES.includes(name.toUpperCase()) ? [name.toUpperCase(), name.toLowerCase()] : [name];
  return spellings.some((spelling) => process.env[spelling]?.trim());
}
