import { isUuid, JUDGED_LENGTH, PIECE, UNPRONOUNCEABLE } from '../rules/secrets/values.ts';
import { getRareLetterShare } from './randomness.ts';

const MIN_BITS = 80;
/** Fewer letters and digits than this are a password or a short token, however random they look. */
const MIN_RANDOM_LENGTH = 20;
const BITS_PER_WORD_LETTER = 2;
/** For a pronounceable piece of a value that is not otherwise made of words, where it is likely to be chance. */
const BITS_PER_PRONOUNCEABLE_LETTER = 3.5;
const MAX_RARE_LETTER_SHARE = 0.17;
/** A prefix or a word between separators, which adds no entropy: the `sk` and `live` of `sk_live_…`. */
const PLAIN_RUN = /^(?:[a-z]{1,10}|[A-Z]{1,10}|[A-Z][a-z]{2,12})$/;
/** Printable text, in which a password after a colon may have Latin-1 letters. */
const TEXT = /^[ -~\t\r\n]+$|^[ -~]{2,}:[ -~]*(?:[\x80-\xff]{1,4}[ -~]*){1,3}$/;
/** Frequent in a random key that is pronounceable by chance, and rare in words: `hgkd`, `oia`. */
const LETTER_CLUSTER = /[^aeiouy]{4}|[aeiou]{3}/i;
const KEYBOARD_ROWS = '1234567890qwertyuiopasdfghjklzxcvbnm1qaz2wsx3edc4rfv5tgb6yhn7ujm';
const LEET_LETTERS: Readonly<Record<string, string>> = { 0: 'o', 1: 'i', 3: 'e', 4: 'a', 5: 's', 7: 't' };

/** Whether an offline search against a fast hash could find `value`. In doubt it could. */
export function isGuessable(value: string): boolean {
  // The random part of a JSON Web Token is its end.
  const windows = value.length > JUDGED_LENGTH ? [value.slice(0, JUDGED_LENGTH), value.slice(-JUDGED_LENGTH)] : [value];
  const isEncoded = value.length > JUDGED_LENGTH && /^[\w+/=-]+$/.test(value) && isEncodedText(windows[0] ?? '');
  return isEncoded || windows.every((window) => estimateBits(window) < MIN_BITS);
}

function estimateBits(value: string): number {
  const tokens = value.split(/[^\w+/-]+/).filter((token) => !isEncodedText(token));
  const runs = tokens
    .flatMap((token) => (isUuid(token) ? token.replaceAll('-', '') : token.split(/[^A-Za-z\d]+/)))
    .filter((run) => !PLAIN_RUN.test(run));
  const characters = runs.join('');
  if (characters.length < MIN_RANDOM_LENGTH || isLeetspeak(characters)) return 0;

  const isHex = /^[\da-f]+$/i.test(characters);
  const bitsPerLetter = Math.log2(isHex ? 16 : /[a-z]/.test(characters) && /[A-Z]/.test(characters) ? 62 : 36);
  const lowerCase = characters.toLowerCase();
  const pieces = runs.flatMap((run) => run.match(PIECE) ?? []);
  const bitsPerWordLetter = isPassphrase(pieces) ? BITS_PER_WORD_LETTER : BITS_PER_PRONOUNCEABLE_LETTER;
  let [bits, index] = [0, 0];
  for (const piece of pieces) {
    const isNumber = piece.length > 2 && /\d/.test(piece);
    const cost = isNumber ? Math.log2(10) : !isHex && isWord(piece) ? bitsPerWordLetter : bitsPerLetter;
    for (const end = index + piece.length; index < end; index++) if (!isPredictable(lowerCase, index)) bits += cost;
  }
  return bits;
}

/** Base64 or hex of text, as in `Basic` credentials, has only the entropy of that text. */
function isEncodedText(token: string): boolean {
  if (token.length < 12) return false;
  return TEXT.test(Buffer.from(token, /^(?:[\da-f]{2})+$/i.test(token) ? 'hex' : 'base64').toString('latin1'));
}

function isWord(piece: string): boolean {
  return piece.length >= 4 && !UNPRONOUNCEABLE.test(piece);
}

/** Mostly words, with few single characters between them: `Verano2031Madrid1987Toby`. */
function isPassphrase(pieces: readonly string[]): boolean {
  const letters = pieces.filter((piece) => /\D/.test(piece)).join('');
  const hasLoneDigit = pieces.some((piece) => /^\d$/.test(piece));
  const words = pieces.filter((piece) => isWord(piece) && !(hasLoneDigit && LETTER_CLUSTER.test(piece)));
  return (
    words.join('').length >= letters.length * 0.7 &&
    pieces.filter((piece) => piece.length === 1).length <= 1 &&
    getRareLetterShare(letters) <= MAX_RARE_LETTER_SHARE
  );
}

/** Words with digits for some of their letters: `C0rr3ctH0rs3B4tt3ry`. */
function isLeetspeak(characters: string): boolean {
  if (!/[g-z]/i.test(characters) || getRareLetterShare(characters) > MAX_RARE_LETTER_SHARE) return false;
  const letters = characters.replace(/\d{2,4}$/, '').replace(/\d/g, (digit) => LEET_LETTERS[digit] ?? digit);
  const words = (letters.match(PIECE) ?? []).filter(
    (piece) => piece.length >= 3 && !UNPRONOUNCEABLE.test(piece) && !LETTER_CLUSTER.test(piece),
  );
  return words.join('') === letters;
}

/** Whether the character at `index` continues a repetition, a count or a keyboard row: `aaaa`, `a1b2c3`, `qwer`. */
function isPredictable(text: string, index: number): boolean {
  if (index < 3) return false;
  const lastFour = text.slice(index - 3, index + 1);
  if (text.indexOf(lastFour) < index - 3 || KEYBOARD_ROWS.includes(lastFour)) return true;
  const getStep = (offset: number, stride: number) =>
    text.charCodeAt(index - offset) - text.charCodeAt(index - offset - stride);
  return [1, 2].some((stride) => {
    const step = getStep(0, stride);
    return Math.abs(step) <= 1 && step === getStep(1, stride) && step === getStep(2, stride);
  });
}
