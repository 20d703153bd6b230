import { matchAt } from './secret.ts';
import { isPhrase, isPlaceholder, isPublic, isSample, isUuid, JUDGED_LENGTH, looksGenerated } from './values.ts';

/**
 * What a name says of its value. People choose a `password`, a machine generates a `key`, a `possible` secret needs
 * a long random value to count, and an `ambiguous` name is as often given to an id or a hash. Spanish and Portuguese
 * have one word, "clave" or "chave", for a `passwordOrId`.
 */
export type Marking = 'password' | 'passwordOrId' | 'key' | 'possible' | 'ambiguous';

/** Every name that marks a secret has one of these in it. */
export const NAME_PART =
  'key|token|secret|pass|ps?w|auth|creden[tc]ia[li]|cookie|bearer|jwt|clave|llave|contrase|autoriza|senha|chave|segredo';

const MENTIONS_A_SECRET = new RegExp(NAME_PART, 'i');
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;
const alternatives = (words: string) => words.trim().replace(/\s+/g, '|');
const anyOf = (words: string) => new RegExp(`(?:^| )(?:${alternatives(words)})(?= |$)`);

/** What has a password. Beside one of these, "pass" and "clave" mean nothing else. */
const ACCOUNT =
  '(?:db|bd|database|banco|[a-z]*sql|pg|postgres|mongo|redis|smtp|imap|[eg]?mail|correo|s?ftp|ssh|wifi|proxy|user|usuario|admin|root|login|app|auth|basic)';
const PASSWORD =
  anyOf(String.raw`[a-z]*pass\x20?(?:word|wd|phrase|code) [a-z]*pwd ps?wd? contrasen(?:i|y)?a senha palavra\x20?passe
  ${ACCOUNT}\x20?pass ^pass$ c[lh]ave\x20(?:(?:del?|d[ao])\x20)?(?:acceso|acesso|secreta|${ACCOUNT})`);
/** People choose some values under these names, and machines generate others: `JWT_SECRET`, `client_secret`. */
const SECRET = anyOf('[a-z]*secret secreto segredo');
const PASSWORD_OR_SECRET = new RegExp(`${PASSWORD.source}|${SECRET.source}`);
const PASSWORD_OR_ID = /^c[lh]ave$/;
const PIN = /(?:^| )(?:pin|nip|otp)(?: ?(?:code|number))?$/;
const KEY =
  anyOf(String.raw`(?:[a-z]*api|access|secret|private|subscription|auth|app|license|signing|encryption|master|service|admin|consumer)\x20?keys?
  [a-z]*token authorization autorizacion credentials? credencial(?:es)? credenciais autorizacao bearer jwt (?:c[lh]ave|llave)\x20?(?:d[ea]\x20)?(?:api|privada|secreta) api\x20(?:c[lh]ave|llave)`);
const POSSIBLE = anyOf('key clave chave llave auth authentication cookie tokens secrets');
/** Said of a secret, these name something else: `tokenUrl`, `passwordHash`, `apiKeyId`. */
const ABOUT =
  anyOf(`ids? sid uuid name names url uri endpoint path file dir hash digest sha md checksum fingerprint label type
  kind prefix pattern regexp? re format address contract mint field param env var arn ref placeholder example sample hint
  message error text chars alphabet code length version class selector nombre ruta tipo ejemplo etiqueta nome caminho exemplo`);
/** Anywhere in a name, these say that the key or token opens nothing. */
const HARMLESS = anyOf(`public publishable pub (?:page|next|sync|csrf|xsrf)token csrf xsrf prev continuation pagination
  idempotency hashed encrypted example sample dummy fake mock placeholder publica ejemplo exemplo`);
/** What a key or token may only pick out. A `pageToken` opens nothing, but a `pageAccessToken` does. */
const PICKED = `(?:${alternatives(`site cache primary foreign sort partition row storage object s file (?:spread)?sheet message
  by dedup lookup translation issue project page next sync cursor cancel device socket websocket
  palabras? palavras? estrangeira pix primaria foranea pagina producto catastral elector`)})`;
const PICKS = new RegExp(
  `\\b${PICKED} (?:key|token|c[lh]ave)|(?<!(?:api|access|secret) )\\b(?:key|token|c[lh]ave|llave) (?:[a-z]{2,4} ){0,3}${PICKED}\\b`,
);
/** Spanish puts what a name is about first: `hashContraseña`, `id_clave`. */
const SPANISH_ABOUT = /^(?:hash|nome|nombre|ruta|tipo|url|etiqueta|id(?! token)) (?!key$|secret$)/;
/** After "password", this only says whose it is: `PASSWORD_SMTP`, "password for the portal". */
const OWNER = new RegExp(`^(?: key| ${ACCOUNT}| (?:for|of|del?|d[ao]) .*)?$`);
const SUFFIX = /(?: (?:value|string|str|prod|production|live|dev|test|staging|v|b|base|hex|bd|db|admin|usuario))+$/;

/** Numbers that belong to a term, and so do not make a password of a word. */
const TERM =
  /(?:base|sha|utf|float|bytes?|aes|md|oauth|ipv|pbkdf|argon|varchar|(?<![a-z])(?:u?int|min|max|len\w{0,3})|\b(?:[hre]s|v))[-_:(]?\d{1,3}(?!\d)/gi;
const STOCK_WORD =
  /pass(?:word|wd|phrase)?|pwd|secret[oa]?|contrase[nñ]a|c[lh]ave|senha|segredo|minha|sua|token|key|api|user|test|prueba|demo|dummy|fake|mock|sample|hidden|value|valor|foo|bar|qwerty|super|strong|secure|some|your|new|old|the|my|mi|tu/gi;
/** A pattern, a selector, an expression, a date, emphasis, a measure such as `6-digit` or a code such as `SKU-12`. */
const NOTATION =
  /^[\^/]|\[\w+[-=\]]|\\[dwsnu]|\(\?|^[\w.$]+\([^)]*\)?$|=>|&&|\|\||^\d{4}-\d\d-\d\d|^\d+(?:\.\d+)+$|^#[\da-f]{3,8}$|^\d\d?[-+][a-z]+$|^\*+[a-z]+\*+$|^\w+\[.*\]$|^[a-z]{2,5}-\d{1,4}$/i;

/** Ids and codes keep to one letter case: `cliente_123`, `MX-CMX-01`. */
const ID = /^(?:[\p{Ll}\d_.:/-]+|[\p{Lu}\d_.:/-]+)$/u;
/** People choose some tokens too, such as a webhook's. With a capital, a number and a symbol, a value is no name. */
const LIKE_A_PASSWORD = /^(?=.*[A-Z][a-z])(?=.*\d\d)(?=.*[!#$%*])[\w!@#$%*.:-]{8,}$/;
/** A few words, with none of the punctuation of a sentence or of code between them. */
const PASSPHRASE = /^(?=.{10})(?:[\p{L}\d][\p{L}\d!@#$%&*_-]*(?: |$)){2,8}$/u;
/** A label has a number to count something, as in "8 characters", or to set a bound. */
const LABEL = /\d\S* \p{Ll}|\b(?:[Mm][ií]n|[Mm][aá]x|[Ll]ength|[Ee]rror)/u;
/** Google shows an app password as four groups of four letters. */
const APP_PASSWORD = /^[a-z]{4}(?: [a-z]{4}){3}$/;
/** A user's name, as in `usuario: "ana", ` or "user ana and ". */
const AFTER_USER =
  /(?<=(?:user(?:name)?|usu[aá]rio|utilizador|login)[\s"':=]{1,5}[\w.@-]{1,64}\W{1,12}(?:(?:and|y|e|const|let) )?)/iy;

/** What follows a user's name is that user's password, however loosely it is named or linked. */
export function followsUser(text: string, nameAt: number): boolean {
  return matchAt(AFTER_USER, text, nameAt) !== null;
}

/** The words of `name` in lower case, without accents or a suffix such as `_PROD`: `db password`. */
export function normalizeName(name: string): string {
  const plain = name
    .slice(-80)
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '');
  return (plain.match(WORD) ?? []).join(' ').toLowerCase().replace(SUFFIX, '');
}

/** Whether `name` marks a password or a PIN, as opposed to a key, a token or a client secret. */
export function isPasswordName(name: string): boolean {
  const words = normalizeName(name);
  return PASSWORD.test(words) || PASSWORD_OR_ID.test(words) || isPinName(words);
}

export function isPinName(name: string): boolean {
  return PIN.test(normalizeName(name));
}

export function markingOf(name: string): Marking | undefined {
  const words = normalizeName(name);
  const [password, key] = [PASSWORD_OR_SECRET.exec(words), KEY.exec(words)];
  const found = password ?? key ?? POSSIBLE.exec(words);
  if (!found || HARMLESS.test(words) || PICKS.test(words) || SPANISH_ABOUT.test(words)) return undefined;
  const rest = words.slice(found.index + found[0].length);
  if (ABOUT.test(rest)) return undefined;
  if (password && (OWNER.test(rest) || /contrase|senha/.test(password[0]))) return 'password';
  if (password || key) return rest === '' ? 'key' : 'possible';
  if (PASSWORD_OR_ID.test(words)) return 'passwordOrId';
  return words === 'key' || (rest !== '' && !/c[lh]ave|llave|auth/.test(found[0])) ? 'ambiguous' : 'possible';
}

/** Whether a literal is a secret, given what its name says. */
export function isSecret(literal: string, marking: Marking): boolean {
  const value = literal.slice(0, JUDGED_LENGTH);
  return fits(value, marking) && !isPlaceholder(value) && !isPublic(value) && !isSample(value);
}

function fits(value: string, marking: Marking): boolean {
  switch (marking) {
    case 'password':
      return looksGenerated(value, 8) || looksChosen(value);
    case 'passwordOrId':
      return ID.test(value) ? looksGenerated(value, 16) : fits(value, 'password');
    case 'key':
      return looksGenerated(value, 8) || /^\d{20,}$/.test(value) || (LIKE_A_PASSWORD.test(value) && looksChosen(value));
    case 'possible':
      return looksGenerated(value, 16);
    case 'ambiguous':
      return looksGenerated(value, 24) && /^(?=.*[a-z])(?=.*[A-Z])[\w+/=-]+$/.test(value) && !isUuid(value);
  }
}

/** A password that someone made up has a digit or a symbol, or is very long. A plain word is far more often a label or a name. */
function looksChosen(value: string): boolean {
  if (value.length < 6 || NOTATION.test(value)) return false;
  if (/\s/.test(value)) return isPassphrase(value);
  if (/^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(value) || isStock(value)) return false;
  const isName = /^[#.]?[a-z][\w-]*(?:[.:/_-]\w+)+$/i.test(value) && MENTIONS_A_SECRET.test(value);
  if (isName && !/\d{4}/.test(value)) return false;
  if (/^\d+$/.test(value) || (/^[a-z]{20,}$/.test(value) && !MENTIONS_A_SECRET.test(value))) return true;
  const rest = value.replace(TERM, '');
  return /[A-Za-z]/.test(rest) && /\d|[!@#$%^&*+~](?!$)/.test(rest);
}

function isPassphrase(value: string): boolean {
  if (!PASSPHRASE.test(value) || MENTIONS_A_SECRET.test(value) || LABEL.test(value)) return false;
  return APP_PASSWORD.test(value) ? looksGenerated(value.replaceAll(' ', ''), 16) : /\d/.test(value.replace(TERM, ''));
}

/** Whether a password only shows where a real one would go. */
export function isStandIn(password: string): boolean {
  return isStock(password) || isPlaceholder(password) || isSample(password);
}

/** What manuals write for a password: `secret`, `myPassword123`, `test1234`, `the-api-key`. */
export function isStock(value: string): boolean {
  if (/^(?:true|false|null|none|undefined|string|value)$/i.test(value)) return true;
  if (isPhrase(value) && /key|token|secret|pass/i.test(value)) return true;
  const rest = value.replace(STOCK_WORD, '');
  return rest !== value && /^[\W_]*(?:\d|0?12(?:3(?:45?6?7?8?9?)?)?)?[\W_]*$/.test(rest);
}
