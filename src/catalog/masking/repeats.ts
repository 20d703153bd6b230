import { MASK, type Span } from '../rules/secrets/secret.ts';

/** In a shown text, a shorter value could be an ordinary word or number. */
const MIN_SHOWN_LENGTH = 8;
/** Chunks are indexed by their first characters, 7 bits of each, so this is also the shortest value that is found. */
const PREFIX_LENGTH = 4;
const PREFIX_BITS = 2 ** (7 * PREFIX_LENGTH) - 1;
/** Longer values are searched for in chunks of this length, so the time is linear however many values there are. */
const CHUNK_LENGTH = 24;
/** The same for every private key: `-----BEGIN PRIVATE KEY-----`. */
const PEM_BOUNDARY = /^-----[A-Z ]+-----$/;

/** Returns a function that finds the occurrences of `values` in a text. With `includesShort`, of short values too. */
export function createRepeatFinder(values: readonly string[]): (text: string, includesShort: boolean) => Span[] {
  const chunks = new Set(values.flatMap(splitIntoChunks));
  const lengthsByPrefix = new Map<number, Set<number>>();
  for (const chunk of chunks) {
    let prefix = 0;
    for (let index = 0; index < PREFIX_LENGTH; index++) prefix = shiftPrefix(prefix, chunk.charCodeAt(index));
    lengthsByPrefix.getOrInsertComputed(prefix, () => new Set()).add(chunk.length);
  }
  return (text, includesShort) => {
    const spans: Span[] = [];
    for (let index = 0, prefix = 0; index < text.length; index++) {
      prefix = shiftPrefix(prefix, text.charCodeAt(index));
      const lengths = lengthsByPrefix.get(prefix);
      const start = index + 1 - PREFIX_LENGTH;
      if (!lengths || start < 0) continue;
      for (const length of lengths) {
        const end = start + length;
        const isEligible = end <= text.length && (includesShort || length >= MIN_SHOWN_LENGTH);
        if (isEligible && chunks.has(text.slice(start, end))) spans.push({ start, end });
      }
    }
    return spans;
  };
}

function shiftPrefix(prefix: number, charCode: number): number {
  return ((prefix << 7) | (charCode & 127)) & PREFIX_BITS;
}

/** Chunks that cover `value`, line by line. */
function splitIntoChunks(value: string): string[] {
  const chunks: string[] = [];
  for (const line of value.split(/\\n|[\r\n]/)) {
    if (line.length < PREFIX_LENGTH || PEM_BOUNDARY.test(line) || MASK.includes(line)) continue;
    for (let offset = 0; offset + CHUNK_LENGTH < line.length; offset += CHUNK_LENGTH)
      chunks.push(line.slice(offset, offset + CHUNK_LENGTH));
    chunks.push(line.slice(-CHUNK_LENGTH));
  }
  return chunks;
}
