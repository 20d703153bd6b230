import { followsUser, isPasswordName, isSecret, type Marking, markingOf, NAME_PART } from './names.ts';
import { endOf, MASK, matchAt, type Secret, type Span, scan } from './secret.ts';
import { settingAt } from './settings.ts';
import { JUDGED_LENGTH, looksGenerated } from './values.ts';

const { raw } = String;
const KIND = 'a password or key under a name that says so';

const LETTER = raw`\w\u00c0-\u00ff\u0300-\u036f`;
const QUOTE = '["\'`]';
/** In prose, a name may go on to say whose secret it is: "password for the portal is", "API key (staging):". */
const OWNER = raw` (?:for|of|del?|d[ao]|para)(?: [${LETTER}]{1,20}){1,3}?(?=: | is | es | é )| \(\w{1,20}\)(?=: )`;
/** The end of a name, which in prose may be several words: "clave de la API". */
const NAME_END = raw`(?:${NAME_PART})[${LETTER}-]{0,40}(?![${LETTER}-])(?: (?:d[ea] (?:la )?)?(?:api|acceso|acesso|secreta|privada)\b|${OWNER})?`;
const CLOSE = raw`(?:\\{0,3}${QUOTE}|\*\*)?\]?`;
const TYPE = raw`(?:\??: ?(?:&'static )?[\w&.<>[\]?]{1,40}(?: \| \w{1,20}){0,3}| (?:as )?string|\[\d{0,4}\])`;
/** In `token: dGhpcw=` and `Cookie: a=b`, the sign is part of the value, and what comes before it is no type. */
const TYPED = raw`${TYPE}(?:[ \t]{1,40}=(?![=>])|=(?= ?${QUOTE}\w))`;
/** What stands between a name and its value. */
const LINKS = [
  // `name = `, `"name": `, `name: string = `, `name => `, `name := `, `name || `, `${NAME:-`, `getenv("NAME") or `.
  raw`${CLOSE}(?:${TYPED}|\)?[ \t]{0,40}(?:=>|:=|:-|<-|[!=]==?|\|\|=?|\?\?=?|\?=|[=:](?:\*\*)?| or ))`,
  // `{ name: "X-Key", value: `, `<add key="ApiKey" value=` and `add_argument("--key", default=`.
  raw`${CLOSE},?\s{1,40}${QUOTE}?(?:value|valor|default)${QUOTE}? ?[:=]|${QUOTE},${QUOTE}?value${QUOTE}?:`,
  // `set("name", ` and `setName(`, where only a quoted value counts.
  raw`(?:${QUOTE},|\()(?=\s{0,40}${QUOTE})`,
  // `<name>`, "the name is", `--name value` and `#define NAME`.
  raw`${QUOTE}?>(?=[^<>]{6,2048}</)| (?:is|es|é):? |[ \t](?=${QUOTE}|[^\s]{8})`,
];
const ASSIGNMENT = new RegExp(`(${NAME_END})(${LINKS.join('|')})`, 'gi');
const NAME_START = new RegExp(
  raw`(?<=((?:(?:api|access|secret|private|public|primary|pala[bv]ras?) )?[${LETTER}-]{0,60}))`,
  'iy',
);
/** Calls whose second argument is the value of the first. */
const IN_SETTER = /(?<=\b(?:set\w{0,20}|append|put|define|fill|getenv|environ\.get)\(["'`]#?)/y;

/** What may come before the quote: a condition, another source to fall back from, a wrapper such as `SecretStr(`, a prefix. */
const LEAD = raw`(?:[\w.$]{1,60}(?:[[(]${QUOTE}\w{1,60}${QUOTE}[\])])? ?(?:\|\||\?\??|or) ?|[\w.]{0,20}(?:getenv|environ\.get)\(${QUOTE}\w{1,60}${QUOTE}, ?|(?:new )?(?:Secret\w{0,10}|String|Buffer\.from|\[\]byte|Field)\((?:default=)?|[([]\s{0,40})?[bfru@]{0,2}`;
const QUOTED = new RegExp(
  raw`\s{0,80}${LEAD}(?:\\{1,3}"([^"\\\r\n]*)\\|(?:""")?"?(?<=")([^"\\\r\n]*(?:\\.[^"\\\r\n]*){0,8})"|(?:''')?'?(?<=')([^'\\\r\n]*(?:\\.[^'\\\r\n]*){0,8})'|\x60([^\x60\r\n]*)\x60|“([^“”\r\n]*)”)`,
  'y',
);
/** YAML may put a value on the next line. */
const BLANKS = /[ \t]{0,40}(?:(?:[|>]-?)?\r?\n[ \t]{1,40})?/y;
/** `Authorization: Token …` and `Cookie: session=…` have a word before the secret. */
const SCHEME =
  /(?:(?:bearer|token|bot|app|api-?key|key|ssws|oauth|[a-z]{2,20}-(?:key|\w{0,10}token)) {1,4}|(?:\w{1,40}=[^\s;"']{0,100}; ){0,8}\w{0,20}(?:session|sid|sessid|token)\w{0,8}=)/iy;
/** A value without quotes is judged by its start, and only a secret is followed to its end. */
const BARE = /(?:[^\s"'`,;:=&?|<>()[\]{}\\]|\|(?!\|)){0,256}/y;
const BARE_REST = /[^\s"'`,;&<>()[\]{}\\]*/y;
const IN_ARN = /(?<=\barn:[\w:*${}-]{1,100}:)/y;
/** A line such as `name: word` or `a.name=word` has one value, whatever symbols are in it. In code it may be an expression. */
const LAST_WORD = /(?<=^[ \t-]{0,40}[\w.\u00c0-\u00ff-]{1,80} ?[:=] ?)[^\s"'`\\]{6,256}(?<![.,;:])(?=[ \t]{0,40}$)/my;
/** In a sentence, a value ends at whitespace, a closing quote or tag, or an escape, whatever symbols it has. */
const PROSE_WORD = /(?:[^\s"'`\\<]|["'`](?=[A-Za-z\d])|\\(?![nrt"'])|<(?!\/)){6,256}/y;
/** In code, a sentence is in a comment or has an article or preposition before the name: `// …`, `with password`. */
const IN_SENTENCE = /(?<=(?:^|\s)(?:\/\/|#) [^\r\n]{0,120}|\b(?:with|the|your|con|la|com|sua) )/y;
/** What links a name to its value in a sentence: `password: `, `password = `, `password is ` or a space. */
const PROSE_LINK = /^(?:\*\*)?(?: ?[:=](?:\*\*)?| (?:is|es|é):? | )$/;
/** A variable or member, unless it has a number such as a year in it. */
const EXPRESSION = /^[!&*@+~-]*[\w$]+(?:(?:\.#|!?[.+*/|-]+)[\w$]+)+!?$|^[!&*@+~-]*(?![\w$]*\d{3})[\w$]+!?$|^\d+$/;
/** The `ops:` of `ops:<password>`. */
const USER_PREFIX = /^[\w.@-]{1,64}:(?=\S)/;
/** Programmers' names have one number at most, and the long ones have words in them. */
const UNLIKE_A_VARIABLE = /\d\D+\d|^(?!.*[a-z]{6}).{24}/;

/** Literals that are given to a name that says "secret", in the syntax of code, settings, headers or prose. */
export function assignedSecrets(text: string, isCode: boolean): Secret[] {
  return scan(text, ASSIGNMENT, (match) => {
    const span = findAssignedSecret(text, match, isCode);
    return span && { ...span, kind: KIND, isPassword: isPasswordName(getNameStart(text, match.index) + match[1]) };
  });
}

function findAssignedSecret(text: string, match: RegExpExecArray, isCode: boolean): Span | undefined {
  const { 0: all, 1: nameEnd = '', 2: link = '', index } = match;
  // The word in a mask names nothing.
  if (index > 0 && text.startsWith(MASK, index - 1)) return undefined;
  const at = index + all.length;
  const quoted = matchAt(QUOTED, text, at);
  const span = quoted ? insideQuotes(quoted) : bareAt(text, at);
  const isTight = link === '=' && !quoted && span.start === at;
  const lastWordEnd = isCode || quoted ? span.start : endOf(LAST_WORD, text, span.start);
  const isProse = !quoted && PROSE_LINK.test(link) && (!isCode || matchAt(IN_SENTENCE, text, index) !== null);
  const proseEnd = isProse ? findProseWordEnd(text, span.start) : span.start;
  if (Math.max(span.end, lastWordEnd, proseEnd) - span.start < 6 && !isTight) return undefined;

  const nameStart = getNameStart(text, index);
  const named = markingOf(nameStart + nameEnd);
  const nameAt = index - nameStart.length;
  // In `'enter your password', 'x'` the first literal is a sentence, not a name.
  if (!named || (link.endsWith(',') && text.charAt(nameAt - 1) === ' ')) return undefined;
  // In `arn:aws:secretsmanager:…:secret:db-Xy12Zq`, the last part is the secret's name.
  if (link === ':' && matchAt(IN_ARN, text, nameAt)) return undefined;
  const isUsers = named.startsWith('password') && !link.endsWith(',') && followsUser(text, nameAt);
  const marking = isUsers ? 'password' : gives(link, text, nameAt) ? named : doubted(named);
  if (quoted) return endsAString(link, text, span) ? undefined : judged(text, span, marking);

  const setting = isTight && settingAt(text, nameAt, at, marking);
  if (setting) return setting;
  const lastWord = lastWordEnd > span.start && judged(text, { start: span.start, end: lastWordEnd }, marking);
  if (lastWord) return lastWord;
  // A `name=value` or `name:value` that does not start a word is part of a query or a list, whose separators end the value.
  const isInList = /\S\S/.test(text.charAt(nameAt - 1) + text.charAt(span.start - 1));
  if (proseEnd > span.end && named === 'password' && !isInList) {
    const isGenerated = looksGenerated(text.slice(span.start, proseEnd), 10);
    const proseWord = judged(text, { start: span.start, end: proseEnd }, isGenerated ? named : marking);
    if (proseWord) return proseWord;
  }
  if (/[([]/.test(text.charAt(span.end))) return undefined;
  const isFlag = nameStart.startsWith('--');
  const word = text.slice(span.start, span.end);
  const mayBeVariable = isCode && !isFlag && link !== '>' && EXPRESSION.test(word);
  if (mayBeVariable && !word.split('.').some((part) => UNLIKE_A_VARIABLE.test(part))) return undefined;
  const secret = judged(text, span, isFlag ? named : mayBeVariable ? doubted(marking) : marking);
  if (!secret) return undefined;
  const wordEnd = withoutPunctuation(text, endOf(BARE_REST, text, secret.end));
  return { ...secret, end: Math.max(wordEnd, endOf(LAST_WORD, text, span.start)) };
}

/** The part of a name that precedes `index`, where `ASSIGNMENT` matched: the `db_` of `db_password`. */
function getNameStart(text: string, index: number): string {
  return matchAt(NAME_START, text, index)?.[1] ?? '';
}

/** A value in JSON, whose name is known without reading any syntax. */
export function secretNamed(name: string, text: string): Secret[] {
  const marking = markingOf(name);
  const span = { start: text.length - text.trimStart().length, end: text.trimEnd().length };
  const user = /auth$/i.test(name) ? USER_PREFIX.exec(text) : null;
  const secret =
    (marking && judged(text, span, marking)) ?? (user && judged(text, { ...span, start: user[0].length }, 'password'));
  return secret ? [{ ...secret, kind: KIND, isPassword: user !== null || isPasswordName(name) }] : [];
}

function judged(text: string, { start: from, end }: Span, marking: Marking): Span | undefined {
  const start = endOf(SCHEME, text, from);
  const value = text.slice(start, end);
  // A cookie's other parts follow its secret.
  const judgedPart = start > from ? (value.split(';', 1)[0] ?? '') : value;
  return isSecret(judgedPart, marking) ? { start, end } : undefined;
}

/** After a comma, a space or a comparison there may be anything, such as the next label of a list. */
function gives(link: string, text: string, nameAt: number): boolean {
  if (link === '(') return text.startsWith('set', nameAt) || text.startsWith('.password(', nameAt - 1);
  if (link.endsWith(',')) return matchAt(IN_SETTER, text, nameAt) !== null;
  return /(?<![=!])=$|[:>|?-]\**$| (?:or|is|es|é) $/.test(link);
}

function doubted(marking: Marking): Marking {
  return marking === 'ambiguous' ? marking : 'possible';
}

function insideQuotes(match: RegExpExecArray): Span {
  const end = match.index + match[0].length - 1;
  return { start: end - (match.slice(1).find((group) => group !== undefined)?.length ?? 0), end };
}

/** In `"password=" + a + ";"`, the quote after the name closes a string, and what follows it is code. */
function endsAString(link: string, text: string, { start, end }: Span): boolean {
  const value = text.slice(start, Math.min(end, start + JUDGED_LENGTH));
  return link.length <= 2 && /^[+.,;)\]}&](?:.*\W)?$/.test(value) && !/^[A-Za-z\d+/]{16,}=*$/.test(value);
}

function bareAt(text: string, at: number): Span {
  const start = endOf(BLANKS, text, at);
  return { start, end: Math.max(start, withoutPunctuation(text, endOf(BARE, text, endOf(SCHEME, text, start)))) };
}

/** The end of the word at `start`, without the punctuation of its sentence. */
function findProseWordEnd(text: string, start: number): number {
  const word = matchAt(PROSE_WORD, text, start)?.[0] ?? '';
  return start + word.replace(word.includes('(') ? /[.,;:]{1,3}$/ : /[.,;:)}\]]{1,4}$/, '').length;
}

function withoutPunctuation(text: string, end: number): number {
  return /[^.][.:]$/.test(text.slice(end - 2, end)) ? end - 1 : end;
}
