import { followsUser, isPasswordName, isSecret, isStock, markingOf } from './names.ts';
import { endOf, type Secret, scan } from './secret.ts';
import { isPhrase, isPlaceholder, isPublic, isSample, isUuid, looksGenerated } from './values.ts';

/** Database drivers take a `#` or `?` in a password unescaped. The key in a Sentry address is public by design. */
const USER_INFO =
  /:\/\/([^\s/\\?#"`<>:]{0,256})(?::(?!\d+[?#;,])([^\s/\\"`<>]{1,2048}))?@(?=[\w[{$])(?![\w.]{0,64}sentry\.io)/g;
/** The addresses of Oracle's driver, `thin:a/b@db`, and of Go's for MySQL, `a:b@tcp(db)`. */
const DRIVER_PASSWORD = /@(?:(?<=:thin:\w{1,64}\/([^\s"'`@]{1,256})@)|(?=tcp\()(?<=\w:([^\s"'`@:]{1,256})@))/g;
/** Anywhere, as code builds URLs in pieces; but not `a&&secret=b`, `secret==b` or `this.#secret=b`. */
const PARAMETER = /(?:\?|(?<!&)&(?:amp;)?|(?<=[\w/])#)([\w%\xc0-\xff-]{1,40})=(?!=)([^\s&#"'`<>\\),;]{4,256})/g;
const PARAMETER_REST = /[^\s&#"'`<>\\),;]*/y;
/** In a query these hold a key if their value is random, though elsewhere they would name an id or a hash. */
const QUERY_KEY = /^(?:key|sig|(?:x-amz-|x-goog-)?signature|app_?id|code)$/i;

const MCP_MARK = /\/mcp(?![\w-])|\/sse(?![\w-])/i;
const PATH = /\/[^\s"'`<>?#\\(),;]*/g;
/** What follows one of these in a path is the id of a thing: `/projects/…`, `/commit/…`. */
const COLLECTION =
  /^(?:(?!keys|tokens|secrets)[a-z_-]{3,}s|id|org|server|project|tenant|account|workspace|commit|blob|tree|raw)$/i;
/** A UUID is an id, except where hosts put a key: `/u/<key>/sse`. */
const KEY_SEGMENT = /^(?:[usk]|keys?|tokens?|secrets?)$/i;

/** Secrets in a URL's user part and query, and in the path of an MCP server. */
export function secretsInAddresses(text: string, isEndpoint: boolean): Secret[] {
  // `user:password@` is an illustration in prose or code, but in the endpoint it is what gets sent.
  const isLiteral = (value: string) =>
    !isPlaceholder(value) &&
    !/[{}]/.test(value) &&
    !isVariable(value) &&
    (isEndpoint || !(value.length < 4 || isStock(value) || isSample(value)));

  const inUserInfo = scan(text, USER_INFO, ({ 0: all, 1: user = '', 2: password = '', index }) => {
    const [end, kind] = [index + all.length - 1, 'a password or key in a URL'];
    if (user.length >= 20 && /^[\w-]+$/.test(user) && isSecret(user, 'possible'))
      return { start: index + 3, end, kind };
    // `guest:guest@` and `postgres:postgres@` are the defaults that manuals show.
    const isChosen = password !== '' && (isEndpoint || password !== user);
    return isChosen && isLiteral(password) ? { start: end - password.length, end, kind, isPassword: true } : undefined;
  });

  const inDrivers = scan(text, DRIVER_PASSWORD, ({ 1: oracle, 2: password = oracle ?? '', index: end }) =>
    isLiteral(password)
      ? { start: end - password.length, end, kind: "a password in a database's address", isPassword: true }
      : undefined,
  );

  const inQuery = scan(text, PARAMETER, ({ 0: all, 1: encodedName = '', 2: value = '', index }) => {
    const name = encodedName.replace(/%C3%B1/i, 'n');
    const marking = QUERY_KEY.test(name) ? 'possible' : markingOf(name);
    if (!marking || !isLiteral(value) || isPublic(value)) return undefined;
    const isPassword = marking === 'passwordOrId' && (followsUser(text, index + 1) || isSecret(value, marking));
    const isMarked = isPassword || marking === 'password' || marking === 'key';
    if (!(isMarked ? isSubstantial(value) : isRandom(value, name, isEndpoint))) return undefined;
    const end = index + all.length;
    return {
      start: end - value.length,
      end: endOf(PARAMETER_REST, text, end),
      kind: "a password or key in a URL's query",
      isPassword: isPasswordName(name),
    };
  });

  return inUserInfo.concat(inDrivers, inQuery, MCP_MARK.test(text) ? keysInMcpPaths(text) : []);
}

function keysInMcpPaths(text: string): Secret[] {
  const secrets: Secret[] = [];
  for (const { 0: path, index } of text.matchAll(PATH)) {
    if (path.length < 24 || !MCP_MARK.test(path)) continue;
    let [start, previous] = [index, ''];
    for (const segment of path.split('/')) {
      if (isPathKey(segment, previous))
        secrets.push({ start, end: start + segment.length, kind: "a key in an MCP server's address" });
      [start, previous] = [start + segment.length + 1, segment];
    }
  }
  return secrets;
}

function isPathKey(segment: string, previous: string): boolean {
  if (segment.length < 20 || previous === '' || COLLECTION.test(previous) || !isSecret(segment, 'possible'))
    return false;
  if (KEY_SEGMENT.test(previous)) return true;
  // Twenty-four hexadecimal digits are a database's id.
  return !isUuid(segment.slice(-36)) && segment.length >= (/^[\da-f]+$/i.test(segment) ? 32 : 24);
}

function isVariable(value: string): boolean {
  return isPhrase(value) && value === value.toUpperCase();
}

/** As against a switch such as `false`, or the symbol of a crypto token. */
function isSubstantial(value: string): boolean {
  return value.length >= (/\d/.test(value) ? 4 : 6);
}

function isRandom(value: string, name: string, isEndpoint: boolean): boolean {
  if (/^code$/i.test(name)) return looksGenerated(value, 48);
  return looksGenerated(value, 8) || (isEndpoint && /^(?=.*\d)(?=.*[a-z])[a-z\d]{16,}$/i.test(value));
}
