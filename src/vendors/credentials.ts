import {
  type CallerHeaders,
  Credential,
  type CredentialRules,
  type Credentials,
  MissingCredential,
} from '../domain/credentials.ts';
import { perVendor, VENDORS, type Vendor } from '../domain/vendor.ts';
import { ADAPTERS } from './registry.ts';

const HEADER_TEXT = /^[\t\x20-\x7e\x80-\xff]+$/;
/** `${X}`, `${env:X}`, `${{ secrets.X }}`, `$(command)` or `{{X}}`, anywhere in a value. */
const BRACKETED_REFERENCE = /\$[{(]|\{\{/;
/** `$X`, `$env:X` or `%X%`, as a whole word, since a token may contain `$` and `%`. */
const BARE_REFERENCE = /(?<![^\s"'])(?:\$[a-z_][\w:]*|%\w+%)(?![^\s"'])/i;
/** `"Bearer abc"` or `Bearer "abc"`. Docker's `--env-file` and cmd's `set` keep the quotes around a value. */
const QUOTED_VALUE = /^(?<scheme>\w+\s+)?(?<quote>["'])(?<content>.*)\k<quote>$/;
const OTHERS_KEYS = perVendor((vendor) =>
  VENDORS.filter((other) => other !== vendor).map((other) => ADAPTERS[other].keyPattern),
);

/** Sorts a caller's headers by vendor. The vendors are different companies, so none is offered another's key. */
export function readCredentials(headers: CallerHeaders, rules: CredentialRules): Credentials {
  const readHeader = (name: string): string => {
    const value = headers[name];
    return typeof value === 'string' ? value.trim() : '';
  };

  return perVendor((vendor) => {
    const getRejectionReason = (name: string): string | undefined => findRejectionReason(readHeader(name), vendor);
    const get = (name: string): string | undefined =>
      getRejectionReason(name) ? undefined : stripQuotes(readHeader(name)) || undefined;
    const signIn = ADAPTERS[vendor].signIn({ get, getRejectionReason }, rules);
    return typeof signIn === 'string' ? new MissingCredential(vendor, signIn) : new Credential(vendor, signIn);
  });
}

/** The headers that a caller would send, for the credentials in the command's variables. */
export function headersFromVariables(env: NodeJS.ProcessEnv, rules: CredentialRules): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const vendor of VENDORS) {
    const { variable, credentialHeader } = ADAPTERS[vendor];
    const value = env[variable.name]?.trim();
    // A key in the wrong variable must not pass for the one in its own.
    if (value && !hasOtherVendorsKey(value, vendor)) headers[credentialHeader(rules)] = value;
  }
  return headers;
}

function findRejectionReason(value: string, vendor: Vendor): string | undefined {
  if (value === '') return undefined;
  if (!HEADER_TEXT.test(value)) return 'characters that are invalid in an HTTP header';
  if (BRACKETED_REFERENCE.test(value) || BARE_REFERENCE.test(value)) return 'an unexpanded variable reference';
  if (hasOtherVendorsKey(value, vendor)) return "another vendor's key";
  return stripQuotes(value) === '' ? 'empty quotes' : undefined;
}

function hasOtherVendorsKey(value: string, vendor: Vendor): boolean {
  return OTHERS_KEYS[vendor].some((key) => key.test(value));
}

function stripQuotes(value: string): string {
  return value.replace(QUOTED_VALUE, '$<scheme>$<content>').trim();
}
