import { markingOf } from '../rules/secrets/names.ts';
import { matchAt, type Span } from '../rules/secrets/secret.ts';
import { hasPublicIdFormat } from '../rules/secrets/values.ts';

const { raw } = String;
const QUOTE = raw`\\?["'\x60]`;

/** `:`, ` =`, `: string =`, `(`, `>`, `/`, ` ||` or ` is`. */
const OPERATOR = raw`(?:: ?string)? ?(?:[:=(>/]|[=!]==?|=>|:=|\|\||\?\?)| (?:is|es|é)`;
/** Between a name and its value. A comma links only a quoted name, as in `set("accountId", "…")`, and not a variable. */
const LINK = raw`(?:${QUOTE} ?,|(?:${QUOTE})?\]?(?:${OPERATOR})?)`;
/** The start of a list and its earlier items: `["a", "b", `. */
const EARLIER_ITEMS = raw`\[\s{0,20}(?:${QUOTE}[\w-]{1,64}${QUOTE},\s{0,20}){0,16}`;
/** The name that a value is assigned to, as group 1. */
const PRECEDING_NAME = new RegExp(raw`(?<=([\w-]{1,60})${LINK}\s{0,20}(?:${EARLIER_ITEMS})?(?:${QUOTE})?)`, 'y');
/** `id`, `account_id`, `X-Request-ID`, `sheetIds`, `accountSid`, but not `valid`. */
const ID_NAME =
  /(?:^|[\W_])(?:(?:[ug]u)?ids?|(?:[UG]U)?ID[Ss]?)$|(?:Id|Uuid|Guid|[a-z]ID|[a-z]Sid|[A-Z]_SID|[a-z]_sid)s?$|^id[A-Z_]/;
/** An id that is a credential: `session_id`, Vault's `secret_id`, `id_token`. */
const CREDENTIAL_ID_NAME = /sess|secret|^id.?(?:token|key)/i;

/** Earlier labels of a URL's host: the `https://api.` of `https://api.<label>`. */
const AFTER_SCHEME = /(?<=:\/\/(?:[^\s/@]{1,256}@)?(?:[\w-]{1,63}\.){0,6})/y;
/** The rest of a URL's user part: `:x@`. */
const BEFORE_AT_SIGN = /[^\s/"'`]{0,256}@/y;
/** The rest of a host that has no scheme: `.cloudfront.net`. */
const DOMAIN =
  /(?:\.[a-z\d-]{1,63}){0,6}\.(?:com|net|org|io|co|ai|app|dev|cloud|run|site|aws|example|internal|local)(?![\w-])/y;

/** A URL that anyone who knows it can call: `hooks.a.example/…`, `/webhook/…`, `hc-ping.com/…`. */
const WEBHOOK_URL = /(?<=(?:hook|trigger|callback|(?<![a-z])ping\b)[^\s"'`?#]{0,200})/iy;
/** The preceding path segment as group 1, if it is a word and not a host: the `leads` of `/leads/<uuid>`. */
const PRECEDING_SEGMENT = /(?<=(?<![\p{L}\w.:@-]|\/\/)(\p{L}[\p{L}\w-]{1,60})\/)/uy;
/** A segment that names no resource: `api`, `rest`, `v2`, `v1beta`, `api-v2`. */
const API_ROOT = /^(?:apis?|rest|graphql|mcp|sse|latest|(?:api[_-]?)?v\d\w*)$/i;

/** Whether the literal at `span` is a host's label, has the format of a public id, or is assigned to an id's name. */
export function isPublicId(text: string, span: Span, memberName: string): boolean {
  if (hasPublicIdFormat(text.slice(span.start, span.end)) || isHostLabel(text, span)) return true;
  const name = getName(text, span, memberName);
  return ID_NAME.test(name) && !CREDENTIAL_ID_NAME.test(name);
}

/** Whether even a UUID at `span` may be a credential. In a path, it is an id only after the name of a resource. */
export function isCredentialPosition(text: string, span: Span, memberName: string): boolean {
  const name = getName(text, span, memberName);
  if (markingOf(name) !== undefined || /sess/i.test(name)) return true;
  if (text.charAt(span.start - 1) !== '/') return false;
  const segment = matchAt(PRECEDING_SEGMENT, text, span.start)?.[1];
  return segment === undefined || API_ROOT.test(segment) || matchAt(WEBHOOK_URL, text, span.start) !== null;
}

function getName(text: string, { start }: Span, memberName: string): string {
  return start === 0 ? memberName : (matchAt(PRECEDING_NAME, text, start)?.[1] ?? '');
}

function isHostLabel(text: string, { start, end }: Span): boolean {
  const labelStart = text.startsWith('//', start) ? start + 2 : start;
  if (end - labelStart > 63) return false;
  if (matchAt(AFTER_SCHEME, text, labelStart)) return !matchAt(BEFORE_AT_SIGN, text, end);
  return text.charAt(start - 1) !== '/' && matchAt(DOMAIN, text, end) !== null;
}
