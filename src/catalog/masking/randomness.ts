import { isSample, JUDGED_LENGTH, looksGenerated } from '../rules/secrets/values.ts';
import { isIdentifier } from './identifiers.ts';

export const MIN_LENGTH = 16;
/** Words and separators, which is most of code: `getInvoiceTotal`, `MAX_RETRY_COUNT`, `content-security-policy`. */
const PLAIN_WORDS = /^(?:[A-Z]?[a-z]{2,12}(?![a-z])|[A-Z]{2,12}(?![A-Za-z])|[_-])+$/;
const ALPHANUMERIC_RUN = /[A-Za-z\d]{16,}/g;
/** The evidence that exempts an identifier. A label needs less: a key is unlikely there, and a mask breaks search. */
const MIN_SAVING = { label: 0.25, other: 0.45 };

/** Whether `value` has high entropy. This accepts more than `looksGenerated`, which must be precise enough for a finding. */
export function isRandom(value: string, isLabel = false): boolean {
  const minSaving = isLabel ? MIN_SAVING.label : MIN_SAVING.other;
  for (let offset = 0; offset + MIN_LENGTH <= value.length; offset += JUDGED_LENGTH / 2) {
    const window = value.slice(offset, offset + JUDGED_LENGTH);
    const isPlain = PLAIN_WORDS.test(window) && getRareLetterShare(window) < 0.2;
    const isCandidate = !isPlain && (looksGenerated(window, MIN_LENGTH) || hasMixedRun(window));
    if (isCandidate && !isSample(window) && !isIdentifier(window, minSaving)) return true;
    if (offset + JUDGED_LENGTH >= value.length) break;
  }
  return false;
}

/** The share of the letters in `text` that are rare in words: about 0.07 for prose, and 0.31 for random letters. */
export function getRareLetterShare(text: string): number {
  return (text.match(/[jkqvwxyz]/gi)?.length ?? 0) / Math.max(1, text.replace(/[^a-z]+/gi, '').length);
}

/** A key may be pronounceable by chance, but an identifier seldom has three numbers, or a number and many rare letters. */
function hasMixedRun(text: string): boolean {
  return (text.match(ALPHANUMERIC_RUN) ?? []).some((run) => {
    const numberCount = run.match(/\d+/g)?.length ?? 0;
    return numberCount >= 3 || (numberCount >= 1 && getRareLetterShare(run) >= 0.25);
  });
}
