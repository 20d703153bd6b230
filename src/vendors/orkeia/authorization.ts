import { API_KEY } from './sign-in.ts';

/** One credential with an optional scheme: `abc`, or `Bearer abc`. */
const CREDENTIAL = /^(?:(?<scheme>\S+)\s+)?(?<token>\S+)$/;
/** Any other scheme, such as Basic, Digest, Negotiate or NTLM, authenticates a user to a proxy and not to Orkeia. */
const TOKEN_SCHEME = /^(?:bearer|token|jwt)$/i;

/**
 * The `authorization` value to send to Orkeia, or undefined if `value` is not an Orkeia credential. `Credential.id`
 * hashes the result, so a token is returned byte for byte, and every spelling of an API key as `ApiKey <key>`.
 */
export function toAuthorization(value: string): string | undefined {
  // A proxy may have joined its own credential to the caller's with a comma.
  for (const item of value.split(',')) {
    const { scheme = '', token = '' } = CREDENTIAL.exec(item.trim())?.groups ?? {};
    if (API_KEY.exec(token)?.[0] === token || scheme.toLowerCase() === 'apikey') return `ApiKey ${token}`;
  }
  const { scheme, token } = CREDENTIAL.exec(value)?.groups ?? {};
  return token && (scheme === undefined || TOKEN_SCHEME.test(scheme)) ? value : undefined;
}
