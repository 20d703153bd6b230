/** A value is judged by its start, so that a long one costs no more than a short one. */
export const JUDGED_LENGTH = 256;

/** Filled in later: `{{env.KEY}}`, `${KEY}`, `<key>`, `$KEY`, `%s`, `%KEY%`, `@key`, `:key`, `[key]`, `__KEY__`. */
const TEMPLATE =
  /\{\{|[$#%]\{|\$\(|\{[\w.:'"[\]()-]{0,60}\}|<[\w -]{2,60}>|^(?:[{<[(]|%7B|%3C|%5B)|^\$(?:env:)?(?:[A-Z_][A-Z\d_]*|[a-z_][A-Za-z_.>-]*\d?|\d)$|^%(?:[sdv]$|\(|\w+%$)|^[@:?#][A-Za-z_]+\d?@?$|^__\w+__$/;
/** Hidden or cut short: `****`, `sk-…1234`, `xxxx-xxxx`. */
const MASK = /\*\*\*|\.\.\.|[…•●█]|####|x{6}|X{6}|(?<![A-Za-z\d])(?:x{4}|X{4})|^[xX0_-]+$|%2[Aa]%2[Aa]/;
/** Tells the reader to fill a value in. */
const FILLER =
  /your[\W_]?(?:api|key|token|secret|pass|access|client)|^(?:your|my|insert|replace|enter|paste|tu|su|mi|sua|seu|minha)[_-](?![a-z\d]{0,12}\d[a-z]+\d|[a-z_-]{1,30}(?:19|20)\d\d\W?$)|[_-](?:here|aqu[ií])$|example|ejemplo|exemplo|placeholder|(?:change|replace)[_-]?(?:me|this)|c[aá]mbiame|redacted/i;
/** From the manuals of JSON Web Tokens, UUIDs and OpenAPI, which other manuals copy. */
const WELL_KNOWN = /eyJzdWIiOiIxMjM0NTY3ODkw|^(?:123e4567-e89b|550e8400-e29b|3fa85f64-5717)/;
/** Public by design, or no credential at all: a publishable or public key, a hash, a wallet, a path or an address. */
const PUBLIC =
  /^(?:pk[_.]|phc_|pub(?:lic|key)?[_-]|sb_publishable_|MFkwEw|MIIBIjAN|MIGfMA0|MCowBQ|(?:sha\d{1,3}|md5|pbkdf2\w*|scrypt)[-:$]|\$(?:2[abxy]?|[156y]|argon2\w*|scrypt|pbkdf2[\w-]*|apr1)\$|0x[\da-fA-F]{40}$|(?:arn|urn|data|vault|env|file):|[a-z][a-z\d+]{1,15}:\/\/|[.~]{1,2}\/|(?:\/|projects\/)[a-z]{3,}[\w-]*\/|[A-Z]:\\)|\.(?:json|pem|key|txt|env|ya?ml|[jt]s|py|png|jpe?g|pdf|csv|html?|com|p12|crt)$/;

export const UUID_PATTERN = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;
const UUID = new RegExp(`^${UUID_PATTERN}$`, 'i');
const ID_PREFIXES = `acct cus sub price prod plan pi pm ch in evt txn card po re si cs_live cs_test org user usr team proj prj
  ws wf agent asst thread run msg file vs call chatcmpl resp batch req job task lead contact conv order ord inv tool doc`;
/** Ids that vendors issue with a prefix. An unknown prefix, or a longer body, is as likely to be a key's. */
const PUBLIC_ID_FORMATS = [
  // Stripe, OpenAI and many others: `cus_…`, `asst_…`, `org-…`.
  String.raw`(?:${ID_PREFIXES.split(/\s+/).join('|')})[_-][A-Za-z\d]{8,27}`,
  // Publishable keys: `pk_live_…`, `phc_…`.
  String.raw`(?:pk_(?:live|test)|phc|sb_publishable)_[\w-]{8,128}`,
  // Airtable's bases, tables and records: `app…`, `tbl…`, `rec…`.
  String.raw`(?:app|tbl|rec|fld|viw)[A-Za-z\d]{14}`,
  // Twilio's accounts, services and messages: `AC…`, `MG…`, `SM…`.
  String.raw`(?:AC|MG|PN|SM|MM|CA|VA|HX|IS|FW)[\da-f]{32}`,
  // AWS resources: `i-…`, `subnet-…`.
  String.raw`(?:i|ami|vpc|subnet|sg|vol|snap|eni)-[\da-f]{17}`,
];
const PUBLIC_ID = new RegExp(`^(?:${PUBLIC_ID_FORMATS.join('|')})$`);
export const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
export const UNPRONOUNCEABLE = /^[^aeiouy]+$|[^aeiouy]{5}|q[^u]|[jvz][^aeiouys]|[cfghkmpw][jqvxz]/i;

export function isPlaceholder(value: string): boolean {
  const start = value.slice(0, JUDGED_LENGTH);
  return TEMPLATE.test(start) || MASK.test(start) || FILLER.test(start) || WELL_KNOWN.test(start);
}

export function isPublic(value: string): boolean {
  return PUBLIC.test(value.slice(0, JUDGED_LENGTH));
}

export function isUuid(value: string): boolean {
  return UUID.test(value);
}

export function hasPublicIdFormat(value: string): boolean {
  return PUBLIC_ID.test(value);
}

/** Typed by counting or by leaning on a key, as in `abc123`, `a1b2c3d4` and `11111111-2222`. */
export function isSample(value: string): boolean {
  const plain = value.slice(0, JUDGED_LENGTH).replace(/[\W_]/g, '').toLowerCase();
  let [counted, alternated] = [0, 0];
  for (let at = 1; at < plain.length; at++) {
    const step = plain.charCodeAt(at) - plain.charCodeAt(at - 1);
    if (step === 0 || step === 1) counted++;
    if (plain.charCodeAt(at) - plain.charCodeAt(at - 2) === 1) alternated++;
  }
  return Math.max(counted, alternated) >= plain.length * 0.6 || (plain.length >= 12 && new Set(plain).size <= 5);
}

/** Words in one letter case, such as `API_KEY` or `goes-in-this-place`, which no generator of keys produces. */
export function isPhrase(value: string): boolean {
  return /^(?:[A-Z]+(?:[_-][A-Z]+)+|[a-z]+(?:[_-][a-z]+)+)$/.test(value.slice(0, JUDGED_LENGTH));
}

/** Whether a machine drew the value at random, as against words, a name in camel case, a date or a version. */
export function looksGenerated(value: string, minLength: number): boolean {
  const start = value.slice(0, JUDGED_LENGTH);
  if (start.length < minLength || /[^\w+/=.~:|%!@#$^&*?-]/.test(start)) return false;
  if (isUuid(start)) return true;
  const runs = start.split(/[^A-Za-z\d]+/);
  if (runs.some((run) => run.length >= 16 && /\D/.test(run) && wordShare(run) < (run.length < 24 ? 0.6 : 0.7))) {
    return true;
  }
  // Separators cut some keys into short runs, so those are known by how often digits and letter cases alternate.
  const digitChanges = start.match(/\d(?=[A-Za-z])|[A-Za-z](?=\d)/g)?.length ?? 0;
  if (digitChanges >= Math.max(7, start.length / 6)) return true;
  const changes = digitChanges + (start.match(/[a-z](?=[A-Z])/g)?.length ?? 0);
  return changes >= Math.max(4, start.length / 8) && wordShare(start) < (start.length < 16 ? 0.4 : 0.55);
}

/** How much of the text is in pieces that could be words. Three letters are a word by chance too often to count whole. */
function wordShare(text: string): number {
  let letters = 0;
  for (const piece of text.match(PIECE) ?? []) {
    if (piece.length < 3 || UNPRONOUNCEABLE.test(piece)) continue;
    letters += piece.length === 3 ? 2 : piece.length;
  }
  // One number, as in `Ed25519PrivateKey`, is as likely in a name as in a key.
  const [number = '', another] = text.match(/\d+/g) ?? [];
  return letters / Math.max(1, text.length - (another ? 0 : number.length));
}
