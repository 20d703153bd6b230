import { PIECE } from '../rules/secrets/values.ts';

/** For each letter, the letters that commonly follow it in English, Spanish, Portuguese and German words. */
// biome-ignore format: a table
const SUCCESSORS: Readonly<Record<string, string>> = {
  a: 'bcdfgiklmnoprstuvxyz', b: 'aeijlorsuy', c: 'acehiklorstuy', d: 'adeiorstuy', e: 'abcdefgilmnopqrstvwxy',
  f: 'aefilortuy', g: 'aeghilnorsu', h: 'aeimnortuy', i: 'abcdefgklmnoprstvxz', j: 'aeosu', k: 'aeinstu',
  l: 'adeilostuy', m: 'abeilmopsuy', n: 'acdefgiknostuvy', o: 'abcdfgiklmnoprstuvw', p: 'adehiloprstuy', q: 'lu',
  r: 'acdegikmnorstuvy', s: 'acehikopqstuy', t: 'acefhilmoprstuyz', u: 'abcdefgilmnprst', v: 'aeio', w: 'aehinors',
  x: 'aceipt', y: 'elmnopst', z: 'aeiou',
};
const BITS_PER_LETTER = Math.log2(26);
const BITS_PER_DIGIT = Math.log2(10);
const BITS_PER_RARE_SUCCESSOR = 8;
/** Encodes the type and length of a word, an acronym or a number. */
const BITS_PER_PIECE = 4;
/** Consecutive pieces that cost this much more than random characters are a key, whatever words surround them. */
const MAX_EXCESS_BITS = 14;

/** `YYYYMMDDTHHMMSSZ`, `yyyyMMdd_HHmmss`. */
const DATE_FORMAT = /^(?:yy|mm|dd|hh|ss|[tz_-])+$/i;
const LONG_RUN = /[A-Za-z\d]{16,}/;
const HEX_RUN = /[\da-f]{16}/i;

/**
 * Whether `value` consists of words, acronyms and numbers, as `parseX12Edi850To855` does: whether encoding it as
 * such takes fewer bits than encoding it as random characters, by at least `minSaving` bits per character.
 */
export function isIdentifier(value: string, minSaving: number): boolean {
  if (DATE_FORMAT.test(value)) return true;
  if (HEX_RUN.test(value)) return false;
  // A prefix such as `Key_` must not enlarge the alphabet of a lower-case key.
  const run = LONG_RUN.exec(value)?.[0] ?? value;
  const isMixedCase = /[a-z]/.test(run) && /[A-Z]/.test(run);
  const bitsPerCharacter = Math.log2((isMixedCase ? 52 : 26) + (/\d/.test(run) ? 10 : 0));
  let [savedBits, excessBits] = [0, 0];
  for (const piece of value.match(PIECE) ?? []) {
    const difference = piece.length * bitsPerCharacter - BITS_PER_PIECE - getPieceBits(piece, isMixedCase);
    savedBits += difference;
    excessBits = Math.max(0, excessBits - difference);
    if (excessBits > MAX_EXCESS_BITS) return false;
  }
  return savedBits >= minSaving * value.length;
}

/** An acronym counts only in mixed case, since every upper-case key would pass as acronyms. */
function getPieceBits(piece: string, isMixedCase: boolean): number {
  if (/\d/.test(piece)) return piece.length * BITS_PER_DIGIT;
  const letters = piece.toLowerCase();
  let wordBits = BITS_PER_LETTER;
  for (let index = 1; index < letters.length; index++) {
    const successors = SUCCESSORS[letters.charAt(index - 1)] ?? '';
    wordBits += successors.includes(letters.charAt(index)) ? Math.log2(successors.length) : BITS_PER_RARE_SUCCESSOR;
  }
  const mayBeAcronym = isMixedCase && !/[a-z]/.test(piece);
  return mayBeAcronym ? Math.min(wordBits, piece.length * BITS_PER_LETTER) : wordBits;
}
