import { isSecret, isStandIn } from './names.ts';
import { type Secret, type Span, scan, USER_PASSWORD } from './secret.ts';

const { raw } = String;

/** The scheme and the credential may be in two literals that are joined. */
const AFTER_SCHEME =
  /(bearer|basic)(?::?[ \t]{1,8}|%20)(?:["'] ?[+.] ?["']|["'`])?(?=[\w+/~-][\w+/=.~|:%-]{7})([\w+/=.~|:%-]*[\w+/=~-])/gi;
/** Written out, or a variable. */
const USER = raw`[\w.@/$\{\}-]{1,64}`;
/** `curl -u a:b`, `btoa("a:b")` and `b64encode(b"a:b")`. */
const BEFORE_PAIR = raw`(?: -[sSkLiv]{0,3}u| --user)[ =]["']?|(?:btoa|b64encode)\([bf]?["'\x60]`;
/** What comes before a password that no name marks. */
const PASSWORD_LEADS = [
  `(?:${BEFORE_PAIR})${USER}:`,
  raw`Buffer\.from\(["'\x60]${USER}:(?=[^\s"'\x60]{6,256}["'\x60]\)\.toString\(["']base64)`,
  // `auth: 'a:b'`, as Node's HTTP client takes it.
  raw`(?:[Aa]uth|AUTH|userpwd)["']? ?[:=] ?["'\x60]${USER}:`,
  // `auth=("a", "b")` and `smtp.login("a", "b")`.
  raw`(?:[Aa]uth ?=? ?|\.login)\(["']?${USER}["']?, ?["']`,
  "(?:IDENTIFIED BY|identified by|PASSWORD|with password) '",
  // JDBC's `getConnection(url, "a", "b")` and `new Sequelize("db", "a", "b")`.
  raw`(?:getConnection|Sequelize)\([^(),]{1,200}, ?["']${USER}["'], ?["']`,
  // To most other programs, `-p` is a port or a path.
  raw`(?:mysql(?:dump|admin)?|mariadb) (?:[^\s|;&]{1,80} ){0,8}?-p["']?`,
  raw`(?:sshpass|docker login(?: [^\s|;&]{1,80}){0,4}?) -p ?["']?`,
  raw`redis-cli (?:[^\s|;&]{1,80} ){0,8}?-a ["']?`,
];
const PASSWORD = new RegExp(raw`(?:${PASSWORD_LEADS.join('|')})([^\s"'\x60]{6,256})`, 'g');
/** What comes before a key that no name marks. */
const KEY_LEADS = [
  // `createHmac("sha256", "…")`, `jwt.sign(claims, "…")` and `hmac.new(b"…"`.
  raw`(?:createHmac|jwt\.(?:sign|verify|encode|decode))\((?:\{[^{}]{0,200}\}|[^(){},]{1,80}), ?["']`,
  raw`(?:hmac\.new|Fernet)\(b?["']`,
];
const KEY = new RegExp(raw`(?:${KEY_LEADS.join('|')})([^\s"']{16,256})`, 'g');
/** Many APIs take their key as the user, with no password or an X for one: `curl -u key:`, `btoa("key:X")`. */
const KEY_AS_USER = new RegExp(raw`(?:${BEFORE_PAIR})([\w-]{16,256})(?=:[Xx]?(?![^\s"'\x60]))`, 'g');

export function secretsAfterSchemes(text: string): Secret[] {
  const afterScheme = scan(text, AFTER_SCHEME, ({ 0: all, 1: scheme = '', 2: value = '', index }) => {
    const end = index + all.length;
    if (/^(?:\.\.\.|…|\*\*|\()/.test(text.slice(end, end + 3))) return undefined;
    const isCredential = scheme.toLowerCase() === 'basic' ? isBasicCredential(value) : isSecret(value, 'key');
    return isCredential
      ? { start: end - value.length, end, kind: 'a credential for an Authorization header' }
      : undefined;
  });
  const isPassword = (value: string) => isSecret(value, 'password') && !/^\d+$/.test(value);
  const isKey = (value: string) => isSecret(value, 'possible');
  return afterScheme.concat(
    afterLeads(text, PASSWORD, isPassword, USER_PASSWORD),
    afterLeads(text, KEY, isKey, { kind: 'a key' }),
    afterLeads(text, KEY_AS_USER, isKey, { kind: 'a key' }),
  );
}

/** For a pattern whose match ends with its one group, the value. */
function afterLeads(
  text: string,
  pattern: RegExp,
  counts: (value: string) => boolean,
  traits: Omit<Secret, keyof Span>,
): Secret[] {
  return scan(text, pattern, ({ 0: all, 1: value = '', index }) => {
    const end = index + all.length;
    return counts(value) ? { start: end - value.length, end, ...traits } : undefined;
  });
}

/** "Basic" is an ordinary word too, so what follows must decode to `user:password` or be a long key. */
function isBasicCredential(value: string): boolean {
  const decoded = Buffer.from(value.slice(0, 1024), 'base64').toString();
  const [, user = '', password] = /^([ -9;-~]*):([ -~\xa1-\xff]*)\n?$/.exec(decoded) ?? [];
  if (password === undefined) return value.length >= 20 && isSecret(value, 'possible');
  if (isSecret(user, 'possible')) return true;
  // The password of the standard's own example is "open sesame".
  return password.length >= 4 && !isStandIn(password) && user !== 'Aladdin';
}
