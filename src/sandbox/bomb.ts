import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { constants, createBrotliCompress, gzipSync } from 'node:zlib';

const MEBIBYTE = 1024 * 1024;
const MEBIBYTES = 1024;

let brotliBomb: Promise<Buffer> | undefined;

/** Compressed bytes that inflate to 1 GiB of spaces, which JSON allows ahead of any value. */
export function bomb(encoding: 'gzip' | 'br'): Buffer | Promise<Buffer> {
  const spaces = Buffer.alloc(MEBIBYTE, ' ');
  // A gzip file may hold many members, so one mebibyte is compressed once and repeated.
  if (encoding === 'gzip') return Buffer.concat(repeated(gzipSync(spaces)));
  // Brotli has no such trick: its bomb takes a second or two, off the main thread, and is kept.
  brotliBomb ??= buffer(
    Readable.from(repeated(spaces)).pipe(createBrotliCompress({ params: { [constants.BROTLI_PARAM_QUALITY]: 2 } })),
  );
  return brotliBomb;
}

function repeated(piece: Buffer): Buffer[] {
  return Array.from({ length: MEBIBYTES }, () => piece);
}
