import type { ScanContext } from '../rules/secrets/detect.ts';
import { excludeReferences } from '../rules/secrets/references.ts';
import { endOf, matchAt, type Span } from '../rules/secrets/secret.ts';
import { isPlaceholder, isSample, looksGenerated, UUID_PATTERN } from '../rules/secrets/values.ts';
import { isCredentialPosition, isPublicId } from './public-ids.ts';
import { isRandom, MIN_LENGTH } from './randomness.ts';

/** The alphabets of hex, base64, base64url and percent-encoding. A run is a word, a path or a base64 value. */
const RUN = /(?<![\w+/%-])[\w+/%-]{16}[\w+/%-]*/g;
/** Not part of the value that follows: the `n` of `\n`, or `%20`. */
const LEADING_ESCAPE = /(?<=\\)(?:[nrt]|u[\dA-Fa-f]{4}|x[\dA-Fa-f]{2})|%2[027]/y;
const PERCENT_ESCAPE = /%[\dA-F]{2}/gi;
/** The `==` that ends base64, but not the `=` of `name=value`. */
const PADDING = /={1,2}(?![\w=])/y;
const UUIDS = new RegExp(UUID_PATTERN, 'gi');

/** A run that continues a host or a template, or starts with a slash: `a.example/v1`, `{{base}}/v1`, `/v1`. */
const PATH_START = /(?<=[\w}][.:])|\//y;
/** `leads`, `Messages`, `v2`, `2031`, or nothing. */
const PATH_WORD = /^(?:[A-Z]?[a-z]{3,20}|[a-z]{2}|v?\d{0,10})$/;

const SYMBOL = '[!@#$^&*~]';
const PASSWORD_CHARACTER = String.raw`[\w+/=.~:|%!@#$^&*?-]`;
const DELIMITER = String.raw`\s"'\x60`;
/**
 * A generated password between spaces or quotes: `x9$Kq!2mZ#v8Lp@4`. The match starts at its first symbol, which is
 * fast to search for, and group 1 is the part before it.
 */
const SYMBOLIC_WORD = new RegExp(
  String.raw`${SYMBOL}(?<=(?<![^${DELIMITER}])([\w+/=.:|%?-]{0,64}).)${PASSWORD_CHARACTER}{0,128}(?![^${DELIMITER},;)])`,
  'g',
);
/** A URL, a query, an email address or an expression: `https://…`, `?a=1&b=2`, `ana@a.example`, `a&&b`. */
const STRUCTURED = /:\/\/|[?&]\w+=.*[?&]\w+=|^[\w/.-]*\?\w+=|@[a-z\d.-]+\.[a-z\d]+\.?$|&&|\|\|/;

/** The high-entropy literals of `text` that are not plainly ids. */
export function findRandomLiterals(text: string, context: ScanContext): Span[] {
  const { name = '' } = context;
  const spans: Span[] = [];
  RUN.lastIndex = 0;
  for (let run = RUN.exec(text); run; run = RUN.exec(text)) {
    const start = endOf(LEADING_ESCAPE, text, run.index);
    for (const candidate of splitRun(text, { start, end: run.index + run[0].length })) {
      if (isMaskable(text, candidate, context)) spans.push({ ...candidate, end: endOf(PADDING, text, candidate.end) });
    }
  }
  SYMBOLIC_WORD.lastIndex = 0;
  for (let word = SYMBOLIC_WORD.exec(text); word; word = SYMBOLIC_WORD.exec(text)) {
    const span = { start: word.index - (word[1]?.length ?? 0), end: word.index + word[0].length };
    if (isGeneratedPassword(text.slice(span.start, span.end)) && !isPublicId(text, span, name)) spans.push(span);
  }
  return excludeReferences(text, spans);
}

/** The parts of a run that are long enough to be a key. A slash separates them, unless it is a digit of base64. */
function splitRun(text: string, run: Span): Span[] {
  const value = text.slice(run.start, run.end);
  if (!value.includes('/')) return value.length < MIN_LENGTH ? [] : [run];
  const isPath = matchAt(PATH_START, text, run.start) !== null;
  const segments = value.split('/');
  const hasWords = segments.some((segment) => /^[a-z]{4,20}$|^v\d$/.test(segment));
  if (!(isPath && hasWords) && value.length >= 20 && !/\w\.$/.test(text.slice(run.start - 2, run.start))) {
    if (isBase64(segments)) return [run];
  }

  // In a path, consecutive segments that are not words may be one base64 value.
  const spans: Span[] = [];
  let [group, groupStart, offset]: [string[], number, number] = [[], run.start, run.start];
  for (const segment of [...segments, '']) {
    if (PATH_WORD.test(segment) || /[_-]/.test(segment)) {
      if (group.length === 1 || isBase64(group)) spans.push({ start: groupStart, end: offset - 1 });
      else {
        for (const part of group) {
          spans.push({ start: groupStart, end: groupStart + part.length });
          groupStart += part.length + 1;
        }
      }
      spans.push({ start: offset, end: offset + segment.length });
      [group, groupStart] = [[], offset + segment.length + 1];
    } else group.push(segment);
    offset += segment.length + 1;
  }
  return spans.filter(({ start, end }) => end - start >= MIN_LENGTH);
}

function isBase64(segments: readonly string[]): boolean {
  const digits = segments.join('');
  return !/[_-]/.test(digits) && /[A-Z]/.test(digits) && isRandom(digits);
}

function isMaskable(text: string, span: Span, { name = '', isLabel, toolNames }: ScanContext): boolean {
  const value = text.slice(span.start, span.end);
  const decoded = value.includes('%') ? value.replace(PERCENT_ESCAPE, '-') : value;
  const withoutUuids = decoded.length < 36 ? decoded : decoded.replace(UUIDS, '');
  const isCandidate =
    isRandom(withoutUuids, isLabel || toolNames?.includes(value)) ||
    (withoutUuids !== decoded && !isSample(decoded) && isCredentialPosition(text, span, name));
  return isCandidate && !isPublicId(text, span, name);
}

function isGeneratedPassword(word: string): boolean {
  const hasEveryClass = /[a-z]/.test(word) && /[A-Z]/.test(word) && /\d/.test(word);
  return hasEveryClass && !STRUCTURED.test(word) && !isPlaceholder(word) && looksGenerated(word, 12);
}
