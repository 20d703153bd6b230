import { isSecret } from './names.ts';
import { matchAt, type Secret, scan, USER_PASSWORD } from './secret.ts';
import { hasPublicIdFormat, looksGenerated } from './values.ts';

const { raw } = String;

/** A literal that is not a call's first argument: `, 'value')`. */
const ARGUMENT = /,\s{0,40}(?=(["'`])([^\s"'`]{6,256})\1\s{0,40}[,)])/g;
/** Up to two arguments before the user: `host, 5432, `. */
const EARLIER_ARGUMENTS = raw`\s{0,40}(?:[^(),\s]{1,100},\s{0,40}){0,2}`;
/** `'ops'`, `"ana@a.example"`. */
const USER_LITERAL = raw`["'\x60][\w.@-]{2,64}["'\x60]`;
/** A user name whatever the callee: `username`, `config.dbUser`, `'admin'`. */
const EVIDENT_USER = raw`[\w.]{0,40}(?:user_?name|user|usuario|login)|["'](?:admin|root)["']`;
/** The arguments up to and including the user: `(host, 'ops'`, `(email`. */
const USER_ARGUMENTS = raw`\(${EARLIER_ARGUMENTS}(?:${USER_LITERAL}|${EVIDENT_USER}|[\w.]{0,40}email)`;

/** Always takes credentials: `login`, `auth.basic`, `NetworkCredential`. */
const LOGIN_CALLEE = raw`log[io]n|sign_?in|auth(?:enticate|\.basic)?|credentials?|s?ftp|smtp|imap`;
/** Takes credentials or settings: `CrmClient`, `connect`, `openSession`. */
const CLIENT_CALLEE = 'client|connect(?:ion)?|session';
/** Only suggests credentials: `connectToCrm`, `loginAs`, `crmApi`. */
const RELATED_CALLEE = raw`(?:connect|log[io]n|sign_?in|auth)\w{1,30}|api`;

const AFTER_LOGIN_USER = new RegExp(`(?<=(?:${LOGIN_CALLEE})${USER_ARGUMENTS})`, 'iy');
const AFTER_CLIENT_USER = new RegExp(`(?<=(?:${CLIENT_CALLEE})${USER_ARGUMENTS})`, 'iy');
const AFTER_OTHER_USER = new RegExp(raw`(?<=(?:${RELATED_CALLEE})${USER_ARGUMENTS}|\((?:${EVIDENT_USER}))`, 'iy');

/** Values that have a password's symbols for another reason. */
const STRUCTURED_FORMATS = [
  // An email address: `ana2031@a.example`.
  raw`@(?:[\w-]+\.)+[a-z]{2,}$`,
  // A package and its version: `react@18.2.0`.
  raw`@\d+\.\d`,
  // A spreadsheet range: `Sheet1!A1`, `Sales!A2:F`.
  raw`!\$?[A-Z]{1,2}(?:\$?\d{1,5}|[$\d]{0,6}:[$A-Z\d]{1,9})$`,
  // A query: `leads?limit=10&page=2`.
  raw`\?\w+=`,
];
const STRUCTURED = new RegExp(STRUCTURED_FORMATS.join('|'));
const SYMBOL = /[!@#$%&*^]/;
/** A number of two or more digits after a word: `Verano31`, `Verano_2031`, but not `usEast1` or `Llama-3.1-70B`. */
const WORD_AND_NUMBER = /[A-Za-z][_.-]?\d\d/;

/** Passwords that follow a user name in a call, as in `new Client('ops', '…')`. */
export function findPasswordArguments(text: string): Secret[] {
  return scan(text, ARGUMENT, ({ 0: separator, 2: value = '', index }) => {
    if (!/\d/.test(value) || !/[a-z]/.test(value) || !isPasswordArgument(text, index, value)) return undefined;
    if (STRUCTURED.test(value) || hasPublicIdFormat(value) || !isSecret(value, 'password')) return undefined;
    const start = index + separator.length + 1;
    return { start, end: start + value.length, ...USER_PASSWORD };
  });
}

/** The less the callee before `index` says about credentials, the more `value` must look like a password. */
function isPasswordArgument(text: string, index: number, value: string): boolean {
  const [hasCapital, hasSymbol] = [/[A-Z]/.test(value), SYMBOL.test(value)];
  if (matchAt(AFTER_LOGIN_USER, text, index)) return hasCapital || hasSymbol || /^[a-z]{4,}[_.-]?\d{4}$/.test(value);
  if (matchAt(AFTER_CLIENT_USER, text, index)) {
    if (hasSymbol || /^[a-z]{4,}\d{4}$/.test(value)) return true;
    return hasCapital && (WORD_AND_NUMBER.test(value) || looksGenerated(value, 8));
  }
  return hasCapital && hasSymbol && /\d.*\d/.test(value) && matchAt(AFTER_OTHER_USER, text, index) !== null;
}
