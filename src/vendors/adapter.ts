import type { CredentialRules } from '../domain/credentials.ts';
import type { ToolKind } from '../domain/tool.ts';
import type { UpstreamClient } from '../upstream/client.ts';
import type { Scope } from './source.ts';
import type { Verdict } from './verdicts.ts';

/** A caller's headers, as one vendor's adapter may see them. */
export interface OfferedHeaders {
  /** The value, trimmed and unquoted. Undefined if the header is missing or rejected. */
  get(name: string): string | undefined;
  /** Why `get` withholds a header that is present, as a noun phrase that never includes its value. */
  getRejectionReason(name: string): string | undefined;
}

/** All that shared code knows of a vendor. */
export interface VendorAdapter {
  readonly kind: ToolKind;
  /** The setting `<VENDOR>_URL` replaces it. */
  readonly defaultUrl: string;
  /** Finds one of this vendor's keys in a header. No other vendor is ever offered that header. */
  readonly keyPattern: RegExp;
  /** The header in which callers send the credential. */
  credentialHeader(rules: CredentialRules): string;
  /** The headers that sign in at the vendor; or, where the caller sent no credential, a message that says what to send. */
  signIn(offered: OfferedHeaders, rules: CredentialRules): Record<string, string> | string;
  /** Its lists of tools: all of them, or where it has workflows, those of the given ones. */
  scope(workflowIds: readonly string[] | undefined): Scope;
  /** The variable in which the command finds the credential, and what that must hold. */
  readonly variable: { readonly name: string; readonly holds: string };
  /** Tries what we assume of the vendor, with reads only, for `toolgraph check`. */
  probe(client: UpstreamClient): AsyncIterable<Verdict>;
}

/** Matches a key after any scheme, quote or separator, but not in the middle of a longer token such as a JWT. */
export function keyStartingWith(prefix: string): RegExp {
  return new RegExp(String.raw`(?<![\w.+/-])${prefix}[^\s"',;]*`, 'i');
}
