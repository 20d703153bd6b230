/** Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, and what is never drawn. */
const IGNORED = /[\p{Default_Ignorable_Code_Point}\u0640]|(?=\p{Mn})[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670]/gu;

/** Letters that people type without their stroke or ligature, but that Unicode does not take apart. */
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };
const UNPLAIN = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');

/** A short text without letter case or accents. Unlike `Intl.Collator`, this is the same in every locale. */
export function fold(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(IGNORED, '')
    .replace(UNPLAIN, (letter) => PLAIN[letter] ?? letter)
    .normalize();
}
