/**
 * A double holds 15 significant digits exactly, so only a longer number can be rounded. V8 skips through a text several
 * times faster when the first characters of a pattern are spelled out.
 */
const LONG_DIGIT_RUN = new RegExp(`${String.raw`[\d.]`.repeat(8)}[\\d.]{8}`);
/** Such a number in the position of a JSON value, as in `"id": 1234567890123456789`. */
const LONG_NUMBER = /[:,[]\s*(-?[\d.]{16,}(?:e[+-]?\d+)?)/gi;

/** As `JSON.parse`, but a number that a double would round becomes a `JSON.rawJSON` value with all of its digits. */
export function parseExactJson(text: string): unknown {
  // A reviver makes parsing several times slower, so it runs only on a text that needs it.
  const needsReviver =
    LONG_DIGIT_RUN.test(text) && text.matchAll(LONG_NUMBER).some(([, source = '']) => isRounded(source));
  if (!needsReviver) return JSON.parse(text);
  return JSON.parse(text, (_key, value, { source = '' }) =>
    typeof value === 'number' && source.length >= 16 && isRounded(source) ? toRawNumber(source) : value,
  );
}

/** `source` is a slice of the whole text, and would retain it, so it is copied. */
function toRawNumber(source: string): unknown {
  return JSON.rawJSON(Buffer.from(source).toString());
}

function isRounded(source: string): boolean {
  return getSignificantDigits(source) !== getSignificantDigits(String(Number(source)));
}

function getSignificantDigits(number: string): string | undefined {
  return /[1-9](?:\d*[1-9])?/.exec(number.replace(/e.*|\./gi, ''))?.[0];
}
