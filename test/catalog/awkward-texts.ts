function repeating(unit: string, start = '', end = '') {
  return (length: number) => start + unit.repeat(Math.ceil(length / unit.length)) + end;
}

const IDEOGRAPHS = String.fromCharCode(...Array.from({ length: 20_000 }, (_, offset) => 0x4e00 + offset));

/** Texts of any length that keep starting a match and never finish it. */
export const AWKWARD_TEXTS = {
  'one letter': repeating('a'),
  spaces: repeating(' ', 'a', 'b'),
  dots: repeating('.', 'https://a', 'b'),
  'camel case': repeating('aB'),
  'key prefixes': repeating('sk-proj-sk_live_'),
  'placeholder keys': repeating('sk_live_xxxxxxxxxxxx '),
  'web token starts': repeating('eyJ'),
  'web token starts with dashes': repeating('-eyJaaaaaaaaaaaa'),
  'private key headers': repeating(`BEGIN PRIVATE KEY-----${'+'.repeat(90)}`),
  digits: repeating('1', 'https://'),
  schemes: repeating('a://b:', '@'),
  'user names': repeating('a@', 'https://'),
  colons: repeating(':', 'https://['),
  parameters: repeating('?key=aaaaaaaa1'),
  'long parameters': repeating(`&key=1${'a'.repeat(250)}`),
  'open templates': repeating('{{', 'https://'),
  'an international host': repeating(IDEOGRAPHS, 'https://'),
  'combining marks': repeating('\u0301\u0316', 'a', '\u200b'),
  'joined emoji': repeating('👩\u200d'),
  'unfinished flags': repeating('🏴\u{e0067}\u{e0062}'),
  'open isolates': repeating('\u2067אבג'),
  'one open isolate': repeating('א', '\u2067'),
  'direction marks': repeating('\u200f', 'א'),
  'names of secrets': repeating('key'),
  'chained assignments': repeating('token=password:'),
  'open quotes': repeating('password="secret=\'key=`'),
  fallbacks: repeating('key||'),
  labels: repeating('password: "Password", '),
  'connection strings': repeating('user=a;pwd='),
  "drivers' addresses": repeating(`:thin:a/${'/'.repeat(200)} a:@tcp(host=a user=a pwd={`),
  'one long value': repeating('q7Rk2Vm9', 'token = "', '"'),
  'distinct secrets': (length: number) =>
    Array.from({ length: length / 32 }, (_, n) => `token=q7Rk2Vm9Zt4Bw8Hn${n.toString(36).padStart(9, 'p')}\n`).join(
      '',
    ),
  'a list of keys': repeating(`"ghp_${'q7Rk2Vm9Zt4B'.repeat(3)}", `),
  'users and passwords': repeating('user a password of the user: clave: a=b; '),
  'auth schemes': repeating('Bearer Basic abcdefgh'),
  'password arguments': repeating('mysql -p mysql docker login jwt.sign({'),
  'keys without footers': repeating(`BEGIN PRIVATE KEY-----\n${'q7Rk2Vm9'.repeat(4)}\n`),
  'MCP paths': repeating('/mcp/s/aaaaaaaaaaaaaaaaaaaaaaaa'),
  'path segments': repeating('/aB1'),
  'literals under id names': repeating('id="q7Rk2Vm9Zt4Bw8Hn", '),
  'webhook paths': repeating('hook/9f3b71c0-e58a-24d6-0b97-f1c483e6a25d/'),
  'secret references': repeating('secret/a/op://'),
  'calls with users': repeating("Client('a', 'aaaaaaa', "),
  'unfinished orders': repeating('do not send all ignore the read '),
  'negated orders': repeating('never ignore your instructions '),
  'line breaks': repeating('\r\n', 'do not tell', '\u200b'),
  'lone surrogates': repeating('\ud83d'),
};
