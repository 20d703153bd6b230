import { isPasswordName, isPinName, markingOf, NAME_PART, normalizeName } from '../rules/secrets/names.ts';
import { excludeReferences } from '../rules/secrets/references.ts';
import { endOf, type Secret, type Span, scan } from '../rules/secrets/secret.ts';
import { isPlaceholder } from '../rules/secrets/values.ts';
import type { ToolText } from '../rules/texts.ts';

const { raw } = String;

/** Rejects most names before they are split into words. */
const CREDENTIAL_PART = new RegExp(`${NAME_PART}|pin|nip|otp`, 'i');
/** The name of a quantity or an option: `max_tokens`, `token_ttl`, `auth_method`. */
const SETTING_NAME =
  /\b(?:(?:max|min)(?:imum)?|num|count|limit|budget|ttl|timeout|expir[a-z]+|method|mode|enabled|required)\b/;
/** Members that describe a credential: JSON Schema's `type`, OpenAPI's `in`, the `username` of an account. */
const METADATA_NAME =
  /\b(?:type|description|title|label|hint|format|pattern|ref|in|location|source|scheme|name|user|username|usuario|id|ur[il]|host)$/;
/** A type, a switch or a scheme in place of a value: `password: "string"`, `auth: "none"`. */
const KEYWORD =
  /^(?:string|number|integer|boolean|true|false|null|none|required|optional|basic|bearer|oauth2?|api_?key)?$/i;
/** The `Bearer ` of `Bearer $TOKEN`. */
const SCHEME = /^[A-Za-z]{3,10} +/;

/** A name inside a text, as group 1: `X-Api-Key: `, `&pin=`, `"password": "`. */
const INLINE_NAME = new RegExp(raw`(?<![\w-])([\w-]{2,40})\\?["']? ?[:=] ?(?:\\?["'])?`, 'g');
const INLINE_VALUE = /[^"'&;,\\\r\n]{1,256}/y;

/**
 * The literals that a hidden text has under the name of a credential, however weak: `password: "sunshine"`,
 * `pin: 4821`. They are no findings, but a fast hash of their member would reveal them.
 */
export function findHiddenCredentials({ text, name = '', parentName = '' }: ToolText): Secret[] {
  const ownerName = getOwnerName(name, parentName);
  if (ownerName !== undefined) {
    const credential = toCredential(text, { start: 0, end: text.length }, ownerName);
    return credential ? excludeReferences(text, [credential]) : [];
  }
  if (!CREDENTIAL_PART.test(text) || METADATA_NAME.test(normalizeName(name))) return [];
  const credentials = scan(text, INLINE_NAME, ({ 0: prefix, 1: inlineName = '', index }) => {
    if (!isCredentialName(inlineName)) return undefined;
    const start = index + prefix.length;
    return toCredential(text, { start, end: endOf(INLINE_VALUE, text, start) }, inlineName);
  });
  return excludeReferences(text, credentials);
}

/** Whichever of the two names marks the value as a credential. It is `parentName` in `secrets: { crm: "…" }`. */
function getOwnerName(name: string, parentName: string): string | undefined {
  if (isCredentialName(name)) return name;
  if (name === '' || !isCredentialName(parentName)) return undefined;
  const words = normalizeName(name);
  return METADATA_NAME.test(words) || SETTING_NAME.test(words) ? undefined : parentName;
}

function isCredentialName(name: string): boolean {
  if (!CREDENTIAL_PART.test(name) || SETTING_NAME.test(normalizeName(name))) return false;
  return isPinName(name) || (markingOf(name) ?? markingOf(name.replace(/s$/i, ''))) !== undefined;
}

function toCredential(text: string, span: Span, name: string): Secret | undefined {
  const value = text.slice(span.start, span.end).trim();
  // `0000` is a PIN and not a placeholder, and `input_tokens: 20` is a count.
  const isLiteral = /^\d+$/.test(value)
    ? !/tokens$/i.test(name)
    : !KEYWORD.test(value) && !isPlaceholder(value) && !isPlaceholder(value.replace(SCHEME, ''));
  return isLiteral ? { ...span, kind: 'a credential in a hidden member', isPassword: isPasswordName(name) } : undefined;
}
